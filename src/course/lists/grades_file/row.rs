//! One row of `grades.csv`, and who stands behind it.

use std::collections::BTreeMap;

use super::fault::GradesFault;
use super::seal::{Seal, ShortHash};
use crate::course::lists::roster::cells::{known_id, looks_like_a_date};
use crate::gradebook::{Origin, Points, loose_id};
use crate::strings::quote;
use crate::tasks::Task;

/// The cells are kept as text, so that a row which the tutor has not finished is not lost.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GradeRow {
    pub id: String,
    /// The student's name, or the path of a hand-in that belongs to nobody.
    pub name: String,
    pub task: String,
    pub verdict: String,
    pub points: String,
    /// A file may lack the column.
    pub comment: Option<String>,
    /// The program that was judged.
    pub file: String,
    pub seal: Option<Seal>,
    /// The cells in columns that the tutor has added, by their place and heading.
    pub notes: BTreeMap<(usize, String), String>,
}

impl GradeRow {
    /// Marks the row as a check's. `hand_in` is any text that changes when the files do.
    pub fn sealed(mut self, hand_in: &str) -> Self {
        self.seal = Some(Seal {
            subject: self.subject_hash(),
            verdict: ShortHash::of(&self.verdict),
            points: ShortHash::of(&self.points),
            comment: ShortHash::of_prose(self.comment.as_deref().unwrap_or_default()),
            hand_in: ShortHash::of(hand_in),
        });
        self
    }

    /// Seals a row that the tutor has written, as an edit of the check's `suggestion`.
    /// A later run can then tell whether the hand-in has changed since.
    pub fn sealed_as_edit_of(mut self, suggestion: &Self) -> Self {
        if self.verdict.is_empty() {
            self.verdict.clone_from(&suggestion.verdict);
        }
        if self.file.is_empty() {
            self.file.clone_from(&suggestion.file);
        }
        self.seal = suggestion.seal.clone().map(|seal| Seal {
            verdict: ShortHash::of(&self.verdict),
            points: ShortHash::of("the tutor's own"),
            comment: self.seal.as_ref().unwrap_or(&seal).comment,
            ..seal
        });
        self
    }

    /// The student and the task, in the same spelling whatever a spreadsheet has done to them.
    pub fn subject(&self) -> (String, String) {
        let id = known_id(&self.id).unwrap_or_else(|_| self.id.clone());
        let task = Task::to_grade(&self.task).map_or(self.task.as_str(), |task| task.name());
        (loose_id(&id), task.to_owned())
    }

    pub fn origin(&self) -> Origin {
        let Some(seal) = self.own_seal() else {
            return Origin::Tutor;
        };
        if ShortHash::of(&self.tidy_points()) != seal.points {
            Origin::EditedPoints
        } else if self.has_tutors_comment() {
            Origin::EditedComment
        } else {
            Origin::Check
        }
    }

    /// Whether the tutor has changed anything that a check writes.
    pub fn is_edited(&self) -> bool {
        let has_other_verdict =
            |seal: &Seal| !self.verdict.is_empty() && ShortHash::of(&self.verdict) != seal.verdict;
        self.origin() != Origin::Check || self.own_seal().is_some_and(has_other_verdict)
    }

    /// A row that was copied for another student may still have its check's comment.
    pub fn has_tutors_comment(&self) -> bool {
        let comment = self.comment.as_deref().map(ShortHash::of_prose);
        comment.is_some() && comment != self.seal.as_ref().map(|seal| seal.comment)
    }

    /// Whether the tutor has typed `points`, and left a check's comment that does not explain
    /// them, such as "Not met" beside all of the task's points, or "Not judged" beside any.
    pub fn has_overruled_comment(&self, task: Task, points: Points) -> bool {
        // The seal still knows the check's verdict if the tutor has changed that too.
        let sealed_verdict = self.seal.as_ref().map(|seal| seal.verdict);
        let was = |verdict| sealed_verdict == Some(ShortHash::of(verdict));
        let explains = if Some(points) >= task.points().map(Points::whole) {
            was("passed")
        } else {
            was("failed") || was("unbuilt")
        };
        self.has_tutors_points() && !self.has_tutors_comment() && !explains
    }

    pub fn has_tutors_points(&self) -> bool {
        matches!(self.origin(), Origin::EditedPoints | Origin::Tutor)
    }

    pub fn points(&self) -> Result<Option<Points>, GradesFault> {
        let (cell, shown) = (&self.points, quote(&self.points));
        if cell.is_empty() {
            Ok(None)
        } else if looks_like_a_date(cell) {
            self.suggestion_in_date()
                .map(Some)
                .ok_or(GradesFault::Date(shown))
        } else {
            let points = cell.parse().map(Some);
            points.map_err(|cause| GradesFault::NoNumber(shown, cause))
        }
    }

    /// The points as a check would write them, or the cell as it is if it holds none.
    pub fn tidy_points(&self) -> String {
        match self.points() {
            Ok(Some(points)) => points.to_string(),
            _ => self.points.clone(),
        }
    }

    /// To a German Excel, the suggestion 4.5 is the fourth of May.
    fn suggestion_in_date(&self) -> Option<Points> {
        let as_number = |part: &str| match part {
            "Mai" | "May" => Some(5),
            _ => part.parse::<u16>().ok(),
        };
        let parts = self
            .points
            .split(['-', '.', '/', ' '])
            .filter_map(as_number);
        // A year stands first if it has four digits, and otherwise last.
        let day = match Vec::from_iter(parts)[..] {
            [1000..=9999, 5, day] | [day, 5, ..] | [5, day, ..] => day,
            _ => return None,
        };
        let points = format!("{day}.5");
        let is_suggested = ShortHash::of(&points) == self.own_seal()?.points;
        points.parse().ok().filter(|_| is_suggested)
    }

    /// The seal, unless the row is a copy of another student's or task's.
    pub fn own_seal(&self) -> Option<&Seal> {
        let seal = self.seal.as_ref();
        seal.filter(|seal| seal.subject == self.subject_hash())
    }

    fn subject_hash(&self) -> ShortHash {
        let (id, task) = self.subject();
        ShortHash::of(&format!("{id} {task}"))
    }
}
