//! Finds the header of a list, and a column by its heading.

use super::cells::NameWithLogin;
use super::fault::RowFault;
use super::headings::{Heading, is_meant, letters};
use crate::course::lists::spreadsheet::{Error, Place, Row};
use crate::strings::{join, quote};

/// A message lists no more headings than this.
const MOST_LISTED: usize = 40;
/// This many rows are enough to see what kind of values a column holds.
pub const SAMPLE_ROWS: usize = 9;

/// A header with the rows below it.
pub struct Table<'a> {
    pub header: &'a Row,
    pub rows: Vec<&'a Row>,
}

/// The index of a class list's header. `id_column` is the heading that the tutor chose, if any.
pub fn find_header(rows: &[Row], id_column: Option<&str>) -> Option<usize> {
    if let Some(wanted) = id_column {
        return rows.iter().position(|row| has_heading(row, wanted));
    }
    (0..rows.len()).find(|&index| {
        let row = &rows[index];
        let has_ids = || headings(row).any(Heading::identifies);
        has_names(row) && (has_ids() || heads_names_with_logins(row, &rows[index + 1..]))
    })
}

pub fn has_heading(row: &Row, wanted: &str) -> bool {
    row.cells.iter().any(|cell| is_meant(&cell.text, wanted))
}

fn headings(row: &Row) -> impl Iterator<Item = Heading> {
    row.cells.iter().filter_map(|cell| Heading::of(&cell.text))
}

fn has_names(row: &Row) -> bool {
    headings(row).any(Heading::is_name)
}

/// ILIAS's exercise export has no id column. Its logins stand inside the names.
fn heads_names_with_logins(header: &Row, below: &[Row]) -> bool {
    let cells = header.cells.iter();
    let mut names = cells.filter(|cell| Heading::of(&cell.text) == Some(Heading::FullName));
    names.any(|name| holds_names_with_logins(below.iter(), name.column))
}

/// Whether at least half of the first rows have `Last, First [login]` in this column.
fn holds_names_with_logins<'a>(rows: impl Iterator<Item = &'a Row>, column: usize) -> bool {
    let sample = Vec::from_iter(rows.take(SAMPLE_ROWS));
    let cells = sample.iter().map(|row| row.cell(column));
    let with_login = cells.filter_map(NameWithLogin::parse).count();
    with_login > 0 && 2 * with_login >= sample.len()
}

impl<'a> Table<'a> {
    /// The table of a class list, below any title rows.
    pub fn find(rows: &'a [Row], id_column: Option<&str>) -> Result<Self, Error> {
        if let Some(index) = find_header(rows, id_column) {
            return Ok(Self::starting_at(&rows[index..]));
        }
        let fault = match id_column {
            Some(wanted) => RowFault::NoColumn(quote(wanted)),
            None => RowFault::NoHeader,
        };
        // The message shows the row that is most like a header.
        let with_names = rows.iter().find(|row| has_names(row));
        let first_of_the_fullest = rows.iter().rev().max_by_key(|row| row.cells.len());
        let Some(header) = with_names.or(first_of_the_fullest) else {
            return Err(Error::At(Place::line(1), fault.into()));
        };
        let rows = Vec::new();
        Err(Table { header, rows }.needs_id_column(fault))
    }

    /// The table whose header is the first of `rows`.
    pub fn starting_at(rows: &'a [Row]) -> Self {
        let header = &rows[0];
        // Lists that were pasted together repeat their header.
        let below = rows.iter().filter(|row| row.cells != header.cells);
        Self {
            header,
            rows: below.collect(),
        }
    }

    /// A column's heading in quotes, for a message.
    pub fn heading(&self, column: usize) -> String {
        quote(self.header.cell(column))
    }

    /// The one column that the tutor means by `wanted`.
    pub fn column(&self, wanted: &str) -> Result<usize, Error> {
        self.optional_column(wanted)?.ok_or_else(|| {
            let fault = self.with_headings(RowFault::NoColumn(quote(wanted)));
            Error::in_row(self.header, fault)
        })
    }

    /// Like [`Self::column`], for one that may be missing. An exact spelling wins over others.
    pub fn optional_column(&self, wanted: &str) -> Result<Option<usize>, Error> {
        let mut columns = self.columns_where(|heading| heading == wanted.trim());
        if columns.is_empty() {
            columns = self.columns_where(|heading| is_meant(heading, wanted));
        }
        if columns.len() > 1 {
            let fault = RowFault::SameHeading(quote(wanted));
            return Err(Error::in_row(self.header, fault));
        }
        Ok(columns.pop())
    }

    pub fn columns_of(&self, kind: Heading) -> Vec<usize> {
        self.columns_where(|heading| Heading::of(heading) == Some(kind))
    }

    /// Whether a column's heading has just these letters.
    pub fn has_column(&self, wanted: &str) -> bool {
        !self
            .columns_where(|heading| letters(heading) == wanted)
            .is_empty()
    }

    fn columns_where(&self, is_wanted: impl Fn(&str) -> bool) -> Vec<usize> {
        let cells = self.header.cells.iter();
        let wanted = cells.filter(|cell| is_wanted(&cell.text));
        wanted.map(|cell| cell.column).collect()
    }

    /// The cells of a column that hold anything.
    pub fn values(&self, column: usize) -> impl Iterator<Item = &str> {
        let cells = self.rows.iter().map(move |row| row.cell(column));
        cells.filter(|value| !value.is_empty())
    }

    pub fn has_logins_in_names(&self, column: usize) -> bool {
        holds_names_with_logins(self.rows.iter().copied(), column)
    }

    /// The columns of names that read `Last, First [login]`.
    pub fn names_with_logins(&self) -> Vec<usize> {
        let mut columns = self.columns_of(Heading::FullName);
        columns.retain(|&column| self.has_logins_in_names(column));
        columns
    }

    /// Refuses a row whose cells have slipped to the right.
    pub fn check_width(&self, row: &Row) -> Result<(), Error> {
        if row.is_wider_than(self.header) {
            return Err(Error::in_row(row, RowFault::TooWide));
        }
        Ok(())
    }

    /// The error for a list in which the tutor has to choose the id column.
    pub fn needs_id_column(&self, fault: RowFault) -> Error {
        let fault = RowFault::NeedsIdColumn(self.with_headings(fault).into());
        Error::in_row(self.header, fault)
    }

    fn with_headings(&self, fault: RowFault) -> RowFault {
        let cells = self.header.cells.iter().take(MOST_LISTED);
        RowFault::AmongColumns {
            fault: fault.into(),
            headings: join(cells.map(|cell| quote(&cell.text)), ", "),
        }
    }
}
