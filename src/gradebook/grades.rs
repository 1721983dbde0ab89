//! Reads the students' cards, and stores the tutor's grades and extensions.

use std::collections::{BTreeMap, HashMap};

use rusqlite::{Connection, Row, params};

use super::assignments::assignments;
use super::card::{Assignment, Card, Grade, Mark, Update};
use super::comment::Comment;
use super::error::{Cause, Error};
use super::identity::loose_id;
use super::points::Points;
use super::store::Gradebook;
use super::time::Moment;
use crate::tasks::Task;

/// A row of a file of grades.
#[derive(Clone, PartialEq, Eq)]
pub struct Entry {
    pub id: String,
    pub task: Task,
    pub points: Points,
    /// A file without a column for comments keeps the stored ones.
    pub comment: Update<Comment>,
    pub origin: Origin,
}

/// Who stands behind a row of a file of grades.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// A check wrote the row, and nobody has changed it. Its points are out of the sheet's.
    Check,
    /// The tutor has changed a check's comment. The points are still out of the sheet's.
    EditedComment,
    /// The tutor has changed or filled in the points of a check's row.
    EditedPoints,
    /// The row comes from no check.
    Tutor,
}

/// What entering a grade did.
pub struct GradeChange {
    pub id: String,
    pub name: String,
    pub before: Mark,
    pub after: Option<Grade>,
}

impl Gradebook {
    /// Every student's card, in the order of their ids.
    pub fn cards(&self) -> Result<Vec<Card>, Error> {
        self.read(|database| Ok(cards(database, None)?))
    }

    pub fn card(&self, id: &str) -> Result<Card, Error> {
        self.read(|database| card(database, id))
    }

    pub fn grade(
        &self,
        id: &str,
        task: Task,
        points: Points,
        comment: Update<Comment>,
    ) -> Result<GradeChange, Error> {
        self.change(|database| enter(database, &card(database, id)?, task, points, comment))
    }

    /// Takes a grade back, with its comment.
    pub fn remove_grade(&self, id: &str, task: Task) -> Result<GradeChange, Error> {
        self.change(|database| replace_grade(database, &card(database, id)?, task, None))
    }

    /// Enters all the grades of a file, or none if one of them is refused.
    pub fn grade_all(&self, entries: &[Entry]) -> Result<Vec<GradeChange>, Error> {
        self.change(|database| {
            // A spreadsheet drops leading zeros, and no two students differ only in those.
            let cards = cards(database, None)?;
            let by_loose_id: HashMap<String, &Card> = cards
                .iter()
                .map(|card| (loose_id(&card.id), card))
                .collect();
            let enter_one = |entry: &Entry| {
                let card = by_loose_id
                    .get(&loose_id(&entry.id))
                    .ok_or_else(|| Cause::UnknownStudent(entry.id.clone()))?;
                let comment = entry.comment.clone();
                enter(database, card, entry.task, entry.points, comment)
            };
            let mut changes = Vec::new();
            for (index, entry) in entries.iter().enumerate() {
                changes.push(enter_one(entry).map_err(|cause| cause.in_row(index))?);
            }
            Ok(changes)
        })
    }

    /// Gives one student a deadline of their own, or takes it back. Returns their card after that.
    pub fn extend(&self, id: &str, task: Task, deadline: Option<Moment>) -> Result<Card, Error> {
        self.change(|database| {
            // This refuses an unknown id with a better message than the foreign key would.
            card(database, id)?;
            match deadline {
                Some(deadline) => database.execute(
                    "REPLACE INTO extension VALUES (?1, ?2, ?3)",
                    params![id, task.name(), deadline],
                )?,
                None => database.execute(
                    "DELETE FROM extension WHERE student = ?1 AND task = ?2",
                    [id, task.name()],
                )?,
            };
            card(database, id)
        })
    }
}

fn enter(
    database: &Connection,
    card: &Card,
    task: Task,
    points: Points,
    comment: Update<Comment>,
) -> Result<GradeChange, Cause> {
    let mark = card.mark(task);
    if points > mark.assignment.points {
        return Err(Cause::TooManyPoints {
            task,
            most: mark.assignment.points,
        });
    }
    let comment = comment.apply(mark.comment().cloned());
    replace_grade(database, card, task, Some(Grade { points, comment }))
}

fn replace_grade(
    database: &Connection,
    card: &Card,
    task: Task,
    grade: Option<Grade>,
) -> Result<GradeChange, Cause> {
    // The schema deletes the old comment along with its grade.
    database.execute(
        "DELETE FROM grade WHERE student = ?1 AND task = ?2",
        [&card.id, task.name()],
    )?;
    if let Some(grade) = &grade {
        database.execute(
            "INSERT INTO grade VALUES (?1, ?2, ?3)",
            params![card.id, task.name(), grade.points],
        )?;
        if let Some(comment) = &grade.comment {
            database.execute(
                "INSERT INTO comment VALUES (?1, ?2, ?3)",
                params![card.id, task.name(), comment],
            )?;
        }
    }
    Ok(GradeChange {
        id: card.id.clone(),
        name: card.name.clone(),
        before: card.mark(task).clone(),
        after: grade,
    })
}

pub fn card(database: &Connection, id: &str) -> Result<Card, Cause> {
    let found = cards(database, Some(id))?.pop();
    found.ok_or_else(|| Cause::UnknownStudent(id.to_owned()))
}

/// The card of the student with the id `only`, or else everyone's.
fn cards(database: &Connection, only: Option<&str>) -> rusqlite::Result<Vec<Card>> {
    // One condition for both cases would keep SQLite from using its index of the ids.
    let condition = match only {
        Some(_) => "id = ?2",
        None => "?2 IS NULL",
    };
    let mut query = database.prepare(&format!(
        "SELECT id, name, halves, text, first_pass, deadline FROM student
         LEFT JOIN grade     ON grade.student = id     AND grade.task = ?1
         LEFT JOIN comment   ON comment.student = id   AND comment.task = ?1
         LEFT JOIN result    ON result.student = id    AND result.exam = ?1
         LEFT JOIN extension ON extension.student = id AND extension.task = ?1
         WHERE {condition}"
    ))?;
    let mut cards = BTreeMap::new();
    for assignment in assignments(database)? {
        let mut rows = query.query(params![assignment.task.name(), only])?;
        while let Some(row) = rows.next()? {
            let id: String = row.get("id")?;
            let card = cards.entry(id.clone()).or_insert(Card {
                id,
                name: row.get("name")?,
                marks: Vec::new(),
            });
            card.marks.push(mark(row, assignment)?);
        }
    }
    Ok(cards.into_values().collect())
}

fn mark(row: &Row, assignment: Assignment) -> rusqlite::Result<Mark> {
    let points: Option<Points> = row.get("halves")?;
    let comment = row.get("text")?;
    Ok(Mark {
        assignment,
        grade: points.map(|points| Grade { points, comment }),
        first_pass: row.get("first_pass")?,
        extension: row.get("deadline")?,
    })
}
