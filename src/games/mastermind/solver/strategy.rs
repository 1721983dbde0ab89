//! The strategies and their names. docs/mastermind.md explains each.

use crate::dialogue::input::Word;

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
        depth: Option<u8>,
    },
    /// Among the strategies that need at most `depth` guesses, if that is given.
    Optimal {
        depth: Option<u8>,
    },
}

impl Strategy {
    pub const LOOKAHEAD: Self = Self::Lookahead {
        width: 4,
        depth: None,
    };
    pub const OPTIMAL: Self = Self::Optimal { depth: None };
    /// From the weakest to the strongest, roughly.
    pub const ALL: [Self; 8] = [
        Self::Random,
        Self::First,
        Self::Minimax,
        Self::Parts,
        Self::Expectation,
        Self::Entropy,
        Self::LOOKAHEAD,
        Self::OPTIMAL,
    ];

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

    /// Whether it rates a guess by its parts alone, without looking further ahead.
    pub fn is_heuristic(self) -> bool {
        matches!(
            self,
            Self::Minimax | Self::Parts | Self::Expectation | Self::Entropy
        )
    }

    /// The most guesses that a game may take, if the player has set such a limit.
    pub fn depth(self) -> Option<u8> {
        match self {
            Self::Lookahead { depth, .. } | Self::Optimal { depth } => depth,
            _ => None,
        }
    }
}
