//! What a dialogue asks of the program around it.

use std::any::Any;

use super::{Dialogue, Screen};
use crate::job::{Cancelled, Job};

pub enum Step {
    /// Show the prompt and read a line.
    Ask,
    /// Carry this out where it keeps nobody waiting. It returns the next step.
    Work(Kind, Work),
    /// Go on with another dialogue.
    Become(Box<dyn Dialogue>),
    /// The game is over.
    Done,
    /// The game is over, and it was an exam that the player failed.
    Failed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Keeps a processor busy, and may be abandoned. It allocates at most `memory` bytes.
    Computation { memory: u64 },
    /// Waits for the disk, and is carried out whatever becomes of the player.
    Storage,
}

/// It gets the dialogue that asked for it.
pub type Work = Box<dyn FnOnce(&mut dyn Dialogue, &Job, &mut Screen) -> Worked + Send>;
pub type Worked = Result<Step, Cancelled>;

impl Step {
    /// Work that allocates at most `memory` bytes, and never more than 256 MiB.
    /// It must reach [`Job::check`] every millisecond. If that cancels it, the game is over.
    ///
    /// ```text
    /// Step::compute(0, move |game: &mut Self, job, out| {
    ///     job.for_each(2..number, |divisor| game.try_dividing(number, divisor))?;
    ///     out.say(text::divisors(game.found));
    ///     Ok(Step::Ask)
    /// })
    /// ```
    ///
    /// `D` is the dialogue that the lobby holds: one that wraps another cannot pass on its work.
    pub fn compute<D: Dialogue>(
        memory: u64,
        work: impl FnOnce(&mut D, &Job, &mut Screen) -> Worked + Send + 'static,
    ) -> Self {
        Self::work(Kind::Computation { memory }, work)
    }

    pub fn work<D: Dialogue>(
        kind: Kind,
        work: impl FnOnce(&mut D, &Job, &mut Screen) -> Worked + Send + 'static,
    ) -> Self {
        let work: Work = Box::new(|dialogue, job, out| {
            let dialogue = (dialogue as &mut dyn Any).downcast_mut();
            work(
                dialogue.expect("a dialogue asks only for its own work"),
                job,
                out,
            )
        });
        Self::Work(kind, work)
    }
}
