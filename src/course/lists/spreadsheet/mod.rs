//! Reads the rows and cells of a CSV file or a workbook, and changes cells in a CSV file.
//!
//! This module knows nothing of students or points.

mod editor;
mod error;
pub mod formula;
mod row;
mod text;
mod workbook;

use std::io::Read;

pub use editor::Editor;
pub use error::Error;
pub use row::{Place, Row, Worksheet};
pub use text::TextFile;

const MOST_MEBIBYTES: u64 = 2;

pub struct Spreadsheet {
    /// There is at least one worksheet, and a CSV file has exactly one.
    pub worksheets: Vec<Worksheet>,
    /// A workbook has no text.
    pub text: Option<TextFile>,
}

impl Spreadsheet {
    /// Reads a whole file. A CSV file does not say what separates its cells, so the caller
    /// helps: `find_header` returns the index of the header row, if the rows have one.
    pub fn read(
        file: impl Read,
        find_header: impl Fn(&[Row]) -> Option<usize>,
    ) -> Result<Self, Error> {
        let most_bytes = MOST_MEBIBYTES << 20;
        let mut bytes = Vec::new();
        file.take(most_bytes + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > most_bytes {
            return Err(Error::TooLarge(MOST_MEBIBYTES));
        }
        if bytes.starts_with(b"%PDF") {
            return Err(Error::Pdf);
        }
        if workbook::is_workbook(&bytes) {
            return Ok(Self {
                worksheets: workbook::read(&bytes)?,
                text: None,
            });
        }
        let (text, rows) = TextFile::read(&bytes, find_header)?;
        Ok(Self {
            worksheets: vec![Worksheet::only(rows)],
            text: Some(text),
        })
    }

    /// Begins a changed copy of the file, which is possible only for CSV.
    pub fn editor(&self) -> Result<Editor<'_>, Error> {
        let text = self.text.as_ref().ok_or(Error::WorkbookToFill)?;
        Ok(Editor::new(text))
    }
}
