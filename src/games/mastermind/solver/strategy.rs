//! The strategies, and the boards that each can finish on.

use super::super::rules::Board;
use super::census::Census;
use super::memo;
use crate::dialogue::input::Word;
use crate::memory::MEBIBYTE;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Strategy {
    Random,
    First,
    Minimax,
    Parts,
    Expectation,
    Entropy,
    /// Like `Optimal`, but it tries only so many guesses at each step.
    Lookahead {
        width: u16,
    },
    /// Among the strategies that need at most `depth` guesses, if that is given.
    Optimal {
        depth: Option<u8>,
    },
}

impl Strategy {
    pub const OPTIMAL: Self = Self::Optimal { depth: None };
    /// From the weakest to the strongest, roughly.
    pub const ALL: [Self; 8] = [
        Self::Random,
        Self::First,
        Self::Minimax,
        Self::Parts,
        Self::Expectation,
        Self::Entropy,
        Self::Lookahead { width: 4 },
        Self::OPTIMAL,
    ];
    /// An analysis keeps every code of its board in memory.
    pub const MOST_ANALYSED: u64 = 1 << 20;

    pub fn word(self) -> Word {
        match self {
            Self::Random => &["zufall", "random"],
            Self::First => &["erster", "first"],
            Self::Minimax => &["minimax"],
            Self::Parts => &["teile", "parts"],
            Self::Expectation => &["erwartung", "expectation", "expected"],
            Self::Entropy => &["entropie", "entropy"],
            Self::Lookahead { .. } => &["vorausschau", "lookahead"],
            Self::Optimal { .. } => &["optimal"],
        }
    }

    /// Whether it compares guesses at all.
    pub fn rates_guesses(self) -> bool {
        !matches!(self, Self::Random | Self::First)
    }

    pub fn is_heuristic(self) -> bool {
        matches!(
            self,
            Self::Minimax | Self::Parts | Self::Expectation | Self::Entropy
        )
    }

    /// Whether it plays its whole game tree, within the daemon's time limit if
    /// `hurried`. A heuristic plays on other boards too, from a sample.
    pub fn can_analyse(self, board: Board, hurried: bool) -> bool {
        let guesses = board.guesses();
        let is_narrow = usize::from(board.places) <= memo::MOST_PLACES || board.colours == 1;
        let is_listable =
            is_narrow && guesses.size() <= if board.whites { 300_000 } else { 100_000 };
        match self {
            Self::Random | Self::First => guesses.size() <= Self::MOST_ANALYSED,
            Self::Optimal { .. } if hurried => board.colours <= most_colours_for_optimal(guesses),
            Self::Optimal { .. } => {
                is_listable && (guesses.size() <= 20_000 || self.can_analyse(board, true))
            }
            Self::Lookahead { .. } if hurried => {
                is_listable && guesses.size() <= if board.whites { 50_000 } else { 10_000 }
            }
            _ => is_listable,
        }
    }

    pub fn can_play(self, board: Board, hurried: bool) -> bool {
        !self.rates_guesses() || self.is_heuristic() || self.can_analyse(board, hurried)
    }

    /// The most bytes that an exact guess or an analysis allocates. A test counts them.
    pub fn memory(self, board: Board) -> u64 {
        let size = board.guesses().size();
        match self {
            Self::Random | Self::First => 112 * size,
            Self::Optimal { .. } => {
                224 * size + self.memo_bytes(board, size) + Census::memory(size)
            }
            _ => 224 * size + self.memo_bytes(board, size),
        }
    }

    /// For a search among so many secrets. Touching a large memo takes longer than a short search.
    pub(super) fn memo_bytes(self, board: Board, secrets: u64) -> u64 {
        let weight = weight(board, secrets).min(1 << 20);
        match self {
            Self::Optimal { .. } | Self::Lookahead { .. } => {
                (weight.pow(3) / 4096 + 256 * weight).min(48 * MEBIBYTE)
            }
            _ => 0,
        }
    }
}

/// A search without white pegs is about as long as one with them and eight times the secrets.
pub(super) fn weight(board: Board, secrets: u64) -> u64 {
    if board.whites {
        secrets
    } else {
        secrets.saturating_mul(8)
    }
}

/// The search's time depends on more than the number of codes, so these are
/// measured: for 1, 2, 3, … places, the most colours that take under a minute.
fn most_colours_for_optimal(board: Board) -> u8 {
    let by_places: &[u8] = match (board.whites, board.repeats) {
        (true, true) => &[26, 26, 17, 9, 5, 4, 3, 3, 2, 2, 2],
        (true, false) => &[26, 26, 20, 11, 8, 6],
        (false, true) => &[26, 26, 8, 5, 3, 3, 2, 2, 2, 2],
        (false, false) => &[26, 26, 10, 7, 6, 6],
    };
    by_places
        .get(usize::from(board.places) - 1)
        .copied()
        .unwrap_or(1)
}
