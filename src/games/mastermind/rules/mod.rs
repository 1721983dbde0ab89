//! Boards, codes, answers and clues, in their plainest form. The fast paths
//! elsewhere are tested against these.

mod board;
mod clue;
mod code;
mod symbols;

pub use board::{Board, Count};
pub use clue::{Clue, Feature, Tally};
pub use code::{Answer, Code};
pub use symbols::Symbols;

pub const MOST_COLOURS: u8 = 26;
pub const MOST_PLACES: u8 = 32;

/// The colours or places in a `set` that has one bit for each, in ascending order.
pub fn members(set: u32) -> impl Iterator<Item = u8> + Clone {
    (0..32).filter(move |member| set >> member & 1 == 1)
}
