//! Which tasks the class may still be working on.

use std::time::Duration;

use super::error::Error;
use super::store::Gradebook;
use super::time::Moment;
use crate::tasks::Task;

const AHEAD: &str = "
    SELECT 1 FROM setting WHERE task = ?1 AND deadline >= ?2
    UNION ALL
    SELECT 1 FROM extension WHERE task = ?1 AND deadline >= ?2";

impl Gradebook {
    /// The tasks whose deadline, or any student's extension, lies ahead.
    pub fn tasks_still_due(&self) -> Result<Vec<Task>, Error> {
        self.read(|database| {
            let now = Moment::ago(Duration::ZERO);
            let mut ahead = database.prepare(AHEAD)?;
            let mut tasks = Vec::new();
            for task in Task::graded() {
                if ahead.exists((task.name(), now))? {
                    tasks.push(task);
                }
            }
            Ok(tasks)
        })
    }
}
