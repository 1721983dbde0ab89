//! Chooses guesses: one for a game in progress, or all for a whole game tree.
//!
//! The solver numbers all codes that may be guessed (`space`), and works on sets of
//! those numbers. A guess *splits* the secrets that are still possible into *parts*,
//! one for each answer. A heuristic rates those parts by a `measure`; `optimal` searches
//! on below them. Both rate all guesses at once in a `scan`, and skip guesses by `symmetry`.
//! `choice` sends each strategy to its search, and `analysis` makes that choice for every part.

mod analysis;
mod answer_table;
mod canonical;
mod choice;
pub mod climb;
mod guesses;
mod heuristic;
mod kernel;
mod limits;
mod measure;
mod memo;
mod optimal;
mod parallel;
mod scan;
mod space;
mod strategy;
mod subgame;
mod symmetry;

pub use analysis::{Analysis, AnalysisRequest};
pub use choice::next_guess;
pub use strategy::Strategy;

#[cfg(test)]
mod tests;
