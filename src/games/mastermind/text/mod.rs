//! Mastermind's wording, and the phrases that are put together from it.

mod advice;
mod board;
mod help;
mod notation;
mod play;

pub(super) use advice::*;
pub(super) use board::*;
pub use help::*;
pub(super) use notation::*;
pub use play::*;

use super::rules::{Answer, Board, Clue, Count, MOST_PLACES, Symbols};
use super::solver::Strategy;
use crate::dialogue::Text;
use crate::dialogue::input::spelling;

/// What a code on this board looks like.
pub(super) fn codes(board: Board, symbols: &Symbols) -> Text {
    match board.repeats {
        _ if symbols.are_names() => named_codes(
            board.places,
            if board.repeats {
                colours_plain()
            } else {
                colours_different()
            },
        ),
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
            colours,
            there,
        } => {
            let named = (0..symbols.count())
                .filter(|colour| colours >> colour & 1 == 1)
                .map(symbol);
            let named = named
                .map(|name| Text::new(|_| name.clone().into()))
                .reduce(either)
                .expect("a hint names a colour");
            if there {
                is_at(place + 1, named)
            } else {
                is_not_at(place + 1, named)
            }
        }
        Clue::Count {
            colour, most: 0, ..
        } => does_not_occur(&symbol(colour)),
        Clue::Count {
            colour,
            least: 1,
            most: MOST_PLACES,
        } => occurs(&symbol(colour)),
        Clue::Count {
            colour,
            least,
            most: MOST_PLACES,
        } if least < MOST_PLACES => occurs_at_least(&symbol(colour), least),
        Clue::Count {
            colour,
            least: 0,
            most,
        } => occurs_at_most(&symbol(colour), most),
        Clue::Count { colour, least, .. } => occurs_times(&symbol(colour), least),
    }
}

/// An estimate has two digits that mean something, and then zeros.
pub(super) fn count(count: Count) -> Text {
    match count {
        Count::Exact(count) => Text::new(|_| count.to_string().into()),
        Count::About(count) => {
            let unit = 10_u128.pow((count.max(10.0).log10() as u32).saturating_sub(1));
            about(((count / unit as f64).round() as u128).max(1) * unit)
        }
    }
}

pub(super) fn assistant_inputs(board: Board, symbols: &Symbols) -> Text {
    assistant_input_kinds(
        &symbols.show(&board.code_at(0)),
        if board.whites { "1 1" } else { "1" },
        example_hint(symbols),
    )
}

pub(super) fn example_hint(symbols: &Symbols) -> Text {
    first_is(&symbols.show(&[0]))
}

pub(super) fn example_answer(board: Board) -> Text {
    if board.whites {
        with_whites()
    } else {
        Text::new(|_| "1".into())
    }
}

pub(super) fn too_large_for(strategy: Strategy, others: impl Iterator<Item = Strategy>) -> Text {
    // The heuristics, or else what is left, fit into one line.
    let (heuristics, rest): (Vec<_>, Vec<_>) = others.partition(|other| other.is_heuristic());
    let others = if heuristics.is_empty() {
        rest
    } else {
        heuristics
    };
    let others = Text::join(others.into_iter().map(|other| spelling(other.word())), ", ");
    strategy_would_not_finish(spelling(strategy.word()), others)
}

/// Plain digits while they can be counted, then a power of ten.
pub(super) fn amount(value: f64) -> Text {
    match value {
        ..1e15 => Text::decimal(&value.to_string()),
        _ => Text::decimal(&format!("{value:.1e}").replace('e', " * 10^")),
    }
}
