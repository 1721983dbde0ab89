//! The tables that a tutor brings and takes away: class lists, files of grades, and exports.

pub mod export;
pub mod grades_file;
pub mod roster;
pub mod spreadsheet;
