//! Reads a move: a guess, and behind it its answer.

use super::super::rules::Clue;
use super::fault::{BadCode, BadEntry};
use super::{Entries, Notation, answer};
use crate::dialogue::input::{self, Word};

/// A word that may stand before the guess.
const GUESS: Word = &["tipp", "versuch", "vorschlag", "zug", "guess", "move"];
/// A word that may stand between the guess and its answer.
const GIVES: Word = &[
    "ergibt", "ergab", "gibt", "gab", "hat", "hatte", "bringt", "bekommt", "bekam", "ist", "gives",
    "gave", "gets", "got", "scores", "scored", "has", "had", "is", "-", "→", "=>",
];

/// Returns `None` unless the line begins with a code, or with something like a code and a number.
pub fn read(line: &str, notation: Notation) -> Option<Result<Entries, BadEntry>> {
    let words = line.split([' ', ',', ':']).filter(|word| !word.is_empty());
    let words: Vec<&str> = words.collect();
    let words = without_opening(&words, notation);
    let (guess, answer) = words.split_at(words_of_the_guess(words, notation)?);
    let answer = match answer {
        [verb, rest @ ..] if input::is(verb, GIVES) => rest,
        _ => answer,
    };
    // In `C B D A B`, the last B is no black peg but a colour too many.
    let is_a_colour =
        |word: &&str| !starts_with_digit(word) && notation.symbols.colour(word).is_some();
    if guess.len() > 1 && !answer.is_empty() && answer.iter().all(is_a_colour) {
        return Some(Err(BadEntry::Code(BadCode::NotOn(
            notation.board.guesses(),
        ))));
    }
    Some(read_parts(&guess.join(" "), &answer.join(" "), notation))
}

/// A line that was pasted from `geheimcode` begins with `Hinweis für`.
fn without_opening<'a>(words: &'a [&'a str], notation: Notation) -> &'a [&'a str] {
    match words {
        [first, second, rest @ ..]
            if input::is(&format!("{first} {second}"), &["hinweis fuer", "hint for"]) =>
        {
            rest
        }
        [first, rest @ ..] if input::is(first, GUESS) && !is_guess(&[first], notation) => rest,
        _ => words,
    }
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

fn read_parts(guess: &str, answer: &str, notation: Notation) -> Result<Entries, BadEntry> {
    let guess = notation.guess(guess).map_err(BadEntry::Code)?;
    let typed = answer::read(answer, notation).map_err(|fault| BadEntry::Answer(guess, fault))?;
    Ok(Entries {
        clues: vec![Clue::Move {
            guess,
            answer: typed.answer,
        }],
        answer_form: Some(typed.form),
    })
}
