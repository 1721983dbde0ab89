//! Why the gradebook could not do what was asked.

use std::io;
use std::path::PathBuf;

use rusqlite::ErrorCode;

use super::points::Points;
use crate::strings::quote;
use crate::tasks::Task;

#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct Error {
    pub(super) path: PathBuf,
    pub cause: Cause,
}

#[derive(Debug, thiserror::Error)]
pub enum Cause {
    #[error(
        "there is no gradebook yet; `spield roster import` creates one, and --state-dir says where"
    )]
    Missing,
    #[error(
        "its format is version {found}, which is newer than this spield's {known}; please upgrade spield"
    )]
    Newer { found: u32, known: u32 },
    #[error("the file can only be read; is sudo missing?")]
    ReadOnly,
    #[error("this database is not a gradebook")]
    Foreign,
    #[error("there is no student with the id {}", quote(.0))]
    UnknownStudent(String),
    #[error(
        "the id is {new}, but there is already {old}; a spreadsheet may have dropped leading zeros"
    )]
    SimilarId { new: String, old: String },
    #[error(
        "the id is {new}, but that student is already there as {old}, from the column {heading}; --id-column {heading} keeps those ids, and so does an empty cell in place of a single new id"
    )]
    OtherColumn {
        new: String,
        old: String,
        heading: String,
    },
    #[error("{task} has only {most} points; `spield task set` changes that")]
    TooManyPoints { task: Task, most: Points },
    #[error("{id} has the grade {grade} in that task, which is more; change the grade first")]
    GradeAbove { id: String, grade: Points },
    /// Of the students or grades that the caller gave, the one at this index was refused.
    #[error("{1}")]
    InRow(usize, Box<Cause>),
    #[error("cannot write the tokens, so nothing was changed: {0}")]
    Undelivered(io::Error),
    #[error(
        "{0}. Nothing was changed, so any tokens just printed are void; please repeat the command"
    )]
    Void(Box<Cause>),
    #[error("the change is stored, but the disk did not confirm that; a power cut may undo it")]
    Unsynced,
    #[error("someone else changed the class meanwhile")]
    Overtaken,
    #[error(transparent)]
    Database(#[from] rusqlite::Error),
    #[error(transparent)]
    File(#[from] io::Error),
}

impl Cause {
    pub(super) fn is_lock(&self) -> bool {
        let busy = Some(ErrorCode::DatabaseBusy);
        matches!(self, Self::Database(error) if error.sqlite_error_code() == busy)
    }

    pub(super) fn in_row(self, index: usize) -> Self {
        Self::InRow(index, Box::new(self))
    }
}
