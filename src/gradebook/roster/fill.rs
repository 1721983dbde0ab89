//! Writes points into a course system's own list, and changes no other byte.

use std::collections::{HashMap, HashSet};
use std::io::Read;

use super::cells::{self, loose_id};
use super::columns::{IdColumn, name_columns};
use super::layout::Layout;
use super::table::{Table, find_header};
use crate::gradebook::spreadsheet::{Error, Row, Spreadsheet};
use crate::gradebook::{Card, Points};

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
    let spreadsheet = Spreadsheet::read(file, |rows| find_header(rows, id_column))?;
    let mut editor = spreadsheet.editor()?;
    let table = Table::find(&spreadsheet.worksheets[0].rows, id_column)?;
    let by_id: HashMap<String, &Card> = cards
        .iter()
        .map(|card| (loose_id(&card.id), card))
        .collect();
    let card_in = |row: &Row, ids: IdColumn| {
        let id = cells::id(ids.text(row)).ok()?;
        by_id.get(&loose_id(&id)).copied()
    };
    // The gradebook may have its ids from another list than this one.
    let candidates = match id_column {
        Some(heading) => vec![IdColumn::chosen(&table, heading)?],
        None => IdColumn::candidates(&table),
    };
    let matches = |&ids: &IdColumn| {
        table
            .rows
            .iter()
            .filter_map(|row| card_in(row, ids))
            .count()
    };
    let ids = candidates.into_iter().rev().max_by_key(matches);
    let ids = ids.ok_or_else(|| table.needs_id_column("no column holds ids"))?;
    let layout = Layout::new(&table, ids, name_columns(&table).unwrap_or_default());
    let target = table.column(column)?;
    layout.check_writable(&table, target)?;

    let usual_mark = if editor.file().separator == ';' {
        ','
    } else {
        '.'
    };
    let mark = decimal_mark(&table, target).unwrap_or(usual_mark);
    let mut count = 0;
    let mut remarks = Vec::new();
    let mut seen = HashSet::new();
    for row in &table.rows {
        let Some(card) = card_in(row, ids) else {
            if layout.why_skipped(row).is_none() {
                remarks.push(format!(
                    "only in the file, on {}: {}",
                    row.place,
                    layout.describe(row)
                ));
            }
            continue;
        };
        table.check_width(row)?;
        seen.insert(&card.id);
        if let Some(points) = points(card) {
            editor.set(row, target, &points.with_mark(mark));
            count += 1;
        }
    }
    let absent = cards.iter().filter(|card| !seen.contains(&card.id));
    remarks
        .extend(absent.map(|card| format!("only in the gradebook: {} ({})", card.id, card.name)));
    remarks.push(format!(
        "filled in {count} cells of {}, by the ids in {}",
        table.heading(target),
        table.heading(ids.index)
    ));
    Ok(Filled {
        bytes: editor.finish(),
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
        .flat_map(|row| row.cells.iter().map(|cell| cell.text.as_str()));
    in_target.chain(elsewhere).find_map(|cell| {
        let (whole, fraction) = cell.split_once([',', '.'])?;
        (is_digits(whole) && is_digits(fraction) && fraction.len() <= 2)
            .then(|| char::from(cell.as_bytes()[whole.len()]))
    })
}
