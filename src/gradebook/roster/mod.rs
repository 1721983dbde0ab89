//! Reads a class list as a course system exports it, or says what is ambiguous.

mod cells;
mod columns;
mod fill;
mod sheet;

use std::collections::HashMap;
use std::io::{self, Read};

use encoding_rs::WINDOWS_1252;

pub use fill::fill;

use crate::dialogue::input::{fold, quote};
use crate::dialogue::join;
use columns::{Table, is_header};
use sheet::{MOST_MEBIBYTES, Sheet};

#[derive(Debug, PartialEq, Eq)]
pub struct Student {
    pub id: String,
    /// It may be empty.
    pub name: String,
    pub line: usize,
    /// What else in the row an earlier import may have taken for the id.
    pub aliases: Vec<Alias>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Alias {
    pub id: String,
    pub heading: String,
    /// Whether the heading is that of an id. A running number may equal one by chance.
    pub is_id: bool,
}

#[derive(Debug)]
pub struct ClassList {
    pub students: Vec<Student>,
    /// The columns that were taken, and the rows that were not.
    pub remarks: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    File(#[from] io::Error),
    #[error("the file is larger than {MOST_MEBIBYTES} MiB, which is more than any class list")]
    TooLarge,
    #[error("this is a PDF; export the list as CSV or as a workbook")]
    Pdf,
    #[error("this is a spreadsheet that cannot be read ({0}); save it as CSV")]
    Workbook(#[from] calamine::Error),
    #[error("a workbook cannot be filled in without harm to the rest; save it as CSV")]
    WorkbookToFill,
    #[error("there are no students below the header row")]
    Empty,
    #[error("line {0}: {1}")]
    Line(usize, String),
}

pub fn read(file: impl Read, id_column: Option<&str>) -> Result<ClassList, Error> {
    let sheet = Sheet::read(file, |row| is_header(row, id_column))?;
    let table =
        Table::find(&sheet.rows, id_column).map_err(|(line, cause)| Error::Line(line, cause))?;
    if table.rows.is_empty() {
        return Err(Error::Empty);
    }
    let in_header = |cause| Error::Line(table.header.line, cause);
    let ids = id_column
        .map_or_else(|| table.id_column(), |heading| table.named(heading))
        .map_err(in_header)?;
    let (names, id_like) = (
        table.name_columns().map_err(in_header)?,
        table.id_like_columns(),
    );
    let from = join(names.iter().map(|&column| table.heading(column)), " and ");
    let mut remarks = vec![format!(
        "ids from {}, names from {}",
        table.heading(ids),
        if from.is_empty() { "no column" } else { &from }
    )];
    let is_guesswork = sheet
        .source
        .as_ref()
        .is_some_and(|source| source.encoding == WINDOWS_1252);
    let (mut students, mut lines) = (Vec::new(), HashMap::new());
    for row in &table.rows {
        let fault = |cause| Error::Line(row.line, cause);
        cells::check_width(row, &table).map_err(fault)?;
        if let Some(reason) = cells::why_skipped(row, ids, &names, &table) {
            remarks.push(format!(
                "skipped line {}, {reason}: {}",
                row.line,
                cells::describe(row, ids, &names)
            ));
            continue;
        }
        let (id, name) = (
            cells::id(row.cell(ids)).map_err(fault)?,
            cells::name(row, &names).map_err(fault)?,
        );
        if is_guesswork && cells::looks_garbled(&name) {
            return Err(fault(format!(
                "the name reads {} as Windows-1252; save the list as UTF-8",
                quote(&name)
            )));
        } else if let Some(first) = lines.insert(loose_id(&id), row.line) {
            return Err(fault(format!("the id {id} is already on line {first}")));
        }
        let others = (0..row.cells.len()).filter(|&column| column != ids);
        let aliases = others.filter_map(|column| {
            Some(Alias {
                id: cells::id(row.cell(column)).ok()?,
                heading: table.heading(column),
                is_id: id_like.contains(&column),
            })
        });
        students.push(Student {
            aliases: aliases.collect(),
            id,
            name,
            line: row.line,
        });
    }
    if students.is_empty() {
        Err(Error::Empty)
    } else {
        Ok(ClassList { students, remarks })
    }
}

/// What is left of an id after a spreadsheet or a person has been careless with it.
pub fn loose_id(id: &str) -> String {
    id.trim_start_matches('0').to_ascii_lowercase()
}

/// Whether two names are the same words, as "Eins, Konto" and "Konto Eins" are.
pub fn same_name(a: &str, b: &str) -> bool {
    let [a, b] = [a, b].map(|name| {
        let mut words = Vec::from_iter(
            fold(name)
                .split([' ', ','])
                .filter(|word| !word.is_empty())
                .map(String::from),
        );
        words.sort();
        words
    });
    a == b
}

#[cfg(test)]
mod tests;
