//! The boards on which each strategy finishes, and the memory that it takes there.

use super::super::rules::Board;
use super::answer_table::AnswerTable;
use super::canonical;
use super::strategy::Strategy;
use super::symmetry::Symmetry;
use crate::job::Cost;
use crate::memory::MEBIBYTE;

/// The bytes per code of the board, without and with the tables that a scan needs.
const BYTES_PER_CODE: u64 = 112;
const BYTES_PER_SCANNED_CODE: u64 = 224;
const LARGEST_MEMO: u64 = 48 * MEBIBYTE;

impl Strategy {
    /// An analysis keeps every code of its board in memory, so it takes no more than this.
    pub const MOST_ANALYSED: u64 = 1 << 20;

    /// Whether it can play its whole game tree, on a daemon within the time limit.
    pub fn can_analyse(self, board: Board, has_time_limit: bool) -> bool {
        let guesses = board.guesses();
        match self {
            Self::Random | Self::First => guesses.size() <= Self::MOST_ANALYSED,
            Self::Optimal { .. } if has_time_limit => optimal_takes_under_a_minute(guesses),
            Self::Optimal { .. } => can_be_scanned(guesses) && guesses.size() <= 20_000,
            Self::Lookahead { .. } if has_time_limit => {
                let most_codes = if board.whites { 50_000 } else { 10_000 };
                can_be_scanned(guesses) && guesses.size() <= most_codes
            }
            _ => can_be_scanned(guesses),
        }
    }

    /// Whether it can play one game. A heuristic always can, if need be from a sample of the codes.
    pub fn can_play(self, board: Board, has_time_limit: bool) -> bool {
        match self {
            Self::Lookahead { .. } | Self::Optimal { .. } => {
                self.can_analyse(board, has_time_limit)
            }
            _ => true,
        }
    }

    /// What one guess costs, on a board that the strategy can analyse.
    pub fn cost_of_a_guess(self, board: Board) -> Cost {
        self.cost(board, 50_000)
    }

    pub fn cost_of_an_analysis(self, board: Board) -> Cost {
        self.cost(board, 10_000)
    }

    /// A test counts the memory. A heuristic is brief up to the given [`weight`] of the board.
    fn cost(self, board: Board, heaviest_brief: u64) -> Cost {
        let codes = board.guesses().size();
        let memory = match self {
            Self::Random | Self::First => BYTES_PER_CODE * codes,
            _ => BYTES_PER_SCANNED_CODE * codes + self.memo_bytes(board, codes, false),
        };
        let answer_table = match self {
            Self::Optimal { .. } => AnswerTable::memory(codes),
            _ => 0,
        };
        let is_brief = match self {
            // A search's time is hard to foresee, so only the plainest cases count as brief.
            Self::Lookahead { .. } | Self::Optimal { .. } => {
                board == Board::CLASSIC && Self::ALL.contains(&self)
            }
            _ => weight(board, codes) <= heaviest_brief,
        };
        Cost {
            memory: memory + answer_table + Symmetry::memory(board),
            is_brief,
        }
    }

    /// The memo's size for a search among so many `secrets`. It grows with them,
    /// because just clearing a large memo takes longer than a short search.
    pub(super) fn memo_bytes(self, board: Board, secrets: u64, has_the_machine: bool) -> u64 {
        if !matches!(self, Self::Optimal { .. } | Self::Lookahead { .. }) {
            return 0;
        }
        let weight = weight(board, secrets).min(1 << 20);
        let wanted = weight.pow(3) / 4096 + 256 * weight;
        // In `spiel`, a search may run for an hour, and no other player needs the memory.
        let largest = if has_the_machine {
            4 * LARGEST_MEMO
        } else {
            LARGEST_MEMO
        };
        wanted.min(largest)
    }
}

/// A rough measure of the work for so many `secrets`. Without white pegs, a search
/// takes about as long as one with white pegs and eight times the secrets.
pub(super) fn weight(board: Board, secrets: u64) -> u64 {
    if board.whites {
        secrets
    } else {
        secrets.saturating_mul(8)
    }
}

/// Whether the board has few enough codes to rate each one as a guess.
fn can_be_scanned(guesses: Board) -> bool {
    let is_narrow = usize::from(guesses.places) <= canonical::MOST_PLACES || guesses.colours == 1;
    let most_codes = if guesses.whites { 300_000 } else { 100_000 };
    is_narrow && guesses.size() <= most_codes
}

/// The search's time depends on more than the number of codes, so these limits are measured.
fn optimal_takes_under_a_minute(guesses: Board) -> bool {
    // Each list has the most colours for 1, 2, 3, … places.
    let most_colours: &[u8] = match (guesses.whites, guesses.repeats) {
        (true, true) => &[26, 26, 17, 9, 5, 4, 3, 3, 2, 2, 2],
        (true, false) => &[26, 26, 20, 11, 8, 6],
        (false, true) => &[26, 26, 16, 8, 5, 4, 3, 3, 2, 2, 2],
        (false, false) => &[26, 26, 10, 7, 6, 6],
    };
    let most_colours = most_colours.get(usize::from(guesses.places) - 1);
    guesses.colours <= most_colours.copied().unwrap_or(1)
}
