//! Tips and solutions that would solve a task of the sheets, and whether they are hidden.

use std::sync::Arc;

use parking_lot::Mutex;

use crate::dialogue::{Refusal, texts};
use crate::tasks::Task;

texts! {
    hidden_for_now() =>
        "Tipps und Lösungen dazu sind hier zurzeit abgeschaltet.",
        "tips and solutions for this are switched off here for now.";
}

/// All clones share one list of hidden tasks, so a change reaches the games in progress.
#[derive(Clone, Default)]
pub struct Spoilers {
    hidden: Arc<Mutex<Vec<Task>>>,
}

impl Spoilers {
    /// Hides those of these `tasks`, and shows all others.
    pub fn hide_only(&self, tasks: Vec<Task>) {
        *self.hidden.lock() = tasks;
    }

    pub fn hidden(&self) -> Vec<Task> {
        self.hidden.lock().clone()
    }

    pub(super) fn are_shown(&self, task: Task) -> bool {
        !self.hidden.lock().contains(&task)
    }

    pub(super) fn refuse_if_hidden(&self, task: Task) -> Result<(), Refusal> {
        if self.are_shown(task) {
            Ok(())
        } else {
            Err(Refusal::invalid(hidden_for_now()))
        }
    }
}
