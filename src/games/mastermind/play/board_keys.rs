//! A board as far as its start line describes it.

use super::super::rules::{Board, MOST_COLOURS, MOST_PLACES, Symbols};
use super::text;
use crate::dialogue::{Key, Keys, Refusal};

pub const COLOURS: Key = &["farben", "colours", "colors"];
pub const PLACES: Key = &["stellen", "places"];
pub const REPEATS: Key = &["wiederholung", "repetition", "repeats", "repeat"];
pub const WHITES: Key = &["weiss", "white", "whites"];
pub const SYMBOLS: Key = &["symbole", "symbols"];

#[derive(Clone, Default)]
pub struct BoardKeys {
    pub colours: Option<u8>,
    pub places: Option<u8>,
    pub repeats: Option<bool>,
    pub whites: Option<bool>,
    pub symbols: Option<Symbols>,
}

impl BoardKeys {
    pub fn read(keys: &Keys) -> Result<Self, Refusal> {
        let symbols = keys.parse(SYMBOLS, |typed| {
            Symbols::parse(typed).ok_or_else(text::symbols)
        })?;
        let colours = match (
            keys.number(COLOURS, 1..=MOST_COLOURS)?,
            symbols.as_ref().map(Symbols::count),
        ) {
            (Some(colours), Some(count)) if colours != count => {
                return Err(Refusal::invalid(text::colours_and_symbols(colours, count)));
            }
            (colours, count) => colours.or(count),
        };
        let read = Self {
            colours,
            places: keys.number(PLACES, 1..=MOST_PLACES)?,
            repeats: keys.flag(REPEATS)?,
            whites: keys.flag(WHITES)?,
            symbols,
        };
        read.check()?;
        Ok(read)
    }

    /// Refuses a board that has no code at all.
    pub fn check(&self) -> Result<(), Refusal> {
        let (colours, places) = (
            self.colours.unwrap_or(MOST_COLOURS),
            self.places.unwrap_or(1),
        );
        if self.repeats == Some(false) && places > colours {
            return Err(Refusal::invalid(text::impossible_board(colours, places)));
        }
        Ok(())
    }

    /// The board, once nothing is left open.
    pub fn complete(&self) -> Option<(Board, Symbols)> {
        let board = Board {
            colours: self.colours?,
            places: self.places?,
            repeats: self.repeats?,
            whites: self.whites?,
            any_guess: false,
        };
        Some((
            board,
            self.symbols
                .clone()
                .unwrap_or_else(|| Symbols::letters(board.colours)),
        ))
    }

    /// The board, with the classic one's values for whatever is left open.
    pub fn or_classic(mut self) -> Result<(Board, Symbols), Refusal> {
        self.colours.get_or_insert(Board::CLASSIC.colours);
        self.places.get_or_insert(Board::CLASSIC.places);
        self.repeats.get_or_insert(Board::CLASSIC.repeats);
        self.whites.get_or_insert(Board::CLASSIC.whites);
        self.check()?;
        Ok(self.complete().expect("all four were just filled in"))
    }
}
