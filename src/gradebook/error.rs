//! Why the gradebook could not do what was asked.

use std::io;
use std::path::PathBuf;

use super::points::Points;
use super::spreadsheet::Place;
use crate::dialogue::input::quote;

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
        "{place} of the list has the id {new}, but there is already {old}; did a spreadsheet drop leading zeros? Nothing was imported"
    )]
    SimilarId {
        place: Place,
        new: String,
        old: String,
    },
    #[error(
        "{place} of the list has the id {new}, but that student is already there as {old}, from the column {heading}; --id-column {heading} keeps those ids. Nothing was imported"
    )]
    OtherColumn {
        place: Place,
        new: String,
        old: String,
        heading: String,
    },
    #[error("{task} has only {most} points; `spield task set` changes that")]
    TooManyPoints { task: &'static str, most: Points },
    #[error("{id} has the grade {grade} in that task, which is more; change the grade first")]
    GradeAbove { id: String, grade: Points },
    /// A row of a file of grades was refused.
    #[error("{0}: {1}")]
    InRow(Place, Box<Cause>),
    #[error("cannot print the tokens, so nothing was changed: {0}")]
    Undelivered(io::Error),
    #[error(
        "{0}. Nothing was changed, so the tokens just written are void; please repeat the command"
    )]
    Void(Box<Cause>),
    #[error("someone else changed the class meanwhile")]
    Overtaken,
    #[error(transparent)]
    Database(#[from] rusqlite::Error),
    #[error(transparent)]
    File(#[from] io::Error),
}
