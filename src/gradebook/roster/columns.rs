//! Finds the id and the name among a class list's columns.

use super::sheet::Row;
use crate::dialogue::input::{fold, quote};
use crate::dialogue::join;

// Headings are folded, and have nothing but their letters.

/// What an id column may be called, the best kind first.
const IDS: [&str; 6] = [
    "matrikelnummer matrikelnr matrikel matrnr matnr mtknr mnr matriculationnumber matriculationno registrationnumber",
    "idnummer idnr idnumber studentid studentno studentnumber studentidnumber sisuserid",
    "id identifier rosteridentifier",
    "login loginid sisloginid username nutzername nutzernamen benutzername anmeldename kennung benutzerkennung account",
    "githubusername",
    "email emailadresse emailaddress mail mailadresse",
];
const PLAIN_ID: usize = 2;
/// A system's own numbers, which mean nothing outside it.
const INTERNAL: &str = "usrid userid githubid";
const NAME: &str = "name fullname studentname vollstaendigername vorundnachname";
const NAME_OF_LAST_RESORT: &str =
    "student studierender studierende teilnehmer teilnehmerin participant";
const FIRST_NAME: &str = "vorname vornamen firstname forename givenname firstnameofstudent";
const LAST_NAME: &str =
    "nachname familienname familienodernachname familyname lastname surname familynameofstudent";

/// A header with the rows below it.
pub struct Table<'a> {
    pub header: &'a Row,
    pub rows: Vec<&'a Row>,
}

pub fn is_header(row: &Row, id_column: Option<&str>) -> bool {
    match id_column {
        Some(heading) => row.cells.iter().any(|cell| same(cell, heading)),
        None => {
            IDS.iter()
                .chain([&INTERNAL])
                .any(|headings| has(row, headings))
                && has_names(row)
        }
    }
}

impl<'a> Table<'a> {
    /// Fails with a line and its fault.
    pub fn find(rows: &'a [Row], id_column: Option<&str>) -> Result<Self, (usize, String)> {
        let Some(at) = rows.iter().position(|row| is_header(row, id_column)) else {
            let likeliest = rows.iter().find(|row| has_names(row)).or(rows
                .iter()
                .rev()
                .max_by_key(|row| row.cells.iter().filter(|cell| !cell.is_empty()).count()));
            let cause = match id_column {
                Some(heading) => format!("there is no column {}", quote(heading)),
                None => "neither here nor further down is a header row with an id column (id, Matrikelnummer) and a name column (Name, or Vorname and Nachname)".into(),
            };
            return Err(likeliest.map_or((1, cause.clone()), |row| {
                (
                    row.line,
                    Table {
                        header: row,
                        rows: Vec::new(),
                    }
                    .undecided(&cause),
                )
            }));
        };
        // Lists that were pasted together repeat their header.
        let below = rows[at..].iter().filter(|row| row.cells != rows[at].cells);
        Ok(Self {
            header: &rows[at],
            rows: below.collect(),
        })
    }

    pub fn heading(&self, column: usize) -> String {
        quote(self.header.cell(column))
    }

    /// The one column with this heading; an exact spelling wins.
    pub fn named(&self, heading: &str) -> Result<usize, String> {
        let exact = self.columns(|cell| cell == heading.trim());
        match &if exact.is_empty() {
            self.columns(|cell| same(cell, heading))
        } else {
            exact
        }[..]
        {
            [column] => Ok(*column),
            [] => Err(format!(
                "there is no column {}; {}",
                quote(heading),
                self.listing()
            )),
            _ => Err(format!(
                "several columns are called {}; rename one",
                quote(heading)
            )),
        }
    }

