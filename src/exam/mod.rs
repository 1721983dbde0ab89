//! Exams, whose pass is a proof: a strategy against every case, or an automaton against the rules.

pub mod automaton;
mod candidate;
mod strategy;
pub mod text;

pub use candidate::storage_for;

use crate::dialogue::input;
use crate::dialogue::{Dialogue, Dice, Key, Keys, Refusal, Started, Text};
use crate::games::{Game, Shared};
use crate::gradebook::{Gradebook, Token};
use crate::tasks::{Kind, Task};
use candidate::{Admission, Candidate};

pub const TOKEN: Key = &["token"];

pub const GAME: Game = Game {
    names: &["pruefung", "exam"],
    summary: text::summary,
    rules,
    subjects: || Task::exams().map(Task::names).collect(),
    keys: &[TOKEN],
    is_listed: |_| true,
    start,
};

/// How a task is examined.
#[derive(Clone, Copy)]
struct Exam {
    /// What `hilfe pruefung` says of it.
    help: fn() -> Text,
    start: fn(Dice, Candidate) -> Box<dyn Dialogue>,
    /// Whether its game would take this line as a guess.
    is_guess: fn(&str) -> bool,
}

impl Exam {
    /// This is `None` for a task that only `spiel` can check.
    fn of(task: Task) -> Option<Self> {
        match task {
            Task::Bits => Some(strategy::BITS),
            Task::SecretCode => Some(strategy::SECRET_CODE),
            Task::Danube => Some(automaton::EXAM),
            _ => None,
        }
    }
}

fn rules(_: &Shared) -> Text {
    let help = |task: Task| Some(text::exam_help(task.spelling(), (Exam::of(task)?.help)()));
    let exams = Text::join(Task::all().filter_map(help), "\n");
    text::rules(exams, commands())
}

/// For each task, an indented line with the command that checks it.
fn commands() -> Text {
    let line = |task| Text::join([Text::literal("  "), command(task)], "");
    Text::join(Task::all().map(line), "\n")
}

/// The command that checks a task in a terminal.
fn command(task: Task) -> Text {
    match task.kind() {
        Kind::Program | Kind::Strategy => text::with_program(task.spelling()),
        Kind::Automaton => text::with_file(task.spelling()),
    }
}

/// The task that a start line names behind `pruefung`.
pub fn task(typed: Option<&str>) -> Result<Task, Refusal> {
    let Some(typed) = typed else {
        return Ok(Task::Bits);
    };
    Task::find(typed).ok_or_else(|| {
        Refusal::invalid(match task_about(typed) {
            Some(task) => text::needs_a_program(command(task)),
            None => text::subjects(Text::join(Task::exams().map(Task::spelling), ", ")),
        })
    })
}

/// The first task whose name begins with this game's, as `muenzen-programm` does.
pub fn task_about(game: &str) -> Option<Task> {
    let begins_with_it = |name: &&str| {
        let first_part = name.split_once('-');
        first_part.is_some_and(|(first, _)| input::is(game, &[first]))
    };
    Task::all().find(|task| task.names().iter().any(begins_with_it))
}

/// Whether the exam's game would take `line` as a move.
pub fn is_guess(task: Task, line: &str) -> bool {
    Exam::of(task).is_some_and(|exam| (exam.is_guess)(line))
}

/// Starts an exam for practice.
fn start(keys: &Keys, shared: &Shared) -> Started {
    let exam = offered(keys, shared)?;
    if keys.text(TOKEN).is_some() {
        return Err(Refusal::invalid(text::no_gradebook()));
    }
    let on_a_daemon = shared.is_daemon();
    let candidate = Candidate::Practising { on_a_daemon };
    Ok((exam.start)(keys.dice()?, candidate))
}

/// Starts an exam that is recorded, if the start line has a token.
pub fn start_with(gradebook: &Gradebook, keys: &Keys, shared: &Shared) -> Started {
    let Some(typed) = keys.text(TOKEN) else {
        return start(keys, shared);
    };
    let exam = offered(keys, shared)?;
    // A known order of the games would give their secrets away.
    if keys.seed()?.is_some() {
        return Err(Refusal::invalid(text::no_seed()));
    }
    Ok(Box::new(Admission {
        token: Token::from(typed),
        gradebook: gradebook.clone(),
        exam,
    }))
}

/// The exam that a start line asks for, if it can be sat here.
fn offered(keys: &Keys, shared: &Shared) -> Result<Exam, Refusal> {
    let task = task(keys.subject)?;
    let Some(exam) = Exam::of(task) else {
        return Err(Refusal::invalid(text::needs_a_program(command(task))));
    };
    // An exam has the name of its game.
    if !shared.offers(task.names()) {
        return Err(Refusal::invalid(text::switched_off(task.spelling())));
    }
    Ok(exam)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tasks_that_a_daemon_offers_are_those_with_an_exam() {
        let examined = Task::all().filter(|&task| Exam::of(task).is_some());
        assert!(examined.eq(Task::exams()));
    }
}
