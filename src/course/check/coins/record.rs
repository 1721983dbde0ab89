//! What happened in one coin game, in the terms of its rules. The requirements read only this.

use super::reading::is_legal;
use super::sides::Names;
use crate::course::check::talk::{Reply, Transcript};
use crate::games::coins::Side;

pub struct CoinRecord {
    /// The number of coins that was entered.
    pub pile: Option<u32>,
    /// Who had to begin after the answers that were given, and who did.
    pub chosen: Option<Side>,
    pub began: Side,
    /// Whether it tried to take more coins than were left, whenever it could.
    pub is_greedy: bool,
    pub log: Vec<LogEntry>,
    pub names: Names,
    pub transcript: Transcript,
}

pub struct LogEntry {
    pub happening: Happening,
    /// The length of the transcript at that moment.
    pub length: usize,
    /// Whether an invalid move came before it.
    pub follows_invalid_move: bool,
}

pub enum Happening {
    /// The game began with another number of coins than this, which should have been left.
    OtherPile {
        expected: i64,
    },
    Accepted(TypedMove),
    Refused(TypedMove),
    /// The program ended on an invalid move, without making it.
    Quit(TypedMove),
    /// The program crashed, spun or ended with an error, after this move or before any.
    BrokeDown(Option<TypedMove>),
    ComputerTook {
        take: i64,
        of: i64,
    },
    /// The program showed another number of coins than its own take had left.
    Miscounted {
        expected: i64,
    },
    /// The computer's move could not be read.
    Unread,
    Ended(LastCoin),
    EndedEarly {
        left: i64,
    },
    /// The program asked for another move after this side had taken the last coin.
    WentOn {
        winner: Side,
    },
}

/// A line that was typed as a move.
#[derive(Clone)]
pub struct TypedMove {
    pub line: String,
    /// How many coins there were.
    pub of: i64,
    /// Whether the question offered it, as in "0 = aufgeben".
    pub was_offered: bool,
}

pub struct LastCoin {
    pub winner: Side,
    /// Whether the program has told the last move, or only one was possible.
    pub is_sure: bool,
    pub last_words: Reply,
}

impl TypedMove {
    pub fn take(&self) -> Option<i64> {
        self.line.parse().ok()
    }

    pub fn is_valid(&self) -> bool {
        self.take()
            .is_some_and(|take| is_legal(take) && take <= self.of)
    }

    /// Whether it would be valid if there were more coins.
    pub fn is_overdraft(&self) -> bool {
        self.take().is_some_and(is_legal) && !self.is_valid()
    }
}

impl CoinRecord {
    pub fn happenings(&self) -> impl Iterator<Item = &Happening> {
        self.log.iter().map(|entry| &entry.happening)
    }

    pub fn last_coin(&self) -> Option<&LastCoin> {
        match &self.log.last()?.happening {
            Happening::Ended(last_coin) => Some(last_coin),
            _ => None,
        }
    }
}

/// One entry of a game's log, with the game.
#[derive(Clone, Copy)]
pub struct Incident<'a> {
    pub game: &'a CoinRecord,
    pub entry: &'a LogEntry,
}

impl<'a> Incident<'a> {
    pub fn all_in(games: &'a [&'a CoinRecord]) -> impl Iterator<Item = Self> {
        games
            .iter()
            .flat_map(|&game| game.log.iter().map(move |entry| Self { game, entry }))
    }

    /// The dialogue up to the incident.
    pub fn evidence(self) -> Transcript {
        self.game.transcript.up_to(self.entry.length)
    }
}