    /// The best kind of id that the list has filled in.
    pub fn id_column(&self) -> Result<usize, String> {
        for (kind, headings) in IDS.iter().enumerate() {
            let mut columns = self.called(headings);
            columns.retain(|&column| {
                self.values(column).next().is_some()
                    && !(kind == PLAIN_ID && self.is_internal(column))
            });
            match columns[..] {
                [] => {}
                [first, ref others @ ..] => match others
                    .iter()
                    .find(|&&other| !self.values(first).eq(self.values(other)))
                {
                    None => return Ok(first),
                    Some(&other) => {
                        return Err(self.undecided(&format!(
                            "both {} and {} could be the id",
                            self.heading(first),
                            self.heading(other)
                        )));
                    }
                },
            }
        }
        Err(self.undecided("no column holds a matriculation number, a login or an e-mail address"))
    }

    /// Every column that some import may have taken for the id, the best kind first.
    pub fn id_like_columns(&self) -> Vec<usize> {
        IDS.iter()
            .chain([&INTERNAL])
            .flat_map(|headings| self.called(headings))
            .collect()
    }

    /// One column, the first name's and the last name's, or none.
    pub fn name_columns(&self) -> Result<Vec<usize>, String> {
        let only = |headings, what| match self.called(headings)[..] {
            [a, b, ..] => Err(format!(
                "both {} and {} could be the {what}; rename one",
                self.heading(a),
                self.heading(b)
            )),
            ref columns => Ok(columns.first().copied()),
        };
        match (only(FIRST_NAME, "first name")?, only(LAST_NAME, "last name")?, only(NAME, "name")?) {
            // Beside "Vorname", German lists call the last name just "Name".
            (Some(first), Some(last), _) | (Some(first), None, Some(last)) => Ok(vec![first, last]),
            (None, None, Some(whole)) => Ok(vec![whole]),
            (None, None, None) => Ok(Vec::from_iter(only(NAME_OF_LAST_RESORT, "name")?)),
            _ => Err("the names are unclear; use one column Name, or the two columns Vorname and Nachname".into()),
        }
    }

    /// Canvas calls its own number ID, beside columns for the SIS; Moodle's reads "Participant 7001".
    fn is_internal(&self, column: usize) -> bool {
        let is_moodles = |value: &str| {
            ["teilnehmer", "participant"]
                .iter()
                .any(|word| fold(value).starts_with(word))
        };
        has(self.header, "sisuserid sisloginid") || self.values(column).all(is_moodles)
    }

    fn values(&self, column: usize) -> impl Iterator<Item = &str> {
        self.rows
            .iter()
            .map(move |row| row.cell(column))
            .filter(|value| !value.is_empty())
    }

    fn called(&self, headings: &str) -> Vec<usize> {
        self.columns(|cell| is_among(cell, headings))
    }

    fn columns(&self, wanted: impl Fn(&str) -> bool) -> Vec<usize> {
        (0..self.header.cells.len())
            .filter(|&column| wanted(self.header.cell(column)))
            .collect()
    }

    fn undecided(&self, cause: &str) -> String {
        format!("{cause}; {}, and --id-column chooses one", self.listing())
    }

    fn listing(&self) -> String {
        const MOST_LISTED: usize = 40;
        let filled = self
            .columns(|cell| !cell.is_empty())
            .into_iter()
            .take(MOST_LISTED);
        format!(
            "the columns are {}",
            join(filled.map(|column| self.heading(column)), ", ")
        )
    }
}

fn has_names(row: &Row) -> bool {
    [NAME, NAME_OF_LAST_RESORT, FIRST_NAME, LAST_NAME]
        .iter()
        .any(|headings| has(row, headings))
}

fn has(row: &Row, headings: &str) -> bool {
    row.cells.iter().any(|cell| is_among(cell, headings))
}

fn is_among(cell: &str, headings: &str) -> bool {
    let letters = letters(cell);
    headings.split(' ').any(|heading| heading == letters)
}

fn same(cell: &str, heading: &str) -> bool {
    !cell.is_empty()
        && (cell == heading || letters(cell) == letters(heading) && !letters(cell).is_empty())
}

fn letters(cell: &str) -> String {
    fold(cell).replace(|c: char| !c.is_alphanumeric(), "")
}
