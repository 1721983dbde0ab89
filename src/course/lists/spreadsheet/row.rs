//! Rows and cells, whichever kind of file they come from.

use std::fmt::{self, Display};
use std::ops::Range;
use std::sync::Arc;

use crate::strings::{is_direction_mark, quote};

/// One table of a workbook, or the whole of a CSV file.
pub struct Worksheet {
    pub name: String,
    pub is_hidden: bool,
    /// Empty rows are left out.
    pub rows: Vec<Row>,
}

impl Worksheet {
    /// The only worksheet of a file needs no name.
    pub fn only(rows: Vec<Row>) -> Self {
        Self {
            name: String::new(),
            is_hidden: false,
            rows,
        }
    }
}

/// Where a person finds a row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// The worksheet is named only if the file has several.
    pub worksheet: Option<Arc<str>>,
    pub line: usize,
}

impl Place {
    pub fn line(line: usize) -> Self {
        Self {
            worksheet: None,
            line,
        }
    }
}

impl Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if let Some(name) = &self.worksheet {
            write!(out, "sheet {}, ", quote(name))?;
        }
        write!(out, "line {}", self.line)
    }
}

#[derive(PartialEq, Eq)]
pub struct Cell {
    pub column: usize,
    pub text: String,
}

pub struct Row {
    pub place: Place,
    /// The cells that hold anything, from left to right. Empty cells are left out,
    /// so that a cell far to the right takes no more memory than any other.
    pub cells: Vec<Cell>,
    /// Where each cell stands in a CSV file's text, with its quotes. Empty cells
    /// have a span too. A workbook's rows have none.
    pub spans: Vec<Range<usize>>,
}

impl Row {
    pub fn new(place: Place) -> Self {
        Self {
            place,
            cells: Vec::new(),
            spans: Vec::new(),
        }
    }

    /// Adds a cell to the right of all others, without the blanks around it and any invisible marks.
    pub fn push(&mut self, column: usize, text: &str) {
        let visible = text.replace(is_invisible_mark, "");
        let text = visible.trim().to_owned();
        if !text.is_empty() {
            self.cells.push(Cell { column, text });
        }
    }

    pub fn cell(&self, column: usize) -> &str {
        match self.cells.binary_search_by_key(&column, |cell| cell.column) {
            Ok(index) => &self.cells[index].text,
            Err(_) => "",
        }
    }

    /// The number of cells in a CSV file's row, with the empty ones.
    pub fn width(&self) -> usize {
        self.spans.len()
    }

    /// Whether a CSV file's row has text to the right of the last cell of `header`.
    pub fn is_wider_than(&self, header: &Self) -> bool {
        let is_csv = !self.spans.is_empty();
        is_csv && self.cells.iter().any(|cell| cell.column >= header.width())
    }
}

/// Text that was copied from a web page or an address book brings these along:
/// spaces without width, and marks for the direction of writing.
fn is_invisible_mark(character: char) -> bool {
    let has_no_width = matches!(character, '\u{ad}' | '\u{200b}' | '\u{2060}' | '\u{feff}');
    has_no_width || is_direction_mark(character)
}
