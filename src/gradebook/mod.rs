//! The class list and its exam results, in one SQLite file.
//!
//! Every call opens the file anew and blocks. So the daemon and a tutor's
//! commands can work side by side, and a restored backup is used at once.

mod database;
mod error;
pub mod export;
mod results;
pub mod roster;
mod students;
mod token;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{fs, io};

use parking_lot::Mutex;
use rusqlite::{Connection, ErrorCode, Transaction, TransactionBehavior};

pub use error::{Cause, Error};
pub use results::{Pass, Score, Standing};
pub use students::Issued;
pub use token::Token;

const FILE_NAME: &str = "gradebook.sqlite3";
/// How long to wait for another process's lock.
const PATIENCE: Duration = Duration::from_secs(3);
/// Once that has run out, the students in the queue should not each wait it out.
const PATIENCE_WHILE_LOCKED: Duration = Duration::from_millis(20);

pub struct Gradebook {
    path: PathBuf,
    /// When the latest call gave up on a lock.
    locked_at: Mutex<Option<Instant>>,
}

impl Gradebook {
    pub fn new(directory: &Path) -> Self {
        Self {
            path: directory.join(FILE_NAME),
            locked_at: Mutex::default(),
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
            Ok(result)
        })
    }

    fn with<T>(&self, work: impl FnOnce(&mut Connection) -> Result<T, Cause>) -> Result<T, Error> {
        let just_locked = self
            .locked_at
            .lock()
            .is_some_and(|at| at.elapsed() < PATIENCE);
        let patience = if just_locked {
            PATIENCE_WHILE_LOCKED
        } else {
            PATIENCE
        };
        let result =
            database::open(&self.path, patience).and_then(|mut database| work(&mut database));
        let locked = matches!(&result, Err(Cause::Database(error)) if error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy));
        *self.locked_at.lock() = locked.then(Instant::now);
        result.map_err(|cause| self.error(cause))
    }

    fn error(&self, cause: Cause) -> Error {
        Error {
            path: self.path.clone(),
            cause,
        }
    }
}
