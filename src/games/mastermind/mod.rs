//! Mastermind in four dialogues, on one set of rules, one list of candidates and one solver.

mod candidates;
mod notation;
mod play;
mod rules;
#[cfg(test)]
mod samples;
mod search;
mod solver;
mod strikes;
pub mod text;

pub use play::{ANALYSIS, ASSISTANT, BREAKER, Resources, SECRET_CODE, SecretGame};
pub use rules::{Answer, Board, Code, Symbols};
pub use solver::{AnalysisRequest, Strategy};
pub use strikes::TableMemory;
