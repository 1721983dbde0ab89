//! Mastermind in four dialogues, on one set of rules, one strike table and one solver.

mod play;
mod rules;
#[cfg(test)]
mod samples;
mod solver;
mod table;
pub mod text;

pub use play::{
    ANALYSIS_KEYS, SECRET_KEYS, SOLVER_KEYS, SecretGame, Shared, start_analysis, start_assistant,
    start_breaker, start_secret,
};
pub use rules::{Answer, Board, Code, Symbols};
pub use solver::{Strategy, analyse};
