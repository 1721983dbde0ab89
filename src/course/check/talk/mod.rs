//! Talking to a program whose wording is the student's own. Nothing here knows a game's rules.

mod offers;
mod question;
mod reply;
mod run;
mod search;
mod spots;
mod transcript;
mod way;
mod words;

pub use offers::{ARTICLES, QuestionWord};
pub use question::{NO, Question, YES};
pub use reply::{Reply, Sentence, Shape, Spot};
pub use run::{Run, TIME_TO_START};
pub use search::{Quarry, Responses, search};
pub use spots::Spots;
pub use transcript::{Exchange, Transcript};
pub use way::{Entrance, NAME, Response, Way, WayStep};
pub use words::Words;
