//! Exams, whose pass is a proof: a strategy against every case, or an automaton against the rules.

pub mod automaton;
mod candidate;
mod proctor;
mod subjects;
pub mod text;
mod tree;

pub use candidate::storage_for;

use crate::dialogue::{Dialogue, Key, Keys, Refusal, Screen, Started};
use crate::games::bits::{Operation, Secret};
use crate::games::{Game, Shared};
use crate::gradebook::Token;
use crate::tasks::Task;
use candidate::{Admission, Candidate, Exam};
use proctor::Proctor;
use subjects::{Bits, SecretCode, Subject};

pub const TOKEN: Key = &["token"];

pub const GAME: Game = Game {
    names: &["pruefung", "exam"],
    summary: text::summary,
    rules: text::rules,
    subjects: || Task::exams().map(Task::names).collect(),
    keys: &[TOKEN],
    is_listed: |_| true,
    start,
};

/// The task that a start line names behind `pruefung`.
pub fn task(typed: Option<&str>) -> Result<Task, Refusal> {
    let task = typed.map_or(Some(Task::Bits), Task::find);
    task.ok_or_else(|| Refusal::invalid(text::subjects()))
}

/// Whether the exam's game would take `line` as a move.
pub fn is_guess(task: Task, line: &str) -> bool {
    fn takes<S: Subject>(case: S::Case, line: &str) -> bool {
        S::game(case).answer(line, &mut Screen::default()).is_ok()
    }
    // Any secret will do, because a game refuses the same lines under all of them.
    match task {
        Task::Bits => takes::<Bits>(ANY_SECRET, line),
        Task::SecretCode => takes::<SecretCode>(Default::default(), line),
        _ => false,
    }
}

const ANY_SECRET: Secret = Secret {
    number: 0,
    operation: Operation::And,
};

fn start(keys: &Keys, shared: &Shared) -> Started {
    let task = task(keys.subject)?;
    let exam: Exam = match task {
        Task::Bits => Proctor::<Bits>::start,
        Task::SecretCode => Proctor::<SecretCode>::start,
        Task::Danube => automaton::Drawing::start,
        _ => return Err(Refusal::invalid(text::needs_a_program(task.spelling()))),
    };
    // An exam has the name of its game.
    if !shared.offers(task.names()) {
        return Err(Refusal::invalid(text::switched_off(task.spelling())));
    }
    let dice = keys.dice()?;
    match (keys.text(TOKEN), &shared.gradebook) {
        (None, _) => {
            let on_a_daemon = shared.is_daemon();
            Ok(exam(dice, Candidate::Practising { on_a_daemon }))
        }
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
