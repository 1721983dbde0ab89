//! Stores the tutor's decisions and the checks' suggestions.

use std::collections::HashMap;

use rusqlite::{Connection, params};

use super::card::{Card, Grade, Mark, Update};
use super::cards::{card, cards};
use super::comment::Comment;
use super::error::{Cause, Error};
use super::identity::loose_id;
use super::points::Points;
use super::store::Gradebook;
use crate::tasks::Task;

/// These tables each hold at most one [`Grade`] for a student and a task.
const DECISION: &str = "decision";
const SUGGESTION: &str = "suggestion";
const EDIT: &str = "edit";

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
    pub after: Mark,
    /// The points that were to be entered, out of the task's.
    pub offered: Option<Points>,
}

impl Gradebook {
    pub fn decide(
        &self,
        id: &str,
        task: Task,
        points: Points,
        comment: Update<Comment>,
    ) -> Result<GradeChange, Error> {
        let entry = Entry {
            id: id.to_owned(),
            task,
            points,
            comment,
            origin: Origin::Tutor,
        };
        self.change(|database| enter(database, &card(database, id)?, &entry))
    }

    /// Takes back both the decision and the suggestion, with their comments.
    pub fn remove_grade(&self, id: &str, task: Task) -> Result<GradeChange, Error> {
        self.change(|database| {
            let before = card(database, id)?;
            for table in [DECISION, SUGGESTION, EDIT] {
                let delete = format!("DELETE FROM {table} WHERE student = ?1 AND task = ?2");
                database.execute(&delete, [id, task.name()])?;
            }
            Ok(GradeChange {
                after: card(database, id)?.mark(task).clone(),
                ..GradeChange::none(&before, task)
            })
        })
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
                enter(database, card, entry)
            };
            let mut changes = Vec::new();
            for (index, entry) in entries.iter().enumerate() {
                changes.push(enter_one(entry).map_err(|cause| cause.in_row(index))?);
            }
            Ok(changes)
        })
    }
}

impl GradeChange {
    fn none(card: &Card, task: Task) -> Self {
        Self {
            id: card.id.clone(),
            name: card.name.clone(),
            before: card.mark(task).clone(),
            after: card.mark(task).clone(),
            offered: None,
        }
    }
}

fn enter(database: &Connection, card: &Card, entry: &Entry) -> Result<GradeChange, Cause> {
    let mark = card.mark(entry.task);
    let written = Grade {
        points: entry.points,
        comment: entry.comment.clone().apply(mark.comment().cloned()),
    };
    let grade = match entry.origin {
        Origin::Check | Origin::EditedComment => mark.assignment.scale(written.clone()),
        Origin::EditedPoints | Origin::Tutor => written.clone(),
    };
    if grade.points > mark.assignment.points {
        return Err(Cause::TooManyPoints {
            task: entry.task,
            most: mark.assignment.points,
        });
    }
    let mut change = GradeChange::none(card, entry.task);
    change.offered = Some(grade.points);
    let store = |table, grade| store(database, table, &card.id, entry.task, grade);
    let is_new_decision = match entry.origin {
        Origin::Check => {
            store(SUGGESTION, &written)?;
            change.after.suggestion = Some(grade.clone());
            false
        }
        // An edit counts once, so that a file which is stored again undoes no later decision.
        Origin::EditedComment | Origin::EditedPoints => store(EDIT, &written)?,
        Origin::Tutor => true,
    };
    if is_new_decision {
        store(DECISION, &grade)?;
        change.after.decision = Some(grade.clone());
    }
    Ok(change)
}

/// Returns whether the table held another grade before, or none.
fn store(
    database: &Connection,
    table: &str,
    id: &str,
    task: Task,
    grade: &Grade,
) -> rusqlite::Result<bool> {
    let changed_rows = database.execute(
        &format!(
            "INSERT INTO {table} VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE
             SET halves = ?3, comment = ?4 WHERE (halves, comment) IS NOT (?3, ?4)"
        ),
        params![id, task.name(), grade.points, grade.comment],
    )?;
    Ok(changed_rows > 0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gradebook::{Applicant, Attempt, Pass};

    /// Enters the steps for one student in the task `bits`, and returns the points after each.
    fn points_after(steps: &str) -> String {
        let folder = tempfile::tempdir().unwrap();
        let gradebook = Gradebook::new(folder.path());
        let student = Applicant {
            id: "1",
            name: "",
            aliases: &[],
        };
        let mut token = None;
        let imported = gradebook.import(&[student], &mut |issued| {
            token = Some(issued[0].token.clone());
            Ok(())
        });
        assert_eq!(imported.unwrap(), 1);
        let enter = |origin, points: &str| {
            let entry = Entry {
                id: "1".into(),
                task: Task::Bits,
                points: points.parse().unwrap(),
                comment: Update::Set(None),
                origin,
            };
            gradebook.grade_all(&[entry]).map(drop)
        };
        let pass = Attempt {
            exam: Task::Bits,
            result: Ok(&Pass::default()),
            automaton: None,
        };
        let mut history = Vec::new();
        for step in steps.split(", ") {
            match step.split_once(' ').unwrap_or((step, "")) {
                ("suggest", points) => enter(Origin::Check, points),
                ("comment", points) => enter(Origin::EditedComment, points),
                ("edit", points) => enter(Origin::EditedPoints, points),
                ("decide", points) => enter(Origin::Tutor, points),
                ("most", points) => gradebook
                    .assign(&[Task::Bits], points.parse().ok(), Update::Keep)
                    .map(drop),
                ("pass", _) => gradebook.record(token.as_ref().unwrap(), &pass).map(drop),
                _ => gradebook.remove_grade("1", Task::Bits).map(drop),
            }
            .unwrap();
            let points = gradebook.card("1").unwrap().mark(Task::Bits).points();
            history.push(points.map_or("-".into(), |points| points.to_string()));
        }
        history.join(" ")
    }

    #[test]
    fn a_suggestion_replaces_only_a_suggestion() {
        assert_eq!(
            points_after("suggest 3, suggest 0, decide 1, suggest 3"),
            "3 0 1 1"
        );
        assert_eq!(
            points_after("edit 2, suggest 3, remove, suggest 0"),
            "2 2 - 0"
        );
    }

    #[test]
    fn a_pass_outranks_a_suggestion_whichever_came_first() {
        assert_eq!(points_after("pass, suggest 0, decide 1"), "3 3 1");
        assert_eq!(points_after("suggest 0, pass"), "0 3");
    }

    #[test]
    fn an_edit_that_is_stored_again_undoes_no_later_decision() {
        assert_eq!(points_after("edit 1, decide 2, edit 1, edit 0"), "1 2 2 0");
    }

    #[test]
    fn only_points_that_a_check_wrote_follow_the_tasks() {
        assert_eq!(points_after("suggest 3, most 6, most 1"), "3 6 1");
        assert_eq!(points_after("most 6, comment 3, edit 2"), "- 6 2");
    }
}
