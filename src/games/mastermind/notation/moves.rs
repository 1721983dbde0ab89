//! Reads a move: a guess, and behind it its answer.

use super::super::rules::Clue;
use super::{Notation, Reading, answer};
use crate::dialogue::{Text, input};

/// Returns `None` unless the line begins with a code, or with something like a code and a number.
pub fn read(line: &str, notation: Notation) -> Option<Result<Reading, Text>> {
    let words = line.split([' ', ',', ':']).filter(|word| !word.is_empty());
    let words: Vec<&str> = words.collect();
    let words = without_pasted_start(&words);
    let (guess, answer) = words.split_at(words_of_the_guess(words, notation)?);
    Some(read_parts(&guess.join(" "), &answer.join(" "), notation))
}

/// A line that was pasted from `geheimcode` begins with `Hinweis für`.
fn without_pasted_start<'a>(words: &'a [&'a str]) -> &'a [&'a str] {
    match words {
        [first, second, rest @ ..]
            if input::is(&format!("{first} {second}"), &["hinweis fuer", "hint for"]) =>
        {
            rest
        }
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

fn read_parts(guess: &str, answer: &str, notation: Notation) -> Result<Reading, Text> {
    let guess = notation.guess(guess)?;
    let shown = format!("{} ", notation.symbols.show(&guess));
    let typed = answer::read(answer, &shown, notation)?;
    Ok(Reading {
        clues: vec![Clue::Move {
            guess,
            answer: typed.answer,
        }],
        answer_form: Some(typed.form),
    })
}
