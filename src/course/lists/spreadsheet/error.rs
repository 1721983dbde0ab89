//! Why a list cannot be used.

use std::{error, io};

use super::row::{Place, Row};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    File(#[from] io::Error),
    #[error("the file is larger than {0} MiB, which is more than any class list")]
    TooLarge(u64),
    #[error("this is a PDF; export the list as CSV or as a workbook")]
    Pdf,
    #[error("this is a spreadsheet that cannot be read ({0}); save it as CSV")]
    Workbook(#[from] calamine::Error),
    #[error("the workbook unpacks to more than {0} MiB, which is more than any class list")]
    UnpacksTooLarge(u64),
    #[error(
        "the workbook spans more than {0} cells; delete what stands far from the list, or save it as xlsx"
    )]
    TooManyCells(usize),
    #[error("a workbook cannot be filled in without harm to the rest; save it as CSV")]
    WorkbookToFill,
    #[error("there are no students below the header row")]
    Empty,
    #[error("{0}: a quotation mark is never closed")]
    UnclosedQuote(Place),
    #[error("{0}: this line is not {1} like the rest; save the list as UTF-8")]
    Damaged(Place, &'static str),
    /// The reader of the rows has found a fault of its own kind.
    #[error("{0}: {1}")]
    At(Place, Box<dyn error::Error + Send + Sync>),
}

impl Error {
    pub fn in_row(row: &Row, cause: impl Into<Box<dyn error::Error + Send + Sync>>) -> Self {
        Self::At(row.place.clone(), cause.into())
    }
}
