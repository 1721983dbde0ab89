//! Checks a student's own program or file. Only `spiel` comes here; the daemon
//! never runs a student's code and never opens a file that a client names.
//!
//! `program` runs a program, and `talk` holds a dialogue with it; neither knows a
//! game. `bits`, `coins`, `fallback` and `exam` each judge their tasks, and all
//! return a [`Verdict`]. docs/checks.md says what counts as proof.

mod bits;
mod coins;
pub mod exam;
mod fallback;
mod obstacle;
mod program;
mod talk;
mod text;
mod verdict;

pub use obstacle::Obstacle;
pub use program::{Command, TOKEN_VARIABLE, warden};
pub use verdict::Verdict;

use crate::dialogue::Dice;
use crate::job::Job;
use crate::tasks::ProgramKind;
use program::Program;

pub fn program(
    kind: ProgramKind,
    command: Command,
    dice: Dice,
    job: &Job,
) -> Result<Verdict, Obstacle> {
    let check = match kind {
        ProgramKind::BitsGame => bits::check,
        ProgramKind::BitsFallback => fallback::check,
        ProgramKind::CoinGame => coins::check,
    };
    let checked = Program::new(command).and_then(|program| check(&program, dice, job));
    let mut verdict = checked.map_err(|error| Obstacle::cannot_start(command, &error))?;
    verdict.note(text::unchecked());
    Ok(verdict)
}
