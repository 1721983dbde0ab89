//! Reads an answer in the notations that people use.
//!
//! ```text
//! answer = count count                  2 1: how many occur, and how many match
//!        | count                        without white pegs, how many match
//!        | pegs pegs?                   1s 1w   1A1B   1 bull 1 cow   schwarz 2 weiß 1
//!        | kind+                        sww   schwarz weiß weiß
//!        | count where count where      1 an richtiger Stelle, 2 an falscher Stelle
//!        | "richtig" | "keine"
//!        | what `verlauf` prints          vorhanden 2, an richtiger Stelle 1
//! pegs   = count kind | kind count
//! ```

use super::super::rules::{Answer, Board};
use super::fault::BadAnswer;
use super::{Notation, numbers};
use crate::dialogue::input::{self, Word};
use crate::strings::fold;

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
const FILLERS: Word = &[
    "und", "and", "+", "&", "stecker", "stift", "stifte", "peg", "pegs", "pin", "pins",
];
/// Pegs by their meaning. "Right" alone may only mean "occurs", so these count just as a pair.
const WELL_PLACED: &str = "richtig|richtig platziert|an richtiger stelle|an der richtigen stelle|\
    am richtigen platz|correct|right|exact|in the right place|in the right position|in the right spot";
const MISPLACED: &str = "falsch platziert|an falscher stelle|an der falschen stelle|an der falschen|\
    am falschen platz|misplaced|in the wrong place|in the wrong position|in the wrong spot";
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

/// Reads a whole answer.
pub fn read(typed: &str, notation: Notation) -> Result<TypedAnswer, BadAnswer> {
    let board = notation.board;
    let folded = fold(typed).replace("->", "=");
    // `schwarz=2` counts pegs, but `2=C` is a hint.
    let mut before_signs = folded.rsplit('=').skip(1);
    if before_signs.any(|before| before.trim_end().ends_with(|c: char| c.is_ascii_digit())) {
        return Err(BadAnswer::MayBeAHint(typed.to_owned()));
    }
    let folded = folded.replace([',', ':', '=', '/', '(', ')'], " ");
    let words = folded.split_whitespace();
    let words: Vec<&str> = words.filter(|word| !FILLERS.contains(word)).collect();
    let counted = |word| peg_count(word, board).ok_or(BadAnswer::OutOfRange);
    let is_count = |word: &&str| count(word).is_some();

    let (occur, matching, form) = match words[..] {
        [] => return Err(BadAnswer::Missing),
        [word] if RIGHT.contains(&word) => (
            board.whites.then_some(board.places),
            board.places,
            Form::Explicit,
        ),
        // `CBDA no` may only say that the guess was wrong.
        ["no"] if folded.trim() == "no" => return Err(BadAnswer::NumberMissing),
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
        _ if words.iter().all(is_count) => return Err(BadAnswer::NumberTooMany),
        _ => match PegCounts::of_a_row(typed, board)?.or(PegCounts::described(&words, board)) {
            Some(pegs) => pegs.counts(board),
            None => PegCounts::read(typed, &words, notation)?.counts(board),
        },
    };
    match occur {
        None if board.whites => Err(BadAnswer::NumberMissing),
        Some(_) if !board.whites => Err(BadAnswer::NoWhitePegs),
        // No more can match than occur, so whoever types `1 2` most likely counts black and white pegs.
        Some(occur) if occur < matching && occur + matching <= board.places => {
            Err(BadAnswer::NumbersAsPegs(occur, matching))
        }
        _ => {
            let answer = BadAnswer::check(Answer { occur, matching }, board)?;
            Ok(TypedAnswer { answer, form })
        }
    }
}

/// The black and white pegs that an answer names.
#[derive(Default)]
struct PegCounts {
    blacks: Option<u8>,
    whites: Option<u8>,
}

impl PegCounts {
    /// Reads pegs that are named one by one. Returns `None` if `typed` has anything else.
    fn of_a_row(typed: &str, board: Board) -> Result<Option<Self>, BadAnswer> {
        let mut letters = String::new();
        for word in typed.trim_start_matches(['=', '-', '>']).split([' ', ',']) {
            match fold(word).as_str() {
                "schwarz" | "black" => letters.push('s'),
                "weiss" | "white" => letters.push('w'),
                // The letters are not folded, or a slip from the 0 to the ß would be two black pegs.
                _ => letters.push_str(&word.to_ascii_lowercase()),
            }
        }
        let is_made_of = |kinds: [char; 2]| letters.chars().all(|letter| kinds.contains(&letter));
        if !is_made_of(['s', 'w']) && !is_made_of(['b', 'w']) {
            return Ok(None);
        }
        if letters.len() > board.places.into() {
            return Err(BadAnswer::MoreThanPlaces);
        }
        let whites = letters.matches('w').count() as u8;
        let blacks = letters.len() as u8 - whites;
        // A row shows the whole answer, so a kind that it lacks is not still to come.
        Ok(Some(Self {
            blacks: Some(blacks),
            whites: (board.whites || whites > 0).then_some(whites),
        }))
    }

