//! What the words of one hint say, and the clues that this comes to.

use std::ops::Range;

use super::super::rules::{Board, Clue, Code, members};
use super::fault::BadEntry;
use super::hint::{Comparison, Position};

/// What a word adds to a statement, beside the colours and numbers that it names.
#[derive(Clone, Copy)]
pub enum Note {
    Not,
    /// The colours that follow are the only ones.
    Only,
    /// The statement is about every colour.
    Every,
    /// The first or the last place, or as many of them as the statement's width.
    First,
    Last,
    Penultimate,
    /// The one or two places in the middle.
    Middle,
    /// The one place in the middle, if there is just one.
    Centre,
    /// The width is half of the code.
    Half,
    /// The row that was just named is a whole code.
    Everywhere,
    /// The place that was just named counts from the end.
    FromEnd,
    /// The colour stands at no other places than those just named.
    NowhereElse,
    /// The colours that follow take the place of those just denied.
    Instead,
    Once,
    Compare(Comparison),
}

/// Which colours a statement is about.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum ColourScope {
    #[default]
    Named,
    /// All that it does not name, which do not occur.
    Others,
    Every,
}

/// The grammar lets through only lists that mean this: each of the places holds one of the
/// colours, or none of them if the statement is negated. Without places, each colour occurs so often.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Statement {
    /// This has one bit for each colour that was named.
    pub colours: u32,
    pub scope: ColourScope,
    /// Instead of colours, a statement may have a row, with a colour for each of its places.
    pub row: Code,
    /// This has one bit for each place that was named.
    pub places: u32,
    /// How many places the next [`Note::First`] or [`Note::Last`] means, if not just one.
    pub width: Option<u8>,
    pub times: Option<u64>,
    pub comparison: Option<Comparison>,
    pub negated: bool,
    counts_from_end: bool,
    is_off_the_board: bool,
}

impl Statement {
    /// A statement that begins with its subject known.
    pub fn about(colours: u32) -> Self {
        Self {
            colours,
            ..Self::default()
        }
    }

    /// Returns `None` if the colour was named before: `ein A und ein A` says more than `ein A`.
    pub fn with_colour(mut self, colour: u8) -> Option<Self> {
        let is_new = self.colours >> colour & 1 == 0;
        self.colours |= 1 << colour;
        is_new.then_some(self)
    }

    /// Returns `None` if the place was named before, or is the second one that the board lacks.
    pub fn with_place(mut self, position: Position, board: Board) -> Option<Self> {
        self.counts_from_end |= matches!(position, Position::FromEnd(_));
        match position.place(board) {
            Ok(place) => self.with_places(place..place + 1),
            Err(_) if self.is_off_the_board => None,
            Err(_) => Some(Self {
                is_off_the_board: true,
                ..self
            }),
        }
    }

    fn with_places(mut self, places: Range<u8>) -> Option<Self> {
        let named: u32 = places.map(|place| 1 << place).sum();
        let are_new = self.places & named == 0;
        self.places |= named;
        are_new.then_some(self)
    }

    /// Returns `None` if the note does not fit, such as a second negation.
    pub fn with_note(mut self, note: Note, board: Board) -> Option<Self> {
        let length = board.places;
        let width = self.width.unwrap_or(1);
        match note {
            Note::Not if self.negated => return None,
            Note::Not => self.negated = true,
            Note::Only => self.scope = ColourScope::Others,
            Note::Every => self.scope = ColourScope::Every,
            Note::First => return self.with_places(0..width),
            Note::Last => return self.with_places(length - width..length),
            Note::Penultimate => return self.with_place(Position::FromEnd(2), board),
            Note::Centre if length.is_multiple_of(2) => return None,
            Note::Half if !length.is_multiple_of(2) => return None,
            Note::Half => self.width = Some(length / 2),
            Note::Middle | Note::Centre => {
                return self.with_places((length - 1) / 2..length / 2 + 1);
            }
            Note::Everywhere if width != length => return None,
            Note::Everywhere => return self.with_places(0..length),
            Note::FromEnd if self.counts_from_end => return None,
            Note::FromEnd => self.places = self.places.reverse_bits() >> (32 - length),
            Note::NowhereElse => self.times = Some(self.places.count_ones().into()),
            Note::Instead => (self.colours, self.negated) = (0, false),
            Note::Once => self.times = Some(1),
            Note::Compare(comparison) => self.comparison = Some(comparison),
        }
        Some(self)
    }

    pub fn is_about_places(&self) -> bool {
        self.places != 0 || self.is_off_the_board
    }

    pub fn clues(&self, board: Board) -> Result<Vec<Clue>, BadEntry> {
        if self.is_off_the_board {
            return Err(BadEntry::NoSuchPlace);
        }
        let mut clues = self.clues_on_places();
        if clues.is_empty() || self.times.is_some() {
            clues.extend(self.clues_on_counts(board)?);
        }
        Ok(clues)
    }

    /// Whether this only says that colours occur, or that they do not.
    pub fn is_about_occurring(&self) -> bool {
        self.scope == ColourScope::Named && !self.is_about_places() && self.times.is_none()
    }

    fn clues_on_places(&self) -> Vec<Clue> {
        let clue = |(index, place)| Clue::Place {
            place,
            colours: self
                .row
                .get(index)
                .map_or(self.colours, |&peg| 1_u32 << peg),
            there: !self.negated,
        };
        members(self.places).enumerate().map(clue).collect()
    }

    fn clues_on_counts(&self, board: Board) -> Result<Vec<Clue>, BadEntry> {
        let (comparison, times) = self.how_often()?;
        let clue = |colours| comparison.count(colours, times, board);
        match self.scope {
            ColourScope::Named => members(self.colours).map(|each| clue(1 << each)).collect(),
            ColourScope::Others => Ok(vec![clue(board.all_colours() & !self.colours)?]),
            ColourScope::Every => Ok(vec![clue(board.all_colours())?]),
        }
    }

    fn how_often(&self) -> Result<(Comparison, u64), BadEntry> {
        let comparison = self.comparison.unwrap_or(Comparison::Exactly);
        match self.times {
            None if self.negated || self.scope == ColourScope::Others => {
                Ok((Comparison::Exactly, 0))
            }
            None => Ok((Comparison::AtLeast, 1)),
            Some(times) if self.negated => {
                let opposite = comparison.opposite().ok_or(BadEntry::NotExactly(times))?;
                Ok((opposite, times))
            }
            Some(times) => Ok((comparison, times)),
        }
    }
}
