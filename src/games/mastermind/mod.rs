//! Mastermind in four dialogues, on one set of rules, one strike table and one solver.

mod play;
mod rules;
#[cfg(test)]
mod samples;
mod solver;
mod strikes;
pub mod text;

pub use play::{ANALYSIS, ASSISTANT, BREAKER, Resources, SECRET_CODE, SecretGame};
pub use rules::{Answer, Board, Code, Symbols};
pub use solver::{Strategy, analyse};
pub use strikes::TableMemory;
