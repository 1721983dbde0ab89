//! All that the gradebook knows of one student.

use rusqlite::Connection;

use super::card::Card;
use super::cards::card;
use super::error::{Cause, Error};
use super::results::{ExamResult, RESULT_COLUMNS};
use super::store::Gradebook;
use super::time::Moment;
use crate::tasks::Task;

pub struct StudentRecord {
    pub card: Card,
    pub exams: Vec<TriedExam>,
    /// The oldest automaton comes first.
    pub automata: Vec<StoredAutomaton>,
}

pub struct TriedExam {
    pub result: ExamResult,
    /// What the student was told, if their last attempt was no pass.
    pub last_report: Option<String>,
}

pub struct StoredAutomaton {
    pub exam: String,
    pub passed: bool,
    pub handed_in: Moment,
    pub lines: String,
}

impl StudentRecord {
    /// Whether an automaton came after the student's deadline, as that is now.
    pub fn is_late(&self, automaton: &StoredAutomaton) -> bool {
        let mark = Task::find(&automaton.exam).and_then(|exam| self.card.mark_for_exam(exam));
        mark.is_some_and(|mark| mark.is_late(automaton.handed_in))
    }

    /// The automaton that matters for the points: a punctual one before a late one,
    /// then one that passed before one that did not, and then the newest.
    pub fn decisive_automaton(&self) -> Option<&StoredAutomaton> {
        let automata = self.automata.iter();
        automata.max_by_key(|automaton| (!self.is_late(automaton), automaton.passed))
    }
}

impl Gradebook {
    pub fn student_record(&self, id: &str) -> Result<StudentRecord, Error> {
        self.read(|database| student_record(database, id))
    }

    /// Deletes a student, and returns all that was known of them.
    pub fn remove(&self, id: &str) -> Result<StudentRecord, Error> {
        self.change(|database| {
            let record = student_record(database, id)?;
            database.execute("DELETE FROM student WHERE id = ?1", [id])?;
            Ok(record)
        })
    }
}

fn student_record(database: &Connection, id: &str) -> Result<StudentRecord, Cause> {
    Ok(StudentRecord {
        card: card(database, id)?,
        exams: tried_exams(database, id)?,
        automata: automata(database, id)?,
    })
}

fn tried_exams(database: &Connection, id: &str) -> rusqlite::Result<Vec<TriedExam>> {
    let mut query = database.prepare(&format!(
        "SELECT {RESULT_COLUMNS}, exam, report FROM result LEFT JOIN failure USING (student, exam)
         JOIN student ON student = id WHERE id = ?1 ORDER BY exam"
    ))?;
    let exams = query.query_map([id], |row| {
        let exam: String = row.get("exam")?;
        Ok(TriedExam {
            result: ExamResult::from_row(row, &exam)?,
            last_report: row.get("report")?,
        })
    })?;
    exams.collect()
}

fn automata(database: &Connection, id: &str) -> rusqlite::Result<Vec<StoredAutomaton>> {
    let mut query = database.prepare(
        "SELECT exam, passed, handed_in, lines FROM automaton
         WHERE student = ?1 ORDER BY handed_in, rowid",
    )?;
    let automata = query.query_map([id], |row| {
        Ok(StoredAutomaton {
            exam: row.get("exam")?,
            passed: row.get("passed")?,
            handed_in: row.get("handed_in")?,
            lines: row.get("lines")?,
        })
    })?;
    automata.collect()
}
