//! An answer, in the notations that people use.

use super::super::rules::{Answer, Board};
use super::super::text;
use crate::dialogue::Text;
use crate::dialogue::input::{self, fold, quote};

const BLACK: &[&str] = &[
    "s",
    "b",
    "a",
    "schwarz",
    "schwarze",
    "schwarzer",
    "black",
    "blacks",
    "bull",
    "bulls",
    "bulle",
    "bullen",
];
const WHITE: &[&str] = &[
    "w", "c", "weiss", "weisse", "weisser", "white", "whites", "cow", "cows", "kuh", "kuehe",
];

/// `2 1`, `1s 1w`, `1A1B`, `1 bull 1 cow`, or as the history prints it. A B alone might be
/// black or the second half of `1A1B`, if it is a capital or if codes are `numbers`.
pub fn read(typed: &str, board: Board, numbers: bool) -> Result<Answer, Text> {
    let doubt_b = board.whites && (numbers || typed.contains('B'));
    let (typed, example) = (fold(typed).replace(',', " "), text::example_answer(board));
    let count = |word: &str| {
        input::number(word, 0..=board.places).map_err(|_| text::pegs_up_to(board.places))
    };
    let is_number = |word: &&str| input::number(word, 0..=u64::MAX).is_ok();
    let mut words = Vec::from_iter(typed.split_whitespace());
    let (occur, matching) = match words[..] {
        [
            "vorhanden" | "present",
            occur,
            "an",
            "richtiger",
            "stelle",
            matching,
        ]
        | [
            "vorhanden" | "present",
            occur,
            "in",
            "the",
            "right",
            "place",
            matching,
        ] => (Some(count(occur)?), count(matching)?),
        ["an", "richtiger", "stelle", matching] | ["in", "the", "right", "place", matching] => {
            (None, count(matching)?)
        }
        [matching] if is_number(&matching) => (None, count(matching)?),
        [occur, matching] if words.iter().all(is_number) => (Some(count(occur)?), count(matching)?),
        [] => return Err(text::answer_missing(example)),
        _ if words.iter().all(is_number) => return Err(text::number_too_many(example)),
        _ => {
            words = words
                .into_iter()
                .flat_map(split_at_digits)
                .filter(|word| !["und", "and"].contains(word))
                .collect();
            let has_a = words.contains(&"a");
            if doubt_b && matches!(words[..], [_, "b"]) {
                return Err(text::b_alone());
            }
            let (mut blacks, mut whites) = (None, None);
            for pair in words.chunks(2) {
                let (pegs, number) = match *pair {
                    [number, unit] if WHITE.contains(&unit) || has_a && unit == "b" => {
                        (&mut whites, number)
                    }
                    [number, unit] if BLACK.contains(&unit) => (&mut blacks, number),
                    [number, unit] if is_number(&number) => {
                        return Err(text::not_understood(&quote(unit), example));
                    }
                    _ => return Err(text::not_understood(&quote(pair[0]), example)),
                };
                if pegs.replace(count(number)?).is_some() {
                    return Err(text::number_too_many(example));
                }
            }
            let blacks = blacks.unwrap_or(0);
            (
                whites
                    .or(board.whites.then_some(0))
                    .map(|whites| blacks + whites),
                blacks,
            )
        }
    };
    match (board.whites, occur) {
        (true, None) => Err(text::number_missing(example)),
        (false, Some(_)) => Err(text::no_white_pegs()),
        _ => check(Answer { occur, matching }, board),
    }
}

fn split_at_digits(word: &str) -> impl Iterator<Item = &str> {
    let runs = word
        .as_bytes()
        .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.filter_map(|run| str::from_utf8(run).ok())
}

/// Refuses a pair of numbers that no code gives, whatever the guess.
pub fn check(answer: Answer, board: Board) -> Result<Answer, Text> {
    match answer.occur {
        Some(occur) if occur > board.places => Err(text::more_than_places(board.places)),
        Some(occur) if occur < answer.matching => Err(text::more_match_than_occur()),
        Some(occur) if occur == board.places && answer.matching + 1 == occur => {
            Err(text::all_but_one())
        }
        Some(occur) if occur < board.fewest_occurring() => {
            Err(text::too_few_occur(board.fewest_occurring()))
        }
        _ => Ok(answer),
    }
}
