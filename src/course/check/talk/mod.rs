//! Talking to a program whose wording is the student's own. Nothing here knows a game's rules.

mod offers;
mod question;
mod reply;
mod run;
mod search;
pub mod transcript;
mod way;
mod words;

pub use offers::Token;
pub use question::{NO, Question, YES};
pub use reply::{Number, Reply, Sentence, Shape, Spot};
pub use run::{Run, TIME_TO_START};
pub use search::{Answers, Game, search};
pub use way::{Answer, NAME, Step, Table, Way};
pub use words::Words;
