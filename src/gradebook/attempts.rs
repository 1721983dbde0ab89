//! Stores an attempt at an exam.

use rusqlite::{Connection, params};

use super::card::Mark;
use super::cards::card;
use super::error::Error;
use super::store::Gradebook;
use super::students::holder;
use super::time::Moment;
use super::token::Token;
use crate::tasks::Task;

/// A stored automaton is cut off here. A right one for the Danube puzzle takes about 500 bytes.
const MOST_AUTOMATON_BYTES: usize = 64 << 10;

/// The guesses that a strategy needed: in all games together, and in the longest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    pub total: u32,
    pub maximum: u32,
}

/// What is kept of a strategy that passed. An automaton has neither a score nor a tree.
#[derive(Default)]
pub struct Pass {
    pub score: Option<Score>,
    pub tree: Option<String>,
}

pub struct Attempt<'a> {
    pub exam: Task,
    /// The pass, or else the report that says why there is none.
    pub result: Result<&'a Pass, &'a str>,
    /// The lines of the automaton, if the exam was on one.
    pub automaton: Option<&'a [String]>,
}

/// The confirmation that an attempt is on disk.
pub struct Receipt {
    pub id: String,
    /// The student's mark, if the exam ended after their deadline.
    pub late: Option<Mark>,
}

impl Gradebook {
    /// Stores an attempt durably. Returns `None` if the token is unknown.
    pub fn record(&self, token: &Token, attempt: &Attempt) -> Result<Option<Receipt>, Error> {
        // The attempt is dated before its time in the queue, so that a busy daemon makes nobody late.
        let ended = Moment::ago(self.waited());
        self.change(|database| {
            let Some(id) = holder(database, token)? else {
                return Ok(None);
            };
            store_result(database, &id, attempt, ended)?;
            let card = card(database, &id)?;
            let mark = card.mark_for_exam(attempt.exam);
            let late = mark.filter(|mark| mark.is_late(ended)).cloned();
            if let Some(lines) = attempt.automaton {
                let passed = attempt.result.is_ok();
                let was_late = late.is_some();
                // The table keeps one automaton for each combination of `passed` and `was_late`.
                database.execute(
                    "REPLACE INTO automaton VALUES (?1, ?2, ?3, ?4, ?5, ?6)",
                    params![
                        id,
                        attempt.exam.name(),
                        passed,
                        was_late,
                        ended,
                        bounded(lines)
                    ],
                )?;
            }
            Ok(Some(Receipt { id, late }))
        })
    }
}

fn store_result(
    database: &Connection,
    id: &str,
    attempt: &Attempt,
    ended: Moment,
) -> rusqlite::Result<()> {
    let exam = attempt.exam.name();
    database.execute(
        "INSERT INTO result (student, exam, attempts, last_attempt) VALUES (?1, ?2, 1, ?3)
         ON CONFLICT DO UPDATE SET attempts = attempts + 1, last_attempt = ?3",
        params![id, exam, ended],
    )?;
    database.execute(
        "DELETE FROM failure WHERE student = ?1 AND exam = ?2",
        [id, exam],
    )?;
    match attempt.result {
        Ok(pass) => {
            let total = pass.score.map(|score| score.total);
            let maximum = pass.score.map(|score| score.maximum);
            // A pass replaces the stored one only if it has a smaller total, or the same total
            // and a smaller maximum. The stored total is NULL before the first pass, and for automata.
            database.execute(
                "UPDATE result
                 SET first_pass = ifnull(first_pass, last_attempt), total = ?3, maximum = ?4, tree = ?5
                 WHERE student = ?1 AND exam = ?2 AND (total IS NULL OR (?3, ?4) < (total, maximum))",
                params![id, exam, total, maximum, pass.tree],
            )?
        }
        Err(report) => database.execute(
            "INSERT INTO failure VALUES (?1, ?2, ?3)",
            [id, exam, report],
        )?,
    };
    Ok(())
}

/// As many of the lines as fit, and the number of those that do not.
fn bounded(lines: &[String]) -> String {
    let mut text = String::new();
    for (index, line) in lines.iter().enumerate() {
        if text.len() + line.len() > MOST_AUTOMATON_BYTES {
            let left_out = lines.len() - index;
            return text + &format!("... and {left_out} more lines, which were not stored\n");
        }
        text.push_str(line);
        text.push('\n');
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_huge_automaton_is_cut_between_two_lines_and_says_so() {
        let lines = vec!["x".repeat(1023); 100];
        assert_eq!(bounded(&lines[..64]), lines[..64].join("\n") + "\n");
        let rest = "... and 36 more lines, which were not stored\n";
        assert_eq!(bounded(&lines), bounded(&lines[..64]) + rest);
    }
}
