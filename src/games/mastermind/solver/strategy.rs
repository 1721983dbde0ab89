//! The strategies, and the boards that each can finish on.

use super::super::rules::Board;
use crate::dialogue::Effort;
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

    /// Whether a game with this strategy gets its guesses in reasonable time.
    pub fn can_play(self, board: Board) -> bool {
        match self {
            Self::Random | Self::First => true,
            Self::Optimal => board.size() <= 6000,
            _ => board.size() <= 300_000,
        }
    }

    pub fn can_analyse(self, board: Board) -> bool {
        self.can_play(board) && board.size() <= Self::MOST_ANALYSED
    }

    /// For a whole game tree, or for one search in it.
    pub fn effort(self, board: Board) -> Effort {
        let light = match self {
            Self::Optimal => board.whites && board.colours <= 6 && board.places <= 4,
            _ => board.size() <= 10_000,
        };
        if light { Effort::Light } else { Effort::Heavy }
    }
}
