//! The letters, digits or names that stand for the colours.

use super::{Board, Code, MOST_COLOURS};
use crate::dialogue::input::fold;

const LONGEST_NAME: usize = 20;

/// Either single ASCII characters, in upper case, or names.
#[derive(Clone, Debug)]
pub struct Symbols {
    shown: Vec<String>,
    /// Empty for single characters.
    folded: Vec<String>,
}

impl Symbols {
    pub fn letters(colours: u8) -> Self {
        Self::characters(('A'..).take(colours.into()))
    }

    pub fn digits(colours: u8) -> Self {
        Self::characters(('0'..='9').chain('A'..).take(colours.into()))
    }

    fn characters(characters: impl Iterator<Item = char>) -> Self {
        Self {
            shown: characters
                .map(|symbol| symbol.to_ascii_uppercase().into())
                .collect(),
            folded: Vec::new(),
        }
    }

    /// `ABC_` or `rot,grün,blau`.
    pub fn parse(typed: &str) -> Option<Self> {
        let names = Vec::from_iter(
            typed
                .split(',')
                .filter(|name| !name.is_empty())
                .map(String::from),
        );
        let symbols = match typed.contains(',') && names.iter().any(|name| name.len() > 1) {
            true => Self {
                folded: names.iter().map(|name| fold(name)).collect(),
                shown: names,
            },
            false => Self::characters(names.concat().chars()),
        };
        let is_plain = |name: &String| {
            let folded = fold(name);
            let fits = if symbols.are_names() {
                name.chars().count() <= LONGEST_NAME
            } else {
                name.is_ascii()
            };
            fits && folded.chars().all(|c| c.is_alphanumeric() || c == '_')
        };
        let is_first = |(at, name): (usize, &String)| symbols.colour(name) == Some(at as u8);
        let is_valid = (1..=MOST_COLOURS.into()).contains(&symbols.shown.len())
            && symbols.shown.iter().all(is_plain)
            && symbols.shown.iter().enumerate().all(is_first);
        is_valid.then_some(symbols)
    }

    pub fn count(&self) -> u8 {
        self.shown.len() as u8
    }

    pub fn are_names(&self) -> bool {
        !self.folded.is_empty()
    }

    pub fn has_digits(&self) -> bool {
        self.shown
            .iter()
            .any(|symbol| symbol.starts_with(|c: char| c.is_ascii_digit()))
    }

    pub fn all(&self) -> String {
        self.show(&Vec::from_iter(0..self.count()))
    }

    pub fn show(&self, colours: &[u8]) -> String {
        let symbols = Vec::from_iter(
            colours
                .iter()
                .map(|&colour| self.shown[usize::from(colour)].as_str()),
        );
        symbols.join(if self.are_names() { " " } else { "" })
    }

    /// In any case. Of a name, a beginning that no other has is enough.
    pub fn colour(&self, typed: &str) -> Option<u8> {
        if !self.are_names() {
            return self
                .shown
                .iter()
                .position(|symbol| symbol.eq_ignore_ascii_case(typed))
                .map(|colour| colour as u8);
        }
        let typed = fold(typed);
        let whole = self
            .folded
            .iter()
            .position(|name| *name == typed)
            .map(|colour| colour as u8);
        whole.or(match self.beginning_with(&typed)[..] {
            [only] if !typed.is_empty() => Some(only),
            _ => None,
        })
    }

    /// The colours whose names begin like this.
    pub fn beginning_with(&self, typed: &str) -> Vec<u8> {
        let typed = fold(typed);
        (0..)
            .zip(&self.folded)
            .filter(|(_, name)| name.starts_with(&typed))
            .map(|(colour, _)| colour)
            .collect()
    }

    /// The symbols of a code as typed, with any blanks or commas between them.
    pub fn pegs<'a>(&self, typed: &'a str) -> Vec<&'a str> {
        let words = typed
            .split(|c: char| c == ',' || c.is_whitespace())
            .filter(|word| !word.is_empty());
        match self.are_names() {
            true => words.collect(),
            false => words
                .flat_map(|word| word.split_inclusive(|_| true))
                .collect(),
        }
    }

    /// The codes in a list with commas between them.
    pub fn split_codes(&self, typed: &str, places: u8) -> Vec<String> {
        let words = Vec::from_iter(typed.split(',').filter(|word| !word.is_empty()));
        words
            .chunks(if self.are_names() { places.into() } else { 1 })
            .map(|code| code.join(","))
            .collect()
    }

    /// A code that `board` allows.
    pub fn code(&self, typed: &str, board: Board) -> Option<Code> {
        let pegs = Some(self.pegs(typed)).filter(|pegs| pegs.len() == usize::from(board.places))?;
        let code: Code = pegs
            .into_iter()
            .map(|peg| self.colour(peg))
            .collect::<Option<_>>()?;
        (board.repeats || !code.has_repeats()).then_some(code)
    }
}
