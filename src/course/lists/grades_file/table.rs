//! Reads and writes the rows of a `grades.csv`, whatever they hold.

use std::collections::BTreeSet;
use std::io::{self, Read};

use super::fault::GradesFault;
use super::row::GradeRow;
use super::seal::Seal;
use crate::course::lists::export::write_csv;
use crate::course::lists::roster::cells::unquoted;
use crate::course::lists::roster::table::{Table, has_heading};
use crate::course::lists::spreadsheet::{Error, Place, Row, Spreadsheet, formula};
use crate::strings::quote;

const HEADINGS: [&str; 8] = [
    "id", "name", "task", "verdict", "points", "comment", "file", "seal",
];
const NEEDED_HEADINGS: [&str; 3] = ["id", "task", "points"];

#[derive(Default)]
pub struct GradeRows {
    pub rows: Vec<(Place, GradeRow)>,
    /// The remarks name the worksheets that were skipped.
    pub remarks: Vec<String>,
}

pub fn read_rows(file: impl Read) -> Result<GradeRows, Error> {
    let spreadsheet = Spreadsheet::read(file, find_header)?;
    let mut grades = GradeRows::default();
    let mut has_table = false;
    for worksheet in spreadsheet.worksheets {
        let rows = Vec::from_iter(worksheet.rows.into_iter().map(split_if_in_one_cell));
        if let Some(header) = find_header(&rows) {
            grades.add_table(&Table::starting_at(&rows[header..]))?;
            has_table = true;
        } else {
            let name = quote(&worksheet.name);
            let remark = format!("skipped sheet {name}, which has no grades");
            grades.remarks.push(remark);
        }
    }
    if !has_table {
        return Err(GradesFault::NoHeader.at(&Place::line(1)));
    }
    Ok(grades)
}

/// The columns that the tutor has added come last.
pub fn write_rows<'a>(rows: impl Iterator<Item = &'a GradeRow> + Clone) -> io::Result<Vec<u8>> {
    let added = BTreeSet::from_iter(rows.clone().flat_map(|row| row.notes.keys()));
    let mut header = HEADINGS.to_vec();
    header.extend(added.iter().map(|(_, heading)| heading.as_str()));
    let cells = |row: &GradeRow| {
        let mut cells = vec![
            row.id.clone(),
            row.name.clone(),
            row.task.clone(),
            row.verdict.clone(),
            row.tidy_points(),
            row.comment.clone().unwrap_or_default(),
            row.file.clone(),
            row.seal.as_ref().map(Seal::to_string).unwrap_or_default(),
        ];
        let note = |column| row.notes.get(column).cloned().unwrap_or_default();
        cells.extend(added.iter().copied().map(note));
        cells
    };
    let mut bytes = Vec::new();
    write_csv(&header, rows.map(cells), &mut bytes)?;
    Ok(bytes)
}

fn find_header(rows: &[Row]) -> Option<usize> {
    let is_header = |row| NEEDED_HEADINGS.iter().all(|name| has_heading(row, name));
    rows.iter().position(is_header)
}

/// A German Excel splits only at semicolons. It shows each line of a file with commas
/// in a single cell, and saves it that way.
fn split_if_in_one_cell(row: Row) -> Row {
    match &row.cells[..] {
        [only] if only.column == 0 && only.text.contains(',') => {
            Row::from_csv(&only.text, row.place.clone()).unwrap_or(row)
        }
        _ => row,
    }
}

impl GradeRows {
    fn add_table(&mut self, table: &Table) -> Result<(), Error> {
        let columns = GradeColumns::find(table)?;
        for row in &table.rows {
            table.check_width(row)?;
            columns.check_split(row, table.header)?;
            let read = columns.read(row, table.header);
            self.rows.push((row.place.clone(), read));
        }
        Ok(())
    }
}

struct GradeColumns {
    id: usize,
    name: Option<usize>,
    task: usize,
    verdict: Option<usize>,
    points: usize,
    comment: Option<usize>,
    file: Option<usize>,
    seal: Option<usize>,
}

impl GradeColumns {
    fn find(table: &Table) -> Result<Self, Error> {
        Ok(Self {
            id: table.column("id")?,
            name: table.optional_column("name")?,
            task: table.column("task")?,
            verdict: table.optional_column("verdict")?,
            points: table.column("points")?,
            comment: table.optional_column("comment")?,
            file: table.optional_column("file")?,
            seal: table.optional_column("seal")?,
        })
    }

    /// Refuses a row that was split into cells at other places than its author meant.
    fn check_split(&self, row: &Row, header: &Row) -> Result<(), Error> {
        let last_heading = header.cells.last().map_or("", |cell| &cell.text);
        let is_unsplit = row.cell(self.points).is_empty() && row.cell(self.id).contains([',', ';']);
        if is_unsplit || last_heading.ends_with(';') {
            return Err(GradesFault::SplitTwice.at(&row.place));
        }
        if self.comment == Some(self.points + 1) && row.cell(self.points + 1) == "5" {
            let whole = row.cell(self.points).to_owned();
            return Err(GradesFault::SplitPoints(whole).at(&row.place));
        }
        Ok(())
    }

    fn read(&self, row: &Row, header: &Row) -> GradeRow {
        let text = |column: Option<usize>| Some(formula::unguard(row.cell(column?)));
        let added = row.cells.iter().filter(|cell| !self.has(cell.column));
        let notes = added.map(|cell| {
            let heading = header.cell(cell.column).to_owned();
            ((cell.column, heading), formula::unguard(&cell.text))
        });
        GradeRow {
            id: row.cell(self.id).to_owned(),
            name: text(self.name).unwrap_or_default(),
            task: unquoted(row.cell(self.task)).to_owned(),
            verdict: text(self.verdict).unwrap_or_default(),
            points: formula::unguard(unquoted(row.cell(self.points))),
            comment: text(self.comment),
            file: text(self.file).unwrap_or_default(),
            seal: text(self.seal).and_then(|cell| Seal::parse(unquoted(&cell))),
            notes: notes.collect(),
        }
    }

    fn has(&self, column: usize) -> bool {
        let optional = [self.name, self.verdict, self.comment, self.file, self.seal];
        [self.id, self.task, self.points].contains(&column) || optional.contains(&Some(column))
    }
}
