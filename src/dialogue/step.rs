//! What a dialogue asks of the program around it.

use std::any::Any;

use super::{Dialogue, Screen};
use crate::job::{Cancelled, Cost, Job};

pub enum Step {
    /// Show the prompt and read a line.
    Ask,
    /// Carry out this work where it keeps no other player waiting. It returns the next step.
    Work(WorkKind, Work),
    /// Go on with another dialogue.
    Become(Box<dyn Dialogue>),
    /// The game is over.
    Done,
    /// The game is over, and it was an exam with this outcome.
    Verdict(Outcome),
}

/// What a verdict says of a student's solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Passed,
    Failed,
    /// Neither could be shown.
    Unjudged,
}

impl Outcome {
    /// The word that programs read, in `--json` and in the log.
    pub fn word(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::Failed => "failed",
            Self::Unjudged => "unjudged",
        }
    }
}

/// What a piece of work needs, and whether the player may abandon it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum WorkKind {
    /// It keeps a processor busy, and stops when the player leaves.
    Computation(Cost),
    /// It keeps a processor busy to find a verdict that must be stored, so nothing abandons it.
    Judging(Cost),
    /// It waits for the disk, and nothing abandons it. All connections of one
    /// `student` share one place in the disk's queue.
    Storage { student: String },
}

/// Work gets the dialogue that asked for it, because it may run on another thread.
pub type Work = Box<dyn FnOnce(&mut dyn Dialogue, &Job, &mut Screen) -> WorkResult + Send>;
pub type WorkResult = Result<Step, Cancelled>;

impl Step {
    /// Asks for a computation. It must stay within its `cost`, and reach
    /// [`Job::check`] every millisecond. If that cancels it, the game is over.
    ///
    /// ```text
    /// Step::compute(Cost::open_ended(0), move |game: &mut Self, job, out| {
    ///     job.for_each(2..number, |divisor| game.try_dividing(number, divisor))?;
    ///     out.say(text::divisors(game.found));
    ///     Ok(Step::Ask)
    /// })
    /// ```
    pub fn compute<D: Dialogue>(
        cost: Cost,
        work: impl FnOnce(&mut D, &Job, &mut Screen) -> WorkResult + Send + 'static,
    ) -> Self {
        Self::work(WorkKind::Computation(cost), work)
    }

    /// `D` must be the dialogue that the lobby holds. A dialogue that wraps
    /// another one therefore cannot pass the inner one's work on.
    pub fn work<D: Dialogue>(
        kind: WorkKind,
        work: impl FnOnce(&mut D, &Job, &mut Screen) -> WorkResult + Send + 'static,
    ) -> Self {
        let work: Work = Box::new(|dialogue, job, out| {
            let dialogue: &mut dyn Any = dialogue;
            let dialogue = dialogue
                .downcast_mut()
                .expect("a dialogue asks only for its own work");
            work(dialogue, job, out)
        });
        Self::Work(kind, work)
    }
}
