//! What only students' and tutors' commands run. The daemon uses none of it.
//!
//! | module | job |
//! |---|---|
//! | `hand_ins` | unpacks a course system's download, and checks each hand-in in a sandbox |
//! | `check` | judges one program or automaton |
//! | `lists` | reads and writes class lists and files of grades |
//! | `process` | watches a student's processes |
//! | `decoding`, `side_by_side`, `whole_file` | what all of those need |

pub mod check;
mod decoding;
pub mod hand_ins;
pub mod lists;
mod process;
mod side_by_side;
pub mod whole_file;
