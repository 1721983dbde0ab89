//! Both programs' command lines. The program that writes the man pages and
//! completions reads this folder too, so it may use nothing else of the crate.

pub mod check;
pub mod daemon;
pub mod first_lines;
pub mod hand_ins;
pub mod player;
pub mod tutor;

/// The largest value of a flag for memory: a tebibyte.
const MOST_MEBIBYTES: u64 = 1 << 20;
