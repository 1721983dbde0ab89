//! Why a list cannot be used.

use std::io;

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
    #[error("{0}: {1}")]
    At(Place, String),
}

impl Error {
    pub fn in_row(row: &Row, cause: impl Into<String>) -> Self {
        Self::At(row.place.clone(), cause.into())
    }
}
