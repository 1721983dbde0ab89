//! How the students did in the exams.

use std::cmp::Reverse;
use std::collections::HashMap;

use rusqlite::{OptionalExtension, Row};
use sha2::{Digest, Sha256};

use super::attempts::Score;
use super::error::Error;
use super::store::Gradebook;
use super::students::name_of;
use super::time::Moment;
use crate::tasks::Task;

/// What [`ExamResult::from_row`] needs from the tables `student` and `result`.
pub const RESULT_COLUMNS: &str = "id, name, attempts, total, maximum, first_pass, last_attempt";

/// How one student stands in one exam.
pub struct ExamResult {
    pub id: String,
    pub name: String,
    pub exam: String,
    pub attempts: u32,
    pub best: Option<Score>,
    pub first_pass: Option<Moment>,
    pub last_attempt: Option<Moment>,
}

impl ExamResult {
    pub(super) fn from_row(row: &Row, exam: &str) -> rusqlite::Result<Self> {
        let attempts: Option<u32> = row.get("attempts")?;
        let best = match (row.get("total")?, row.get("maximum")?) {
            (Some(total), Some(maximum)) => Some(Score { total, maximum }),
            _ => None,
        };
        Ok(Self {
            id: row.get("id")?,
            name: row.get("name")?,
            exam: exam.to_owned(),
            attempts: attempts.unwrap_or(0),
            best,
            first_pass: row.get("first_pass")?,
            last_attempt: row.get("last_attempt")?,
        })
    }
}

impl Gradebook {
    /// A result for each student in each of the `exams`, tried or not.
    pub fn results(&self, exams: &[Task]) -> Result<Vec<ExamResult>, Error> {
        self.read(|database| {
            let mut query = database.prepare(&format!(
                "SELECT {RESULT_COLUMNS} FROM student LEFT JOIN result ON student = id AND exam = ?1"
            ))?;
            let mut results = Vec::new();
            for exam in exams.iter().map(|exam| exam.name()) {
                for result in query.query_map([exam], |row| ExamResult::from_row(row, exam))? {
                    results.push(result?);
                }
            }
            results.sort_by(|a, b| a.id.cmp(&b.id));
            Ok(results)
        })
    }

    /// The decision tree of a student's best pass.
    pub fn tree(&self, id: &str, exam: Task) -> Result<Option<String>, Error> {
        self.read(|database| {
            // An unknown id is an error, whereas a student without a pass just has no tree.
            name_of(database, id)?;
            let query = "SELECT tree FROM result WHERE student = ?1 AND exam = ?2";
            let tree = database.query_row(query, [id, exam.name()], |row| row.get("tree"));
            Ok(tree.optional()?.flatten())
        })
    }

    /// The groups of students whose best passes have the same tree, the largest group first.
    pub fn same_trees(&self, exam: Task) -> Result<Vec<Vec<ExamResult>>, Error> {
        let exam = exam.name();
        self.read(|database| {
            let mut query = database.prepare(&format!(
                "SELECT {RESULT_COLUMNS}, tree FROM student JOIN result ON student = id AND exam = ?1
                 WHERE tree IS NOT NULL ORDER BY id"
            ))?;
            // A class's trees come to a hundred megabytes, so only their hashes are kept.
            let mut by_hash = HashMap::<_, Vec<ExamResult>>::new();
            let mut rows = query.query([exam])?;
            while let Some(row) = rows.next()? {
                let tree = row.get_ref("tree")?.as_bytes();
                let hash = Sha256::digest(tree.map_err(rusqlite::Error::from)?);
                let group = by_hash.entry(hash).or_default();
                group.push(ExamResult::from_row(row, exam)?);
            }
            let mut groups = Vec::from_iter(by_hash.into_values());
            groups.retain(|group| group.len() > 1);
            groups.sort_by_key(|group| (Reverse(group.len()), group[0].id.clone()));
            Ok(groups)
        })
    }
}
