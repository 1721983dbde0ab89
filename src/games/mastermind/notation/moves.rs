//! Reads a move: a guess, and behind it its answer.

use super::super::rules::{Answer, Board, Clue};
use super::answer::{self, Form};
use super::fault::{BadAnswer, BadCode, BadEntry};
use super::numbers::digits;
use super::{Entries, Notation};
use crate::strings::fold;

/// These words may stand around the guess and its answer, as in "I tried CBDA and got bw".
const NARRATION: &str = "hinweis fuer ich habe hab wir haben bei auf mit mein tipp versuch vorschlag zug \
    geraten getippt probiert und ergibt ergab gibt gab es dafuer hat hatte bringt brachte liefert bekommt bekam \
    bekommen erhalten ist sind war waren die antwort ergebnis hint for on with i me we my the guess guessed \
    tried played move and gives gave gets got scores scored returned has had is was answer result \
    feedback - → =>";
/// These may number a move, as in `Runde 3:`.
const ROUNDS: &str = "runde zug versuch tipp round move guess turn";
/// These may lead from an answer to its guess, as in `1 weiß für CBDA`.
const FOR: &str = "fuer bei auf for on";

/// Returns `None` unless the line has a code, or something like a code and a number.
pub fn read(line: &str, notation: Notation) -> Option<Result<Entries, BadEntry>> {
    let words = without_round(line, notation).split([' ', ',', ':']);
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    let (guess, answer) = match words[..] {
        [ref answer @ .., word, guess] if is_among(FOR, word) && is_guess(&[guess], notation) => {
            (&words[words.len() - 1..], answer)
        }
        _ => guess_and_rest(&words, notation)?,
    };
    let answer = without_narration(answer);

    // In `C B D A B`, the last B is no black peg but a colour too many.
    let is_a_peg_too_many = |word: &&str| !starts_with_digit(word) && is_colour(word, notation);
    if guess.len() > 1 && !answer.is_empty() && answer.iter().all(is_a_peg_too_many) {
        let fault = BadCode::NotOn(notation.board.guesses());
        return Some(Err(BadEntry::Code(fault)));
    }
    Some(read_parts(
        line,
        &guess.join(" "),
        &answer.join(" "),
        notation,
    ))
}

fn without_round<'a>(line: &'a str, notation: Notation) -> &'a str {
    let Some((label, rest)) = line.split_once(':') else {
        return line;
    };
    match label.split_once(' ') {
        Some((word, number))
            if is_among(ROUNDS, word)
                && digits(number).is_some()
                && !is_guess(&[number], notation) =>
        {
            rest
        }
        _ => line,
    }
}

fn guess_and_rest<'a>(
    words: &'a [&'a str],
    notation: Notation,
) -> Option<(&'a [&'a str], &'a [&'a str])> {
    // With enough colours, any word may be a code or one of its pegs.
    let is_in_the_guess = |word| is_guess(&[word], notation) || is_colour(word, notation);
    let start = words
        .iter()
        .position(|word| !is_among(NARRATION, word) || is_in_the_guess(word))?;
    let words = &words[start..];
    Some(words.split_at(words_of_the_guess(words, notation)?))
}

fn without_narration<'a>(words: &'a [&'a str]) -> &'a [&'a str] {
    let matters = |word: &&str| !is_among(NARRATION, word);
    match (
        words.iter().position(matters),
        words.iter().rposition(matters),
    ) {
        (Some(first), Some(last)) => &words[first..=last],
        _ => &[],
    }
}

fn is_among(list: &str, word: &str) -> bool {
    let word = fold(word);
    list.split(' ').any(|known| known == word)
}

fn is_colour(word: &str, notation: Notation) -> bool {
    notation.symbols.colour(word).is_some()
}

/// How many of the `words` belong to the guess, which may have blanks between its pegs.
fn words_of_the_guess(words: &[&str], notation: Notation) -> Option<usize> {
    let most = words.len().min(notation.board.places.into());
    let of_a_valid_guess = (1..=most).find(|&count| is_guess(&words[..count], notation));
    // If no guess is valid, the words before the first number are what the player meant as one.
    let before_a_number = || {
        let count = (1..words.len()).find(|&index| starts_with_digit(words[index]))?;
        resembles_a_code(&words[..count].join(" "), notation).then_some(count)
    };
    of_a_valid_guess.or_else(before_a_number)
}

/// Whether more than half of the symbols are colours, as in `CBDG` but not in `liste`.
fn resembles_a_code(typed: &str, notation: Notation) -> bool {
    let pegs = notation.symbols.pegs(typed);
    let colours = pegs.iter().filter_map(|peg| notation.symbols.colour(peg));
    2 * colours.count() > pegs.len()
}

fn is_guess(words: &[&str], notation: Notation) -> bool {
    let Notation { board, symbols } = notation;
    // In `123 2 1 0`, the 2 is more likely an answer than the code's last digit.
    // So digits count as a code only if they come in groups of equal length.
    let length = |word: &str| symbols.pegs(word).len();
    let has_equal_groups = words.iter().all(|word| length(word) == length(words[0]));
    let has_digits = words.iter().any(|word| starts_with_digit(word));
    (has_equal_groups || !has_digits) && symbols.code(&words.join(" "), board.guesses()).is_some()
}

fn starts_with_digit(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_digit())
}

fn read_parts(
    line: &str,
    guess: &str,
    answer: &str,
    notation: Notation,
) -> Result<Entries, BadEntry> {
    let guess = notation.guess(guess).map_err(BadEntry::Code)?;
    let typed = answer::read(answer, notation).map_err(|fault| BadEntry::Answer(guess, fault))?;
    if typed.form == Form::TwoNumbers
        && !ends_in_plain_numbers(line, notation.board)
        && let Some(as_pegs) = as_black_and_white(typed.answer, notation.board)
    {
        let fault = BadAnswer::UnclearPair(as_pegs, typed.answer);
        return Err(BadEntry::Answer(guess, fault));
    }
    Ok(Entries {
        clues: vec![Clue::Move {
            guess,
            answer: typed.answer,
        }],
        answer_form: Some(typed.form),
    })
}

/// `2 1` is this game's own notation. `2/1` and `(2,1)` come from elsewhere, and mostly count pegs.
fn ends_in_plain_numbers(line: &str, board: Board) -> bool {
    let has_commas_throughout = line.matches(',').count() > 2;
    let is_between = |c: char| c.is_whitespace() || (c == ',' && has_commas_throughout);
    let words = line.rsplit(is_between).filter(|word| !word.is_empty());
    words
        .take(2)
        .all(|word| answer::peg_count(word, board).is_some())
}

/// The other answer that the same two numbers give as black and white pegs, if that can be.
fn as_black_and_white(answer: Answer, board: Board) -> Option<Answer> {
    let as_pegs = Answer::of_pegs(answer.occur?, answer.matching);
    BadAnswer::check(as_pegs, board)
        .ok()
        .filter(|&other| other != answer)
}
