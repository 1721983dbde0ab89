//! Reads an answer in the notations that people use.
//!
//! ```text
//! answer = count count                  2 1: how many occur, and how many match
//!        | count                        without white pegs, how many match
//!        | pegs pegs?                   1s 1w   1A1B   1 bull 1 cow   schwarz 2 weiß 1
//!        | "richtig" | "keine"
//!        | what `verlauf` prints          vorhanden 2, an richtiger Stelle 1
//! pegs   = count kind | kind count
//! ```

use super::super::rules::{Answer, Board};
use super::super::text;
use super::{Notation, numbers};
use crate::dialogue::Text;
use crate::dialogue::input::{self, Word};
use crate::strings::{fold, quote};

const BLACK: Word = &[
    "s",
    "b",
    "a",
    "schwarz",
    "schwarze",
    "schwarzer",
    "schwarzen",
    "black",
    "blacks",
    "bull",
    "bulls",
    "bulle",
    "bullen",
];
const WHITE: Word = &[
    "w", "c", "weiss", "weisse", "weisser", "weissen", "white", "whites", "cow", "cows", "kuh",
    "kuehe",
];
const RIGHT: Word = &["richtig", "correct", "right", "stimmt", "gewonnen"];
const NONE: Word = &[
    "keine", "none", "no", "keiner", "keins", "kein", "keinen", "nichts", "nothing",
];
const FILLERS: Word = &["und", "and", "stecker", "stifte", "peg", "pegs"];
const ONE: Word = &["ein", "eine", "einer", "einen"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TypedAnswer {
    pub answer: Answer,
    pub form: Form,
}

/// How an answer was written, where that leaves room for a misunderstanding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Two bare numbers, which some players mean as bulls and cows.
    TwoNumbers,
    /// Only one kind of peg is named, so the player may be about to name the other.
    BlacksOnly,
    WhitesOnly,
    Explicit,
}

/// Reads a whole answer. `guess` is the start of the line, such as `CBDA `, with which any example begins.
pub fn read(typed: &str, guess: &str, notation: Notation) -> Result<TypedAnswer, Text> {
    let board = notation.board;
    let folded = fold(typed)
        .replace("->", " ")
        .replace([',', ':', '=', '/', '(', ')'], " ");
    let words: Vec<&str> = folded.split_whitespace().collect();
    let refuse = |cause| text::with_example(cause, example(&words, guess, board));
    let counted = |word| peg_count(word, board).ok_or_else(|| text::pegs_up_to(board.places));
    let is_count = |word: &&str| count(word).is_some();

    let (occur, matching, form) = match words[..] {
        [] => return Err(refuse(text::answer_missing())),
        [word] if RIGHT.contains(&word) => (
            board.whites.then_some(board.places),
            board.places,
            Form::Explicit,
        ),
        [word] if NONE.contains(&word) => (board.whites.then_some(0), 0, Form::Explicit),
        ["vorhanden", occur, "an", "richtiger", "stelle", matching]
        | ["present", occur, "in", "the", "right", "place", matching] => {
            (Some(counted(occur)?), counted(matching)?, Form::Explicit)
        }
        ["an", "richtiger", "stelle", matching] | ["in", "the", "right", "place", matching] => {
            (None, counted(matching)?, Form::Explicit)
        }
        [matching] if is_count(&matching) => (None, counted(matching)?, Form::Explicit),
        [occur, matching] if words.iter().all(is_count) => {
            (Some(counted(occur)?), counted(matching)?, Form::TwoNumbers)
        }
        _ if words.iter().all(is_count) => return Err(refuse(text::number_too_many())),
        _ => {
            // A capital B, or any B beside a code of digits, may be the cows of `1A1B`.
            let lone_b_is_ambiguous =
                board.whites && (typed.contains('B') || notation.symbols.has_digits());
            let pegs = Pegs::read(&words, lone_b_is_ambiguous, board).map_err(refuse)?;
            pegs.counts(board)
        }
    };
    match occur {
        None if board.whites => Err(refuse(text::number_missing())),
        Some(_) if !board.whites => Err(refuse(text::no_white_pegs())),
        // No more can match than occur, so whoever types `1 2` most likely counts black and white pegs.
        Some(occur) if occur < matching && occur + matching <= board.places => {
            let meant_blacks = occur;
            let meant_whites = matching;
            let as_pegs = text::in_pegs(guess, meant_blacks, meant_whites, notation.symbols);
            Err(text::with_example(text::numbers_are_not_pegs(), as_pegs))
        }
        _ => {
            let answer = check(Answer { occur, matching }, board)?;
            Ok(TypedAnswer { answer, form })
        }
    }
}

/// The black and white pegs that an answer names.
#[derive(Default)]
struct Pegs {
    blacks: Option<u8>,
    whites: Option<u8>,
}

