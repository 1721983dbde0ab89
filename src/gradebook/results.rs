//! How the students did.

use rusqlite::{OptionalExtension, params};

use super::students::{holder, name_of};
use super::{Error, Gradebook, Token};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    pub total: u32,
    pub maximum: u32,
}

/// An automaton has neither a score nor a tree.
#[derive(Default)]
pub struct Pass {
    pub score: Option<Score>,
    pub tree: Option<String>,
}

/// How one student stands in one exam.
pub struct Standing {
    pub id: String,
    pub name: String,
    pub exam: &'static str,
    pub attempts: u32,
    pub best: Option<Score>,
    pub first_pass: Option<String>,
    pub last_attempt: Option<String>,
}

impl Gradebook {
    /// Stores an attempt durably, and returns the student's id if the token is known.
    pub fn record(
        &self,
        token: &Token,
        exam: &str,
        pass: Option<&Pass>,
    ) -> Result<Option<String>, Error> {
        self.change(|change| {
            let Some(id) = holder(change, token)? else {
                return Ok(None);
            };
            change.execute(
                "INSERT INTO result (student, exam, attempts, last_attempt) VALUES (?1, ?2, 1, datetime())
                 ON CONFLICT DO UPDATE SET attempts = attempts + 1, last_attempt = datetime()",
                params![id, exam],
            )?;
            if let Some(Pass { score, tree }) = pass {
                change.execute(
                    "UPDATE result SET first_pass = ifnull(first_pass, last_attempt), total = ?3, maximum = ?4, tree = ?5
                     WHERE student = ?1 AND exam = ?2 AND (total IS NULL OR (?3, ?4) < (total, maximum))",
                    params![id, exam, score.map(|score| score.total), score.map(|score| score.maximum), tree],
                )?;
            }
            Ok(Some(id))
        })
    }

    /// A row for each student and each of the `exams`, tried or not.
    pub fn standings(&self, exams: &[&'static str]) -> Result<Vec<Standing>, Error> {
        self.with(|database| {
            let snapshot = database.transaction()?;
            let mut query = snapshot.prepare(
                "SELECT id, name, ifnull(attempts, 0), total, maximum, first_pass, last_attempt
                 FROM student LEFT JOIN result ON student = id AND exam = ?1",
            )?;
            let mut standings = Vec::new();
            for &exam in exams {
                let rows = query.query_map([exam], |row| {
                    let best = Option::zip(row.get(3)?, row.get(4)?);
                    Ok(Standing {
                        id: row.get(0)?,
                        name: row.get(1)?,
                        exam,
                        attempts: row.get(2)?,
                        best: best.map(|(total, maximum)| Score { total, maximum }),
                        first_pass: row.get(5)?,
                        last_attempt: row.get(6)?,
                    })
                })?;
                standings.extend(rows.collect::<Result<Vec<_>, _>>()?);
            }
            standings.sort_by(|a, b| a.id.cmp(&b.id));
            Ok(standings)
        })
    }

    /// The decision tree of a student's best pass.
    pub fn tree(&self, id: &str, exam: &str) -> Result<Option<String>, Error> {
        self.with(|database| {
            name_of(database, id)?;
            let query = "SELECT tree FROM result WHERE student = ?1 AND exam = ?2";
            Ok(database
                .query_row(query, [id, exam], |row| row.get(0))
                .optional()?
                .flatten())
        })
    }
}
