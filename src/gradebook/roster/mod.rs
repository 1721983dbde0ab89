//! Reads a class list as tutors really save it, or says what is ambiguous.

mod encoding;
mod header;

use std::collections::HashMap;
use std::io::{self, Read};

use unicode_normalization::UnicodeNormalization;

use crate::dialogue::input::{is_unprintable, quote};
use header::Columns;

const MOST_MEBIBYTES: u64 = 2;
const LONGEST_ID: usize = 64;
const LONGEST_NAME: usize = 200;

#[derive(Debug, PartialEq, Eq)]
pub struct Student {
    pub id: String,
    pub name: String,
    pub line: usize,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    File(#[from] io::Error),
    #[error("the file is larger than {MOST_MEBIBYTES} MiB, which is more than any class list")]
    TooLarge,
    #[error("this is a spreadsheet or a PDF, not text; save the list as CSV")]
    NotText,
    #[error(
        "line 1: neither here nor further down is a header row with an id column (id, Matrikelnummer) and a name column (Name, or Vorname and Nachname)"
    )]
    NoHeader,
    #[error("there are no students below the header row")]
    Empty,
    #[error("line {0}: {1}")]
    Line(usize, String),
}

struct Row {
    line: usize,
    cells: Vec<String>,
}

pub fn read(file: impl Read) -> Result<Vec<Student>, Error> {
    let mut bytes = Vec::new();
    if file
        .take((MOST_MEBIBYTES << 20) + 1)
        .read_to_end(&mut bytes)? as u64
        > MOST_MEBIBYTES << 20
    {
        return Err(Error::TooLarge);
    }
    let (text, guessed_encoding) = encoding::decode(&bytes)?;
    let (header, rows) = table(&text)?;
    let columns = Columns::of(&header.cells).map_err(|cause| Error::Line(header.line, cause))?;
    let mut lines = HashMap::new();
    let mut students = Vec::new();
    // Lists that were pasted together repeat their header.
    for Row { line, cells } in rows.into_iter().filter(|row| row.cells != header.cells) {
        let fault = |cause| Error::Line(line, cause);
        if cells.len() > header.cells.len()
            && cells[header.cells.len()..]
                .iter()
                .any(|cell| !cell.is_empty())
        {
            return Err(fault(
                "it has more cells than the header; a name with a separator in it needs quotes"
                    .into(),
            ));
        }
        let (id, name) = (
            id(columns.id(&cells)).map_err(fault)?,
            name(&columns.name(&cells)).map_err(fault)?,
        );
        if guessed_encoding && encoding::looks_garbled(&name) {
            return Err(fault(format!(
                "the name reads {} as Windows-1252; save the list as UTF-8",
                quote(&name)
            )));
        }
        if let Some(first) = lines.insert(loose_id(&id), line) {
            return Err(fault(format!("the id {id} is already on line {first}")));
        }
        students.push(Student { id, name, line });
    }
    if students.is_empty() {
        Err(Error::Empty)
    } else {
        Ok(students)
    }
}

/// What is left of an id after a spreadsheet or a person has been careless with it.
pub fn loose_id(id: &str) -> String {
    id.trim_start_matches('0').to_ascii_lowercase()
}

/// The header and the rows below it. The right separator is the one that yields a header.
fn table(text: &str) -> Result<(Row, Vec<Row>), Error> {
    let first_line = text
        .lines()
        .next()
        .unwrap_or_default()
        .trim_matches(['"', ' ']);
    let separators = match first_line.to_ascii_lowercase().strip_prefix("sep=") {
        Some(declared) if declared.is_ascii() && !declared.is_empty() => {
            declared.as_bytes()[..1].to_vec()
        }
        _ => b",;\t|".to_vec(),
    };
    let tables = separators.into_iter().filter_map(|separator| {
        let mut rows = rows(text, separator)
            .into_iter()
            .skip_while(|row| !Columns::are_named_in(&row.cells));
        Some((rows.next()?, rows.collect::<Vec<_>>()))
    });
    let (header, mut rows) = tables
        .min_by_key(|(header, _)| header.line)
        .ok_or(Error::NoHeader)?;
    match rows.pop() {
        Some(last) if last.cells == [END] => Ok((header, rows)),
        last => Err(Error::Line(
            last.unwrap_or(header).line,
            "a quotation mark is never closed".into(),
        )),
    }
}

/// A last row that we add. An unclosed quotation mark swallows it, and so shows itself.
const END: &str = "\u{0}";

/// The rows that hold anything, with their cells trimmed.
fn rows(text: &str, separator: u8) -> Vec<Row> {
    let text = format!("{text}\n{END}");
    let mut format = csv::ReaderBuilder::new();
    let reader = format
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let rows = reader.into_records().flatten().map(|record| {
        // The reader's position is before the empty lines that it skipped.
        let (line, start) = record
            .position()
            .map_or((1, 0), |at| (at.line() as usize, at.byte() as usize));
        let skipped = text.as_bytes()[start..]
            .iter()
            .take_while(|&&byte| byte == b'\n')
            .count();
        let cells = record
            .iter()
            .map(|cell| cell.replace(['\u{200b}', '\u{feff}'], "").trim().to_owned());
        Row {
            line: line + skipped,
            cells: cells.collect(),
        }
    });
    rows.filter(|row| row.cells.iter().any(|cell| !cell.is_empty()))
        .collect()
}

/// Takes off the quotes that stay when a blank stands between them and the separator.
fn unquoted(cell: &str) -> &str {
    let inner = cell
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'));
    inner
        .filter(|inner| !inner.contains('"'))
        .unwrap_or(cell)
        .trim()
}

fn id(cell: &str) -> Result<String, String> {
    // `="007"` and `'007` are how people protect leading zeros in a spreadsheet.
    let id = unquoted(
        cell.strip_prefix('=')
            .filter(|rest| rest.starts_with('"'))
            .unwrap_or(cell),
    )
    .trim_start_matches('\'');
    let plain = id.starts_with(|first: char| first.is_ascii_alphanumeric())
        && id
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || "-_.@/".contains(c));
    let reformatted = id.contains(['.', ','])
        && id
            .chars()
            .all(|c| c.is_ascii_digit() || ".,eE+".contains(c));
    if id.is_empty() {
        Err("the id is missing".into())
    } else if reformatted {
        Err(format!(
            "the id {} was formatted as a number; format that column as text",
            quote(id)
        ))
    } else if !plain || id.len() > LONGEST_ID {
        Err(format!(
            "{} is not an id: up to {LONGEST_ID} letters and digits, with - _ . @ / between them",
            quote(id)
        ))
    } else {
        Ok(id.to_owned())
    }
}

fn name(cell: &str) -> Result<String, String> {
    let words = cell
        .split([' ', '\t', '\u{a0}'])
        .filter(|word| !word.is_empty());
    let name: String = words.collect::<Vec<_>>().join(" ").nfc().collect();
    if name.is_empty() {
        Err("the name is missing".into())
    } else if name.contains(is_unprintable) {
        Err(format!(
            "the name {} holds a line break or a control character",
            quote(&name)
        ))
    } else if name.chars().count() > LONGEST_NAME {
        Err(format!("the name is longer than {LONGEST_NAME} characters"))
    } else {
        Ok(name)
    }
}

#[cfg(test)]
mod tests;
