//! Checks a student's own program or file. Only `spiel` comes here; the daemon
//! never runs a student's code and never opens a file that a client names.
//!
//! `program` runs a program, `talk` holds a dialogue with it, and `series` shows each
//! fault twice; none of them knows a game. `bits`, `coins`, `fallback` and `sitting` each
//! judge their tasks, and all return a [`Verdict`]. docs/checks.md says what counts as proof.

mod bits;
mod coins;
mod fallback;
mod json;
mod obstacle;
mod program;
mod series;
pub mod sitting;
mod talk;
mod text;
mod verdict;

use std::io;

pub use json::VerdictJson;
pub use obstacle::Obstacle;
pub use program::{Invocation, TOKEN_VARIABLE, warden};
pub use verdict::Verdict;

use crate::dialogue::Dice;
use crate::job::Job;
use crate::tasks::Task;
use program::Program;

/// The same choices in every check give one program the same points every time.
pub const USUAL_SEED: u64 = 0;

/// The check for a task whose program has to be started many times.
pub struct ProgramCheck(fn(&Program) -> io::Result<Verdict>);

impl ProgramCheck {
    /// `None` if the task is an exam.
    pub fn of(task: Task) -> Option<Self> {
        match task {
            Task::BitsProgram => Some(Self(talk::search::<bits::VieleBits>)),
            Task::BitsFallback => Some(Self(fallback::check)),
            Task::CoinsProgram => Some(Self(talk::search::<coins::CoinGame>)),
            Task::Bits | Task::SecretCode | Task::Danube => None,
        }
    }

    pub fn run(self, command: Invocation, dice: Dice, job: &Job) -> Result<Verdict, Obstacle> {
        let cannot_start = |cause| Obstacle::cannot_start(command, cause);
        let program = Program::new(command, dice, job)
            .with_our_clock()
            .map_err(cannot_start)?;
        let mut verdict = self.0(&program).map_err(cannot_start)?;
        program.qualify(&mut verdict);
        verdict.note(text::unchecked());
        Ok(verdict)
    }
}
