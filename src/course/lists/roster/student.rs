//! Reads one student from a row of a class list.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

use super::cells;
use super::columns::IdColumn;
use super::headings::{Heading, letters};
use super::keys::{KeyColumns, SystemKeys, first_filled};
use super::layout::Layout;
use super::status::{HandInStatus, is_no_team};
use super::table::Table;
use crate::course::lists::spreadsheet::{Error, Place, Row};
use crate::gradebook::{Alias, Applicant};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Student {
    pub id: String,
    /// The name may be empty.
    pub name: String,
    pub keys: SystemKeys,
    /// The team or group, if the list has such a column.
    pub team: Option<String>,
    pub status: HandInStatus,
    pub place: Place,
    pub aliases: Vec<Alias>,
}

impl Student {
    pub fn applicant(&self) -> Applicant<'_> {
        Applicant {
            id: &self.id,
            name: &self.name,
            aliases: &self.aliases,
        }
    }
}

/// The columns of one table from which a [`Student`] is read.
pub struct StudentColumns<'a> {
    table: &'a Table<'a>,
    layout: &'a Layout,
    keys: KeyColumns,
    team: Option<usize>,
    statuses: Vec<usize>,
    /// The columns whose heading is that of an id, by index.
    id_like: HashMap<usize, IdColumn>,
}

impl<'a> StudentColumns<'a> {
    pub fn find(table: &'a Table, layout: &'a Layout) -> Self {
        let id_like = IdColumn::candidates(table).into_iter();
        // Beside a column "Team", a column "Gruppe" is the larger tutorial group.
        let teams = table.columns_of(Heading::Team);
        let is_called_team =
            |&&column: &&usize| letters(table.header.cell(column)).starts_with("team");
        let team = teams.iter().find(is_called_team).or(teams.first());
        Self {
            table,
            layout,
            keys: KeyColumns::find(table),
            team: team.copied(),
            statuses: table.columns_of(Heading::Status),
            id_like: id_like.map(|column| (column.index, column)).collect(),
        }
    }

    pub fn read(&self, row: &Row) -> Result<Student, Error> {
        let fault = |cause| Error::in_row(row, cause);
        let team = first_filled(row, self.team.as_slice()).filter(|team| !is_no_team(team));
        Ok(Student {
            id: cells::id(self.layout.id(row)).map_err(fault)?,
            name: cells::name(&self.layout.name(row)).map_err(fault)?,
            keys: self.keys.read(row),
            team: team.map(|team| team.nfc().collect()),
            status: HandInStatus::parse(first_filled(row, &self.statuses).unwrap_or_default()),
            place: row.place.clone(),
            aliases: self.aliases(row),
        })
    }

    fn aliases(&self, row: &Row) -> Vec<Alias> {
        let mut aliases = Vec::new();
        for cell in &row.cells {
            let id_like = self.id_like.get(&cell.column);
            let text = id_like.map_or(cell.text.as_str(), |column| column.text(row));
            if cell.column != self.layout.ids.index
                && let Ok(id) = cells::known_id(text)
            {
                aliases.push(Alias {
                    id,
                    heading: self.table.heading(cell.column),
                    is_id: id_like.is_some(),
                });
            }
        }
        aliases
    }
}
