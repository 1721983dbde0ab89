//! Reads a move or a moderator's hint as people write it, or says what is wrong with it.

pub mod answer;
mod sentence;

use super::rules::{Board, Clue, Code, MOST_PLACES, Symbols};
use super::text;
use crate::dialogue::Text;
use crate::dialogue::input::{self, quote};

pub fn clue(line: &str, board: Board, symbols: &Symbols) -> Result<Clue, Text> {
    let line = line.trim_matches(|c: char| c.is_whitespace() || ".!\"»«„“”".contains(c));
    let first_try = unnumbered(line, board, symbols);
    // A line of the history has its number in front, where "2. Stelle" has one too.
    match line
        .split_once(". ")
        .filter(|(number, _)| number.parse::<u8>().is_ok())
    {
        Some((_, rest)) if first_try.is_err() => {
            unnumbered(rest.trim(), board, symbols).or(first_try)
        }
        _ => first_try,
    }
}

fn unnumbered(line: &str, board: Board, symbols: &Symbols) -> Result<Clue, Text> {
    // With X among digit symbols, `2 X 3` could be a move; then it is one.
    let played = played(line, board, symbols);
    if let Some(Ok(played)) = played {
        return Ok(played);
    } else if let Some(formula) = formula(&line.replace(char::is_whitespace, ""), board, symbols) {
        return formula;
    }
    sentence::read(line, board, symbols).or_else(|(understood, fault)| match played {
        Some(refused) if understood < 2 => refused,
        None if understood == 0 && !line.contains(' ') => {
            Err(text::assistant_inputs(board, symbols))
        }
        _ => Err(fault),
    })
}

/// A code that `board` allows, or what is wrong with it.
pub fn code(typed: &str, board: Board, symbols: &Symbols) -> Result<Code, Text> {
    symbols.code(typed, board).ok_or_else(|| {
        let unknown = symbols
            .pegs(typed)
            .into_iter()
            .find(|peg| symbols.are_names() && symbols.colour(peg).is_none());
        match unknown.map(|name| (name, symbols.beginning_with(name))) {
            Some((name, several)) if several.len() > 1 => {
                text::ambiguous_name(&quote(name), &symbols.show(&several))
            }
            Some((name, _)) => text::unknown_name(&quote(name), &symbols.all()),
            None => text::codes(board, symbols),
        }
    })
}

/// A code and its answer. `None` unless the line begins with a code, or has a number behind its first word.
fn played(line: &str, board: Board, symbols: &Symbols) -> Option<Result<Clue, Text>> {
    let mut words = Vec::from_iter(line.split([' ', ',', ':']).filter(|word| !word.is_empty()));
    // A line that was pasted from `geheimcode`.
    if let [hint, r#for, ..] = words[..]
        && input::is(&format!("{hint} {for}"), &["hinweis fuer", "hint for"])
    {
        words.drain(..2);
    }
    let lengths = Vec::from_iter(words.iter().map(|word| symbols.pegs(word).len()));
    let is_number = |word: &&str| word.starts_with(|c: char| c.is_ascii_digit());
    // In `123 2 1 0`, the 2 is more likely an answer than the code's last digit.
    let is_code = |&end: &usize| {
        let is_even = !words[..end].iter().any(is_number)
            || lengths[..end].iter().all(|&length| length == lengths[0]);
        is_even
            && symbols
                .code(&words[..end].join(" "), board.guesses())
                .is_some()
    };
    let first_number = || (1..words.len()).find(|&at| is_number(&words[at]));
    let end = (1..=words.len().min(board.places.into()))
        .find(is_code)
        .or_else(first_number)?;
    Some(
        code(&words[..end].join(" "), board.guesses(), symbols).and_then(|guess| {
            Ok(Clue::Move {
                guess,
                answer: answer::read(&words[end..].join(" "), board, symbols.has_digits())?,
            })
        }),
    )
}

/// `2=C`, `-1!=A,B`, `+C`, `-C`, `2xC`, `>=2xC` or `C<=2`.
fn formula(typed: &str, board: Board, symbols: &Symbols) -> Option<Result<Clue, Text>> {
    let colour = |typed| {
        symbols
            .colour(typed)
            .ok_or_else(|| text::colours(&symbols.all()))
    };
    let number = |typed: &str| {
        typed
            .parse::<u64>()
            .ok()
            .filter(|_| !typed.starts_with('+'))
    };
    let bounds = [
        (">=", "least"),
        ("<=", "most"),
        (">", "more"),
        ("<", "fewer"),
        ("", ""),
    ];
    for (sign, bound) in bounds {
        let (before, after) = typed.split_once(sign).unwrap_or_default();
        let counted = after
            .split_once(['x', 'X', '*', '×'])
            .filter(|_| before.is_empty())
            .or(Some((after, before)).filter(|_| !before.is_empty()));
        if let Some((count, symbol)) =
            counted.and_then(|(count, symbol)| Some((number(count)?, symbol)))
        {
            return Some(colour(symbol).and_then(|colour| times(colour, bound, count, board)));
        }
    }
    if let Some((left, right)) = typed.split_once('=') {
        let (position, there) = left
            .strip_suffix('!')
            .map_or((left, true), |left| (left, false));
        let (position, from_end) = position
            .strip_prefix('-')
            .map_or((position, false), |position| (position, true));
        let (position, named) = (number(position)?, right.replace(['|', '/'], ","));
        let pegs = Some(symbols.pegs(&named)).filter(|pegs| !pegs.is_empty())?;
        let colours = pegs.into_iter().try_fold(0, |colours, peg| {
            symbols.colour(peg).map(|colour| colours | 1 << colour)
        });
        return Some(
            colours
                .ok_or_else(|| text::colours(&symbols.all()))
                .and_then(|colours| {
                    Ok(Clue::Place {
                        place: place(position, from_end, board)?,
                        colours,
                        there,
                    })
                }),
        );
    }
    match typed.split_at_checked(1)? {
        ("+", symbol) => Some(colour(symbol).map(|colour| Clue::Count {
            colour,
            least: 1,
            most: MOST_PLACES,
        })),
        ("-", symbol) => Some(colour(symbol).map(|colour| Clue::Count {
            colour,
            least: 0,
            most: 0,
        })),
        _ => None,
    }
}

/// From a number that counts from 1, at either end.
fn place(number: u64, from_end: bool, board: Board) -> Result<u8, Text> {
    let number = u8::try_from(number)
        .ok()
        .filter(|number| (1..=board.places).contains(number));
    let number = number.ok_or_else(|| text::places(board.places))?;
    Ok(if from_end {
        board.places - number
    } else {
        number - 1
    })
}

/// `bound` is a note of the grammar; without one it means exactly.
fn times(colour: u8, bound: &str, number: u64, board: Board) -> Result<Clue, Text> {
    let possible = if board.repeats { board.places } else { 1 };
    let number = number.min(MOST_PLACES.into()) as u8 + u8::from(number > MOST_PLACES.into());
    let (least, most) = match bound {
        "least" => (number, MOST_PLACES),
        "more" => (number + 1, MOST_PLACES),
        "most" => (0, number),
        "fewer" if number > 0 => (0, number - 1),
        "fewer" => (u8::MAX, 0),
        _ => (number, number),
    };
    if least > possible {
        return Err(text::times_up_to(possible));
    }
    Ok(Clue::Count {
        colour,
        least,
        most: most.min(MOST_PLACES),
    })
}

#[cfg(test)]
mod tests;
