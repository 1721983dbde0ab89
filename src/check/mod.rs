//! Checks a student's own program or file. Only `spiel` comes here; the daemon
//! never runs a student's code and never opens a file that a client names.

mod bits;
mod coins;
pub mod exam;
mod fallback;
mod family;
mod process;
mod report;
mod run;
mod text;
mod verdict;
mod words;

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;
use std::time::Duration;

pub use verdict::Verdict;

use crate::dialogue::{Dice, Refusal};
use crate::job::Job;
use crate::tasks::ProgramKind;
use process::Program;
use report::{Notes, Stop};
use verdict::{Finding, Requirement};

pub const TOKEN_VARIABLE: &str = "SPIELD_TOKEN";

/// Why there is no verdict at all.
#[derive(Debug, thiserror::Error)]
pub enum Obstacle {
    #[error("cannot start {0}: {1}")]
    CannotStart(String, io::Error),
    #[error("{0}: {1}")]
    CannotOpen(PathBuf, io::Error),
    #[error("the start line was refused")]
    Refused(Refusal),
    #[error("no exam at {0}: {1}")]
    NoExam(String, io::Error),
    #[error("the exam was broken off: {0}")]
    BrokenOff(io::Error),
}

/// What every judge gets.
pub struct Setting<'a> {
    program: Program<'a>,
    dice: Dice,
    /// For the progress bar.
    job: &'a Job<'a>,
}

impl<'a> Setting<'a> {
    pub fn new(command: &'a [OsString], _: &[String], dice: Dice, job: &'a Job<'a>) -> Self {
        let program = Program {
            command,
            errors_apart: false,
            patience: Duration::from_secs(5),
        };
        Self { program, dice, job }
    }

    fn cannot_start(&self, cause: io::Error) -> Obstacle {
        Obstacle::CannotStart(self.program.command[0].to_string_lossy().into(), cause)
    }
}

pub fn program(kind: ProgramKind, mut setting: Setting) -> Result<Verdict, Obstacle> {
    family::adopt().map_err(|cause| setting.cannot_start(cause))?;
    let mut notes = Notes::default();
    let (judged, half_points) = match kind {
        ProgramKind::BitsGame => (bits::check(&mut setting, &mut notes), 14),
        ProgramKind::BitsFallback => (fallback::check(&mut setting, &mut notes), 6),
        ProgramKind::CoinGame => (coins::check(&mut setting, &mut notes), 10),
    };
    let requirement = Requirement {
        name: "program",
        wording: text::must_pass_the_exam,
        half_points,
    };
    let mut verdict = Verdict::new(&[requirement]);
    match judged {
        Ok(summary) => {
            verdict.record(requirement, Finding::Met);
            verdict.summarise(summary);
        }
        Err(Stop::Failed(proof)) => verdict.record(requirement, Finding::Fault(proof)),
        Err(Stop::CannotStart(cause)) => return Err(setting.cannot_start(cause)),
    }
    for line in notes.checklist {
        verdict.note(line);
    }
    for remark in notes.remarks {
        verdict.remark(remark);
    }
    for what in notes.unchecked {
        verdict.note(text::unchecked(what));
    }
    Ok(verdict)
}
