//! Exams: a student's program plays every case of a game, and a pass is a proof.

mod candidate;
mod proctor;
mod subjects;
pub mod text;
mod tree;

use crate::dialogue::input::{self, Word};
use crate::dialogue::{Key, Keys, Refusal, Started};
use crate::games::{Game, Shared};
use crate::gradebook::Token;
use candidate::{Admission, Candidate, Exam};
use proctor::Proctor;
use subjects::{Bits, SecretCode, Subject};

const TOKEN: Key = &["token"];

pub const GAME: Game = Game {
    names: &["pruefung", "exam"],
    summary: text::summary,
    rules: text::rules,
    subjects: &SUBJECTS,
    keys: &[TOKEN],
    is_listed: |_| true,
    start,
};

/// The names of the exams. The gradebook stores the first of each.
pub const SUBJECTS: [Word; 2] = [Bits::NAMES, SecretCode::NAMES];

fn start(keys: &Keys, shared: &Shared) -> Started {
    let exams: [(Word, Exam); 2] = [
        (Bits::NAMES, Proctor::<Bits>::start),
        (SecretCode::NAMES, Proctor::<SecretCode>::start),
    ];
    let exam = input::choice(keys.subject.unwrap_or(Bits::NAMES[0]), &exams);
    let exam = exam.ok_or_else(|| Refusal::invalid(text::subjects()))?;
    let dice = keys.dice()?;
    match (keys.text(TOKEN), &shared.gradebook) {
        (None, _) => Ok(exam(dice, Candidate::Practising)),
        (Some(_), None) => Err(Refusal::invalid(text::no_gradebook())),
        // A known order of the games would give their secrets away.
        (Some(_), Some(_)) if keys.seed()?.is_some() => Err(Refusal::invalid(text::no_seed())),
        (Some(typed), Some(gradebook)) => Ok(Box::new(Admission {
            token: Token::from(typed),
            gradebook: gradebook.clone(),
            exam: Some((exam, dice)),
        })),
    }
}
