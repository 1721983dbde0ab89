//! A board as far as its start line describes it.

use super::super::rules::{Board, MOST_COLOURS, MOST_PLACES, Symbols};
use super::text;
use crate::dialogue::input::Word;
use crate::dialogue::{Key, Keys, Refusal};

pub const COLOURS: Key = &["farben", "colours", "colors"];
pub const PLACES: Key = &["stellen", "places"];
pub const REPEATS: Key = &["wiederholung", "repetition", "repeats", "repeat"];
pub const WHITES: Key = &["weiss", "white", "whites"];
pub const PRESET: Key = &["brett", "board"];
pub const GUESSES: Key = &["vorschlaege", "guesses"];
pub const SYMBOLS: Key = &["symbole", "symbols"];

const PRESETS: &[(Word, Board)] = &[
    (&["klassisch", "classic"], Board::CLASSIC),
    (
        &["super"],
        Board {
            colours: 8,
            places: 5,
            ..Board::CLASSIC
        },
    ),
    (&["bulls"], BULLS_AND_COWS),
];
const BULLS_AND_COWS: Board = Board {
    colours: 10,
    repeats: false,
    ..Board::CLASSIC
};

#[derive(Clone, Default)]
pub struct BoardKeys {
    pub colours: Option<u8>,
    pub places: Option<u8>,
    pub repeats: Option<bool>,
    pub whites: Option<bool>,
    pub any_guess: bool,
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
        // Any other key outranks the preset.
        let preset = keys.choice(PRESET, PRESETS)?;
        let colours = colours.or(preset.map(|board| board.colours));
        let guesses: &[(Word, bool)] = &[
            (&["frei", "any", "free"], true),
            (&["gleich", "same"], false),
        ];
        let read = Self {
            colours,
            places: keys
                .number(PLACES, 1..=MOST_PLACES)?
                .or(preset.map(|board| board.places)),
            repeats: keys.flag(REPEATS)?.or(preset.map(|board| board.repeats)),
            whites: keys.flag(WHITES)?.or(preset.map(|board| board.whites)),
            any_guess: keys.choice(GUESSES, guesses)?.unwrap_or(false),
            symbols: symbols.or(colours
                .filter(|_| preset == Some(BULLS_AND_COWS))
                .map(Symbols::digits)),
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
            any_guess: self.any_guess && !self.repeats?,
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
