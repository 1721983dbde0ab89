//! Reads a class list as a course system exports it, or says what is ambiguous.

mod cells;
mod class_list;
mod columns;
mod fill;
mod headings;
mod keys;
mod layout;
mod table;

pub use super::spreadsheet::Error;
pub use cells::{loose_id, same_name};
pub use class_list::{Student, read};
pub use fill::fill;
#[allow(unused_imports)]
pub use {class_list::ClassList, keys::SystemKeys};

#[cfg(test)]
mod tests;
