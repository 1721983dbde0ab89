//! Decides which columns of a class list hold the ids and the names.

use super::cells::NameWithLogin;
use super::fault::RowFault;
use super::headings::Heading;
use super::keys::{has_canvas_sis_columns, moodle_number};
use super::table::Table;
use crate::course::lists::spreadsheet::{Error, Row};

/// A column that holds ids.
#[derive(Clone, Copy)]
pub struct IdColumn {
    pub index: usize,
    /// The kind of id, or `None` for a column that the tutor chose.
    pub kind: Option<Heading>,
    /// Whether the id is the login in `Last, First [login]`.
    is_in_name: bool,
}

impl IdColumn {
    fn new(table: &Table, index: usize, kind: Option<Heading>) -> Self {
        Self {
            index,
            kind,
            is_in_name: table.has_logins_in_names(index),
        }
    }

    /// The column with the heading that the tutor chose.
    pub fn chosen(table: &Table, heading: &str) -> Result<Self, Error> {
        Ok(Self::new(table, table.column(heading)?, None))
    }

    /// The column with the best kind of id that the list has filled in.
    pub fn best(table: &Table) -> Result<Self, Error> {
        for kind in Heading::IDS {
            let mut columns = Self::of_kind(table, kind);
            columns.retain(|column| column.is_usable(table));
            let Some((first, others)) = columns.split_first() else {
                continue;
            };
            // Two columns of one kind are no problem as long as they agree.
            let differs = |other: &&Self| !first.values(table).eq(other.values(table));
            if let Some(other) = others.iter().find(differs) {
                let (first, other) = (table.heading(first.index), table.heading(other.index));
                return Err(table.needs_id_column(RowFault::TwoIdColumns(first, other)));
            }
            return Ok(*first);
        }
        Err(table.needs_id_column(RowFault::NoIdColumn))
    }

    /// Every column from which some import may have taken its ids, the best kind first.
    pub fn candidates(table: &Table) -> Vec<Self> {
        let kinds = Heading::IDS.into_iter().chain(Heading::SYSTEM_NUMBERS);
        kinds.flat_map(|kind| Self::of_kind(table, kind)).collect()
    }

    pub fn of_kind(table: &Table, kind: Heading) -> Vec<Self> {
        let mut indices = table.columns_of(kind);
        if kind == Heading::Login && indices.is_empty() {
            indices = table.names_with_logins();
        }
        let column = |index| Self::new(table, index, Some(kind));
        indices.into_iter().map(column).collect()
    }

    /// The id as it stands in `row`, not yet checked.
    pub fn text(self, row: &Row) -> &str {
        let cell = row.cell(self.index);
        if self.is_in_name {
            NameWithLogin::parse(cell).map_or("", |parts| parts.login)
        } else {
            cell
        }
    }

    fn values<'a>(self, table: &'a Table) -> impl Iterator<Item = &'a str> {
        let texts = table.rows.iter().map(move |row| self.text(row));
        texts.filter(|text| !text.is_empty())
    }

    /// A column is of no use if it is empty, or if it holds Moodle's or Canvas's own numbers.
    fn is_usable(self, table: &Table) -> bool {
        let is_empty = self.values(table).next().is_none();
        let is_moodles = || self.values(table).all(|id| moodle_number(id).is_some());
        let is_internal =
            self.kind == Some(Heading::PlainId) && (has_canvas_sis_columns(table) || is_moodles());
        !is_empty && !is_internal
    }
}

/// The columns that make up a name: one, or the first name's and the last name's, or none.
pub fn name_columns(table: &Table) -> Result<Vec<usize>, Error> {
    let first = only_column(table, Heading::FirstName)?;
    let last = only_column(table, Heading::LastName)?;
    let full = only_column(table, Heading::FullName)?;
    match (first, last, full) {
        (Some(first), Some(last), _) => Ok(vec![first, last]),
        // Beside "Vorname", German lists call the last name just "Name".
        (Some(first), None, Some(last)) => Ok(vec![first, last]),
        (None, None, Some(full)) => Ok(vec![full]),
        (None, None, None) => Ok(Vec::from_iter(only_column(table, Heading::Person)?)),
        _ => Err(Error::in_row(table.header, RowFault::UnclearNames)),
    }
}

fn only_column(table: &Table, kind: Heading) -> Result<Option<usize>, Error> {
    match table.columns_of(kind)[..] {
        [] => Ok(None),
        [column] => Ok(Some(column)),
        [first, second, ..] => {
            let fault = RowFault::TwoNameColumns(table.heading(first), table.heading(second));
            Err(Error::in_row(table.header, fault))
        }
    }
}
