//! `grades.csv`, as `spiel hand-ins` writes it or as a spreadsheet saves it again.
//!
//! `table` reads and writes its rows, and a `row` knows from its `seal` whether the tutor has
//! edited it. This file turns the rows into entries for the gradebook.

mod fault;
mod row;
mod seal;
mod table;

use std::collections::HashMap;
use std::error;
use std::io::Read;

pub use row::GradeRow;
pub use table::{read_rows, write_rows};

use super::roster::cells;
use super::spreadsheet::{Error, Place};
use crate::gradebook::{Comment, Entry, Points, Update, loose_id};
use crate::tasks::Task;
use fault::GradesFault;

#[derive(Default)]
pub struct GradesFile {
    /// The rows that have points. No two have the same student and task.
    pub entries: Vec<(Place, Entry)>,
    pub rows_without_points: Vec<GradeRow>,
    /// The remarks name what else was skipped.
    pub remarks: Vec<String>,
}

pub fn read(file: impl Read) -> Result<GradesFile, Error> {
    let table = read_rows(file)?;
    let mut grades = GradesFile {
        remarks: table.remarks,
        ..GradesFile::default()
    };
    for (place, row) in table.rows {
        let is_unmatched = row.id.is_empty() && row.verdict.eq_ignore_ascii_case("unmatched");
        if is_unmatched && !row.points.is_empty() {
            let remark = format!("skipped {place}, which has points but no id");
            grades.remarks.push(remark);
            continue;
        }
        match row.points().map_err(|fault| fault.at(&place))? {
            Some(points) => {
                let entry = entry(&row, points).map_err(|cause| Error::At(place.clone(), cause))?;
                grades.entries.push((place, entry));
            }
            None => grades.rows_without_points.push(row),
        }
    }
    grades.entries = without_repetitions(grades.entries)?;
    Ok(grades)
}

fn entry(row: &GradeRow, points: Points) -> Result<Entry, Box<dyn error::Error + Send + Sync>> {
    if row.task.is_empty() {
        return Err(GradesFault::NoTask.into());
    }
    let task = Task::to_grade(&row.task)?;
    let comment = match &row.comment {
        Some(_) if row.has_overruled_comment(task, points) => Update::Set(None),
        Some(comment) => Update::Set(Comment::parse(comment)?),
        None => Update::Keep,
    };
    Ok(Entry {
        id: cells::known_id(&row.id)?,
        task,
        points,
        comment,
        origin: row.origin(),
    })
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
                let fault = GradesFault::Contradiction {
                    id: entry.id,
                    task: entry.task,
                    first: first_place.clone(),
                };
                return Err(fault.at(&place));
            }
        }
    }
    Ok(distinct)
}

#[cfg(test)]
mod tests;
