//! The rows of `grades.csv`, and the summary of them.

use std::io;

use super::archive::HandIn;
use super::class::Student;
use super::grade::{Grade, Verdict};
use crate::course::lists::export::write_csv;
use crate::strings::{is_unprintable, join};
use crate::tasks::Task;

/// A student with or without a hand-in, or a hand-in of nobody.
pub struct Row<'a> {
    pub student: Option<&'a Student>,
    pub hand_in: Option<&'a HandIn<'a>>,
    pub grade: Grade,
}

impl Row<'_> {
    fn id(&self) -> &str {
        self.student.map_or("", |student| &student.id)
    }

    fn name(&self) -> &str {
        let path = self.hand_in.map_or("", |hand_in| &hand_in.path);
        self.student.map_or(path, |student| &student.name)
    }

    /// What the tutor should read about this row, if anything.
    fn concern(&self) -> Option<String> {
        let concern = match (&self.grade.advice, self.grade.verdict) {
            (Some(advice), _) => advice,
            (None, Verdict::Passed | Verdict::Failed | Verdict::Missing) => return None,
            (None, _) => &self.grade.comment,
        };
        let who = format!("{} {}", self.id(), self.name());
        Some(format!("{}: {concern}", who.trim()))
    }
}

pub fn csv(rows: &[Row], task: Task) -> io::Result<Vec<u8>> {
    let cells = |row: &Row| {
        let points = row.grade.points.map(|points| points.to_string());
        let cells = [
            row.id(),
            row.name(),
            task.name(),
            row.grade.verdict.word(),
            &points.unwrap_or_default(),
            &row.grade.comment,
        ];
        cells.map(String::from).into()
    };
    let mut bytes = Vec::new();
    let header = ["id", "name", "task", "verdict", "points", "comment"];
    write_csv(&header, rows.iter().map(cells), &mut bytes)?;
    Ok(bytes)
}

/// Counts the verdicts, and lists what needs a person: some rows, and the `doubts`.
pub fn summary(rows: &[Row], doubts: &[String]) -> String {
    let line =
        |label: &str, text: &str| format!("  {label:<9}  {}\n", text.replace(is_unprintable, "?"));
    let mut counts = Vec::new();
    let mut concerns = String::new();
    for verdict in Verdict::ALL {
        let rows = Vec::from_iter(rows.iter().filter(|row| row.grade.verdict == verdict));
        counts.push(format!("{} {}", rows.len(), verdict.word()));
        for concern in rows.iter().filter_map(|row| row.concern()) {
            concerns += &line(verdict.word(), &concern);
        }
        if verdict == Verdict::Missing && !rows.is_empty() {
            concerns += &line(verdict.word(), &join(rows.iter().map(|row| row.id()), ", "));
        }
    }
    concerns.extend(doubts.iter().map(|doubt| line("note", doubt)));
    if !concerns.is_empty() {
        concerns.insert_str(0, "\nFor you to look at:\n");
    }
    format!("{}\n{concerns}", counts.join(", "))
}
