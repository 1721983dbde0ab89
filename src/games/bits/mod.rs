//! Viele Bits: find a number from the count of ones in `secret OP guess`.

mod contenders;
mod cracker;
mod cracker_input;
mod guessing;
mod plan;
mod practice;
mod rules;
mod search;
pub mod text;

pub use guessing::Guessing;
pub use plan::Plan;
pub use rules::{Operation, Secret, numbers};

use super::{Game, Shared};
use crate::dialogue::input::Word;
use crate::dialogue::{Key, Keys, Refusal, Started, Text};
use crate::tasks::Task;
use practice::Practice;

/// The sheet asks for a strategy that never needs more guesses than this.
pub const GUESSES_ALLOWED: usize = 10;

const NUMBER: Key = &["zahl", "number"];
const OPERATION: Key = &["op"];
const MODE: Key = &["modus", "mode"];
const IS_MEAN: &[(Word, bool)] = &[(&["normal"], false), (&["gemein", "mean"], true)];

pub const GAME: Game = Game {
    names: &["bits", "bits", "viele bits", "vielebits", "many bits"],
    summary: text::summary,
    rules: |_| text::rules(),
    subjects: Vec::new,
    keys: &[NUMBER, OPERATION, MODE],
    is_listed: |_| true,
    start,
};

pub const CRACKER: Game = Game {
    names: &["bitknacker", "bitcracker"],
    summary: text::cracker_summary,
    rules: cracker_rules,
    subjects: Vec::new,
    keys: &[],
    is_listed: |shared| shared.spoilers.are_shown(Task::Bits),
    start: start_cracker,
};

fn start(keys: &Keys, _: &Shared) -> Started {
    let number = keys.number(NUMBER, 0..=u8::MAX)?;
    let operation = keys.choice(OPERATION, &Operation::ALL.map(|op| (op.word(), op)))?;
    if keys.choice(MODE, IS_MEAN)? == Some(true) {
        if number.is_some() || operation.is_some() {
            return Err(Refusal::invalid(text::mean_has_no_secret()));
        }
        return Ok(Box::new(Practice::mean()));
    }
    // Both are always drawn, so that fixing one leaves a seed's other half as it is.
    let mut dice = keys.dice()?;
    let drawn_number = dice.below(256) as u8;
    let drawn_operation = dice.pick(&Operation::ALL);
    Ok(Box::new(Practice::new(Secret {
        number: number.unwrap_or(drawn_number),
        operation: operation.unwrap_or(drawn_operation),
    })))
}

fn cracker_rules(shared: &Shared) -> Text {
    if shared.spoilers.are_shown(Task::Bits) {
        text::cracker_rules()
    } else {
        text::cracker_is_hidden()
    }
}

fn start_cracker(_: &Keys, shared: &Shared) -> Started {
    shared.spoilers.refuse_if_hidden(Task::Bits)?;
    Ok(Box::new(cracker::Cracker::new(shared.spoilers.clone())))
}
