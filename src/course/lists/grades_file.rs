//! Reads a `grades.csv`, as `spiel hand-ins` wrote it or as a spreadsheet saved it again.

use std::collections::HashMap;
use std::io::Read;

use super::roster::cells::{self, looks_like_a_date, unquoted};
use super::roster::table::{Table, has_heading};
use super::spreadsheet::{Error, Place, Row, Spreadsheet, formula};
use crate::gradebook::{Comment, Entry, Origin, Points, Update, loose_id};
use crate::strings::quote;
use crate::tasks::Task;

const NEEDED_HEADINGS: [&str; 3] = ["id", "task", "points"];

#[derive(Default)]
pub struct GradesFile {
    /// The rows that have points. No two have the same student and task.
    pub entries: Vec<(Place, Entry)>,
    pub rows_without_points: usize,
    /// The remarks name what else was skipped.
    pub remarks: Vec<String>,
}

pub fn read(file: impl Read) -> Result<GradesFile, Error> {
    let spreadsheet = Spreadsheet::read(file, find_header)?;
    let mut grades = GradesFile::default();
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
        let cause =
            "neither here nor further down is a header row with the columns id, task and points";
        return Err(Error::At(Place::line(1), cause.into()));
    }
    grades.entries = without_repetitions(grades.entries)?;
    Ok(grades)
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

impl GradesFile {
    fn add_table(&mut self, table: &Table) -> Result<(), Error> {
        let columns = Columns::find(table)?;
        for row in &table.rows {
            table.check_width(row)?;
            columns.check_split(row, table.header)?;
            if row.cell(columns.points).is_empty() {
                self.rows_without_points += 1;
            } else if columns.is_unmatched(row) {
                let remark = format!("skipped {}, which has points but no id", row.place);
                self.remarks.push(remark);
            } else {
                let entry = columns
                    .read(row)
                    .map_err(|cause| Error::in_row(row, cause))?;
                self.entries.push((row.place.clone(), entry));
            }
        }
        Ok(())
    }
}

struct Columns {
    id: usize,
    task: usize,
    points: usize,
    verdict: Option<usize>,
    comment: Option<usize>,
}

impl Columns {
    fn find(table: &Table) -> Result<Self, Error> {
        Ok(Self {
            id: table.column("id")?,
            task: table.column("task")?,
            points: table.column("points")?,
            verdict: table.optional_column("verdict")?,
            comment: table.optional_column("comment")?,
        })
    }

    /// Refuses a row that was split into cells at other places than its author meant.
    fn check_split(&self, row: &Row, header: &Row) -> Result<(), Error> {
        let last_heading = header.cells.last().map_or("", |cell| &cell.text);
        let is_unsplit = row.cell(self.points).is_empty() && row.cell(self.id).contains([',', ';']);
        if is_unsplit || last_heading.ends_with(';') {
            let cause = "the file is split partly at commas and partly at semicolons; open the original with the comma as its separator";
            return Err(Error::in_row(row, cause));
        }
        if self.comment == Some(self.points + 1) && row.cell(self.points + 1) == "5" {
            let whole = row.cell(self.points);
            let cause =
                format!("the comment is just 5; if {whole},5 points are meant, write {whole}.5");
            return Err(Error::in_row(row, cause));
        }
        Ok(())
    }

    /// Whether the row is that of a hand-in which belongs to nobody in the list.
    fn is_unmatched(&self, row: &Row) -> bool {
        let verdict = self.verdict.map_or("", |column| row.cell(column));
        row.cell(self.id).is_empty() && verdict.eq_ignore_ascii_case("unmatched")
    }

    fn read(&self, row: &Row) -> Result<Entry, String> {
        if row.cell(self.task).is_empty() {
            return Err("the row has points but no task; if it is a sum, delete it".into());
        }
        let comment = match self.comment {
            Some(column) => Update::Set(
                Comment::parse(&formula::unguard(row.cell(column)))
                    .map_err(|cause| cause.to_string())?,
            ),
            None => Update::Keep,
        };
        Ok(Entry {
            id: cells::known_id(row.cell(self.id)).map_err(|cause| cause.to_string())?,
            task: Task::to_grade(unquoted(row.cell(self.task)))
                .map_err(|cause| cause.to_string())?,
            points: points(unquoted(row.cell(self.points)))?,
            comment,
            origin: Origin::Tutor,
        })
    }
}

fn points(cell: &str) -> Result<Points, String> {
    let shown = quote(cell);
    if looks_like_a_date(cell) {
        // To a German Excel, 2.5 is the second of May.
        return Err(format!(
            "the points {shown} were turned into a date; type them again with a comma, as in 2,5"
        ));
    }
    cell.parse()
        .map_err(|cause| format!("the points are {shown}; {cause}"))
}

/// Drops an entry that only repeats an earlier one, and refuses one that contradicts it.
fn without_repetitions(entries: Vec<(Place, Entry)>) -> Result<Vec<(Place, Entry)>, Error> {
    let mut distinct: Vec<(Place, Entry)> = Vec::new();
    let mut indices = HashMap::new();
    for (place, entry) in entries {
        let student_and_task = (loose_id(&entry.id), entry.task);
        let index = *indices.entry(student_and_task).or_insert(distinct.len());
        match distinct.get(index) {
            None => distinct.push((place, entry)),
            Some((_, first)) if first.points == entry.points && first.comment == entry.comment => {}
            Some((first_place, _)) => {
                let cause = format!(
                    "{} has another grade for {} on {}",
                    entry.id, entry.task, first_place
                );
                return Err(Error::At(place, cause.into()));
            }
        }
    }
    Ok(distinct)
}
