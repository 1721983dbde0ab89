//! The points and the deadline of each task.

use rusqlite::{Connection, params};

use super::card::{Assignment, Update};
use super::error::{Cause, Error};
use super::points::Points;
use super::store::Gradebook;
use super::time::Moment;
use crate::tasks::Task;

impl Gradebook {
    pub fn assignments(&self) -> Result<Vec<Assignment>, Error> {
        self.read(|database| Ok(assignments(database)?))
    }

    /// Changes a task's points, if they are given, and its deadline. Returns the result.
    pub fn assign(
        &self,
        task: Task,
        points: Option<Points>,
        deadline: Update<Moment>,
    ) -> Result<Assignment, Error> {
        self.create()?;
        self.change(|database| {
            let old = assignment(database, task)?;
            let new = Assignment {
                task,
                points: points.unwrap_or(old.points),
                deadline: deadline.apply(old.deadline),
            };
            check_no_grade_is_above(database, &new)?;
            database.execute(
                "UPDATE task SET halves = ?2, deadline = ?3 WHERE name = ?1",
                params![new.task.name(), new.points, new.deadline],
            )?;
            Ok(new)
        })
    }
}

pub fn assignments(database: &Connection) -> rusqlite::Result<Vec<Assignment>> {
    let tasks = Task::graded();
    tasks.map(|task| assignment(database, task)).collect()
}

fn assignment(database: &Connection, task: Task) -> rusqlite::Result<Assignment> {
    let query = "SELECT halves, deadline FROM task WHERE name = ?1";
    database.query_row(query, [task.name()], |row| {
        Ok(Assignment {
            task,
            points: row.get("halves")?,
            deadline: row.get("deadline")?,
        })
    })
}

fn check_no_grade_is_above(database: &Connection, assignment: &Assignment) -> Result<(), Cause> {
    let mut query =
        database.prepare("SELECT student, halves FROM grade WHERE task = ?1 AND halves > ?2")?;
    let mut rows = query.query(params![assignment.task.name(), assignment.points])?;
    match rows.next()? {
        None => Ok(()),
        Some(row) => Err(Cause::GradeAbove {
            id: row.get("student")?,
            grade: row.get("halves")?,
        }),
    }
}
