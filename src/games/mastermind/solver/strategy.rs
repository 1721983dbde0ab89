//! The strategies, and the boards that each can finish on.

use super::super::rules::Board;
use super::optimal::Memo;
use crate::dialogue::input::Word;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Strategy {
    Random,
    First,
    Minimax,
    Parts,
    Expectation,
    Entropy,
    Optimal,
}

impl Strategy {
    /// From the weakest to the strongest, roughly.
    pub const ALL: [Self; 7] = [
        Self::Random,
        Self::First,
        Self::Minimax,
        Self::Parts,
        Self::Expectation,
        Self::Entropy,
        Self::Optimal,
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
            Self::Optimal => &["optimal"],
        }
    }

    pub fn is_heuristic(self) -> bool {
        !matches!(self, Self::Random | Self::First | Self::Optimal)
    }

    /// Whether its whole game tree takes less than a minute; see docs/mastermind.md.
    pub fn can_play(self, board: Board) -> bool {
        match self {
            Self::Random | Self::First => true,
            Self::Optimal => board.colours <= most_colours_for_optimal(board),
            _ if board.whites => {
                board.size() <= 300_000 && (board.places <= 16 || board.colours == 1)
            }
            _ => board.size() <= 100_000,
        }
    }

    pub fn can_analyse(self, board: Board) -> bool {
        self.can_play(board) && board.size() <= Self::MOST_ANALYSED
    }

    /// The most bytes that a guess or an analysis allocates. A test counts them.
    pub fn memory(self, board: Board) -> u64 {
        match self {
            Self::Random | Self::First => 96 * board.size(),
            Self::Optimal => 224 * board.size() + Memo::most_bytes(board),
            _ => 224 * board.size(),
        }
    }
}

/// The search's time depends on more than the number of codes, so these are
/// measured: for 1, 2, 3, … places, the most colours that take under ten seconds.
fn most_colours_for_optimal(board: Board) -> u8 {
    let by_places: &[u8] = match (board.whites, board.repeats) {
        (true, true) => &[26, 26, 12, 7, 5, 4, 3, 2, 2],
        (true, false) => &[26, 26, 14, 9, 7],
        (false, true) => &[26, 11, 6, 4, 3, 2, 2, 2],
        (false, false) => &[26, 11, 7, 6, 6, 6],
    };
    by_places
        .get(usize::from(board.places) - 1)
        .copied()
        .unwrap_or(1)
}
