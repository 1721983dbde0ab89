//! Reads the words that name colours, places and counts.

use super::super::rules::{Code, Symbols};
use super::grammar::Slot;
use super::hint::Position;
use super::lexemes::HintLexeme;
use super::statement::{ColourScope, Statement};
use super::{Notation, numbers};
use crate::strings::fold;

/// In a pattern, these stand for any colour, unless they are colours themselves.
const GAPS: [&str; 4] = ["?", "*", "_", "."];

/// One way to read the words up to `next`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Parse {
    /// The index of the first lexeme that has not been read.
    pub next: usize,
    pub statement: Statement,
}

impl Parse {
    pub fn at(next: usize) -> Self {
        Self {
            next,
            statement: Statement::default(),
        }
    }
}

/// The parse with its next word in `slot`, if that fits there.
pub fn fill(slot: Slot, parse: Parse, lexemes: &[HintLexeme], notation: Notation) -> Option<Parse> {
    let Notation { board, symbols } = notation;
    let index = parse.next;
    let word = lexemes.get(index)?.word.as_str();
    let mut statement = parse.statement;
    match slot {
        Slot::Colour => {
            // Only where colours are counted is "is" or "es" a plural, as in "two Bs" and "no Cs".
            let may_be_plural = statement.times.is_some()
                || statement.negated
                || statement.scope == ColourScope::Others;
            let as_plural = || plural(word, symbols).filter(|_| may_be_plural);
            statement = statement.with_colour(colour(word, symbols).or_else(as_plural)?)?;
        }
        Slot::LastColour => statement.colours |= range(&lexemes[index - 2].word, word, symbols)?,
        Slot::Letters => statement.colours |= letters(word, symbols)?,
        Slot::Row => statement = with_row(statement, word, notation)?,
        Slot::Pattern => return pattern(parse, lexemes, notation),
        Slot::Place => {
            let position = Position::FromStart(numbers::cardinal(word)?);
            statement = statement.with_place(position, board)?;
        }
        Slot::BarePlace => {
            let number = numbers::digits(word).filter(|_| !symbols.has_digits())?;
            statement = statement.with_place(Position::FromStart(number), board)?;
        }
        Slot::Ordinal => {
            statement = statement.with_place(ordinal(index, lexemes, symbols)?, board)?
        }
        Slot::Width => {
            let width = numbers::cardinal(word).or((word == "beiden").then_some(2))?;
            let fits = (2..=board.places.into()).contains(&width);
            statement.width = Some(fits.then_some(width as u8)?);
        }
        Slot::Length if numbers::cardinal(word)? == u64::from(board.places) => {}
        Slot::Length => return None,
        Slot::Count => statement.times = Some(numbers::cardinal(word)?),
        Slot::Amount => {
            statement.times = Some(amount(word, &lexemes.get(index + 1)?.word, symbols)?)
        }
        Slot::Times => statement.times = Some(numbers::times(word)?),
    }
    Some(Parse {
        next: index + 1,
        statement,
    })
}

/// Reads a symbol, an inflected name such as `gelben`, or a digit that is spelt out.
fn colour(word: &str, symbols: &Symbols) -> Option<u8> {
    let inflected = || {
        let stem = numbers::without_german_ending(word).filter(|_| symbols.are_names())?;
        let is_whole_name = |&colour: &u8| fold(&symbols.show(&[colour])) == stem;
        symbols.colour(stem).filter(is_whole_name)
    };
    let spelt_out = || {
        let digit = numbers::cardinal(word).filter(|_| symbols.has_digits())?;
        symbols.colour(&digit.to_string())
    };
    symbols.colour(word).or_else(inflected).or_else(spelt_out)
}

fn plural(word: &str, symbols: &Symbols) -> Option<u8> {
    colour(word.strip_suffix('s')?.trim_end_matches('\''), symbols)
}

/// The colours from `first` to `last` in the alphabet, if the board has all of them.
fn range(first: &str, last: &str, symbols: &Symbols) -> Option<u32> {
    let characters = first.parse::<char>().ok()?..=last.parse::<char>().ok()?;
    if symbols.are_names() || characters.is_empty() {
        return None;
    }
    let colours = characters.map(|character| symbols.colour(&character.to_string()));
    colours.map(|colour| Some(1 << colour?)).sum()
}

