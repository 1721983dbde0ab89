//! The class list, its exam results and its points, in one SQLite file.
//!
//! A module imports only from the rows above its own, and from those beside it.
//!
//! | modules | job |
//! |---|---|
//! | `points`, `comment`, `time`, `token`, `identity`, `card` | plain values, and the rule for who earns what |
//! | `error`, `database`, `store` | the SQLite file, its format and its locks |
//! | `students`, `enrolment`, `cards`, `assignments`, `deadlines`, `grades`, `filled`, `attempts`, `results`, `record` | the methods of [`Gradebook`], by subject |

mod assignments;
mod attempts;
mod card;
mod cards;
mod comment;
mod database;
mod deadlines;
mod enrolment;
mod error;
mod filled;
mod grades;
mod identity;
mod points;
mod record;
mod results;
mod store;
mod students;
mod time;
mod token;

pub use attempts::{Attempt, Pass, Receipt, Score};
#[cfg(test)]
pub use card::Grade;
pub use card::{Assignment, Card, Mark, Update};
pub use comment::Comment;
pub use enrolment::{Alias, Applicant, Deliver};
pub use error::{Cause, Error};
pub use filled::FilledSums;
pub use grades::{Entry, GradeChange, Origin};
pub use identity::{loose_id, same_name};
pub use points::Points;
pub use record::{StoredAutomaton, StudentRecord};
pub use results::ExamResult;
pub use store::Gradebook;
pub use students::Member;
pub use time::Moment;
pub use token::{Issued, Token};
