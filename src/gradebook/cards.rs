//! Reads how the students stand in each task.

use std::collections::BTreeMap;

use rusqlite::{Connection, Row, params};

use super::assignments::assignments;
use super::card::{Assignment, Card, Grade, Mark};
use super::error::{Cause, Error};
use super::points::Points;
use super::store::Gradebook;

impl Gradebook {
    /// Every student's card, in the order of their ids.
    pub fn cards(&self) -> Result<Vec<Card>, Error> {
        self.read(|database| Ok(cards(database, None)?))
    }

    pub fn card(&self, id: &str) -> Result<Card, Error> {
        self.read(|database| card(database, id))
    }
}

pub fn card(database: &Connection, id: &str) -> Result<Card, Cause> {
    let found = cards(database, Some(id))?.pop();
    found.ok_or_else(|| Cause::UnknownStudent(id.to_owned()))
}

/// The card of the student with the id `only`, or else everyone's.
pub fn cards(database: &Connection, only: Option<&str>) -> rusqlite::Result<Vec<Card>> {
    // One condition for both cases would keep SQLite from using its index of the ids.
    let condition = match only {
        Some(_) => "id = ?2",
        None => "?2 IS NULL",
    };
    let mut query = database.prepare(&format!(
        "SELECT id, name, first_pass, deadline,
                decision.halves   AS decided,   decision.comment   AS tutors_comment,
                suggestion.halves AS suggested, suggestion.comment AS checks_comment
         FROM student
         LEFT JOIN decision   ON decision.student = id   AND decision.task = ?1
         LEFT JOIN suggestion ON suggestion.student = id AND suggestion.task = ?1
         LEFT JOIN result     ON result.student = id     AND result.exam = ?1
         LEFT JOIN extension  ON extension.student = id  AND extension.task = ?1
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
    let suggestion = grade(row, "suggested", "checks_comment")?;
    Ok(Mark {
        assignment,
        decision: grade(row, "decided", "tutors_comment")?,
        suggestion: suggestion.map(|grade| assignment.scale(grade)),
        first_pass: row.get("first_pass")?,
        extension: row.get("deadline")?,
    })
}

fn grade(row: &Row, points: &str, comment: &str) -> rusqlite::Result<Option<Grade>> {
    let points: Option<Points> = row.get(points)?;
    let comment = row.get(comment)?;
    Ok(points.map(|points| Grade { points, comment }))
}
