//! What a row says: a student's id and name, or nothing of a student at all.

use unicode_normalization::UnicodeNormalization;

use super::columns::Table;
use super::sheet::Row;
use crate::dialogue::input::{fold, is_unprintable, quote};
use crate::dialogue::join;

const LONGEST_ID: usize = 64;
const LONGEST_NAME: usize = 200;

/// How the rows begin that systems and tutors put around the students.
const SUMMARIES: &str = "starthissheet endhissheet summe gesamt insgesamt anzahl durchschnitt mittelwert \
    teilnehmer stand sum total count average mean";
/// Canvas adds one to each course.
const TEST_STUDENTS: [&str; 3] = ["student, test", "test student", "teststudent"];

pub fn why_skipped(row: &Row, ids: usize, names: &[usize], table: &Table) -> Option<&'static str> {
    let (id, name) = (fold(row.cell(ids)), fold(&whole_name(row, names)));
    let is_summary = |text: &str| {
        SUMMARIES
            .split(' ')
            .any(|word| text.split([' ', ':']).next() == Some(word))
    };
    let has_digit = |text: &str| text.contains(|c: char| c.is_ascii_digit());
    let is_nameless = !name.contains(char::is_alphabetic);
    // Among numbers, words without a name beside them are a note.
    let is_a_note = || {
        let among_numbers = table
            .rows
            .iter()
            .take(9)
            .any(|row| row.cell(ids).parse::<u64>().is_ok());
        id.contains(' ') && id.contains(char::is_alphabetic) || among_numbers && !has_digit(&id)
    };
    if id.is_empty() {
        Some("which has no id")
    } else if is_nameless && (is_summary(&id) || is_a_note())
        || is_summary(&id) && (id.contains([' ', ':']) || has_digit(&name))
    {
        Some("a marker or a summary")
    } else {
        (TEST_STUDENTS.contains(&name.as_str()) && id.parse::<u64>().is_err())
            .then_some("the system's test student")
    }
}

/// For a remark.
pub fn describe(row: &Row, ids: usize, names: &[usize]) -> String {
    let known = format!("{} {}", row.cell(ids), whole_name(row, names));
    let anything = row.cells.iter().find(|cell| !cell.is_empty());
    quote(
        Some(known.trim())
            .filter(|known| !known.is_empty())
            .or(anything.map(String::as_str))
            .unwrap_or_default(),
    )
}

pub fn check_width(row: &Row, table: &Table) -> Result<(), String> {
    if row
        .cells
        .iter()
        .skip(table.header.cells.len())
        .any(|cell| !cell.is_empty())
    {
        return Err(
            "it has more cells than the header; a name with a separator in it needs quotes".into(),
        );
    }
    Ok(())
}

/// Whether a name holds what the umlauts of DOS or of old Macs become in Windows-1252.
pub fn looks_garbled(name: &str) -> bool {
    name.chars()
        .any(|c| c == 'Ÿ' || !(c.is_ascii() || c.is_alphabetic() || "‘’´–".contains(c)))
}

fn whole_name(row: &Row, columns: &[usize]) -> String {
    join(
        columns.iter().map(|&column| unquoted(row.cell(column))),
        " ",
    )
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

pub fn id(cell: &str) -> Result<String, String> {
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
            .all(|c| c.is_ascii_alphanumeric() || "-_.@/+".contains(c));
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
            "{} is not an id: up to {LONGEST_ID} letters and digits, with - _ . @ / + between them",
            quote(id)
        ))
    } else {
        Ok(id.to_owned())
    }
}

pub fn name(row: &Row, columns: &[usize]) -> Result<String, String> {
    let whole = whole_name(row, columns);
    let words = whole
        .split([' ', '\t', '\u{a0}'])
        .filter(|word| !word.is_empty());
    let name: String = words.collect::<Vec<_>>().join(" ").nfc().collect();
    if name.contains(is_unprintable) {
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
