//! Reads a hint that is written as a formula. Blanks may stand between its parts.
//!
//! ```text
//! formula = place ("=" | "!=" | "≠") colours      2=C   -1!=A,B
//!         | ("+" | "-" | "!") colour              +C    -C
//!         | relation? count "x" colour            2xC   >=2xC
//!         | colour relation count                 C<=2
//! ```

use super::super::rules::Clue;
use super::Notation;
use super::fault::{BadCode, BadEntry, colour_name};
use super::hint::{Comparison, Position};
use super::numbers::digits;
use crate::strings::fold;

/// The longer signs come first, because the shorter ones are part of them.
const RELATIONS: [(&str, Comparison); 4] = [
    (">=", Comparison::AtLeast),
    ("<=", Comparison::AtMost),
    (">", Comparison::MoreThan),
    ("<", Comparison::FewerThan),
];

/// A word in front of a place's number, as in `Stelle 2=C`.
const PLACE_WORDS: [&str; 7] = ["", "stelle", "position", "pos", "p", "platz", "place"];
/// These may stand between the colours of a place.
const OR_WORDS: [&str; 3] = ["", "oder", "or"];

/// `None` means that the text does not have the form. Otherwise it is a hint, or what is wrong with it.
type FormulaResult = Option<Result<Clue, BadEntry>>;

pub fn read(typed: &str, notation: Notation) -> FormulaResult {
    if let Some(rest) = typed.strip_prefix("- ")
        && let Some(Ok(from_start @ Clue::Place { .. })) = read_any_form(rest, notation)
        && let Some(Ok(from_end)) = read_any_form(typed, notation)
    {
        // The dash of `- 2=C` may count from the end, or be the bullet of a list.
        return Some(Err(BadEntry::TwoReadings(vec![from_start], vec![from_end])));
    }
    read_any_form(typed, notation)
}

fn read_any_form(typed: &str, notation: Notation) -> FormulaResult {
    let typed = typed.replace('≠', "!=").replace("<>", "!=");
    let forms = [
        count_times_colour,
        colour_relation_count,
        place_equals_colours,
        sign_colour,
    ];
    forms.iter().find_map(|form| form(&typed, notation))
}

fn count_times_colour(typed: &str, notation: Notation) -> FormulaResult {
    let mut relations = RELATIONS.into_iter();
    let with_relation =
        relations.find_map(|(sign, comparison)| Some((comparison, typed.strip_prefix(sign)?)));
    let (comparison, rest) = with_relation.unwrap_or((Comparison::Exactly, typed));
    let (count, symbol) = rest.split_once(['x', 'X', '*', '×'])?;
    Some(count_hint(
        symbol,
        comparison,
        digits(count.trim())?,
        notation,
    ))
}

fn colour_relation_count(typed: &str, notation: Notation) -> FormulaResult {
    let (sign, comparison) = RELATIONS
        .into_iter()
        .find(|(sign, _)| typed.contains(sign))?;
    let (symbol, count) = typed.split_once(sign)?;
    let count = digits(count.trim())?;
    let on_count = count_hint(symbol, comparison, count, notation);
    let Some(on_place) = compared_digit(symbol, comparison, count, notation) else {
        return Some(on_count);
    };
    Some(Err(match on_count {
        Ok(on_count) => BadEntry::TwoReadings(vec![on_count], vec![on_place]),
        Err(_) => BadEntry::ComparesDigits(on_place),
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
    let place = Position::FromStart(digits(left.trim())?)
        .place(board)
        .ok()?;
    let fitting_digits = (0..10).filter(|&digit| comparison.holds(digit, right));
    let fitting = fitting_digits.filter_map(|digit| symbols.colour(&digit.to_string()));
    let colours = fitting.fold(0, |colours, colour| colours | 1 << colour);
    (colours != 0).then_some(Clue::Place {
        place,
        colours,
        there: true,
    })
}

fn place_equals_colours(typed: &str, notation: Notation) -> FormulaResult {
    let (left, right) = typed.split_once('=')?;
    let there = !left.ends_with('!');
    let left = fold(left.strip_suffix('!').unwrap_or(left));
    let number = left.trim_start_matches(char::is_alphabetic);
    if !PLACE_WORDS.contains(&left.strip_suffix(number)?) {
        return None;
    }
    let position = match number.trim().strip_prefix('-') {
        Some(number) => Position::FromEnd(digits(number.trim())?),
        None => Position::FromStart(digits(number.trim())?),
    };
    let symbols = listed_symbols(right, notation);
    if symbols.is_empty() {
        return None;
    }
    Some(place_hint(position, &symbols, there, notation))
}

/// Splits `A,B`, `A oder B` or `AB`. Beside other words, a word is never taken for its letters.
fn listed_symbols<'a>(list: &'a str, notation: Notation) -> Vec<&'a str> {
    let words: Vec<&str> = list.trim().split([' ', ',', '|', '/']).collect();
    match words[..] {
        [word] if colour_name(word).is_none() => notation.symbols.pegs(word),
        _ => {
            let is_a_symbol = |word: &&str| !OR_WORDS.contains(&fold(word).as_str());
            words.into_iter().filter(is_a_symbol).collect()
        }
    }
}

fn sign_colour(typed: &str, notation: Notation) -> FormulaResult {
    match typed.split_at_checked(1)? {
        (_, rest) if rest.is_empty() || rest.starts_with('=') => None,
        ("+", symbol) => Some(count_hint(symbol, Comparison::AtLeast, 1, notation)),
        ("-" | "!", symbol) => Some(count_hint(symbol, Comparison::Exactly, 0, notation)),
        _ => None,
    }
}

fn count_hint(
    symbol: &str,
    comparison: Comparison,
    count: u64,
    notation: Notation,
) -> Result<Clue, BadEntry> {
    comparison.count(1 << colour(symbol, notation)?, count, notation.board)
}

fn place_hint(
    position: Position,
    symbols: &[&str],
    there: bool,
    notation: Notation,
) -> Result<Clue, BadEntry> {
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

fn colour(symbol: &str, notation: Notation) -> Result<u8, BadEntry> {
    let symbol = symbol.trim();
    let no_colour = || BadEntry::Code(BadCode::NoColour(symbol.to_owned()));
    notation.symbols.colour(symbol).ok_or_else(no_colour)
}
