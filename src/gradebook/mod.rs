//! The class list and its exam results, in one SQLite file.
//!
//! Every call opens the file anew and blocks. So the daemon and a tutor's
//! commands can work side by side, and a restored backup is used at once.

mod database;
pub mod export;
pub mod roster;
mod token;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;
use std::{fs, io};

use rusqlite::{
    Connection, ErrorCode, OptionalExtension, Transaction, TransactionBehavior, params,
};

pub use token::Token;

use crate::dialogue::input::quote;
use roster::Student;

const FILE_NAME: &str = "gradebook.sqlite3";
/// How long to wait for another process's lock.
const PATIENCE: Duration = Duration::from_secs(3);
/// Once that has run out, the students in the queue should not each wait it out.
const PATIENCE_WHILE_LOCKED: Duration = Duration::from_millis(20);

#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct Error {
    path: PathBuf,
    pub cause: Cause,
}

#[derive(Debug, thiserror::Error)]
pub enum Cause {
    #[error(
        "there is no gradebook yet; `spield roster import` creates one, and --state-dir says where"
    )]
    Missing,
    #[error("its format is version {0}, which is newer than this spield's {known}; please upgrade spield", known = database::VERSION)]
    Newer(u32),
    #[error("this database is not a gradebook")]
    Foreign,
    #[error("there is no student with the id {}", quote(.0))]
    UnknownStudent(String),
    #[error(
        "line {line} of the list has the id {new}, but there is already {old}; did a spreadsheet drop leading zeros? Nothing was imported"
    )]
    SimilarId {
        line: usize,
        new: String,
        old: String,
    },
    #[error("cannot print the tokens, so nothing was changed: {0}")]
    Undelivered(io::Error),
    #[error(transparent)]
    Database(#[from] rusqlite::Error),
    #[error(transparent)]
    File(#[from] io::Error),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    pub total: u32,
    pub maximum: u32,
}

pub struct Pass {
    pub score: Score,
    pub tree: String,
}

/// A student with a new token.
pub struct Issued {
    pub id: String,
    pub name: String,
    pub token: Token,
}

/// How one student stands in one exam.
pub struct Standing {
    pub id: String,
    pub name: String,
    pub exam: &'static str,
    pub attempts: u32,
    pub best: Option<Score>,
    pub first_pass: Option<String>,
    pub last_attempt: Option<String>,
}

pub struct Gradebook {
    path: PathBuf,
    was_locked: AtomicBool,
}

impl Gradebook {
    pub fn new(directory: &Path) -> Self {
        Self {
            path: directory.join(FILE_NAME),
            was_locked: AtomicBool::new(false),
        }
    }

    /// Creates the gradebook if there is none, and checks that it can be opened.
    pub fn create(&self) -> Result<(), Error> {
        database::create(&self.path).map_err(|cause| self.error(cause.into()))?;
        self.with(|_| Ok(()))
    }

    pub fn knows(&self, token: &Token) -> Result<bool, Error> {
        self.with(|database| Ok(holder(database, token)?.is_some()))
    }

    /// Stores an attempt durably, and returns the student's id if the token is known.
    pub fn record(
        &self,
        token: &Token,
        exam: &str,
        pass: Option<&Pass>,
    ) -> Result<Option<String>, Error> {
        self.change(|change| {
            let Some(id) = holder(change, token)? else {
                return Ok(None);
            };
            change.execute(
                "INSERT INTO result (student, exam, attempts, last_attempt) VALUES (?1, ?2, 1, datetime())
                 ON CONFLICT DO UPDATE SET attempts = attempts + 1, last_attempt = datetime()",
                params![id, exam],
            )?;
            if let Some(Pass { score, tree }) = pass {
                change.execute(
                    "UPDATE result SET first_pass = ifnull(first_pass, last_attempt), total = ?3, maximum = ?4, tree = ?5
                     WHERE student = ?1 AND exam = ?2 AND (total IS NULL OR (?3, ?4) < (total, maximum))",
                    params![id, exam, score.total, score.maximum, tree],
                )?;
            }
            Ok(Some(id))
        })
    }

    /// Adds the students who are new, and returns how many. Their tokens exist
    /// nowhere else, so nothing is stored unless `deliver` succeeds.
    pub fn import(
        &self,
        students: &[Student],
        deliver: impl FnOnce(&[Issued]) -> io::Result<()>,
    ) -> Result<usize, Error> {
        self.create()?;
        self.change(|change| {
            let mut known = HashMap::new();
            for id in change
                .prepare("SELECT id FROM student")?
                .query_map([], |row| row.get::<_, String>(0))?
            {
                let id = id?;
                known.insert(roster::essence(&id), id);
            }
            let mut issued = Vec::new();
            for Student { id, name, line } in students {
                match known.get(&roster::essence(id)) {
                    Some(old) if old == id => continue,
                    Some(old) => {
                        return Err(Cause::SimilarId {
                            line: *line,
                            new: id.clone(),
                            old: old.clone(),
                        });
                    }
                    None => {}
                }
                let token = Token::random();
                change.execute(
                    "INSERT INTO student VALUES (?1, ?2, ?3)",
                    params![id, name, token.hash()],
                )?;
                issued.push(Issued {
                    id: id.clone(),
                    name: name.clone(),
                    token,
                });
            }
            deliver(&issued).map_err(Cause::Undelivered)?;
            Ok(issued.len())
        })
    }

    pub fn reissue(
        &self,
        id: &str,
        deliver: impl FnOnce(&[Issued]) -> io::Result<()>,
    ) -> Result<(), Error> {
        self.change(|change| {
            let issued = Issued {
                id: id.to_owned(),
                name: name_of(change, id)?,
                token: Token::random(),
            };
            change.execute(
                "UPDATE student SET token_hash = ?2 WHERE id = ?1",
                params![id, issued.token.hash()],
            )?;
            deliver(&[issued]).map_err(Cause::Undelivered)
        })
    }

    /// Deletes a student and their results, and returns their name.
    pub fn remove(&self, id: &str) -> Result<String, Error> {
        self.change(|change| {
            let name = name_of(change, id)?;
            change.execute("DELETE FROM student WHERE id = ?1", [id])?;
            Ok(name)
        })
    }

    /// A row for each student and each of the `exams`, tried or not.
    pub fn standings(&self, exams: &[&'static str]) -> Result<Vec<Standing>, Error> {
        self.with(|database| {
            let snapshot = database.transaction()?;
            let mut query = snapshot.prepare(
                "SELECT id, name, ifnull(attempts, 0), total, maximum, first_pass, last_attempt
                 FROM student LEFT JOIN result ON student = id AND exam = ?1",
            )?;
            let mut standings = Vec::new();
            for &exam in exams {
                let rows = query.query_map([exam], |row| {
                    let best = Option::zip(row.get(3)?, row.get(4)?);
                    Ok(Standing {
                        id: row.get(0)?,
                        name: row.get(1)?,
                        exam,
                        attempts: row.get(2)?,
                        best: best.map(|(total, maximum)| Score { total, maximum }),
                        first_pass: row.get(5)?,
                        last_attempt: row.get(6)?,
                    })
                })?;
                standings.extend(rows.collect::<Result<Vec<_>, _>>()?);
            }
            standings.sort_by(|a, b| a.id.cmp(&b.id));
            Ok(standings)
        })
    }

    /// The decision tree of a student's best pass.
    pub fn tree(&self, id: &str, exam: &str) -> Result<Option<String>, Error> {
        self.with(|database| {
            name_of(database, id)?;
            let query = "SELECT tree FROM result WHERE student = ?1 AND exam = ?2";
            Ok(database
                .query_row(query, [id, exam], |row| row.get(0))
                .optional()?
                .flatten())
        })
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
        let patience = if self.was_locked.load(Relaxed) {
            PATIENCE_WHILE_LOCKED
        } else {
            PATIENCE
        };
        let result =
            database::open(&self.path, patience).and_then(|mut database| work(&mut database));
        let locked = matches!(&result, Err(Cause::Database(error)) if error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy));
        self.was_locked.store(locked, Relaxed);
        result.map_err(|cause| self.error(cause))
    }

    fn error(&self, cause: Cause) -> Error {
        Error {
            path: self.path.clone(),
            cause,
        }
    }
}

/// The id of the student who holds `token`.
fn holder(database: &Connection, token: &Token) -> rusqlite::Result<Option<String>> {
    let query = "SELECT id FROM student WHERE token_hash = ?1";
    database
        .query_row(query, [token.hash()], |row| row.get(0))
        .optional()
}

fn name_of(database: &Connection, id: &str) -> Result<String, Cause> {
    let name = database.query_row("SELECT name FROM student WHERE id = ?1", [id], |row| {
        row.get(0)
    });
    name.optional()?
        .ok_or_else(|| Cause::UnknownStudent(id.to_owned()))
}
