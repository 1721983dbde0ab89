//! A line-oriented game daemon, and the same games for the terminal.
//!
//! The interface is the two programs and their dialogue, described in
//! `protocol.md`. `docs/architecture.md` is the map of this crate; each module
//! below imports only from those that follow it in this order:
//! `cli`, `hand_ins`, `server`, `terminal` and `check`, `lobby`, `exam`, `games`, `gradebook`,
//! `tasks`, `codec`, `dialogue`, `job`, `memory` and `processes`.

mod check;
mod cli;
mod codec;
mod dialogue;
mod exam;
mod games;
mod gradebook;
mod hand_ins;
#[cfg(any(test, feature = "fuzzing"))]
#[doc(hidden)]
pub mod invariants;
mod job;
mod lobby;
mod memory;
mod processes;
mod server;
mod tasks;
mod terminal;

pub use cli::{spiel, spield};