impl Pegs {
    fn read(words: &[&str], lone_b_is_ambiguous: bool, board: Board) -> Result<Self, Text> {
        let words = words.iter().flat_map(|word| split_at_digits(word));
        let words: Vec<&str> = words.filter(|word| !FILLERS.contains(word)).collect();
        if lone_b_is_ambiguous
            && let [number, "b"] = words[..]
            && let Some(number) = peg_count(number, board)
        {
            return Err(text::b_alone(number));
        }
        // `keine schwarzen` says nothing of the white pegs.
        if board.whites && words.len() == 2 && NONE.contains(&words[0]) {
            return Err(text::number_missing());
        }
        // In `1A1B` the B counts cows, and in `1b 1w` it counts black pegs.
        let b_is_white = words.contains(&"a");
        let mut pegs = Self::default();
        for pair in words.chunks(2) {
            let (number, kind) = match *pair {
                [number, kind] if count(number).is_some() => (number, kind),
                // A single letter is no kind here: in `C B D A A 1`, the last A belongs to the guess.
                [kind, number] if kind.len() > 1 && count(number).is_some() => (number, kind),
                _ => return Err(text::not_understood(&quote(pair[0]))),
            };
            let of_this_kind = if WHITE.contains(&kind) || (kind == "b" && b_is_white) {
                &mut pegs.whites
            } else if BLACK.contains(&kind) {
                &mut pegs.blacks
            } else {
                return Err(text::not_understood(&quote(kind)));
            };
            if of_this_kind.is_some() {
                return Err(text::number_too_many());
            }
            let number =
                peg_count(number, board).ok_or_else(|| text::count_above_places(board.places))?;
            *of_this_kind = Some(number);
        }
        Ok(pegs)
    }

    /// How many pegs occur and how many match. A kind that is not named has no pegs.
    fn counts(self, board: Board) -> (Option<u8>, u8, Form) {
        let blacks = self.blacks.unwrap_or(0);
        match (self.blacks, self.whites) {
            (_, None) if !board.whites => (None, blacks, Form::Explicit),
            (_, None) => (Some(blacks), blacks, Form::BlacksOnly),
            (None, Some(whites)) => (Some(whites), 0, Form::WhitesOnly),
            (Some(_), Some(whites)) => (Some(blacks + whites), blacks, Form::Explicit),
        }
    }
}

/// Reads one number of pegs, in digits or as a word.
pub fn peg_count(word: &str, board: Board) -> Option<u8> {
    let count = count(&fold(word))?;
    (count <= board.places.into()).then_some(count as u8)
}

fn count(word: &str) -> Option<u64> {
    match word {
        _ if NONE.contains(&word) => Some(0),
        _ if ONE.contains(&word) => Some(1),
        _ => input::number(word, 0..=u64::MAX)
            .ok()
            .or_else(|| numbers::cardinal(word)),
    }
}

/// Splits `1a2b` into `1`, `a`, `2` and `b`.
fn split_at_digits(word: &str) -> impl Iterator<Item = &str> {
    let runs = word
        .as_bytes()
        .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.filter_map(|run| str::from_utf8(run).ok())
}

/// A valid answer behind `guess`. It keeps the first number that the player typed, if it can.
pub fn example(words: &[&str], guess: &str, board: Board) -> Text {
    let mut pieces = words.iter().flat_map(|word| split_at_digits(word));
    let typed = pieces.find_map(|piece| peg_count(piece, board));
    if !board.whites {
        return Text::literal(format!("{guess}{}", typed.unwrap_or(1)));
    }
    let is_possible = |answer: &Answer| check(*answer, board).is_ok();
    // Two occurring and one matching make the clearest example. The other values
    // are for boards that rule this out.
    let occurring = typed.into_iter().chain([2, board.places]);
    let mut answers = occurring.flat_map(|occur| {
        [1, 0].map(|matching| Answer {
            occur: Some(occur),
            matching,
        })
    });
    let answer = answers
        .find(is_possible)
        .expect("all may occur, with none or one matching");
    let occur = answer.occur.unwrap_or(0);
    let whites = occur - answer.matching;
    // Without a guess the answer goes to a question, and that takes no pair of bare numbers.
    if guess.is_empty() {
        text::black_and_white(guess, answer.matching, whites)
    } else {
        text::both_forms(guess, occur, answer.matching, whites)
    }
}

/// Refuses a pair of numbers that no code gives, whatever the guess.
pub fn check(answer: Answer, board: Board) -> Result<Answer, Text> {
    let Some(occur) = answer.occur else {
        return Ok(answer);
    };
    if occur > board.places {
        Err(text::more_than_places(board.places))
    } else if occur < answer.matching {
        Err(text::more_match_than_occur())
    } else if occur == board.places && answer.matching + 1 == occur {
        // The one misplaced symbol would have no other place to go to.
        Err(text::all_but_one())
    } else if occur < board.fewest_occurring() {
        Err(text::too_few_occur(board.fewest_occurring()))
    } else {
        Ok(answer)
    }
}
