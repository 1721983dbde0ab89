//! A line-oriented game daemon, and the same games for the terminal.
//!
//! The interface is the two programs and their dialogue, described in
//! `protocol.md`. `docs/architecture.md` is the map of this crate.

mod cli;
mod codec;
mod course;
mod dialogue;
mod exam;
mod games;
mod gradebook;
#[cfg(any(test, feature = "fuzzing"))]
#[doc(hidden)]
pub mod invariants;
mod job;
mod lobby;
mod memory;
mod server;
mod strings;
mod tasks;
mod terminal;

pub use cli::{command_lines, spiel, spield};
