//! Finds the id and the name among a class list's columns.

use super::unquoted;
use crate::dialogue::input::{fold, quote};

/// Headings, folded and with nothing but their letters.
const ID: &[&str] = &[
    "id",
    "idnr",
    "idnummer",
    "idnumber",
    "kennung",
    "matnr",
    "matriculationnumber",
    "matrikel",
    "matrikelnr",
    "matrikelnummer",
    "matrnr",
    "mtknr",
    "studentid",
    "studentno",
    "studentnumber",
];
const NAME: &[&str] = &[
    "name",
    "fullname",
    "studentname",
    "vollstaendigername",
    "vorundnachname",
];
const FIRST_NAME: &[&str] = &["vorname", "vornamen", "firstname", "forename", "givenname"];
const LAST_NAME: &[&str] = &[
    "nachname",
    "familienname",
    "familyname",
    "lastname",
    "surname",
];

pub struct Columns {
    id: usize,
    /// One column, or the first name's and the last name's.
    name: Vec<usize>,
}

impl Columns {
    /// Whether this row is a header, even if an ambiguous one.
    pub fn are_named_in(cells: &[String]) -> bool {
        let has = |headings| !find(cells, headings).is_empty();
        has(ID) && (has(NAME) || has(FIRST_NAME) || has(LAST_NAME))
    }

    pub fn of(cells: &[String]) -> Result<Self, String> {
        let only = |headings, what| match find(cells, headings)[..] {
            [a, b, ..] => Err(format!(
                "both {} and {} could be the {what}; rename one",
                quote(&cells[a]),
                quote(&cells[b])
            )),
            ref columns => Ok(columns.first().copied()),
        };
        let name = match (only(FIRST_NAME, "first name")?, only(LAST_NAME, "last name")?, only(NAME, "name")?) {
            // Beside "Vorname", German lists call the last name just "Name".
            (Some(first), Some(last), _) | (Some(first), None, Some(last)) => vec![first, last],
            (None, None, Some(whole)) => vec![whole],
            _ => return Err("the names are unclear; use one column Name, or the two columns Vorname and Nachname".into()),
        };
        Ok(Self {
            id: only(ID, "id")?.ok_or("there is no id column")?,
            name,
        })
    }

    pub fn id<'a>(&self, cells: &'a [String]) -> &'a str {
        cells.get(self.id).map_or("", String::as_str)
    }

    pub fn name(&self, cells: &[String]) -> String {
        let parts = self.name.iter().filter_map(|&column| cells.get(column));
        parts
            .map(|part| unquoted(part))
            .collect::<Vec<_>>()
            .join(" ")
    }
}

fn find(cells: &[String], headings: &[&str]) -> Vec<usize> {
    let letters = |cell: &str| fold(cell).replace(|c: char| !c.is_alphanumeric(), "");
    (0..cells.len())
        .filter(|&column| headings.contains(&letters(&cells[column]).as_str()))
        .collect()
}
