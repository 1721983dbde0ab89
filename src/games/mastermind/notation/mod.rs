//! Reads moves and a moderator's hints as people write them.
//!
//! A line may be a move (`moves`), a formula such as `2=C` (`formula`), or sentences
//! (`sentence`). Every notation gets to read every line. A line counts only if all
//! readings agree; otherwise it is refused, and the refusal names two of them.

pub mod answer;
mod formula;
mod hint;
mod moves;
mod numbers;
mod parser;
mod sentence;
mod suggestion;

use super::rules::{Board, Clue, Code, Symbols};
use super::text;
use crate::dialogue::Text;
use crate::strings::quote;
use answer::Form;

/// A board together with the symbols in which its codes are written.
#[derive(Clone, Copy)]
pub struct Notation<'a> {
    pub board: Board,
    pub symbols: &'a Symbols,
}

/// One way to understand a line.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    pub clues: Vec<Clue>,
    /// For a move, how its answer was written.
    pub answer_form: Option<Form>,
}

impl Reading {
    fn of_hints(clues: Vec<Clue>) -> Self {
        Self {
            clues,
            answer_form: None,
        }
    }
}

/// Why a line was not taken.
#[derive(Debug, PartialEq)]
pub enum Fault {
    /// The line has a known form, and this text says what is wrong with it.
    Wrong(Text),
    /// The line has no known form. This text says where reading stopped, and an example should follow it.
    Unknown(Text),
}

impl Notation<'_> {
    pub fn read(self, line: &str) -> Result<Reading, Fault> {
        let is_ornament = |c: char| c.is_whitespace() || "\"»«„“”".contains(c);
        // An exclamation mark in front would mean "not", so only one at the end is an ornament.
        let line = line.trim_start_matches(is_ornament);
        let line = line.trim_end_matches(|c| is_ornament(c) || c == '!');
        self.read_unnumbered(line)
            .or_else(|fault| self.read_numbered(line).unwrap_or(Err(fault)))
    }

    fn read_unnumbered(self, line: &str) -> Result<Reading, Fault> {
        // Only a sentence needs its last full stop, which may belong to an ordinal.
        let bare = line.trim_end_matches('.').trim_end();
        let as_move = moves::read(bare, self);
        let as_formula = formula::read(bare, self);
        let as_sentences = sentence::read(line, self);

        let mut readings: Vec<Reading> = Vec::new();
        if let Some(Ok(reading)) = &as_move {
            readings.push(reading.clone());
        }
        if let Some(Ok(clue)) = as_formula {
            readings.push(Reading::of_hints(vec![clue]));
        }
        let meanings = as_sentences.meanings.iter().flatten();
        readings.extend(meanings.cloned().map(Reading::of_hints));
        if let Some(first) = readings.first() {
            return match readings.iter().find(|other| other.clues != first.clues) {
                None => Ok(first.clone()),
                Some(other) => Err(Fault::Wrong(self.two_readings(first, other))),
            };
        }

        // No notation has a reading, so the one that got furthest says what is wrong.
        let sentence_fault = as_sentences.meanings.into_iter().find_map(Result::err);
        let formula_fault = as_formula.and_then(Result::err);
        let is_a_sentence = as_sentences.words_understood >= 2;
        let move_fault = as_move.and_then(Result::err).filter(|_| !is_a_sentence);
        match sentence_fault.or(formula_fault).or(move_fault) {
            Some(fault) => Err(Fault::Wrong(fault)),
            None => Err(Fault::Unknown(as_sentences.where_it_stopped)),
        }
    }

    /// A line of the history has its number in front. Returns `None` for any other line.
    fn read_numbered(self, line: &str) -> Option<Result<Reading, Fault>> {
        let (number, entry) = line.split_once(". ")?;
        number.parse::<u8>().ok()?;
        let as_entry = self.read_unnumbered(entry.trim()).ok()?;
        // In `2. kein C`, the number may as well name a place.
        Some(
            match self.read_unnumbered(&format!("{number}. : {entry}")) {
                Ok(as_place) => Err(Fault::Wrong(self.two_readings(&as_place, &as_entry))),
                Err(_) => Ok(as_entry),
            },
        )
    }

    fn two_readings(self, first: &Reading, second: &Reading) -> Text {
        text::two_readings(self.show(&first.clues), self.show(&second.clues))
    }

    /// The clues as the history words them. That wording has only one reading.
    pub fn show(self, clues: &[Clue]) -> Text {
        Text::join(
            clues.iter().map(|clue| text::clue(clue, self.symbols)),
            "; ",
        )
    }

    /// The code that may be the secret, or what is wrong with `typed`.
    pub fn secret(self, typed: &str) -> Result<Code, Text> {
        code(typed, self.board, self.symbols)
    }

    /// The code that may be guessed, or what is wrong with `typed`.
    pub fn guess(self, typed: &str) -> Result<Code, Text> {
        code(typed, self.board.guesses(), self.symbols)
    }

    /// A move that would work on this board.
    pub fn example_move(self) -> Text {
        let guess = self
            .symbols
            .show(&self.board.code_at(self.board.size() / 3));
        answer::example(&[], &format!("{guess} "), self.board)
    }

    /// An example for a line that was not understood: the nearest hint that would work, or the
    /// nearest of the dialogue's `commands`. Returns `None` if the line resembles none of them.
    pub fn nearest_form(self, line: &str, commands: Vec<Text>) -> Option<Text> {
        suggestion::nearest_form(line, commands, self)
    }
}

fn code(typed: &str, board: Board, symbols: &Symbols) -> Result<Code, Text> {
    if let Some(code) = symbols.code(typed, board) {
        return Ok(code);
    }
    let mut pegs = symbols.pegs(typed).into_iter();
    let unknown_name = pegs.find(|peg| symbols.are_names() && symbols.colour(peg).is_none());
    let Some(name) = unknown_name else {
        return Err(text::codes(board, symbols));
    };
    Err(match &symbols.beginning_with(name)[..] {
        several @ [_, _, ..] => text::ambiguous_name(&quote(name), &symbols.show(several)),
        _ => text::unknown_name(&quote(name), &symbols.all()),
    })
}

#[cfg(test)]
mod tests;
