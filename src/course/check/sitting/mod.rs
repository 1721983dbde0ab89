//! Sits an exam for a student: with a strategy, with an automaton's file, or by hand.

pub mod automaton_file;
mod daemon;
mod examiner;
mod exchange;
mod jflap;
mod language;
mod relay;
mod said;
mod strategy;
mod text;

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

pub use exchange::{Sitting, Venue};
pub use strategy::with_strategy;

use super::obstacle::Obstacle;
use super::verdict::{Finding, Verdict};
use crate::exam::automaton::END;

pub fn with_file(sitting: Sitting, path: &Path) -> Result<Verdict, Obstacle> {
    let bytes = read_file(path).map_err(|cause| Obstacle::CannotOpen(path.into(), cause))?;
    match automaton_file::read(&bytes) {
        Ok(lines) => with_automaton(sitting, lines),
        Err(reason) => Ok(sitting.grounds().broken_off(Finding::Lost(reason))),
    }
}

/// Reads just enough to tell whether the file is too large.
fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut file = File::open(path)?.take(automaton_file::MOST_BYTES as u64 + 1);
    file.read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn with_automaton(sitting: Sitting, lines: Vec<String>) -> Result<Verdict, Obstacle> {
    let mut lines = lines.into_iter().chain([END[0].to_owned()]);
    sitting.sit(|_| {
        lines
            .next()
            .ok_or_else(|| broken_off(io::ErrorKind::InvalidData))
    })
}

/// An exam on a daemon, with the answers from standard input.
pub fn by_hand(sitting: Sitting) -> Result<Verdict, Obstacle> {
    sitting.sit(|question| ask_the_user(question).map_err(broken_off))
}

fn ask_the_user(question: &str) -> io::Result<String> {
    write!(io::stdout(), "{}", question.trim_end_matches('\n'))?;
    io::stdout().flush()?;
    // The examiner would not answer an empty line.
    for line in io::stdin().lines() {
        let line = line?;
        if !line.trim().is_empty() {
            return Ok(line);
        }
    }
    Err(io::ErrorKind::UnexpectedEof.into())
}

fn broken_off(cause: impl Into<io::Error>) -> exchange::NoAnswer {
    exchange::NoAnswer::Obstacle(Obstacle::BrokenOff(cause.into()))
}
