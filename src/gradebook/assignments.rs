//! The points and the deadline of each task, and the students' extensions.

use rusqlite::{Connection, params};

use super::card::{Assignment, Card, Update};
use super::cards::card;
use super::error::{Cause, Error};
use super::points::Points;
use super::store::Gradebook;
use super::time::Moment;
use crate::tasks::Task;

impl Gradebook {
    pub fn assignments(&self) -> Result<Vec<Assignment>, Error> {
        self.read(|database| Ok(assignments(database)?))
    }

    /// Changes the tasks' points, if they are given, and their deadline. Returns the result.
    pub fn assign(
        &self,
        tasks: &[Task],
        points: Option<Points>,
        deadline: Update<Moment>,
    ) -> Result<Vec<Assignment>, Error> {
        self.create()?;
        self.change(|database| {
            let assign = |&task| {
                let old = assignment(database, task)?;
                let new = Assignment {
                    task,
                    points: points.unwrap_or(old.points),
                    deadline: deadline.clone().apply(old.deadline),
                };
                check_no_decision_is_above(database, &new)?;
                let changed_points = new.is_rescaled().then_some(new.points);
                database.execute(
                    "REPLACE INTO setting VALUES (?1, ?2, ?3)",
                    params![task.name(), changed_points, new.deadline],
                )?;
                Ok(new)
            };
            tasks.iter().map(assign).collect()
        })
    }

    /// Gives one student a deadline of their own, or takes it back. Returns their card after that.
    pub fn extend(&self, id: &str, tasks: &[Task], until: Option<Moment>) -> Result<Card, Error> {
        self.change(|database| {
            // This refuses an unknown id with a better message than the foreign key would.
            card(database, id)?;
            for task in tasks {
                match until {
                    Some(deadline) => database.execute(
                        "REPLACE INTO extension VALUES (?1, ?2, ?3)",
                        params![id, task.name(), deadline],
                    )?,
                    None => database.execute(
                        "DELETE FROM extension WHERE student = ?1 AND task = ?2",
                        [id, task.name()],
                    )?,
                };
            }
            card(database, id)
        })
    }
}

pub fn assignments(database: &Connection) -> rusqlite::Result<Vec<Assignment>> {
    let tasks = Task::graded();
    tasks.map(|task| assignment(database, task)).collect()
}

fn assignment(database: &Connection, task: Task) -> rusqlite::Result<Assignment> {
    let mut assignment = Assignment::as_on_the_sheet(task);
    let mut query = database.prepare("SELECT halves, deadline FROM setting WHERE task = ?1")?;
    if let Some(row) = query.query([task.name()])?.next()? {
        let points: Option<Points> = row.get("halves")?;
        assignment.points = points.unwrap_or(assignment.points);
        assignment.deadline = row.get("deadline")?;
    }
    Ok(assignment)
}

fn check_no_decision_is_above(database: &Connection, assignment: &Assignment) -> Result<(), Cause> {
    let mut query =
        database.prepare("SELECT student, halves FROM decision WHERE task = ?1 AND halves > ?2")?;
    let mut rows = query.query(params![assignment.task.name(), assignment.points])?;
    match rows.next()? {
        None => Ok(()),
        Some(row) => Err(Cause::GradeAbove {
            id: row.get("student")?,
            grade: row.get("halves")?,
        }),
    }
}
