//! Exams, whose pass is a proof: a strategy against every case, or an automaton against the rules.

pub mod automaton;
mod candidate;
mod proctor;
mod standing;
mod subjects;
pub mod text;
mod tree;

pub use standing::POINTS;

use crate::dialogue::input::{self, Word, spelling};
use crate::dialogue::{Key, Keys, Refusal, Started};
use crate::games::{Game, Shared};
use crate::gradebook::{BITS_PROGRAM, COINS_PROGRAM, Token};
use candidate::{Admission, Candidate, Exam};
use proctor::Proctor;
use subjects::{Bits, SecretCode, Subject};

pub const TOKEN: Key = &["token"];

/// Only `spiel` checks this and the two programs, because it has to run them.
pub const BITS_FALLBACK: Word = &["bits-ersatz", "bits-fallback"];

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
pub const SUBJECTS: [Word; 3] = [Bits::NAMES, SecretCode::NAMES, automaton::NAMES];

fn start(keys: &Keys, shared: &Shared) -> Started {
    let exams: [Exam; SUBJECTS.len()] = [
        Proctor::<Bits>::start,
        Proctor::<SecretCode>::start,
        automaton::Drawing::start,
    ];
    let typed = keys.subject.unwrap_or(Bits::NAMES[0]);
    let Some((names, exam)) = SUBJECTS
        .into_iter()
        .zip(exams)
        .find(|(names, _)| input::is(typed, names))
    else {
        let task = [BITS_PROGRAM, BITS_FALLBACK, COINS_PROGRAM]
            .into_iter()
            .find(|task| input::is(typed, task));
        return Err(Refusal::invalid(task.map_or_else(text::subjects, |task| {
            text::needs_a_program(spelling(task))
        })));
    };
    // An exam has the name of its game.
    if !shared.offers(names) {
        return Err(Refusal::invalid(text::switched_off(spelling(names))));
    }
    let dice = keys.dice()?;
    match (keys.text(TOKEN), &shared.gradebook) {
        (None, _) => Ok(exam(
            dice,
            Candidate::Practising {
                on_a_daemon: shared.is_daemon(),
            },
        )),
        (Some(_), None) => Err(Refusal::invalid(text::no_gradebook())),
        // A known order of the games would give their secrets away.
        (Some(_), Some(_)) if keys.seed()?.is_some() => Err(Refusal::invalid(text::no_seed())),
        (Some(typed), Some(gradebook)) => Ok(Box::new(Admission {
            token: Token::from(typed),
            gradebook: gradebook.clone(),
            exam,
        })),
    }
}
