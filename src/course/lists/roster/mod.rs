//! Reads a class list as a course system exports it, or says what is ambiguous.
//! Also writes points, comments and tokens back into such a list.
//!
//! `table` finds the header, `columns` and `keys` decide what each column holds, `layout`
//! tells students from other rows, and `student` reads one, with `cells` checking the id and
//! the name. The three uses of all that are `class_list`, `fill` and `tokens`;
//! the last two write what `moodle` says that its importer needs.

pub(super) mod cells;
mod class_list;
mod columns;
mod fault;
mod fill;
mod filler;
mod headings;
mod keys;
mod layout;
mod moodle;
mod numbers;
mod status;
mod student;
pub(super) mod table;
mod tokens;

pub use super::spreadsheet::Error;
pub use class_list::{ClassList, read};
pub use fill::fill;
pub use filler::FillRequest;
pub use keys::SystemKeys;
pub use status::{HandInStage, HandInStatus};
pub use student::Student;
pub use tokens::TokenList;

#[cfg(test)]
mod tests;
