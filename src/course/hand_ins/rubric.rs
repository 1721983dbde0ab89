//! Everything but a hand-in's files that its review depends on.

use super::programs::Commands;
use crate::dialogue::Lang;
use crate::tasks::{Kind, Scope, Task};

#[derive(Debug)]
pub struct Rubric {
    pub scope: Scope,
    pub commands: Commands,
    /// What `--vorab` types.
    pub first_lines: Vec<String>,
    pub lang: Lang,
}

impl Rubric {
    /// The tasks for which each student has a row.
    pub fn rows(&self) -> Vec<Task> {
        let mut tasks = self.scope.tasks();
        tasks.retain(|&task| self.row_of(task) == task);
        tasks
    }

    /// On a sheet, a task that stands in for another shares that one's row.
    pub fn row_of(&self, task: Task) -> Task {
        match self.scope {
            Scope::Sheet(_) => task.counts_as().unwrap_or(task),
            Scope::Task(_) => task,
        }
    }

    /// Whether a hand-in without a program falls short of this row. On a whole sheet
    /// it does not for a strategy, which may be shown to the tutor or on the server instead.
    pub fn needs_program(&self, row: Task) -> bool {
        match self.scope {
            Scope::Sheet(_) => row.kind() == Kind::Program,
            Scope::Task(_) => row.kind() != Kind::Automaton,
        }
    }

    /// The tasks against which an automaton is tried, or else a program.
    pub fn tasks_for(&self, is_automaton: bool) -> Vec<Task> {
        let mut tasks = self.scope.tasks();
        tasks.retain(|task| (task.kind() == Kind::Automaton) == is_automaton);
        tasks
    }
}
