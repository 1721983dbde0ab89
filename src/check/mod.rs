//! Checks a student's own program or file. Only `spiel` comes here; the daemon
//! never runs a student's code and never opens a file that a client names.

pub mod automaton_file;
mod bits;
mod coins;
pub mod examiner;
mod fallback;
mod family;
mod process;
mod report;
mod run;
pub mod strategy;
pub mod text;
mod words;

use std::ffi::OsString;
use std::io;
use std::time::Duration;

pub use report::{Notes, Stop};

use crate::dialogue::input::Word;
use crate::dialogue::{Dice, Text};
use crate::exam::BITS_FALLBACK;
use crate::gradebook::{BITS_PROGRAM, COINS_PROGRAM};
use crate::job::Job;
use process::Program;

pub const TOKEN_VARIABLE: &str = "SPIELD_TOKEN";

/// It returns the words of its pass.
pub type Judge = fn(&mut Setting, &mut Notes) -> Result<Text, Stop>;

/// The tasks that need no exam, only the program.
pub const JUDGES: [(Word, Judge); 3] = [
    (BITS_PROGRAM, bits::check),
    (BITS_FALLBACK, fallback::check),
    (COINS_PROGRAM, coins::check),
];

/// What every judge gets.
pub struct Setting<'a> {
    program: Program<'a>,
    dice: Dice,
    /// For the progress bar.
    job: &'a Job<'a>,
}

impl<'a> Setting<'a> {
    pub fn new(command: &'a [OsString], dice: Dice, job: &'a Job<'a>) -> io::Result<Self> {
        family::adopt()?;
        let program = Program {
            command,
            errors_apart: false,
            patience: Duration::from_secs(5),
        };
        Ok(Self { program, dice, job })
    }
}
