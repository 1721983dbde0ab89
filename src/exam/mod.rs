//! Exams: a student's program plays every case of a game, and a pass is a proof.

mod proctor;
mod subjects;
pub mod text;
mod tree;

use std::sync::Arc;

use crate::dialogue::input::{self, Word};
use crate::dialogue::{Key, Keys, Refusal, Started};
use crate::gradebook::{Gradebook, Token};
use proctor::{Candidate, Proctor};
use subjects::{Bits, SecretCode, Subject};

const TOKEN: Key = &["token"];
pub const KEYS: &[Key] = &[TOKEN];

/// The names of the exams. The gradebook stores the first of each.
pub const SUBJECTS: [Word; 2] = [Bits::NAMES, SecretCode::NAMES];

pub fn start(subject: Option<&str>, keys: &Keys, gradebook: Option<&Arc<Gradebook>>) -> Started {
    let candidate = match (keys.text(TOKEN), gradebook) {
        (None, _) => None,
        (Some(_), None) => return Err(Refusal::invalid(text::no_gradebook())),
        // A known order of the games would give their secrets away.
        (Some(_), Some(_)) if keys.seed()?.is_some() => {
            return Err(Refusal::invalid(text::no_seed()));
        }
        (Some(typed), Some(gradebook)) => Some(Candidate {
            token: Token::from(typed),
            gradebook: Arc::clone(gradebook),
        }),
    };
    let dice = keys.dice()?;
    match subject.unwrap_or(Bits::NAMES[0]) {
        name if input::is(name, Bits::NAMES) => Ok(Box::new(Proctor::<Bits>::new(dice, candidate))),
        name if input::is(name, SecretCode::NAMES) => {
            Ok(Box::new(Proctor::<SecretCode>::new(dice, candidate)))
        }
        _ => Err(Refusal::invalid(text::subjects())),
    }
}
