//! The exercise sheets, and the one table of their tasks.

use std::fmt::{self, Display};

use crate::dialogue::Text;
use crate::dialogue::input::{self, Word, spelling};
use crate::strings::{join, quote};

/// Something that a student can have checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Task {
    BitsProgram,
    Bits,
    BitsFallback,
    SecretCode,
    Danube,
    CoinsProgram,
}

/// The tasks, in the order in which every list shows them.
const TABLE: &[TaskRow] = &[
    TaskRow {
        task: Task::BitsProgram,
        names: &["bits-programm", "bits-program"],
        kind: Kind::Program,
        credit: Credit::Points(Sheet::THREE, 7),
    },
    TaskRow {
        task: Task::Bits,
        names: &["bits"],
        kind: Kind::Strategy,
        credit: Credit::Points(Sheet::THREE, 3),
    },
    TaskRow {
        task: Task::BitsFallback,
        names: &["bits-ersatz", "bits-fallback"],
        kind: Kind::Program,
        credit: Credit::InPlaceOf(Task::Bits),
    },
    TaskRow {
        task: Task::SecretCode,
        names: &["geheimcode", "secretcode"],
        kind: Kind::Strategy,
        credit: Credit::None,
    },
    TaskRow {
        task: Task::Danube,
        names: &["donau", "danube", "donaubruecke"],
        kind: Kind::Automaton,
        credit: Credit::Points(Sheet::SIX, 5),
    },
    TaskRow {
        task: Task::CoinsProgram,
        names: &["muenzen-programm", "coins-program"],
        kind: Kind::Program,
        credit: Credit::Points(Sheet::SIX, 5),
    },
];

struct TaskRow {
    task: Task,
    names: Word,
    kind: Kind,
    credit: Credit,
}

/// What a student hands in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A program that only `spiel` can judge, because it has to be started many times.
    Program,
    /// A program that sits an exam, here or on a daemon.
    Strategy,
    /// A finite automaton, which is an exam too.
    Automaton,
}

/// What a task is worth.
enum Credit {
    Points(Sheet, u32),
    /// The sheet takes the task in place of another, whose points it earns.
    InPlaceOf(Task),
    None,
}

/// An exercise sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sheet(Word);

impl Sheet {
    const THREE: Self = Self(&["blatt3", "sheet3"]);
    const SIX: Self = Self(&["blatt6", "sheet6"]);

    pub fn all() -> Vec<Self> {
        let mut sheets = Vec::from_iter(Task::all().filter_map(Task::sheet));
        sheets.dedup();
        sheets
    }

    pub fn name(self) -> &'static str {
        self.0[0]
    }

    /// Its tasks, with those that it takes in place of another.
    pub fn tasks(self) -> impl Iterator<Item = Task> {
        Task::all().filter(move |task| task.sheet() == Some(self))
    }
}

impl Task {
    pub fn all() -> impl Iterator<Item = Self> {
        TABLE.iter().map(|row| row.task)
    }

    /// The tasks that have points of their own.
    pub fn graded() -> impl Iterator<Item = Self> {
        Self::all().filter(|&task| task.counts_as() == Some(task))
    }

    /// The tasks that a daemon can examine and record.
    pub fn exams() -> impl Iterator<Item = Self> {
        Self::all().filter(|task| task.kind() != Kind::Program)
    }

    /// The exams in which a program plays, and so leaves a decision tree.
    pub fn strategies() -> impl Iterator<Item = Self> {
        Self::all().filter(|task| task.kind() == Kind::Strategy)
    }

    pub fn find(typed: &str) -> Option<Self> {
        Self::all().find(|task| input::is(typed, task.names()))
    }

    /// The one of the `expected` tasks that `typed` names.
    pub fn among(typed: &str, expected: impl Iterator<Item = Self>) -> Result<Self, UnknownTask> {
        let expected = Vec::from_iter(expected);
        let found = Self::find(typed).filter(|task| expected.contains(task));
        found.ok_or_else(|| UnknownTask::new(typed, expected))
    }

    /// The task under which a tutor's points for `typed` are kept.
    pub fn to_grade(typed: &str) -> Result<Self, UnknownTask> {
        let found = Self::find(typed).and_then(Self::counts_as);
        found.ok_or_else(|| UnknownTask::new(typed, Self::graded()))
    }

