//! The gradebook as CSV.

use std::io::{self, Write};

use csv::{Terminator, WriterBuilder};

use super::spreadsheet::formula;
use crate::gradebook::{Assignment, Card, ExamResult, Issued, Member, Moment, Points};
use crate::tasks::Task;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Plain,
    /// A German Excel splits at semicolons, takes a decimal comma,
    /// and reads UTF-8 only behind a byte order mark.
    GermanExcel,
}

/// Writes plain CSV in which no cell can run as a formula.
pub fn write_csv(
    header: &[&str],
    rows: impl IntoIterator<Item = Vec<String>>,
    out: impl Write,
) -> io::Result<()> {
    let guard = |row: Vec<String>| row.iter().map(|cell| formula::guard(cell)).collect();
    Format::Plain.write(header, rows.into_iter().map(guard), out)
}

pub fn tokens(issued: &[Issued], out: impl Write) -> io::Result<()> {
    let row = |issued: &Issued| {
        let token = issued.token.reveal().to_owned();
        vec![issued.id.clone(), issued.name.clone(), token]
    };
    write_csv(&["id", "name", "token"], issued.iter().map(row), out)
}

pub fn assignments(assignments: &[Assignment], out: impl Write) -> io::Result<()> {
    let row = |assignment: &Assignment| {
        vec![
            assignment.task.name().to_owned(),
            assignment.points.to_string(),
            assignment.deadline.map(Moment::local).unwrap_or_default(),
        ]
    };
    let header = ["task", "points", "deadline"];
    write_csv(&header, assignments.iter().map(row), out)
}

pub fn same_trees(groups: &[Vec<ExamResult>], out: impl Write) -> io::Result<()> {
    let mut rows = Vec::new();
    for (index, group) in groups.iter().enumerate() {
        for result in group {
            let number = index + 1;
            let mut row = vec![result.id.clone(), result.name.clone(), number.to_string()];
            row.extend(best_score(result));
            rows.push(row);
        }
    }
    write_csv(&["id", "name", "group", "total", "maximum"], rows, out)
}

impl Format {
    pub fn class(self, class: &[Member], out: impl Write) -> io::Result<()> {
        let row = |member: &Member| {
            let mut row = self.student(&member.id, &member.name);
            row.push(member.token_fingerprint.clone());
            row
        };
        let header = ["id", "name", "token_fingerprint"];
        self.write(&header, class.iter().map(row), out)
    }

    pub fn results(self, results: &[ExamResult], out: impl Write) -> io::Result<()> {
        let row = |result: &ExamResult| {
            let status = match (result.first_pass, result.attempts) {
                (Some(_), _) => "passed",
                (None, 0) => "untried",
                (None, _) => "failed",
            };
            let mut row = self.student(&result.id, &result.name);
            row.push(result.exam.clone());
            row.push(status.to_owned());
            row.push(result.attempts.to_string());
            row.extend(best_score(result));
            row.push(result.first_pass.map(Moment::utc).unwrap_or_default());
            row.push(result.last_attempt.map(Moment::utc).unwrap_or_default());
            row
        };
        let header = [
            "id",
            "name",
            "exam",
            "status",
            "attempts",
            "best_total",
            "best_maximum",
            "first_pass_utc",
            "last_attempt_utc",
        ];
        self.write(&header, results.iter().map(row), out)
    }

    pub fn points(self, cards: &[Card], out: impl Write) -> io::Result<()> {
        let number = |points: Points| match self {
            Self::Plain => points.with_separator('.'),
            Self::GermanExcel => points.with_separator(','),
        };
        let row = |card: &Card| {
            let mut row = self.student(&card.id, &card.name);
            for mark in &card.marks {
                row.push(mark.points().map(number).unwrap_or_default());
            }
            row.push(number(card.total()));
            row
        };
        let mut header = vec!["id", "name"];
        header.extend(Task::graded().map(Task::name));
        header.push("total");
        self.write(&header, cards.iter().map(row), out)
    }

    /// The first two cells of a student's row.
    fn student(self, id: &str, name: &str) -> Vec<String> {
        let id = match self {
            Self::Plain => id.to_owned(),
            Self::GermanExcel => excel_id(id),
        };
        vec![id, formula::guard(name)]
    }

    fn write(
        self,
        header: &[&str],
        rows: impl Iterator<Item = Vec<String>>,
        mut out: impl Write,
    ) -> io::Result<()> {
        let mut builder = WriterBuilder::new();
        if self == Self::GermanExcel {
            builder.delimiter(b';').terminator(Terminator::CRLF);
            out.write_all("\u{feff}".as_bytes())?;
        }
        // The table goes through a buffer, because the csv crate would hide the kind of an I/O error.
        let mut table = builder.from_writer(Vec::new());
        table.write_record(header)?;
        for row in rows {
            table.write_record(row)?;
        }
        out.write_all(&table.into_inner().map_err(io::Error::other)?)?;
        out.flush()
    }
}

/// The total and the maximum of the best pass, or two empty cells.
fn best_score(result: &ExamResult) -> [String; 2] {
    match result.best {
        Some(score) => [score.total.to_string(), score.maximum.to_string()],
        None => Default::default(),
    }
}

/// Writes an id that Excel would change as a formula. An id has no double quotes,
/// so the formula's value is always just the id.
fn excel_id(id: &str) -> String {
    if is_changed_by_excel(id) {
        format!("=\"{id}\"")
    } else {
        id.to_owned()
    }
}

/// Excel turns `0100001` into 100001, `12-3` and `mar01` into dates, and `true` into its own word.
fn is_changed_by_excel(id: &str) -> bool {
    const MONTHS: &str = "january february march maerz mrz april mai may juni june juli july \
        august september oktober october november dezember december";
    let lower = id.to_lowercase();
    let rest = lower.trim_start_matches(char::is_alphabetic);
    let word = &lower[..lower.len() - rest.len()];
    match word {
        "" => {
            let as_number = id.parse::<u32>().map(|number| number.to_string());
            as_number.as_deref() != Ok(id)
        }
        "true" | "false" | "wahr" | "falsch" => rest.is_empty(),
        _ => {
            let is_month =
                word.len() >= 3 && MONTHS.split(' ').any(|month| month.starts_with(word));
            is_month && !rest.is_empty() && !rest.contains(char::is_alphabetic)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn excel_gets_a_formula_only_for_an_id_that_it_would_change() {
        for id in ["100001", "ab01", "markus1", "mai", "jan01@example.org"] {
            assert_eq!(excel_id(id), id);
        }
        for id in [
            "0100001",
            "1e5",
            "123456789012",
            "mar01",
            "SEPT2",
            "dez-24",
            "True",
        ] {
            assert_eq!(excel_id(id), format!("=\"{id}\""));
        }
    }
}
