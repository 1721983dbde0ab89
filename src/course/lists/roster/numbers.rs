//! The numbers that a list already holds: its decimal mark, and the most points that it allows.

use super::headings::{Heading, letters};
use super::table::Table;
use crate::course::lists::spreadsheet::Row;

/// The value of a cell such as `10`, `10.00` or `10,00`.
pub fn number(cell: &str) -> Option<f64> {
    cell.replace(',', ".").parse().ok()
}

/// The mark of the list's first decimal number, looked for in the column `preferred` first.
/// A list without one gets the mark that is usual beside its `separator`.
pub fn decimal_separator(table: &Table, preferred: usize, separator: char) -> char {
    let all_cells = table.rows.iter().flat_map(|row| &row.cells);
    let all_values = all_cells.map(|cell| cell.text.as_str());
    let found = table.values(preferred).chain(all_values).find_map(mark_in);
    found.unwrap_or(if separator == ';' { ',' } else { '.' })
}

fn mark_in(cell: &str) -> Option<char> {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let (whole, fraction) = cell.split_once([',', '.'])?;
    // Before three digits, the mark may separate thousands.
    let is_decimal = is_digits(whole) && is_digits(fraction) && fraction.len() <= 2;
    is_decimal.then(|| char::from(cell.as_bytes()[whole.len()]))
}

/// Where a list says how many points a student can get.
pub enum Maximum {
    /// Canvas has a row "Points Possible", with a value for each column.
    ForAll(f64),
    /// Moodle has a column with a value in each row.
    InColumn(usize),
    Unknown,
}

impl Maximum {
    pub fn find(table: &Table, points_column: usize) -> Self {
        let mut rows = table.rows.iter();
        let canvas_row = rows.find(|row| letters(&row.cells[0].text) == "pointspossible");
        if let Some(maximum) = canvas_row.and_then(|row| number(row.cell(points_column))) {
            return Self::ForAll(maximum);
        }
        match table.columns_of(Heading::MaximumGrade)[..] {
            [column] => Self::InColumn(column),
            _ => Self::Unknown,
        }
    }

    pub fn of(&self, row: &Row) -> Option<f64> {
        match *self {
            Self::ForAll(maximum) => Some(maximum),
            Self::InColumn(column) => number(row.cell(column)),
            Self::Unknown => None,
        }
    }
}
