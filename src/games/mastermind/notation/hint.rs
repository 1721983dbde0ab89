//! The parts of a hint that formulas and sentences share, and their check against the board.

use super::super::rules::{Board, Clue, MOST_PLACES};
use super::fault::BadEntry;

/// A place as people count it: from 1, and from either end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Position {
    FromStart(u64),
    FromEnd(u64),
}

impl Position {
    /// The place's index on `board`.
    pub fn place(self, board: Board) -> Result<u8, BadEntry> {
        let (Self::FromStart(number) | Self::FromEnd(number)) = self;
        if !(1..=board.places.into()).contains(&number) {
            return Err(BadEntry::NoSuchPlace);
        }
        Ok(match self {
            Self::FromStart(_) => number as u8 - 1,
            Self::FromEnd(_) => board.places - number as u8,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Comparison {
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

    /// Whether this leaves room for several counts.
    pub fn is_a_bound(self) -> bool {
        self != Self::Exactly
    }

    /// What holds when this does not. No comparison says "any count but one".
    pub fn opposite(self) -> Option<Self> {
        match self {
            Self::Exactly => None,
            Self::AtLeast => Some(Self::FewerThan),
            Self::AtMost => Some(Self::MoreThan),
            Self::MoreThan => Some(Self::AtMost),
            Self::FewerThan => Some(Self::AtLeast),
        }
    }

    /// The hint that each of the `colours` occurs so often. It is refused if no colour can on `board`.
    pub fn count(self, colours: u32, times: u64, board: Board) -> Result<Clue, BadEntry> {
        let mut counts = (0..=MOST_PLACES).filter(|&count| self.holds(count.into(), times));
        let least = counts
            .next()
            .filter(|&least| least <= board.most_of_a_colour());
        let least = least.ok_or(BadEntry::NoSuchCount)?;
        let most = counts.next_back().unwrap_or(least);
        Ok(Clue::Count {
            colours,
            least,
            most,
        })
    }
}