/// The board's vowels or consonants. People disagree on Y, so a board with it has neither.
fn letters(word: &str, symbols: &Symbols) -> Option<u32> {
    let letters = match word {
        "vokal" | "vokale" | "vowel" | "vowels" => "AEIOU",
        "konsonant" | "konsonanten" | "consonant" | "consonants" => "BCDFGHJKLMNPQRSTVWXZ",
        _ => return None,
    };
    if symbols.are_names() || symbols.colour("Y").is_some() {
        return None;
    }
    let colours = letters
        .chars()
        .filter_map(|letter| symbols.colour(&letter.to_string()));
    Some(colours.map(|colour| 1_u32 << colour).sum()).filter(|&colours| colours != 0)
}

/// A row must fill the places that the statement has named, if it has named any.
fn with_row(mut statement: Statement, word: &str, notation: Notation) -> Option<Statement> {
    let Notation { board, symbols } = notation;
    let pegs = symbols.pegs(word);
    let fits = match statement.places.count_ones() as usize {
        0 => (2..=board.places.into()).contains(&pegs.len()),
        places => pegs.len() == places,
    };
    if !fits {
        return None;
    }
    let colours = pegs.iter().map(|peg| symbols.colour(peg));
    statement.row = colours.collect::<Option<Code>>()?;
    statement.width = Some(pegs.len() as u8);
    Some(statement)
}

/// A pattern has a colour or a gap for each place, in one word or in a word each.
fn pattern(parse: Parse, lexemes: &[HintLexeme], notation: Notation) -> Option<Parse> {
    let Notation { board, symbols } = notation;
    let length = usize::from(board.places);
    let rest = &lexemes[parse.next..];
    // One full stop at the end of a word may be a gap too, if the word has another.
    let dotted = format!("{}{}", rest[0].word, ".".repeat(rest[0].full_stops));
    let ends_in_a_gap = dotted.len() == length && dotted.matches('.').count() > 1;
    let first = if ends_in_a_gap {
        &dotted
    } else {
        &rest[0].word
    };
    let (pegs, words) = match symbols.pegs(first) {
        pegs if pegs.len() == length => (pegs, 1),
        _ => {
            let words = rest.get(..length)?.iter();
            (words.map(|lexeme| lexeme.word.as_str()).collect(), length)
        }
    };
    let is_a_gap = |peg| match peg {
        // Otherwise `2x3` and `-C` would be patterns as well as formulas.
        "x" => !symbols.has_digits(),
        "-" => length > 2,
        _ => GAPS.contains(&peg),
    };
    let mut statement = parse.statement;
    for (place, peg) in pegs.into_iter().enumerate() {
        if let Some(colour) = symbols.colour(peg) {
            statement.row.push(colour);
            statement.places |= 1 << place;
        } else if !is_a_gap(peg) {
            return None;
        }
    }
    // Without a gap it is a guess that lacks its answer, and without a colour it says nothing.
    (1..length).contains(&statement.row.len()).then_some(Parse {
        next: parse.next + words,
        statement,
    })
}

fn ordinal(index: usize, lexemes: &[HintLexeme], symbols: &Symbols) -> Option<Position> {
    let lexeme = &lexemes[index];
    let Some(number) = numbers::digits(&lexeme.word) else {
        return numbers::ordinal(&lexeme.word);
    };
    // In `B 2.` and `B: 2.`, the full stop may just end a line that gives a count.
    let previous = index.checked_sub(1).map(|index| &lexemes[index].word);
    let follows_a_colour =
        previous.is_some_and(|word| word == ":" || colour(word, symbols).is_some());
    let may_be_a_count = follows_a_colour && index + 1 == lexemes.len();
    (lexeme.full_stops > 0 && !may_be_a_count).then_some(Position::FromStart(number))
}

fn amount(word: &str, next_word: &str, symbols: &Symbols) -> Option<u64> {
    let is_clear = match numbers::digits(word) {
        Some(_) => colour(next_word, symbols).is_none(),
        // Two numbers in a row are more likely an answer.
        None => numbers::cardinal(next_word).is_none(),
    };
    numbers::cardinal(word).filter(|_| is_clear)
}
