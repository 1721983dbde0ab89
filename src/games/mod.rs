//! One folder per game, each with its rules, strategy, dialogues and text.

pub mod bits;
mod canvas;
pub mod coins;
pub mod danube;
pub mod mastermind;