    /// The German name, which files, the log and the gradebook use.
    pub fn name(self) -> &'static str {
        self.names()[0]
    }

    pub fn names(self) -> Word {
        self.row().names
    }

    /// The name in a player's language.
    pub fn spelling(self) -> Text {
        spelling(self.names())
    }

    pub fn kind(self) -> Kind {
        self.row().kind
    }

    /// The task whose points this one earns. That is itself, unless it stands in for another.
    pub fn counts_as(self) -> Option<Self> {
        match self.row().credit {
            Credit::Points(..) => Some(self),
            Credit::InPlaceOf(other) => Some(other),
            Credit::None => None,
        }
    }

    pub fn sheet(self) -> Option<Sheet> {
        self.credit().map(|(sheet, _)| sheet)
    }

    /// What its sheet gives for it.
    pub fn points(self) -> Option<u32> {
        self.credit().map(|(_, points)| points)
    }

    fn credit(self) -> Option<(Sheet, u32)> {
        match self.row().credit {
            Credit::Points(sheet, points) => Some((sheet, points)),
            Credit::InPlaceOf(other) => other.credit(),
            Credit::None => None,
        }
    }

    fn row(self) -> &'static TaskRow {
        let row = TABLE.iter().find(|row| row.task == self);
        row.expect("every task has a row")
    }
}

impl Display for Task {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.name())
    }
}

/// What a tutor's command is about: a whole sheet, or one task.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Sheet(Sheet),
    Task(Task),
}

impl Scope {
    /// The sheet or the task that `typed` names.
    pub fn find(typed: &str) -> Result<Self, UnknownTask> {
        let sheets = Sheet::all();
        if let Some(&sheet) = sheets.iter().find(|sheet| input::is(typed, sheet.0)) {
            return Ok(Self::Sheet(sheet));
        }
        let task = Task::find(typed).map(Self::Task);
        task.ok_or_else(|| {
            let sheets = sheets.into_iter().map(Sheet::name);
            UnknownTask::new(typed, sheets.chain(Task::all().map(Task::name)))
        })
    }

    /// The tasks under which a tutor's points and deadlines for `typed` are kept.
    pub fn to_grade(typed: &str) -> Result<Vec<Task>, UnknownTask> {
        let tasks = Self::find(typed).map(Self::tasks).unwrap_or_default();
        let mut graded = Vec::from_iter(tasks.into_iter().filter_map(Task::counts_as));
        graded.dedup();
        if graded.is_empty() {
            return Err(UnknownTask::new(typed, Self::graded_names()));
        }
        Ok(graded)
    }

    /// The names of the sheets, and of the tasks that have points of their own.
    pub fn graded_names() -> impl Iterator<Item = &'static str> {
        let sheets = Sheet::all().into_iter().map(Sheet::name);
        sheets.chain(Task::graded().map(Task::name))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Sheet(sheet) => sheet.name(),
            Self::Task(task) => task.name(),
        }
    }

    pub fn tasks(self) -> Vec<Task> {
        match self {
            Self::Sheet(sheet) => sheet.tasks().collect(),
            Self::Task(task) => vec![task],
        }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("there is no task {typed} here; expected one of {expected}")]
pub struct UnknownTask {
    typed: String,
    expected: String,
}

impl UnknownTask {
    fn new(typed: &str, expected: impl IntoIterator<Item = impl Display>) -> Self {
        Self {
            typed: quote(typed),
            expected: join(expected, ", "),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sheet_has_its_tasks_in_either_language() {
        let tasks = |typed| join(Scope::find(typed).unwrap().tasks(), " ");
        assert_eq!(tasks("blatt3"), "bits-programm bits bits-ersatz");
        assert_eq!(tasks("Sheet6"), "donau muenzen-programm");
        assert_eq!(tasks("coins-program"), "muenzen-programm");
    }

    #[test]
    fn the_fallback_earns_the_points_of_the_strategy() {
        assert_eq!(Task::to_grade("bits-ersatz").unwrap(), Task::Bits);
        assert_eq!(Task::BitsFallback.points(), Some(3));
        assert!(Task::to_grade("geheimcode").is_err());
        assert_eq!(
            Scope::to_grade("blatt3").unwrap(),
            [Task::BitsProgram, Task::Bits]
        );
    }

    #[test]
    fn no_name_has_two_meanings() {
        for task in Task::all() {
            for name in task.names() {
                assert_eq!(Scope::find(name).unwrap(), Scope::Task(task));
            }
        }
    }
}
