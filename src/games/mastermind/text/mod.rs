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

use super::rules::{Answer, Board, Clue, Count, MOST_PLACES, Symbols, members};
use super::solver::Strategy;
use crate::dialogue::Text;
use crate::dialogue::input::spelling;
use crate::strings::join;

/// What a code on this board looks like.
pub(super) fn codes(board: Board, symbols: &Symbols) -> Text {
    match (symbols.are_names(), board.repeats) {
        (true, true) => named_codes(board.places, colours_plain()),
        (true, false) => named_codes(board.places, colours_different()),
        (false, true) => any_codes(board.places, &symbols.all()),
        (false, false) => codes_without_repeats(board.places, &symbols.all()),
    }
}

pub fn answer(answer: Answer) -> Text {
    match answer.occur {
        Some(occur) => occur_and_match(occur, answer.matching),
        None => match_only(answer.matching),
    }
}

/// A clue as the history shows it. The assistant reads each of these wordings back.
pub(super) fn clue(clue: &Clue, symbols: &Symbols) -> Text {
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
            let named = members(colours).map(|colour| Text::literal(symbols.show(&[colour])));
            let named = named.reduce(either).expect("a hint names a colour");
            if there {
                is_at(place + 1, named)
            } else {
                is_not_at(place + 1, named)
            }
        }
        Clue::Count {
            colours,
            least,
            most,
        } => match Vec::from_iter(members(colours))[..] {
            [colour] => count_of_one(&symbols.show(&[colour]), least, most),
            _ => count_of_several(colours, most, symbols),
        },
    }
}

fn count_of_one(symbol: &str, least: u8, most: u8) -> Text {
    match (least, most) {
        (_, 0) => does_not_occur(symbol),
        _ if least == most => occurs_times(symbol, least),
        (1, MOST_PLACES) => occurs(symbol),
        (_, MOST_PLACES) => occurs_at_least(symbol, least),
        _ => occurs_at_most(symbol, most),
    }
}

/// A hint on several colours either limits all of them, or rules out all but some.
fn count_of_several(colours: u32, most: u8, symbols: &Symbols) -> Text {
    let others = (0..symbols.count()).filter(|colour| colours >> colour & 1 == 0);
    let others = join(others.map(|colour| symbols.show(&[colour])), ", ");
    match most {
        _ if !others.is_empty() => only(&others),
        1 => all_different(),
        _ => each_at_most(most),
    }
}

/// The moves or entries so far, each behind its number.
pub(super) fn history(clues: &[Clue], symbols: &Symbols) -> Text {
    if clues.is_empty() {
        return empty_history();
    }
    let numbered = (1..).zip(clues);
    Text::join(
        numbered.map(|(number, each)| entry(number, clue(each, symbols))),
        "\n",
    )
}

/// The most bytes that a history of so many `entries` takes.
pub(super) fn longest_history(entries: usize, board: Board, symbols: &Symbols) -> u64 {
    const WORDS_OF_A_LINE: u64 = 64;
    let longest_move = symbols.longest_code(board.places);
    let longest_hint =
        symbols.longest_code(board.colours) + (" oder ".len() as u64) * u64::from(board.colours);
    entries as u64 * (WORDS_OF_A_LINE + longest_move.max(longest_hint))
}

/// An estimate is rounded to the two digits that mean something.
pub(super) fn count(count: Count) -> Text {
    match count {
        Count::Exact(count) => Text::literal(count.to_string()),
        Count::About(count) => {
            let digits = (count as u128).max(10).ilog10() + 1;
            let unit = 10_u128.pow(digits - 2);
            let units = (count / unit as f64).round() as u128;
            about(units.max(1) * unit)
        }
    }
}

/// Names the strongest of the `others`, which come from the weakest to the strongest.
pub(super) fn too_large_for(strategy: Strategy, others: Vec<Strategy>) -> Text {
    const FITTING_IN_A_LINE: usize = 3;
    let strongest = others.into_iter().rev().take(FITTING_IN_A_LINE);
    let names = Text::join(strongest.map(|other| spelling(other.word())), ", ");
    strategy_would_not_finish(spelling(strategy.word()), names)
}

/// Plain digits while they can be counted, then a power of ten.
pub(super) fn amount(value: f64) -> Text {
    match value {
        ..1e15 => Text::decimal(&value.to_string()),
        _ => Text::decimal(&format!("{value:.1e}").replace('e', " * 10^")),
    }
}
