//! Reads a hint that is written as a formula. Blanks in it do not matter.
//!
//! ```text
//! formula = place ("=" | "!=" | "≠") colours      2=C   -1!=A,B
//!         | ("+" | "-") colour                    +C    -C
//!         | relation? count "x" colour            2xC   >=2xC
//!         | colour relation count                 C<=2
//! ```

use super::super::rules::Clue;
use super::super::text;
use super::Notation;
use super::hint::{Comparison, Position};
use super::numbers::digits;
use crate::dialogue::Text;

/// The longer signs come first, because the shorter ones are part of them.
const RELATIONS: [(&str, Comparison); 4] = [
    (">=", Comparison::AtLeast),
    ("<=", Comparison::AtMost),
    (">", Comparison::MoreThan),
    ("<", Comparison::FewerThan),
];

/// `None` means that the text does not have the form. Otherwise it is a hint, or what is wrong with it.
type Parsed = Option<Result<Clue, Text>>;

pub fn read(typed: &str, notation: Notation) -> Parsed {
    if let Some(rest) = typed.strip_prefix("- ")
        && let Some(Ok(from_start @ Clue::Place { .. })) = read_without_blanks(rest, notation)
        && let Some(Ok(from_end)) = read_without_blanks(typed, notation)
    {
        // The dash of `- 2=C` may count from the end, or be the bullet of a list.
        let [first, second] = [from_start, from_end].map(|clue| notation.show(&[clue]));
        return Some(Err(text::two_readings(first, second)));
    }
    read_without_blanks(typed, notation)
}

fn read_without_blanks(typed: &str, notation: Notation) -> Parsed {
    let typed = typed.replace(char::is_whitespace, "");
    let typed = typed.replace('≠', "!=").replace("<>", "!=");
    let forms = [
        count_times_colour,
        colour_relation_count,
        place_equals_colours,
        sign_colour,
    ];
    forms.iter().find_map(|form| form(&typed, notation))
}

fn count_times_colour(typed: &str, notation: Notation) -> Parsed {
    let mut relations = RELATIONS.into_iter();
    let with_relation =
        relations.find_map(|(sign, comparison)| Some((comparison, typed.strip_prefix(sign)?)));
    let (comparison, rest) = with_relation.unwrap_or((Comparison::Exactly, typed));
    let (count, symbol) = rest.split_once(['x', 'X', '*', '×'])?;
    Some(count_hint(symbol, comparison, digits(count)?, notation))
}

fn colour_relation_count(typed: &str, notation: Notation) -> Parsed {
    let (sign, comparison) = RELATIONS
        .into_iter()
        .find(|(sign, _)| typed.contains(sign))?;
    let (symbol, count) = typed.split_once(sign)?;
    let count = digits(count)?;
    let on_count = count_hint(symbol, comparison, count, notation);
    let Some(on_place) = compared_digit(symbol, comparison, count, notation) else {
        return Some(on_count);
    };
    let on_place = notation.show(&[on_place]);
    Some(Err(match on_count {
        Ok(on_count) => text::two_readings(notation.show(&[on_count]), on_place),
        Err(_) => text::with_example(text::no_comparing_digits(), on_place),
    }))
}

/// Where the colours are digits, `1<5` may also say that the first digit is below five.
fn compared_digit(
    left: &str,
    comparison: Comparison,
    right: u64,
    notation: Notation,
) -> Option<Clue> {
    let Notation { board, symbols } = notation;
    let place = Position::FromStart(digits(left)?).place(board).ok()?;
    let fitting_digits = (0..10).filter(|&digit| comparison.holds(digit, right));
    let fitting = fitting_digits.filter_map(|digit| symbols.colour(&digit.to_string()));
    let colours = fitting.fold(0, |colours, colour| colours | 1 << colour);
    (colours != 0).then_some(Clue::Place {
        place,
        colours,
        there: true,
    })
}

fn place_equals_colours(typed: &str, notation: Notation) -> Parsed {
    let (left, right) = typed.split_once('=')?;
    let there = !left.ends_with('!');
    let number = left.strip_suffix('!').unwrap_or(left);
    let position = match number.strip_prefix('-') {
        Some(number) => Position::FromEnd(digits(number)?),
        None => Position::FromStart(digits(number)?),
    };
    let list = right.replace(['|', '/'], ",");
    let symbols = notation.symbols.pegs(&list);
    if symbols.is_empty() {
        return None;
    }
    Some(place_hint(position, &symbols, there, notation))
}

fn sign_colour(typed: &str, notation: Notation) -> Parsed {
    match typed.split_at_checked(1)? {
        ("+", symbol) => Some(count_hint(symbol, Comparison::AtLeast, 1, notation)),
        ("-", symbol) => Some(count_hint(symbol, Comparison::Exactly, 0, notation)),
        _ => None,
    }
}

fn count_hint(
    symbol: &str,
    comparison: Comparison,
    count: u64,
    notation: Notation,
) -> Result<Clue, Text> {
    comparison.count(colour(symbol, notation)?, count, notation.board)
}

fn place_hint(
    position: Position,
    symbols: &[&str],
    there: bool,
    notation: Notation,
) -> Result<Clue, Text> {
    let mut colours = 0;
    for symbol in symbols {
        colours |= 1 << colour(symbol, notation)?;
    }
    let place = position.place(notation.board)?;
    Ok(Clue::Place {
        place,
        colours,
        there,
    })
}

fn colour(symbol: &str, notation: Notation) -> Result<u8, Text> {
    let symbols = notation.symbols;
    symbols
        .colour(symbol)
        .ok_or_else(|| text::colours(&symbols.all()))
}
