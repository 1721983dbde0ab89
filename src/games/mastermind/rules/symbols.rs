//! The letters or digits that stand for the colours.

use super::{Board, Code, MOST_COLOURS};

/// Distinct ASCII letters in upper case, and digits.
#[derive(Clone, Debug)]
pub struct Symbols(Vec<u8>);

impl Symbols {
    pub fn letters(colours: u8) -> Self {
        Self((b'A'..).take(colours.into()).collect())
    }

    pub fn parse(typed: &str) -> Option<Self> {
        let symbols = typed.to_ascii_uppercase().into_bytes();
        let fits = |(at, symbol): (usize, &u8)| {
            symbol.is_ascii_alphanumeric() && !symbols[..at].contains(symbol)
        };
        let valid = (1..=MOST_COLOURS.into()).contains(&symbols.len())
            && symbols.iter().enumerate().all(fits);
        valid.then_some(Self(symbols))
    }

    pub fn count(&self) -> u8 {
        self.0.len() as u8
    }

    pub fn all(&self) -> String {
        self.0.iter().copied().map(char::from).collect()
    }

    pub fn show(&self, colours: &[u8]) -> String {
        colours
            .iter()
            .map(|&colour| char::from(self.0[usize::from(colour)]))
            .collect()
    }

    pub fn colour(&self, typed: char) -> Option<u8> {
        let position = self
            .0
            .iter()
            .position(|&symbol| char::from(symbol) == typed.to_ascii_uppercase());
        position.map(|colour| colour as u8)
    }

    /// The codes in a list with commas between them.
    pub fn split_codes(&self, typed: &str, _places: u8) -> Vec<String> {
        typed
            .split(',')
            .filter(|code| !code.is_empty())
            .map(String::from)
            .collect()
    }

    /// A code that `board` allows, with any blanks or commas between its symbols.
    pub fn code(&self, typed: &str, board: Board) -> Option<Code> {
        let symbols = || {
            typed
                .chars()
                .filter(|&symbol| symbol != ',' && !symbol.is_whitespace())
        };
        if symbols().count() != board.places.into() {
            return None;
        }
        let code: Code = symbols()
            .map(|symbol| self.colour(symbol))
            .collect::<Option<_>>()?;
        (board.repeats || !code.has_repeats()).then_some(code)
    }
}
