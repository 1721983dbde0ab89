//! How the students did in the exams.

use std::collections::HashMap;

use rusqlite::{Connection, OptionalExtension, params};
use sha2::{Digest, Sha256};

use super::points::{self, Card, Mark};
use super::students::{holder, name_of};
use super::{Cause, Error, Gradebook, Moment, Token};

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

/// An attempt that is on disk.
pub struct Receipt {
    pub id: String,
    /// The student's mark, if the exam ended after its task's deadline.
    pub late: Option<Mark>,
}

/// How one student stands in one exam.
pub struct Standing {
    pub id: String,
    pub name: String,
    pub exam: String,
    pub attempts: u32,
    pub best: Option<Score>,
    pub first_pass: Option<Moment>,
    pub last_attempt: Option<Moment>,
}

/// All that is known of one student.
pub struct Dossier {
    pub card: Card,
    /// Each exam that they have tried, with the report of a last attempt that failed.
    pub exams: Vec<(Standing, Option<String>)>,
}

const STANDING: &str =
    "id, name, ifnull(exam, ?1), ifnull(attempts, 0), total, maximum, first_pass, last_attempt";

impl Gradebook {
    /// Stores a pass, or a failure with its report, durably. `None` if the token is unknown.
    pub fn record(
        &self,
        token: &Token,
        exam: &str,
        attempt: Result<&Pass, &str>,
    ) -> Result<Option<Receipt>, Error> {
        let ended = Moment::ago(self.waited());
        self.change(|change| {
            let Some(id) = holder(change, token)? else {
                return Ok(None);
            };
            change.execute(
                "INSERT INTO result (student, exam, attempts, last_attempt) VALUES (?1, ?2, 1, ?3)
                 ON CONFLICT DO UPDATE SET attempts = attempts + 1, last_attempt = ?3",
                params![id, exam, ended],
            )?;
            change.execute("DELETE FROM failure WHERE student = ?1 AND exam = ?2", [&id, exam])?;
            match attempt {
                Ok(Pass { score, tree }) => change.execute(
                    "UPDATE result SET first_pass = ifnull(first_pass, last_attempt), total = ?3, maximum = ?4, tree = ?5
                     WHERE student = ?1 AND exam = ?2 AND (total IS NULL OR (?3, ?4) < (total, maximum))",
                    params![id, exam, score.map(|score| score.total), score.map(|score| score.maximum), tree],
                )?,
                Err(report) => change.execute("INSERT INTO failure VALUES (?1, ?2, ?3)", [&id, exam, report])?,
            };
            let is_late = |mark: &Mark| mark.task.names[0] == exam && mark.task.deadline.is_some_and(|deadline| ended > deadline);
            let late = points::card(change, &id)?.marks.into_iter().find(is_late);
            Ok(Some(Receipt { id, late }))
        })
    }

    /// A row for each student and each of the `exams`, tried or not.
    pub fn standings(&self, exams: &[&str]) -> Result<Vec<Standing>, Error> {
        self.with(|database| {
            let snapshot = database.transaction()?;
            let mut query = snapshot.prepare(&format!(
                "SELECT {STANDING} FROM student LEFT JOIN result ON student = id AND exam = ?1"
            ))?;
            let mut standings = Vec::new();
            for exam in exams {
                standings.extend(
                    query
                        .query_map([exam], standing)?
                        .collect::<Result<Vec<_>, _>>()?,
                );
            }
            standings.sort_by(|a, b| a.id.cmp(&b.id));
            Ok(standings)
        })
    }

    pub fn dossier(&self, id: &str) -> Result<Dossier, Error> {
        self.with(|database| dossier(&*database.transaction()?, id))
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

    /// The groups of students whose best passes have the same tree, largest first.
    pub fn same_trees(&self, exam: &str) -> Result<Vec<Vec<Standing>>, Error> {
        self.with(|database| {
            let mut query = database.prepare(&format!(
                "SELECT {STANDING}, tree FROM student JOIN result ON student = id AND exam = ?1 WHERE tree IS NOT NULL ORDER BY id"
            ))?;
            // A class's trees come to a hundred megabytes, so only their hashes are kept.
            let (mut rows, mut groups) = (query.query([exam])?, HashMap::<_, Vec<Standing>>::new());
            while let Some(row) = rows.next()? {
                let tree = row.get_ref(8)?.as_bytes().map_err(rusqlite::Error::from)?;
                groups.entry(Sha256::digest(tree)).or_default().push(standing(row)?);
            }
            let mut groups: Vec<_> = groups.into_values().filter(|group| group.len() > 1).collect();
            groups.sort_by(|a, b| b.len().cmp(&a.len()).then_with(|| a[0].id.cmp(&b[0].id)));
            Ok(groups)
        })
    }
}

pub fn dossier(database: &Connection, id: &str) -> Result<Dossier, Cause> {
    let mut query = database.prepare(&format!(
        "SELECT {STANDING}, report FROM result LEFT JOIN failure USING (student, exam)
         JOIN student ON student = id WHERE id = ?1 ORDER BY exam"
    ))?;
    let exams = query.query_map([id], |row| Ok((standing(row)?, row.get(8)?)))?;
    Ok(Dossier {
        exams: exams.collect::<Result<_, _>>()?,
        card: points::card(database, id)?,
    })
}

/// From a row that starts with the columns of [`STANDING`].
fn standing(row: &rusqlite::Row) -> rusqlite::Result<Standing> {
    let best = Option::zip(row.get(4)?, row.get(5)?);
    Ok(Standing {
        id: row.get(0)?,
        name: row.get(1)?,
        exam: row.get(2)?,
        attempts: row.get(3)?,
        best: best.map(|(total, maximum)| Score { total, maximum }),
        first_pass: row.get(6)?,
        last_attempt: row.get(7)?,
    })
}
