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
const ANY_GUESS: &[(Word, bool)] = &[
    (&["frei", "any", "free"], true),
    (&["gleich", "same"], false),
];
const BULLS_AND_COWS: Board = Board {
    colours: 10,
    repeats: false,
    ..Board::CLASSIC
};

/// A preset may follow the game's name without `brett=`.
pub fn presets() -> Vec<Word> {
    PRESETS.iter().map(|&(word, _)| word).collect()
}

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
        let given_colours = keys.number(COLOURS, 1..=MOST_COLOURS)?;
        let symbol_count = symbols.as_ref().map(Symbols::count);
        if let (Some(colours), Some(count)) = (given_colours, symbol_count)
            && colours != count
        {
            return Err(Refusal::invalid(text::colours_and_symbols(colours, count)));
        }
        // Any other key outranks the preset.
        let preset = keys.subject_or_choice(PRESET, PRESETS)?;
        let colours = given_colours
            .or(symbol_count)
            .or(preset.map(|board| board.colours));
        let places = keys.number(PLACES, 1..=MOST_PLACES)?;
        let preset_symbols = match preset {
            Some(BULLS_AND_COWS) => colours.map(Symbols::digits),
            _ => None,
        };
        let read = Self {
            colours,
            places: places.or(preset.map(|board| board.places)),
            repeats: keys.flag(REPEATS)?.or(preset.map(|board| board.repeats)),
            whites: keys.flag(WHITES)?.or(preset.map(|board| board.whites)),
            any_guess: keys.choice(GUESSES, ANY_GUESS)?.unwrap_or(false),
            symbols: symbols.or(preset_symbols),
        };
        read.check()?;
        Ok(read)
    }

    /// Refuses a board that has no code at all.
    pub fn check(&self) -> Result<(), Refusal> {
        // Whatever is still open is taken at its most favourable.
        let colours = self.colours.unwrap_or(MOST_COLOURS);
        let places = self.places.unwrap_or(1);
        if self.repeats == Some(false) && places > colours {
            return Err(Refusal::invalid(text::impossible_board(colours, places)));
        }
        Ok(())
    }

    /// Opens the four values again. The symbols stay, and with them the number of colours.
    pub fn reopened(&self) -> Self {
        Self {
            colours: self.symbols.as_ref().map(Symbols::count),
            symbols: self.symbols.clone(),
            any_guess: self.any_guess,
            ..Self::default()
        }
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
        let letters = || Symbols::letters(board.colours);
        Some((board, self.symbols.clone().unwrap_or_else(letters)))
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
