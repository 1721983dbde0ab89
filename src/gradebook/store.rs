//! The gradebook's file: creating it, copying it, and running transactions on it.
//!
//! Every call opens the file anew and blocks. So the daemon and a tutor's
//! commands can work side by side, and a restored backup is used at once.

use std::path::{self, Path, PathBuf};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use rusqlite::{Connection, MAIN_DB, TransactionBehavior, ffi};

use super::database;
use super::error::{Cause, Error};

const FILE_NAME: &str = "gradebook.sqlite3";
/// A call waits this long for another process's lock.
const PATIENCE: Duration = Duration::from_secs(3);

#[derive(Clone)]
pub struct Gradebook {
    path: PathBuf,
    /// The moment at which the caller joined a queue, if it did before the call.
    queued_at: Option<Instant>,
    /// Every call since this moment has run into another process's lock.
    locked_since: Arc<Mutex<Option<Instant>>>,
}

impl Gradebook {
    pub fn new(directory: &Path) -> Self {
        Self {
            // Behind "./", SQLite cannot take a relative path for a URI.
            path: Path::new(".").join(directory).join(FILE_NAME),
            queued_at: None,
            locked_since: Arc::default(),
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// A handle for a call that first waits in a queue. While the gradebook is locked, that time
    /// counts against the call's patience, so a whole class waits out a lock once, not once each.
    pub fn queued(&self) -> Self {
        Self {
            queued_at: Some(Instant::now()),
            ..self.clone()
        }
    }

    /// Creates the gradebook if there is none, and checks that it can be opened.
    pub fn create(&self) -> Result<(), Error> {
        database::create(&self.path).map_err(|cause| self.error(cause.into()))?;
        self.read(|_| Ok(()))
    }

    /// Writes a consistent copy into `target`, which must be an empty file.
    /// The copy keeps the file's format, so the release that wrote it can still open it.
    pub fn copy_into(&self, target: &Path) -> Result<(), Error> {
        self.with_connection(|database| {
            // An absolute path cannot be mistaken for a URI or for ":memory:".
            let absolute = path::absolute(target)?;
            let name = absolute.as_os_str().as_encoded_bytes();
            database::back_up(&database, name)
        })
    }

    /// Runs `work` on one consistent state of the gradebook.
    pub(super) fn read<T>(
        &self,
        work: impl FnOnce(&Connection) -> Result<T, Cause>,
    ) -> Result<T, Error> {
        self.with_connection(|database| {
            let mut database = database::readable(database)?;
            let snapshot = database.transaction()?;
            work(&snapshot)
        })
    }

    /// Runs `work`, and stores all of its changes or, if it fails, none.
    pub(super) fn change<T>(
        &self,
        work: impl FnOnce(&Connection) -> Result<T, Cause>,
    ) -> Result<T, Error> {
        self.with_connection(|mut database| {
            if database.is_readonly(MAIN_DB)? {
                return Err(Cause::ReadOnly);
            }
            database::migrate(&mut database)?;
            let change = database.transaction_with_behavior(TransactionBehavior::Exclusive)?;
            let result = work(&change)?;
            change.commit().map_err(commit_failure)?;
            thread::sleep(database::REST_AFTER_WRITE);
            Ok(result)
        })
    }

    fn with_connection<T>(
        &self,
        work: impl FnOnce(Connection) -> Result<T, Cause>,
    ) -> Result<T, Error> {
        let locked_since = self.locked_since.lock().unwrap_or_else(Instant::now);
        let waited_for_the_lock = self.waited().min(locked_since.elapsed());
        let patience = PATIENCE.saturating_sub(waited_for_the_lock);
        let result = database::open(&self.path, patience).and_then(work);
        let is_locked = result.as_ref().is_err_and(Cause::is_lock);
        *self.locked_since.lock() = is_locked.then_some(locked_since);
        result.map_err(|cause| self.error(cause))
    }

    /// How long ago the call was queued.
    pub(super) fn waited(&self) -> Duration {
        let queued_at = self.queued_at;
        queued_at.map_or(Duration::ZERO, |moment| moment.elapsed())
    }

    pub(super) fn error(&self, cause: Cause) -> Error {
        Error {
            path: self.path.clone(),
            cause,
        }
    }
}

/// SQLite's last step is to sync the folder, and by then the change is in effect.
fn commit_failure(error: rusqlite::Error) -> Cause {
    match error.sqlite_error() {
        Some(code) if code.extended_code.get() == ffi::SQLITE_IOERR_DIR_FSYNC => Cause::Unsynced,
        _ => error.into(),
    }
}
