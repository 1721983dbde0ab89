//! The numbers and logins by which course systems know a student.

use super::cells::{NameWithLogin, unquoted};
use super::headings::Heading;
use super::table::Table;
use crate::course::lists::spreadsheet::Row;
use crate::strings::fold;

/// A course system names hand-ins by these keys, not by the id.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SystemKeys {
    /// The 7001 of `Teilnehmer/in7001` or `Participant 7001`.
    pub moodle: Option<String>,
    /// Canvas's column `ID`.
    pub canvas: Option<String>,
    /// ILIAS's column `usr_id`.
    pub ilias: Option<String>,
    pub login: Option<String>,
}

/// The columns in which a list may have [`SystemKeys`].
pub struct KeyColumns {
    plain_ids: Vec<usize>,
    is_canvas: bool,
    ilias_numbers: Vec<usize>,
    logins: Vec<usize>,
    names_with_logins: Vec<usize>,
    github_logins: Vec<usize>,
}

impl KeyColumns {
    pub fn find(table: &Table) -> Self {
        // Canvas leaves its SIS columns out for a tutor who may not see them.
        let is_canvas = has_canvas_sis_columns(table)
            || (table.has_column("student") && table.has_column("section"));
        Self {
            plain_ids: table.columns_of(Heading::PlainId),
            is_canvas,
            ilias_numbers: table.columns_of(Heading::IliasNumber),
            logins: table.columns_of(Heading::Login),
            names_with_logins: table.names_with_logins(),
            github_logins: table.columns_of(Heading::GithubLogin),
        }
    }

    pub fn read(&self, row: &Row) -> SystemKeys {
        let plain_id = first_filled(row, &self.plain_ids);
        let name_with_login =
            first_filled(row, &self.names_with_logins).and_then(NameWithLogin::parse);
        let login = first_filled(row, &self.logins)
            .or(name_with_login.map(|parts| parts.login))
            .or(first_filled(row, &self.github_logins));
        SystemKeys {
            moodle: plain_id.and_then(moodle_number).map(String::from),
            canvas: plain_id.filter(|_| self.is_canvas).map(String::from),
            ilias: first_filled(row, &self.ilias_numbers).map(String::from),
            login: login.map(String::from),
        }
    }
}

/// The first of these cells that holds anything.
pub fn first_filled<'a>(row: &'a Row, columns: &[usize]) -> Option<&'a str> {
    let mut cells = columns.iter().map(|&column| unquoted(row.cell(column)));
    cells.find(|cell| !cell.is_empty())
}

/// The number in a cell such as `Teilnehmer/in7001` or `Participant 7001`.
pub fn moodle_number(cell: &str) -> Option<&str> {
    let word = cell.trim_end_matches(|character: char| character.is_ascii_digit());
    let number = &cell[word.len()..];
    let word = fold(word);
    let is_moodles = word.starts_with("teilnehmer") || word.starts_with("participant");
    (is_moodles && !number.is_empty()).then_some(number)
}

/// SIS is Canvas's word for the university's student information system.
pub fn has_canvas_sis_columns(table: &Table) -> bool {
    table.has_column("sisuserid") || table.has_column("sisloginid")
}
