//! A game that has asked for work, packed so that it can move to another thread.

use super::Playing;
use crate::dialogue::{Screen, Step};
use crate::job::{Cancelled, Job};

pub struct PendingWork {
    pub(super) playing: Playing,
    /// The work writes here, because the conversation's own screen stays behind.
    pub(super) screen: Screen,
}

/// The game after its work, with what it wrote and what it asks for next.
pub struct FinishedWork {
    pub(super) playing: Playing,
    pub(super) screen: Screen,
    pub(super) step: Step,
}

impl PendingWork {
    pub fn game(&self) -> &'static str {
        self.playing.game.names[0]
    }

    pub fn run(mut self, job: &Job) -> Result<FinishedWork, Cancelled> {
        let step = self.playing.dialogue.work(job, &mut self.screen)?;
        Ok(FinishedWork {
            playing: self.playing,
            screen: self.screen,
            step,
        })
    }
}
