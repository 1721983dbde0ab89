//! The letters, digits or names that stand for the colours.

use super::{Board, Code, MOST_COLOURS};
use crate::strings::fold;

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

    /// Reads single characters, as in `ABC_` or `A,B,C`, or names, as in `rot,grün,blau`.
    pub fn parse(typed: &str) -> Option<Self> {
        let words: Vec<&str> = typed.split(',').filter(|word| !word.is_empty()).collect();
        let are_names = typed.contains(',') && words.iter().any(|word| word.len() > 1);
        let symbols = if are_names {
            Self {
                shown: words.iter().map(|&name| name.to_owned()).collect(),
                folded: words.iter().map(|name| fold(name)).collect(),
            }
        } else {
            Self::characters(words.concat().chars())
        };
        symbols.is_valid().then_some(symbols)
    }

    fn is_valid(&self) -> bool {
        let has_valid_count = (1..=MOST_COLOURS.into()).contains(&self.shown.len());
        // A symbol that occurs twice is read as the first of its two colours.
        let is_distinct = |(colour, symbol): (u8, &String)| self.colour(symbol) == Some(colour);
        has_valid_count
            && self.shown.iter().all(|symbol| self.is_plain(symbol))
            && (0..).zip(&self.shown).all(is_distinct)
    }

    fn is_plain(&self, symbol: &str) -> bool {
        let has_valid_length = if self.are_names() {
            symbol.chars().count() <= LONGEST_NAME
        } else {
            symbol.is_ascii()
        };
        has_valid_length
            && fold(symbol)
                .chars()
                .all(|c| c.is_alphanumeric() || c == '_')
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
        let symbols = colours
            .iter()
            .map(|&colour| self.shown[usize::from(colour)].as_str());
        let separator = if self.are_names() { " " } else { "" };
        symbols.collect::<Vec<_>>().join(separator)
    }

    /// The most bytes that a code of so many `places` takes when it is shown.
    pub fn longest_code(&self, places: u8) -> u64 {
        let longest_symbol = self.shown.iter().map(String::len).max().unwrap_or(0);
        let separator = usize::from(self.are_names());
        (longest_symbol + separator) as u64 * u64::from(places)
    }

    /// The colour of a symbol, in either case. Of a name, a beginning that no other name has is enough.
    pub fn colour(&self, typed: &str) -> Option<u8> {
        if !self.are_names() {
            let found = self
                .shown
                .iter()
                .position(|symbol| symbol.eq_ignore_ascii_case(typed));
            return found.map(|colour| colour as u8);
        }
        let typed = fold(typed);
        if let Some(colour) = self.folded.iter().position(|name| *name == typed) {
            return Some(colour as u8);
        }
        match self.beginning_with(&typed)[..] {
            [only] if !typed.is_empty() => Some(only),
            _ => None,
        }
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

    /// The codes in a list with commas between them. Names have commas within a code too.
    pub fn split_codes(&self, typed: &str, places: u8) -> Vec<String> {
        let words: Vec<&str> = typed.split(',').filter(|word| !word.is_empty()).collect();
        let words_per_code = if self.are_names() { places.into() } else { 1 };
        words
            .chunks(words_per_code)
            .map(|code| code.join(","))
            .collect()
    }

    /// A code that `board` allows.
    pub fn code(&self, typed: &str, board: Board) -> Option<Code> {
        let pegs = self.pegs(typed);
        if pegs.len() != usize::from(board.places) {
            return None;
        }
        let colours = pegs.into_iter().map(|peg| self.colour(peg));
        let code: Code = colours.collect::<Option<_>>()?;
        board.allows(&code).then_some(code)
    }
}
