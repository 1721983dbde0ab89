//! The rule for what a student earns in a task.

use super::comment::Comment;
use super::points::Points;
use super::time::Moment;
use crate::tasks::Task;

/// A task with the points and the deadline that the tutor has set for the whole class.
#[derive(Clone, Copy)]
pub struct Assignment {
    pub task: Task,
    pub points: Points,
    pub deadline: Option<Moment>,
}

impl Assignment {
    pub fn as_on_the_sheet(task: Task) -> Self {
        Self {
            task,
            points: sheets_points(task),
            deadline: None,
        }
    }

    /// Whether the tutor has given the task other points than its sheet does.
    pub fn is_rescaled(&self) -> bool {
        self.points != sheets_points(self.task)
    }

    /// Turns a grade out of the sheet's points into one out of the task's.
    pub(super) fn scale(&self, grade: Grade) -> Grade {
        let points = grade.points.rescaled(sheets_points(self.task), self.points);
        Grade { points, ..grade }
    }
}

fn sheets_points(task: Task) -> Points {
    Points::whole(task.points().unwrap_or_default())
}

/// The points that the tutor or a check gives.
#[derive(Clone, PartialEq, Eq)]
pub struct Grade {
    pub points: Points,
    pub comment: Option<Comment>,
}

/// How one student stands in one task.
#[derive(Clone)]
pub struct Mark {
    pub assignment: Assignment,
    /// The tutor's own grade.
    pub decision: Option<Grade>,
    /// What a check of the student's hand-in suggests.
    pub suggestion: Option<Grade>,
    /// When the student first passed the task's exam.
    pub first_pass: Option<Moment>,
    /// The student's own deadline.
    pub extension: Option<Moment>,
}

impl Mark {
    /// The grade that counts. A decision outranks all else, and a pass in time outranks a suggestion.
    pub fn grade(&self) -> Option<&Grade> {
        let has_passed_in_time = self.first_pass.is_some_and(|pass| !self.is_late(pass));
        let suggestion = self.suggestion.as_ref().filter(|_| !has_passed_in_time);
        self.decision.as_ref().or(suggestion)
    }

    pub fn rests_on_a_suggestion(&self) -> bool {
        self.decision.is_none() && self.grade().is_some()
    }

    /// An exam's points are not stored but worked out here, so that they
    /// follow any change of the task's points or deadline.
    pub fn points(&self) -> Option<Points> {
        match (self.grade(), self.first_pass) {
            (Some(grade), _) => Some(grade.points),
            (None, Some(pass)) if self.is_late(pass) => Some(Points::default()),
            (None, Some(_)) => Some(self.assignment.points),
            (None, None) => None,
        }
    }

    pub fn comment(&self) -> Option<&Comment> {
        self.grade()?.comment.as_ref()
    }

    /// The deadline for this student. An extension never leaves them less time than the class.
    pub fn deadline(&self) -> Option<Moment> {
        let for_the_class = self.assignment.deadline?;
        Some(for_the_class.max(self.extension.unwrap_or(for_the_class)))
    }

    pub fn is_extended(&self) -> bool {
        self.deadline() != self.assignment.deadline
    }

    pub fn is_late(&self, moment: Moment) -> bool {
        self.deadline().is_some_and(|deadline| moment > deadline)
    }

    pub fn has_passed_late(&self) -> bool {
        self.first_pass.is_some_and(|pass| self.is_late(pass))
    }
}

/// How one student stands in every task.
pub struct Card {
    pub id: String,
    pub name: String,
    /// There is one mark for each of [`Task::graded`], in that order.
    pub marks: Vec<Mark>,
}

impl Card {
    /// The mark in a task that has points of its own.
    pub fn mark(&self, task: Task) -> &Mark {
        self.mark_for_exam(task)
            .expect("a card has a mark for each graded task")
    }

    /// Not every exam earns points.
    pub fn mark_for_exam(&self, exam: Task) -> Option<&Mark> {
        let mut marks = self.marks.iter();
        marks.find(|mark| mark.assignment.task == exam)
    }

    /// The points in these tasks, or `None` if the student has no grade or pass in any of them.
    pub fn sum(&self, tasks: &[Task]) -> Option<Points> {
        let points: Vec<Points> = tasks
            .iter()
            .filter_map(|&task| self.mark(task).points())
            .collect();
        (!points.is_empty()).then(|| points.into_iter().sum())
    }

    /// Whether the sum of these tasks holds a suggestion, and no decision.
    pub fn is_only_suggested(&self, tasks: &[Task]) -> bool {
        let marks = || tasks.iter().map(|&task| self.mark(task));
        marks().any(Mark::rests_on_a_suggestion) && marks().all(|mark| mark.decision.is_none())
    }

    pub fn total(&self) -> Points {
        self.marks.iter().filter_map(Mark::points).sum()
    }
}

/// What a command does to a value that may be absent, such as a deadline or a comment.
#[derive(Clone, PartialEq, Eq)]
pub enum Update<T> {
    Keep,
    /// `None` removes the value.
    Set(Option<T>),
}

impl<T> Update<T> {
    pub fn apply(self, old: Option<T>) -> Option<T> {
        match self {
            Self::Keep => old,
            Self::Set(new) => new,
        }
    }
}
