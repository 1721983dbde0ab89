//! What the tutor has downloaded: its entries, how they divide into hand-ins,
//! and each hand-in's files. Nothing here writes to the disk.

mod label;
mod layout;
mod source;
mod unpack;

pub use label::{Label, System};
pub use layout::{HandIn, divide};
pub use source::Source;
pub use unpack::{Failure, Files, LONGEST_NAME, is_taken, unpack};
