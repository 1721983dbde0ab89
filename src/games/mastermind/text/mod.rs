//! Mastermind's wording, and the phrases that are put together from it.

mod board;
mod help;
mod play;

pub(super) use board::*;
pub use help::*;
pub use play::*;

use super::rules::{Answer, Board, Clue, Symbols};
use super::solver::Strategy;
use crate::dialogue::Text;
use crate::dialogue::input::spelling;

/// What a code on this board looks like.
pub(super) fn codes(board: Board, symbols: &Symbols) -> Text {
    match board.repeats {
        true => any_codes(board.places, &symbols.all()),
        false => codes_without_repeats(board.places, &symbols.all()),
    }
}

pub fn answer(answer: Answer) -> Text {
    match answer.occur {
        Some(occur) => occur_and_match(occur, answer.matching),
        None => match_only(answer.matching),
    }
}

pub(super) fn clue(clue: &Clue, symbols: &Symbols) -> Text {
    let symbol = |colour| symbols.show(&[colour]);
    match *clue {
        Clue::Move {
            guess,
            answer: given,
        } => played(&symbols.show(&guess), answer(given)),
        Clue::Place {
            place,
            colour,
            there: true,
        } => is_at(place + 1, &symbol(colour)),
        Clue::Place {
            place,
            colour,
            there: false,
        } => is_not_at(place + 1, &symbol(colour)),
        Clue::Occurs { colour } => occurs(&symbol(colour)),
        Clue::Count { colour, times: 0 } => does_not_occur(&symbol(colour)),
        Clue::Count { colour, times } => occurs_times(&symbol(colour), times),
    }
}

pub(super) fn assistant_inputs(board: Board, symbols: &Symbols) -> Text {
    let guess = symbols.show(&board.code_at(0));
    let answer = if board.whites { "1 1" } else { "1" };
    assistant_input_kinds(
        &format!("{guess} {answer}"),
        &symbols.all(),
        &symbols.show(&[0]),
    )
}

pub(super) fn too_large(board: Board, allowed: u64) -> Text {
    over_the_limit(table_needs(board), mebibytes(allowed as f64))
}

pub(super) fn memory_in_use(board: Board, free: u64) -> Text {
    over_what_is_free(table_needs(board), mebibytes(free as f64))
}

pub(super) fn out_of_memory(board: Board) -> Text {
    refused_by_the_system(table_needs(board))
}

pub(super) fn too_large_for(strategy: Strategy, others: impl Iterator<Item = Strategy>) -> Text {
    let others = Text::join(others.map(|other| spelling(other.word())), ", ");
    strategy_would_not_finish(spelling(strategy.word()), others)
}

fn table_needs(board: Board) -> Text {
    needs(
        amount(board.magnitude()),
        mebibytes(board.magnitude() / 8.0),
    )
}

fn mebibytes(bytes: f64) -> Text {
    amount((bytes / f64::from(1 << 20) * 10.0).ceil() / 10.0)
}

/// Plain digits while they can be counted, then a power of ten.
pub(super) fn amount(value: f64) -> Text {
    match value {
        ..1e15 => Text::decimal(&value.to_string()),
        _ => Text::decimal(&format!("{value:.1e}").replace('e', " * 10^")),
    }
}
