//! Finds the gradebook's students in a course system's own list, and has their cells filled in.

use std::collections::{HashMap, HashSet};
use std::io::Read;

use super::cells;
use super::columns::{IdColumn, name_columns};
use super::fault::RowFault;
use super::filler::{FillRequest, Filled, Filler, who};
use super::layout::Layout;
use super::table::{Table, find_header};
use crate::course::lists::spreadsheet::{Error, Spreadsheet};
use crate::gradebook::{Card, FilledSums, loose_id};

/// The list with the points in it, and the sums that were written.
pub fn fill(
    file: impl Read,
    request: &FillRequest,
    cards: &[Card],
) -> Result<(Filled, FilledSums), Error> {
    let spreadsheet = Spreadsheet::read(file, |rows| find_header(rows, request.id_column))?;
    let editor = spreadsheet.editor()?;
    // Only a CSV file has an editor, and such a file is one worksheet.
    let table = Table::find(&spreadsheet.worksheets[0].rows, request.id_column)?;
    let class = Class::new(cards);
    let id_column = match request.id_column {
        Some(heading) => IdColumn::chosen(&table, heading)?,
        None => class.best_id_column(&table)?,
    };
    // Filling in needs no names, so unclear ones are no reason to refuse the list.
    let names = name_columns(&table).unwrap_or_default();
    let layout = Layout::new(&table, id_column, names);
    let mut filler = Filler::new(editor, &table, &layout, request)?;

    let mut ids_in_the_file = HashSet::new();
    for row in &table.rows {
        let by_address = || class.card_of(layout.address(row));
        if let Some(card) = class.card_of(id_column.text(row)).or_else(by_address) {
            table.check_width(row)?;
            let is_repeated = !ids_in_the_file.insert(&card.id);
            if is_repeated {
                filler.remark_on(row, card, "is in the file more than once");
            }
            filler.fill_row(row, card)?;
        } else if layout.why_skipped(row).is_none() {
            let student = layout.describe(row);
            filler.remark(format!("only in the file, on {}: {student}", row.place));
        }
    }
    for card in cards {
        if !ids_in_the_file.contains(&card.id) {
            filler.remark(format!("only in the gradebook: {}", who(card)));
        }
    }
    Ok(filler.finish(&table, id_column))
}

/// The gradebook's cards, by loose id.
struct Class<'a>(HashMap<String, &'a Card>);

impl<'a> Class<'a> {
    fn new(cards: &'a [Card]) -> Self {
        let by_id = cards.iter().map(|card| (loose_id(&card.id), card));
        Self(by_id.collect())
    }

    fn card_of(&self, cell: &str) -> Option<&'a Card> {
        let id = cells::known_id(cell).ok()?;
        self.0.get(&loose_id(&id)).copied()
    }

    /// The gradebook may have its ids from another list than this one,
    /// so the id column is that in which most of the class is found.
    fn best_id_column(&self, table: &Table) -> Result<IdColumn, Error> {
        let unknown_rows = |&id_column: &IdColumn| {
            let rows = table.rows.iter();
            rows.filter(|row| self.card_of(id_column.text(row)).is_none())
                .count()
        };
        let candidates = IdColumn::candidates(table).into_iter();
        let best = candidates.min_by_key(unknown_rows);
        best.ok_or_else(|| table.needs_id_column(RowFault::NoIdColumn))
    }
}
