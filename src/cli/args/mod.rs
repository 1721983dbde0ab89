//! Both programs' command lines.

pub mod check;
pub mod daemon;
pub mod first_lines;
pub mod hand_ins;
pub mod player;
pub mod tutor;

/// The largest value of a flag for memory: a tebibyte.
const MOST_MEBIBYTES: u64 = 1 << 20;
