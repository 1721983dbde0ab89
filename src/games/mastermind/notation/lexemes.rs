//! Splits a line into words and punctuation.

use super::super::rules::Clue;
use super::{Notation, formula};
use crate::strings::fold;

/// Quotation marks say nothing, around a line or around a colour.
pub const QUOTES: [char; 10] = ['"', '\'', '»', '«', '„', '“', '”', '‚', '‘', '`'];
/// Each is written here without its apostrophe, which people leave out too.
const CONTRACTIONS: [(&str, &str); 10] = [
    ("gibts", "gibt es"),
    ("its", "it is"),
    ("theres", "there is"),
    ("isnt", "is not"),
    ("arent", "are not"),
    ("doesnt", "does not"),
    ("dont", "do not"),
    ("cant", "can not"),
    ("cannot", "can not"),
    ("mustnt", "must not"),
];
/// These are lexemes of their own, also without blanks around them.
const MARKS: [char; 4] = [',', ':', '/', '#'];

/// A word, a punctuation mark, or a formula without blanks.
#[derive(Clone)]
pub struct HintLexeme {
    pub typed: String,
    /// The word in folded spelling.
    pub word: String,
    /// A full stop behind a word may end the sentence, make a number an ordinal, or be a pattern's gap.
    pub full_stops: usize,
    pub formula: Option<Clue>,
}

impl HintLexeme {
    fn new(typed: &str, notation: Notation) -> Self {
        let bare = typed.trim_end_matches('.');
        let unquoted = bare.trim_matches(QUOTES);
        Self {
            typed: unquoted.to_owned(),
            word: fold(unquoted),
            full_stops: typed.len() - bare.len(),
            formula: formula::read(unquoted, notation).and_then(Result::ok),
        }
    }
}

pub fn split(line: &str, notation: Notation) -> Vec<HintLexeme> {
    let line = line
        .replace(';', " ; ")
        .replace("! ", ". ")
        .replace('’', "'");
    let mut lexemes = Vec::new();
    for chunk in line.split_whitespace() {
        // A formula may have commas in it.
        let whole = HintLexeme::new(chunk.trim_end_matches(','), notation);
        if whole.formula.is_some() {
            lexemes.push(whole);
            continue;
        }
        let mut spaced = chunk.to_owned();
        for mark in MARKS {
            spaced = spaced.replace(mark, &format!(" {mark} "));
        }
        for piece in spaced.split_whitespace() {
            let piece = spelt_out(piece);
            let words = piece
                .split(' ')
                .flat_map(|piece| split_piece(piece, notation));
            lexemes.extend(words.map(|word| HintLexeme::new(word, notation)));
        }
    }
    // A full stop that stands alone at the end says nothing.
    lexemes.pop_if(|lexeme| lexeme.word.is_empty());
    lexemes
}

fn spelt_out(piece: &str) -> String {
    let word = piece.trim_end_matches('.');
    let short = fold(word).replace('\'', "");
    match CONTRACTIONS.iter().find(|(known, _)| *known == short) {
        Some((_, long)) => piece.replace(word, long),
        None => piece.to_owned(),
    }
}

/// Splits what has no blanks but is several words all the same.
fn split_piece<'a>(piece: &'a str, notation: Notation) -> Vec<&'a str> {
    let is_a_pattern = piece.contains("--") || piece.ends_with('-');
    let is_a_formula = formula::read(piece, notation).is_some();
    if is_a_pattern || is_a_formula || notation.symbols.colour(piece).is_some() {
        return vec![piece];
    }
    let noun = piece.trim_end_matches(|c: char| c.is_ascii_digit());
    let has_a_number = noun.len() > 2 && noun != piece && noun.chars().all(char::is_alphabetic);
    match (piece.split_once('='), piece.split_once('-')) {
        (Some((left, right)), _) if left.ends_with(char::is_alphabetic) && !right.is_empty() => {
            vec![left, "=", right]
        }
        // A hyphen between single characters makes a range. Otherwise it joins words, as in `2-mal`.
        (_, Some((first, last))) if first.len() == 1 && last.trim_end_matches('.').len() == 1 => {
            vec![first, "-", last]
        }
        (_, Some(_)) => piece.split('-').collect(),
        // `pos1` is two words.
        _ if has_a_number => vec![noun, &piece[noun.len()..]],
        _ => vec![piece],
    }
}