    /// Reads `1 in the right place, 2 misplaced`.
    fn described(words: &[&str], board: Board) -> Option<Self> {
        let second = (1..words.len()).find(|&index| count(words[index]).is_some())?;
        let (blacks, whites) = words.split_at(second);
        let number = |words: &[&str], phrases: &str| {
            let phrase = words[1..].join(" ");
            let is_known = phrases.split('|').any(|known| known == phrase);
            peg_count(words[0], board).filter(|_| is_known)
        };
        Some(Self {
            blacks: Some(number(blacks, WELL_PLACED)?),
            whites: Some(number(whites, MISPLACED)?),
        })
    }

    /// Reads a count for one or both kinds.
    fn read(typed: &str, words: &[&str], notation: Notation) -> Result<Self, BadAnswer> {
        let Notation { board, symbols } = notation;
        let pieces = words.iter().flat_map(|word| split_at_digits(word));
        // Where black is a colour's name, `2x schwarz` is a hint.
        let means_times = |piece: &str| ["x", "mal"].contains(&piece) && !symbols.are_names();
        let pieces: Vec<&str> = pieces.filter(|piece| !means_times(piece)).collect();
        // A capital B, or any B beside a code of digits, may be the cows of `1A1B`.
        if board.whites
            && (typed.contains('B') || symbols.has_digits())
            && let [number, "b"] = pieces[..]
            && let Some(number) = peg_count(number, board)
        {
            return Err(BadAnswer::LoneB(number));
        }
        let pegs = Self::of_pairs(&pieces, board)?;
        if may_name_colours(words, &pieces, notation) {
            return Err(BadAnswer::MayBeAHint(typed.to_owned()));
        }
        // `keine schwarzen` says nothing of the white pegs.
        if pieces.is_empty() || (board.whites && pieces.len() == 2 && NONE.contains(&pieces[0])) {
            return Err(BadAnswer::NumberMissing);
        }
        Ok(pegs)
    }

    fn of_pairs(pieces: &[&str], board: Board) -> Result<Self, BadAnswer> {
        let unknown = |word: &str| BadAnswer::UnknownWord(word.to_owned());
        // In `1A1B` the B counts cows, and in `1b 1w` it counts black pegs.
        let b_is_white = pieces.contains(&"a");
        let has_a_w = pieces.len() == 4 && pieces.contains(&"w");
        let mut pegs = Self::default();
        for pair in pieces.chunks(2) {
            let (number, kind) = match *pair {
                [number, kind] if count(number).is_some() => (number, kind),
                // A letter in front is more likely a colour, as in `A1 B2`, except in `s=1 w=2`.
                [kind, number] if (kind.len() > 1 || has_a_w) && count(number).is_some() => {
                    (number, kind)
                }
                _ => return Err(unknown(pair[0])),
            };
            let of_this_kind = if WHITE.contains(&kind) || (kind == "b" && b_is_white) {
                &mut pegs.whites
            } else if BLACK.contains(&kind) {
                &mut pegs.blacks
            } else {
                return Err(unknown(kind));
            };
            if of_this_kind.is_some() {
                return Err(BadAnswer::NumberTooMany);
            }
            *of_this_kind = Some(peg_count(number, board).ok_or(BadAnswer::OutOfRange)?);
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

/// Whether the kinds of peg are all letters of the board's colours, as in `2 C` or `kein A, kein B`.
/// The usual ways to write an answer are pegs all the same.
fn may_name_colours(words: &[&str], pieces: &[&str], notation: Notation) -> bool {
    let symbols = notation.symbols;
    let kinds = pieces
        .iter()
        .copied()
        .filter(|piece| count(piece).is_none());
    let mut kinds: Vec<&str> = kinds.collect();
    kinds.sort_unstable();
    let is_compact = words.iter().all(|word| !kinds.contains(word));
    let is_usual = is_compact && !matches!(kinds[..], ["a"] | ["c"] | ["a", "c"]);
    let is_a_colour = |kind: &&str| !symbols.are_names() && symbols.colour(kind).is_some();
    kinds.iter().all(is_a_colour) && !is_usual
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
