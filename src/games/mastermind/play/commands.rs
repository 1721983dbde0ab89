//! What the assistant can be told.

use super::super::notation;
use super::super::rules::{Clue, Code};
use super::breaker::OK;
use super::casebook::Casebook;
use crate::dialogue::Refusal;
use crate::dialogue::input::{self, HISTORY, LIST, NO, UNDO, Word, YES};

const GUESS: Word = &["raten", "guess", "rate"];
const RATE: Word = &["bewerte", "rate", "bewerten"];
const DELETE: Word = &["streiche", "delete", "streichen", "strike", "drop"];
const CORRECT: Word = &["korrigiere", "correct", "korrigieren"];
const ALL: Word = &["alle", "all", "alles"];

#[derive(Clone, Copy)]
pub enum Command<'a> {
    Enter(Clue),
    Guess,
    Rate(Code),
    List {
        all: bool,
    },
    History,
    Undo,
    /// With the entry's number as typed.
    Delete(&'a str),
    Correct(&'a str),
    /// Yes or no to the solution.
    Agree(bool),
}

impl<'a> Command<'a> {
    pub fn read(line: &'a str, casebook: &Casebook) -> Result<Self, Refusal> {
        let plain = [
            (GUESS, Self::Guess),
            (LIST, Self::List { all: false }),
            (HISTORY, Self::History),
            (UNDO, Self::Undo),
            (YES, Self::Agree(true)),
            (OK, Self::Agree(true)),
            (NO, Self::Agree(false)),
        ];
        if let Some(command) = input::choice(line, &plain) {
            return Ok(command);
        }
        let (board, symbols) = (casebook.board, &casebook.symbols);
        let (first, rest) = line
            .split_once(' ')
            .map_or((line, ""), |(first, rest)| (first, rest.trim()));
        // A word that is also a code gives way to a move, as everywhere.
        match notation::clue(line, board, symbols) {
            Ok(clue) => Ok(Self::Enter(clue)),
            Err(_) if input::is(first, DELETE) => Ok(Self::Delete(rest)),
            Err(_) if input::is(first, CORRECT) => Ok(Self::Correct(rest)),
            Err(_) if input::is(first, RATE) => {
                notation::code(rest, board.guesses(), symbols).map(Self::Rate)
            }
            Err(_) if input::is(first, LIST) && input::is(rest, ALL) => {
                Ok(Self::List { all: true })
            }
            Err(fault) => Err(fault),
        }
        .map_err(Refusal::invalid)
    }
}
