//! Checks a student's own program or file. Only `spiel` comes here; the daemon
//! never runs a student's code and never opens a file that a client names.
//!
//! `program` runs a program, and `talk` holds a dialogue with it; neither knows a
//! game. `bits`, `coins`, `fallback` and `sitting` each judge their tasks, and all
//! return a [`Verdict`]. docs/checks.md says what counts as proof.

mod bits;
mod coins;
mod fallback;
mod json;
mod obstacle;
mod program;
pub mod sitting;
mod talk;
mod text;
mod verdict;

pub use json::{RequirementJson, VerdictJson};
pub use obstacle::Obstacle;
pub use program::{Command, TOKEN_VARIABLE, warden};
pub use verdict::Verdict;

use crate::dialogue::Dice;
use crate::job::Job;
use crate::tasks::Task;
use program::Program;

pub fn program(task: Task, command: Command, dice: Dice, job: &Job) -> Result<Verdict, Obstacle> {
    let check = match task {
        Task::BitsProgram => bits::check,
        Task::BitsFallback => fallback::check,
        Task::CoinsProgram => coins::check,
        _ => unreachable!("{task} is an exam"),
    };
    let checked = Program::new(command).and_then(|program| check(&program, dice, job));
    let mut verdict = checked.map_err(|error| Obstacle::cannot_start(command, &error))?;
    verdict.note(text::unchecked());
    Ok(verdict)
}
