//! The parts of a hint that formulas and sentences share, and their check against the board.

use super::super::rules::{Board, Clue, MOST_PLACES};
use super::super::text;
use crate::dialogue::Text;

/// A place as people count it: from 1, and from either end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Position {
    FromStart(u64),
    FromEnd(u64),
}

impl Position {
    /// The place's index on `board`.
    pub fn place(self, board: Board) -> Result<u8, Text> {
        let (Self::FromStart(number) | Self::FromEnd(number)) = self;
        if !(1..=board.places.into()).contains(&number) {
            return Err(text::places(board.places));
        }
        Ok(match self {
            Self::FromStart(_) => number as u8 - 1,
            Self::FromEnd(_) => board.places - number as u8,
        })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Comparison {
    #[default]
    Exactly,
    AtLeast,
    AtMost,
    MoreThan,
    FewerThan,
}

impl Comparison {
    pub fn holds(self, left: u64, right: u64) -> bool {
        match self {
            Self::Exactly => left == right,
            Self::AtLeast => left >= right,
            Self::AtMost => left <= right,
            Self::MoreThan => left > right,
            Self::FewerThan => left < right,
        }
    }

    /// The hint that `colour` occurs so often. It is refused if no code on `board` could meet it.
    pub fn count(self, colour: u8, times: u64, board: Board) -> Result<Clue, Text> {
        let most_possible = if board.repeats { board.places } else { 1 };
        let mut counts = (0..=MOST_PLACES).filter(|&count| self.holds(count.into(), times));
        let least = counts.next().filter(|&least| least <= most_possible);
        let least = least.ok_or_else(|| text::times_up_to(most_possible))?;
        let most = counts.next_back().unwrap_or(least);
        Ok(Clue::Count {
            colour,
            least,
            most,
        })
    }
}
