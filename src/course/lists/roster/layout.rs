//! Tells the rows of students from the other rows that lists have.

use std::fmt::{self, Display};

use super::cells::{NameWithLogin, is_participant, looks_like_a_date, unquoted};
use super::columns::{IdColumn, name_columns};
use super::fault::RowFault;
use super::headings::Heading;
use super::table::{SAMPLE_ROWS, Table};
use crate::course::lists::spreadsheet::{Error, Row};
use crate::strings::{fold, join, quote};

/// The first words of the rows that systems and tutors put around the students.
const SUMMARY_WORDS: [&str; 15] = [
    "starthissheet",
    "endhissheet",
    "summe",
    "gesamt",
    "insgesamt",
    "anzahl",
    "durchschnitt",
    "mittelwert",
    "teilnehmer",
    "stand",
    "sum",
    "total",
    "count",
    "average",
    "mean",
];
/// Canvas adds a student of this name to a course.
const TEST_STUDENTS: [&str; 3] = ["student, test", "test student", "teststudent"];

/// Where a list has its ids and its names.
pub struct Layout {
    pub ids: IdColumn,
    /// The e-mail addresses, which stand in for missing ids.
    addresses: Option<usize>,
    pub names: Vec<usize>,
    names_have_logins: bool,
    ids_are_numbers: bool,
}

/// Why a row is not a student's.
pub enum Skip {
    NoId,
    Summary,
    TestStudent,
}

impl Display for Skip {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::NoId => "which has no id",
            Self::Summary => "a marker or a summary",
            Self::TestStudent => "the system's test student",
        })
    }
}

impl Layout {
    /// The layout for an import. `id_column` is the heading that the tutor chose, if any.
    pub fn find(table: &Table, id_column: Option<&str>) -> Result<Self, Error> {
        if table.rows.is_empty() {
            return Err(Error::Empty);
        }
        let ids = match id_column {
            Some(heading) => IdColumn::chosen(table, heading)?,
            None => IdColumn::best(table)?,
        };
        Ok(Self::new(table, ids, name_columns(table)?))
    }

    pub fn new(table: &Table, ids: IdColumn, names: Vec<usize>) -> Self {
        let mut sample = table.rows.iter().take(SAMPLE_ROWS);
        Self {
            ids,
            addresses: table.columns_of(Heading::Email).first().copied(),
            names_have_logins: names
                .iter()
                .any(|&column| table.has_logins_in_names(column)),
            names,
            ids_are_numbers: sample.any(|row| is_numeric_id(ids.text(row))),
        }
    }

    /// The id as it stands in `row`, or else the e-mail address. Neither is checked yet.
    pub fn id<'a>(&self, row: &'a Row) -> &'a str {
        match self.ids.text(row) {
            "" => self.address(row),
            id => id,
        }
    }

    /// The e-mail address in `row`, which may be empty.
    pub fn address<'a>(&self, row: &'a Row) -> &'a str {
        let cell = self.addresses.map(|column| row.cell(column));
        cell.filter(|cell| cell.contains('@')).unwrap_or_default()
    }

    /// The name as it stands in `row`, not yet checked.
    pub fn name(&self, row: &Row) -> String {
        let parts = self.names.iter().map(|&column| {
            let cell = unquoted(row.cell(column));
            match NameWithLogin::parse(cell) {
                Some(parts) if self.names_have_logins => parts.name,
                _ => cell,
            }
        });
        join(parts, " ")
    }

    pub fn why_skipped(&self, row: &Row) -> Option<Skip> {
        let id = self.id(row);
        let name = self.name(row);
        if id.is_empty() {
            Some(Skip::NoId)
        } else if self.is_summary(id, &name) && !is_participant(id) && !id.contains('@') {
            Some(Skip::Summary)
        } else if TEST_STUDENTS.contains(&fold(&name).as_str()) && !is_numeric_id(id) {
            Some(Skip::TestStudent)
        } else {
            None
        }
    }

    /// Whether the cells for the id and the name hold something like "Summe" and "24".
    fn is_summary(&self, id: &str, name: &str) -> bool {
        let first_word = fold(id.split([' ', ':']).next().unwrap_or(id));
        let has_summary_word = SUMMARY_WORDS.contains(&first_word.as_str());
        if name.contains(char::is_alphabetic) {
            // A student's login may be "mean", so beside a name it takes more than the word.
            return has_summary_word && (id.contains([' ', ':']) || has_digit(name));
        }
        let is_a_phrase =
            id.contains(' ') && id.contains(char::is_alphabetic) && !looks_like_a_date(id);
        let is_a_word_among_numbers = self.ids_are_numbers && !has_digit(id);
        has_summary_word || is_a_phrase || is_a_word_among_numbers
    }

    /// A few words in quotes, by which the tutor recognises a row.
    pub fn describe(&self, row: &Row) -> String {
        let id_and_name = format!("{} {}", self.id(row), self.name(row));
        match id_and_name.trim() {
            "" => quote(&row.cells[0].text),
            known => quote(known),
        }
    }

    /// Refuses to write into a column by which the students are recognised.
    pub fn check_writable(&self, table: &Table, column: usize) -> Result<(), Error> {
        if column == self.ids.index || self.names.contains(&column) {
            let fault = RowFault::NotWritable(table.heading(column));
            return Err(Error::in_row(table.header, fault));
        }
        Ok(())
    }
}

fn is_numeric_id(text: &str) -> bool {
    text.parse::<u64>().is_ok()
}

fn has_digit(text: &str) -> bool {
    text.contains(|character: char| character.is_ascii_digit())
}
