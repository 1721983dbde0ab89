//! What the tutor has downloaded: its entries, how they divide into hand-ins,
//! and each hand-in's files.

mod files;
mod layout;
mod renaming;
mod source;
mod tag;
mod unpack;

pub use files::{
    Files, LONGEST_NAME, depth, extension, file_name, folder, is_taken, is_text, stem,
};
pub use layout::{HandIn, divide};
pub use source::Source;
#[cfg(test)]
pub use source::SourceEntry;
pub use tag::{System, Tag};
pub use unpack::{Skipped, Unpacked, unpack};
