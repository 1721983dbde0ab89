//! The rows of `grades.csv`, and the summary of them.

use std::fmt::Write;
use std::io;

use super::archive::HandIn;
use super::class::Student;
use super::grade::{Grade, Verdict};
use crate::dialogue::input::is_unprintable;
use crate::dialogue::join;
use crate::gradebook::export::write_csv;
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
    fn concern(&self) -> Option<&str> {
        let is_open = !matches!(
            self.grade.verdict,
            Verdict::Passed | Verdict::Failed | Verdict::Missing
        );
        self.grade
            .advice
            .as_deref()
            .or(is_open.then_some(&self.grade.comment))
    }
}

pub fn csv(rows: &[Row], task: &Task) -> io::Result<Vec<u8>> {
    let cells = |row: &Row| {
        let points = row
            .grade
            .points
            .map(|points| points.to_string())
            .unwrap_or_default();
        let cells = [
            row.id(),
            row.name(),
            task.names[0],
            row.grade.verdict.word(),
            &points,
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
    let with = |verdict| rows.iter().filter(move |row| row.grade.verdict == verdict);
    let counts =
        Verdict::ALL.map(|verdict| format!("{} {}", with(verdict).count(), verdict.word()));
    let mut concerns = Vec::new();
    for verdict in Verdict::ALL {
        for row in with(verdict) {
            let who = format!("{} {}", row.id(), row.name());
            concerns.extend(
                row.concern()
                    .map(|concern| format!("{:<9}  {}: {concern}", verdict.word(), who.trim())),
            );
        }
    }
    if with(Verdict::Missing).count() > 0 {
        concerns.push(format!(
            "missing    {}",
            join(with(Verdict::Missing).map(Row::id), ", ")
        ));
    }
    concerns.extend(doubts.iter().map(|doubt| format!("note       {doubt}")));

    let mut summary = format!("{}\n", counts.join(", "));
    if !concerns.is_empty() {
        summary.push_str("\nFor you to look at:\n");
    }
    for concern in concerns {
        let _ = writeln!(summary, "  {}", concern.replace(is_unprintable, "?"));
    }
    summary
}
