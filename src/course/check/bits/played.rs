//! What a game of Viele Bits sets out to do, and what comes of it.

use std::ops::RangeInclusive;

use crate::course::check::talk::Run;
use crate::course::check::verdict::{Finding, Requirement};
use crate::games::bits::Operation;

/// What a game does beside finding the secret.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extra {
    None,
    /// It also guesses 0 and 255.
    Edges,
    /// It makes many wrong guesses, which shows a program that gives up.
    Length,
    /// It lets a second pass, which shows a program that seeds again for each guess.
    Pause,
}

pub struct Played<'a> {
    pub run: Run<'a>,
    /// The seconds of the clock in which the program may have drawn its secret.
    pub seconds: RangeInclusive<u64>,
    pub number: Option<u8>,
    pub operation: Option<Operation>,
    /// All output up to the first hint.
    pub beginning: String,
    pub end: End,
    /// The number of guesses, if the last one hit the secret.
    pub guesses: Option<usize>,
}

pub enum End {
    /// All hints and the ending were right.
    Right,
    /// A guess may have hit the secret by luck, so the rest proves nothing.
    Lucky,
    Found(Requirement, Finding),
}
