//! Writes points into a course system's own list, and changes no other byte.

use std::collections::{HashMap, HashSet};
use std::io::Read;

use super::super::{Card, Points};
use super::columns::{Table, is_header};
use super::sheet::{Row, Sheet};
use super::{Error, cells, loose_id};

pub struct Filled {
    pub bytes: Vec<u8>,
    pub remarks: Vec<String>,
}

pub fn fill(
    file: impl Read,
    column: &str,
    id_column: Option<&str>,
    cards: &[Card],
    points: impl Fn(&Card) -> Option<Points>,
) -> Result<Filled, Error> {
    let sheet = Sheet::read(file, |row| is_header(row, id_column))?;
    let source = sheet.source.as_ref().ok_or(Error::WorkbookToFill)?;
    let table =
        Table::find(&sheet.rows, id_column).map_err(|(line, cause)| Error::Line(line, cause))?;
    let in_header = |cause| Error::Line(table.header.line, cause);
    let by_id: HashMap<String, &Card> = cards
        .iter()
        .map(|card| (loose_id(&card.id), card))
        .collect();
    let card_in = |row: &Row, column| {
        by_id
            .get(&loose_id(&cells::id(row.cell(column)).ok()?))
            .copied()
    };
    // The gradebook may have its ids from another list than this one.
    let ids = match id_column {
        Some(heading) => vec![table.named(heading).map_err(in_header)?],
        None => table.id_like_columns(),
    };
    let matches = |&column: &usize| {
        table
            .rows
            .iter()
            .filter(|row| card_in(row, column).is_some())
            .count()
    };
    let ids = ids
        .into_iter()
        .rev()
        .max_by_key(matches)
        .expect("a header has an id column");
    let (target, names) = (
        table.named(column).map_err(in_header)?,
        table.name_columns().unwrap_or_default(),
    );
    if target == ids || names.contains(&target) {
        return Err(in_header(format!(
            "{} holds the ids or the names",
            table.heading(target)
        )));
    }

    let separator = char::from(source.separator);
    let mark = decimal_mark(&table, target).unwrap_or(if separator == ';' { ',' } else { '.' });
    let (mut text, mut copied, mut count) = (String::new(), 0, 0);
    let (mut remarks, mut seen) = (Vec::new(), HashSet::new());
    for row in &table.rows {
        let Some(card) = card_in(row, ids) else {
            if cells::why_skipped(row, ids, &names, &table).is_none() {
                remarks.push(format!(
                    "only in the file, on line {}: {}",
                    row.line,
                    cells::describe(row, ids, &names)
                ));
            }
            continue;
        };
        cells::check_width(row, &table).map_err(|cause| Error::Line(row.line, cause))?;
        seen.insert(&card.id);
        let Some(number) = points(card).map(|points| points.with_mark(mark)) else {
            continue;
        };
        // A row may stop short of its empty last cells.
        let last = row.spans.last().expect("a row has a cell");
        let span = row.spans.get(target).cloned().unwrap_or(last.end..last.end);
        let quotes = if source.text[span.clone()].starts_with('"') || number.contains(separator) {
            "\""
        } else {
            ""
        };
        let missing = separator
            .to_string()
            .repeat((target + 1).saturating_sub(row.spans.len()));
        text.extend([
            &source.text[copied..span.start],
            &missing,
            quotes,
            &number,
            quotes,
        ]);
        (copied, count) = (span.end, count + 1);
    }
    text.push_str(&source.text[copied..]);
    let absent = cards.iter().filter(|card| !seen.contains(&card.id));
    remarks
        .extend(absent.map(|card| format!("only in the gradebook: {} ({})", card.id, card.name)));
    remarks.push(format!(
        "filled in {count} cells of {}, by the ids in {}",
        table.heading(target),
        table.heading(ids)
    ));
    Ok(Filled {
        bytes: source.encode(&text),
        remarks,
    })
}

/// That of the first number with one or two decimals, looked for in the `target` column first.
fn decimal_mark(table: &Table, target: usize) -> Option<char> {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let in_target = table.rows.iter().map(|row| row.cell(target));
    let elsewhere = table
        .rows
        .iter()
        .flat_map(|row| row.cells.iter().map(String::as_str));
    in_target.chain(elsewhere).find_map(|cell| {
        let (whole, fraction) = cell.split_once([',', '.'])?;
        (is_digits(whole) && is_digits(fraction) && fraction.len() <= 2)
            .then(|| char::from(cell.as_bytes()[whole.len()]))
    })
}
