//! Reads moves and a moderator's hints as people write them.
//!
//! A line may be a move (`moves`), a formula such as `2=C` (`formula`), or sentences
//! (`sentence`). Every notation gets to read every line. A line counts only if all
//! readings agree; otherwise it is refused, and the refusal names two of them.
//!
//! A sentence is split into `lexemes`. The `parser` matches them against a `grammar`, fills
//! its `slots`, and so builds a `statement`, which comes to one or more clues.

pub mod answer;
mod examples;
mod fault;
mod formula;
mod grammar;
mod hint;
mod lexemes;
mod moves;
mod numbers;
mod parser;
mod sentence;
mod slots;
mod statement;

pub use fault::{BadAnswer, BadCode, BadEntry, colour_name};

use super::rules::{Board, Clue, Code, Symbols};
use super::text;
use crate::dialogue::Text;
use answer::Form;
use lexemes::QUOTES;

/// A board together with the symbols in which its codes are written.
#[derive(Clone, Copy)]
pub struct Notation<'a> {
    pub board: Board,
    pub symbols: &'a Symbols,
}

/// What a line adds to the history: a move, or one or more hints.
#[derive(Clone, Debug, PartialEq)]
pub struct Entries {
    pub clues: Vec<Clue>,
    /// For a move, how its answer was written.
    pub answer_form: Option<Form>,
}

impl Entries {
    fn of_hints(clues: Vec<Clue>) -> Self {
        Self {
            clues,
            answer_form: None,
        }
    }

    pub fn are_hints(&self) -> bool {
        self.answer_form.is_none()
    }
}

impl Notation<'_> {
    pub fn read(self, line: &str) -> Result<Entries, BadEntry> {
        let is_ornament = |c: char| c.is_whitespace() || QUOTES.contains(&c);
        // An exclamation mark in front would mean "not", so only one at the end is an ornament.
        let line = line.trim_start_matches(is_ornament);
        let line = line.trim_end_matches(|c| is_ornament(c) || c == '!');
        // In `2. kein C`, the number may be that of an entry in the history, or a place.
        match (self.read_unnumbered(line), self.read_numbered(line)) {
            (Ok(whole), Some(entry)) => agreed(vec![whole, entry]),
            (Err(_), Some(entry)) => Ok(entry),
            (whole, None) => whole,
        }
    }

    fn read_unnumbered(self, line: &str) -> Result<Entries, BadEntry> {
        // Only a sentence needs its last full stop, which may belong to an ordinal.
        let bare = line.trim_end_matches('.').trim_end();
        let as_move = moves::read(bare, self);
        let as_formula = formula::read(bare, self);
        let as_sentences = sentence::read(line, self);

        let mut readings: Vec<Entries> = Vec::new();
        if let Some(Ok(entries)) = &as_move {
            readings.push(entries.clone());
        }
        if let Some(Ok(clue)) = as_formula {
            readings.push(Entries::of_hints(vec![clue]));
        }
        let meanings = as_sentences.meanings.iter().flatten();
        readings.extend(meanings.cloned().map(Entries::of_hints));
        if !readings.is_empty() {
            return agreed(readings);
        }

        // No notation has a reading, so the one that got furthest says what is wrong.
        let sentence_fault = as_sentences.meanings.into_iter().find_map(Result::err);
        let formula_fault = as_formula.and_then(Result::err);
        let move_fault = as_move.and_then(Result::err);
        let is_a_sentence =
            as_sentences.words_understood >= 2 && line.contains(char::is_alphabetic);
        let other_fault = formula_fault.or(move_fault).filter(|fault| {
            !is_a_sentence || matches!(fault, BadEntry::TwoReadings(..) | BadEntry::Answer(..))
        });
        Err(sentence_fault.or(other_fault).unwrap_or(as_sentences.fault))
    }

    /// Reads a line of the history, which has its number in front.
    fn read_numbered(self, line: &str) -> Option<Entries> {
        let (number, entry) = line.split_once(". ")?;
        number.parse::<u8>().ok()?;
        self.read_unnumbered(entry.trim()).ok()
    }

    /// The clues as the history words them. That wording has only one reading.
    pub fn show(self, clues: &[Clue]) -> Text {
        Text::join(
            clues.iter().map(|clue| text::clue(clue, self.symbols)),
            "; ",
        )
    }

    /// Reads a code that may be the secret.
    pub fn secret(self, typed: &str) -> Result<Code, BadCode> {
        code(typed, self.board, self.symbols)
    }

    /// Reads a code that may be guessed.
    pub fn guess(self, typed: &str) -> Result<Code, BadCode> {
        code(typed, self.board.guesses(), self.symbols)
    }
}

/// The first of the `readings`, if all others say the same.
fn agreed(mut readings: Vec<Entries>) -> Result<Entries, BadEntry> {
    let first = readings.remove(0);
    match readings
        .into_iter()
        .find(|other| other.clues != first.clues)
    {
        None => Ok(first),
        Some(other) => Err(BadEntry::TwoReadings(first.clues, other.clues)),
    }
}

fn code(typed: &str, board: Board, symbols: &Symbols) -> Result<Code, BadCode> {
    if let Some(code) = symbols.code(typed, board) {
        return Ok(code);
    }
    let is_a_name = |word: &str| symbols.are_names() || colour_name(word).is_some();
    let mut words = typed.split([' ', ',']).filter(|word| !word.is_empty());
    match words.find(|word| is_a_name(word) && symbols.colour(word).is_none()) {
        Some(word) => Err(BadCode::NoColour(word.to_owned())),
        None => Err(BadCode::NotOn(board)),
    }
}

#[cfg(test)]
mod tests;
