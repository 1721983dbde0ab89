//! Reads a line of one or more hints. It counts only if every word is used.
//!
//! ```text
//! line = hint (separator hint)*
//! hint = a sentence of the grammar | a formula without blanks
//! ```
//!
//! A separator is a comma, a semicolon, a full stop or "and". Beside a formula a blank is enough.

use super::super::rules::{Board, Clue, MOST_COLOURS};
use super::super::text;
use super::hint::Comparison;
use super::parser::{Meaning, Parser, Token};
use super::{Notation, formula};
use crate::dialogue::Text;
use crate::strings::{fold, quote};

/// These limits bound the time that a line takes, on the thread that serves all players.
const MOST_WORDS: usize = 96;
const MOST_PARSES: usize = 16;
const SEPARATORS: [&str; 4] = [",", ";", "und", "and"];

/// The clues that some words mean, or why the board does not allow them.
type Clues = Result<Vec<Clue>, Text>;

pub struct Sentences {
    /// There is one entry for each way to read the whole line.
    pub meanings: Vec<Clues>,
    pub words_understood: usize,
    /// If there is no way to read the line, this says why.
    pub where_it_stopped: Text,
}

pub fn read(line: &str, notation: Notation) -> Sentences {
    let tokens = tokenise(line, notation);
    let readable = &tokens[..tokens.len().min(MOST_WORDS)];
    let mut parser = Parser::new(readable, notation.symbols);
    let mut meanings = Vec::new();

    // Each entry has the clues of the hints so far, and the token at which the next one begins.
    let mut unfinished: Vec<(Clues, usize)> = vec![(Ok(Vec::new()), 0)];
    for _ in 0..MOST_PARSES {
        let Some((so_far, start)) = unfinished.pop() else {
            break;
        };
        for (hint, end) in hints_at(start, readable, &mut parser, notation) {
            let clues = so_far
                .clone()
                .and_then(|so_far| Ok([so_far, hint?].concat()));
            if end == tokens.len() {
                meanings.push(clues);
            } else if let Some(next) = next_hint(end, readable, notation) {
                parser.furthest = parser.furthest.max(next);
                unfinished.push((clues, next));
            }
        }
    }

    let mut where_it_stopped = match tokens.get(parser.furthest) {
        Some(token) => text::not_understood(&quote(&token.typed)),
        None => text::unfinished(),
    };
    // A reading that was not tried might have differed from the others.
    if !unfinished.is_empty() {
        meanings.clear();
        where_it_stopped = text::too_many_hints();
    }
    Sentences {
        meanings,
        words_understood: parser.furthest,
        where_it_stopped,
    }
}

/// Every different hint that begins at the token `start`, each with the index behind its last token.
fn hints_at(
    start: usize,
    tokens: &[Token],
    parser: &mut Parser,
    notation: Notation,
) -> Vec<(Clues, usize)> {
    let mut hints = Vec::new();
    if let Some(clue) = tokens
        .get(start)
        .and_then(|token| as_formula(token, notation))
    {
        hints.push((Ok(vec![clue]), start + 1));
    }
    for parse in parser.hints_at(start) {
        let hint = (clues(parse.meaning, notation.board), parse.next);
        if !hints.contains(&hint) {
            hints.push(hint);
        }
    }
    hints
}

/// Where the next hint begins if one ends before the token `end`, or `None` if nothing separates them.
fn next_hint(end: usize, tokens: &[Token], notation: Notation) -> Option<usize> {
    let is_separator = |token: &&Token| SEPARATORS.contains(&token.word.as_str());
    let separators = tokens[end..].iter().take_while(is_separator).count();
    let last = &tokens[end - 1];
    let next = tokens.get(end + separators)?;
    let is_beside_a_formula = as_formula(last, notation)
        .or(as_formula(next, notation))
        .is_some();
    (separators > 0 || last.has_full_stop || is_beside_a_formula).then_some(end + separators)
}

fn as_formula(token: &Token, notation: Notation) -> Option<Clue> {
    formula::read(&token.typed, notation)?.ok()
}

fn clues(meaning: Meaning, board: Board) -> Clues {
    let Meaning {
        colours, negated, ..
    } = meaning;
    if let Some(position) = meaning.position {
        let place = position.place(board)?;
        return Ok(vec![Clue::Place {
            place,
            colours,
            there: !negated,
        }]);
    }
    let (comparison, times) = match meaning.times {
        Some(times) => (meaning.comparison, times),
        None if negated => (Comparison::Exactly, 0),
        None => (Comparison::AtLeast, 1),
    };
    let named = (0..MOST_COLOURS).filter(|colour| colours >> colour & 1 == 1);
    named
        .map(|colour| comparison.count(colour, times, board))
        .collect()
}

/// Splits a line into words and punctuation. A formula stays in one piece.
fn tokenise(line: &str, notation: Notation) -> Vec<Token> {
    let line = line
        .replace('’', "'")
        .replace("n't", " not")
        .replace("here's", "here is")
        .replace(';', " ; ");
    let mut tokens = Vec::new();
    for chunk in line.split_whitespace().take(MOST_WORDS + 1) {
        let bare = chunk.trim_end_matches([',', '.']);
        if formula::read(bare, notation).is_some_and(|formula| formula.is_ok()) {
            tokens.push(token(bare));
            continue;
        }
        let spaced = chunk.replace(',', " , ").replace(':', " : ");
        for piece in spaced.split_whitespace() {
            // A hyphen joins two words, as in `2-mal`. At the start of a word it is a minus.
            if piece.starts_with('-') || piece.contains('=') {
                tokens.push(token(piece));
            } else {
                tokens.extend(piece.split_terminator('-').map(token));
            }
        }
    }
    // A full stop that stands alone at the end says nothing.
    tokens.pop_if(|token| token.word.is_empty());
    tokens
}

fn token(typed: &str) -> Token {
    let bare = typed.trim_end_matches('.');
    Token {
        typed: bare.to_owned(),
        word: fold(bare),
        has_full_stop: bare != typed,
    }
}
