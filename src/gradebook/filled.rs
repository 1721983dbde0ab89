//! The sums that were filled into course systems' lists. Any other value in such a list is
//! one that the tutor has entered there, and a suggestion must not replace it.

use std::collections::BTreeSet;

use rusqlite::params;

use super::error::Error;
use super::points::Points;
use super::store::Gradebook;
use crate::tasks::Task;

/// Each is a student's id with a sum.
pub type FilledSums = BTreeSet<(String, Points)>;

impl Gradebook {
    /// All sums so far in which any of these tasks was added up.
    pub fn filled_sums(&self, tasks: &[Task]) -> Result<FilledSums, Error> {
        self.read(|database| {
            let mut query =
                database.prepare("SELECT student, halves FROM filled WHERE task = ?1")?;
            let mut sums = FilledSums::new();
            for task in tasks {
                let mut rows = query.query([task.name()])?;
                while let Some(row) = rows.next()? {
                    sums.insert((row.get("student")?, row.get("halves")?));
                }
            }
            Ok(sums)
        })
    }

    pub fn note_filled_sums(&self, tasks: &[Task], sums: &FilledSums) -> Result<(), Error> {
        self.change(|database| {
            let mut insert = database.prepare("REPLACE INTO filled VALUES (?1, ?2, ?3)")?;
            for task in tasks {
                for (id, sum) in sums {
                    insert.execute(params![id, task.name(), sum])?;
                }
            }
            Ok(())
        })
    }
}
