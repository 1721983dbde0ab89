//! The class list its exam results and its points, in one SQLite file.
//!
//! Every call opens the file anew and blocks. So the daemon and a tutor's
//! commands can work side by side, and a restored backup is used at once.

mod database;
mod error;
pub mod export;
mod points;
mod results;
pub mod roster;
mod spreadsheet;
mod students;
mod time;
mod token;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{fs, io, thread};

use parking_lot::Mutex;
use rusqlite::{Connection, ErrorCode, Transaction, TransactionBehavior};

pub use database::create_private;
pub use error::{Cause, Error};
pub use points::{Card, Mark, Points, TASKS, Task};
pub use results::{Dossier, Pass, Receipt, Score, Standing};
pub use students::Issued;
pub use time::Moment;
pub use token::Token;

const FILE_NAME: &str = "gradebook.sqlite3";
/// How long to wait for another process's lock.
const PATIENCE: Duration = Duration::from_secs(3);

#[derive(Clone)]
pub struct Gradebook {
    path: PathBuf,
    /// Since when the caller has been waiting, if that was before the call.
    queued: Option<Instant>,
    /// Since when every call has run into a lock.
    locked: Arc<Mutex<Option<Instant>>>,
}

impl Gradebook {
    pub fn new(directory: &Path) -> Self {
        Self {
            // Behind "./", SQLite cannot take a relative path for a URI.
            path: Path::new(".").join(directory).join(FILE_NAME),
            queued: None,
            locked: Arc::default(),
        }
    }

    /// For a call that will be made later. While the gradebook is locked, its time
    /// in the queue counts as patience, so that a whole class waits out a lock once, not once each.
    pub fn queued(&self) -> Self {
        Self {
            queued: Some(Instant::now()),
            ..self.clone()
        }
    }

    /// Creates the gradebook if there is none, and checks that it can be opened.
    pub fn create(&self) -> Result<(), Error> {
        database::create(&self.path).map_err(|cause| self.error(cause.into()))?;
        self.with(|_| Ok(()))
    }

    /// Writes a consistent copy to a file that must not exist yet.
    pub fn back_up(&self, target: &Path) -> Result<(), Error> {
        let at_target = |cause: io::Error| Error {
            path: target.to_owned(),
            cause: cause.into(),
        };
        let copy = database::create_private(target).map_err(at_target)?;
        // An absolute path cannot be mistaken for a URI or for ":memory:".
        let absolute = fs::canonicalize(target).map_err(at_target)?;
        let bytes = absolute.as_os_str().as_encoded_bytes();
        self.with(|database| Ok(database.execute("VACUUM INTO CAST(?1 AS TEXT)", [bytes])?))
            .and_then(|_| copy.sync_all().map_err(at_target))
            .inspect_err(|_| _ = fs::remove_file(target))
    }

    fn change<T>(&self, work: impl FnOnce(&Transaction) -> Result<T, Cause>) -> Result<T, Error> {
        self.with(|database| {
            let change = database.transaction_with_behavior(TransactionBehavior::Exclusive)?;
            let result = work(&change)?;
            change.commit()?;
            thread::sleep(database::REST_AFTER_WRITE);
            Ok(result)
        })
    }

    fn with<T>(&self, work: impl FnOnce(&mut Connection) -> Result<T, Cause>) -> Result<T, Error> {
        let since = self.locked.lock().unwrap_or_else(Instant::now);
        let patience = PATIENCE.saturating_sub(self.waited().min(since.elapsed()));
        let attempt = || {
            let mut database = database::open(&self.path, patience)?;
            match database::migrate(&mut database) {
                Ok(()) => work(&mut database),
                // An old gradebook that cannot be written can still give its results.
                Err(cause @ Cause::Database(_)) if database.is_readonly(rusqlite::MAIN_DB)? => {
                    work(&mut database).map_err(|_| cause)
                }
                Err(cause) => Err(cause),
            }
        };
        let result = attempt();
        let is_locked = matches!(&result, Err(Cause::Database(error)) if error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy));
        *self.locked.lock() = is_locked.then_some(since);
        result.map_err(|cause| self.error(cause))
    }

    fn waited(&self) -> Duration {
        self.queued.map_or(Duration::ZERO, |since| since.elapsed())
    }

    fn error(&self, cause: Cause) -> Error {
        Error {
            path: self.path.clone(),
            cause,
        }
    }
}
