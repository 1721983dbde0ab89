//! Splits a line into words and punctuation.

use super::super::rules::Clue;
use super::{Notation, formula};
use crate::strings::fold;

/// Quotation marks say nothing, around a line or around a colour.
pub const QUOTES: [char; 10] = ['"', '\'', '»', '«', '„', '“', '”', '‚', '‘', '`'];
const CONTRACTIONS: [(&str, &str); 8] = [
    ("’", "'"),
    ("gibts", "gibt es"),
    ("gibt's", "gibt es"),
    ("can't", "can not"),
    ("cannot", "can not"),
    ("n't", " not"),
    ("here's", "here is"),
    ("t's", "t is"),
];

/// A word, a punctuation mark, or a formula without blanks.
#[derive(Clone)]
pub struct Lexeme {
    pub typed: String,
    /// The word in folded spelling.
    pub word: String,
    /// A full stop behind a word may end the sentence, or make a number an ordinal.
    pub has_full_stop: bool,
    pub formula: Option<Clue>,
}

impl Lexeme {
    fn new(typed: &str, notation: Notation) -> Self {
        let bare = typed.trim_end_matches(['.', '!']);
        let unquoted = bare.trim_matches(QUOTES);
        Self {
            typed: unquoted.to_owned(),
            word: fold(unquoted),
            has_full_stop: bare != typed,
            formula: formula::read(unquoted, notation).and_then(Result::ok),
        }
    }
}

pub fn split(line: &str, notation: Notation) -> Vec<Lexeme> {
    let mut line = line.replace(';', " ; ");
    for (short, long) in CONTRACTIONS {
        line = line.replace(short, long);
    }
    let mut lexemes = Vec::new();
    for chunk in line.split_whitespace() {
        // A formula may have commas in it.
        let whole = Lexeme::new(chunk.trim_end_matches(','), notation);
        if whole.formula.is_some() {
            lexemes.push(whole);
            continue;
        }
        let spaced = chunk.replace(',', " , ").replace(':', " : ");
        for piece in spaced.replace('/', " / ").split_whitespace() {
            let words = split_at_hyphens(piece).into_iter();
            lexemes.extend(words.map(|word| Lexeme::new(word, notation)));
        }
    }
    // A full stop that stands alone at the end says nothing.
    lexemes.pop_if(|lexeme| lexeme.word.is_empty());
    lexemes
}

/// A hyphen joins two words, as in `2-mal`. Between single characters it makes a range,
/// and in front of a word or in a formula it is a minus.
fn split_at_hyphens(piece: &str) -> Vec<&str> {
    match piece.split_once('-') {
        Some((first, _)) if first.is_empty() || piece.contains('=') => vec![piece],
        Some((first, last)) if first.len() == 1 && last.trim_end_matches('.').len() == 1 => {
            vec![first, "-", last]
        }
        _ => piece.split_terminator('-').collect(),
    }
}
