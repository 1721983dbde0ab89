//! Reads a line of one or more hints. It counts only if every word is used.
//!
//! ```text
//! line = hint (separator hint)*
//! hint = a sentence of the grammar | a formula without blanks
//! ```
//!
//! A separator is a comma, a semicolon, a full stop, "and" or "but". A blank is enough beside a
//! formula, and between two hints on places. A hint may leave out what the line has said before:
//! "A occurs, but not first".

use super::super::rules::Clue;
use super::Notation;
use super::fault::BadEntry;
use super::lexemes::{self, HintLexeme};
use super::parser::SentenceParser;
use super::slots::Parse;
use super::statement::{ColourScope, Statement};
use crate::strings::join;

/// These limits bound the time that a line takes, on the thread that serves all players.
const MOST_WORDS: usize = 96;
const MOST_PARTIAL_LINES: usize = 16;
/// What no clue can express is looked for in so many words before the first unknown one.
const LONGEST_BEYOND: usize = 10;

const ANDS: [&str; 5] = [",", ";", "&", "und", "and"];
const BUTS: [&str; 7] = [
    "aber",
    "jedoch",
    "dafuer",
    "allerdings",
    "but",
    "though",
    "however",
];

/// The clues that some words mean, or why the board does not allow them.
type Clues = Result<Vec<Clue>, BadEntry>;

pub struct Sentences {
    /// There is one entry for each way to read the whole line.
    pub meanings: Vec<Clues>,
    pub words_understood: usize,
    /// If there is no way to read the line, this says why.
    pub fault: BadEntry,
}

/// One way to read the first hints of a line.
#[derive(Clone, PartialEq)]
struct PartialLine {
    clues: Clues,
    /// The index of the first lexeme that has not been read.
    next: usize,
    /// The colours that these hints have named, one bit each.
    colours: u32,
    /// This is `None` at the start of the line, and behind a formula.
    latest: Option<Statement>,
    /// Whether only a blank follows, so that the next hint must be on a place.
    lacks_a_separator: bool,
}

pub fn read(line: &str, notation: Notation) -> Sentences {
    let too_long = Sentences {
        meanings: Vec::new(),
        words_understood: 0,
        fault: BadEntry::TooManyHints,
    };
    let lexemes = lexemes::split(line, notation);
    if lexemes.len() > MOST_WORDS {
        return too_long;
    }
    let lexemes = without_fillers(&lexemes, notation);
    let mut parser = SentenceParser::new(&lexemes, notation);
    let mut meanings = Vec::new();
    let mut partial_lines = vec![PartialLine {
        clues: Ok(Vec::new()),
        next: 0,
        colours: 0,
        latest: None,
        lacks_a_separator: false,
    }];
    for _ in 0..=MOST_PARTIAL_LINES {
        let Some(partial) = partial_lines.pop() else {
            return Sentences {
                meanings,
                words_understood: parser.furthest,
                fault: why_it_stopped(parser.furthest, &lexemes, notation),
            };
        };
        for longer in partial.with_another_hint(&lexemes, &mut parser, notation) {
            if longer.next == lexemes.len() {
                meanings.push(longer.clues);
            } else if let Some(next) = next_hint(longer.next, &lexemes) {
                parser.furthest = parser.furthest.max(next);
                partial_lines.push(PartialLine { next, ..longer });
            } else if longer.latest.is_some_and(|hint| hint.is_about_places()) {
                partial_lines.push(PartialLine {
                    lacks_a_separator: true,
                    ..longer
                });
            }
        }
    }
    // A reading that was not tried might have differed from the others.
    too_long
}

impl PartialLine {
    fn with_another_hint(
        &self,
        lexemes: &[HintLexeme],
        parser: &mut SentenceParser,
        notation: Notation,
    ) -> Vec<Self> {
        let mut longer = Vec::new();
        if let Some(clue) = lexemes.get(self.next).and_then(|lexeme| lexeme.formula) {
            longer.push(Self {
                clues: self.clues_and(Ok(vec![clue])),
                next: self.next + 1,
                colours: self.colours | clue.colours(),
                latest: None,
                lacks_a_separator: false,
            });
        }
        for Parse { next, statement } in self.parses(lexemes, parser) {
            let partial = Self {
                clues: self.clues_and(statement.clues(notation.board)),
                next,
                colours: self.colours | statement.colours,
                latest: Some(statement),
                lacks_a_separator: false,
            };
            if !longer.contains(&partial) {
                longer.push(partial);
            }
        }
        longer
    }

    fn clues_and(&self, more: Clues) -> Clues {
        Ok([self.clues.clone()?, more?].concat())
    }

    /// Every way to read the next hint as a sentence.
    fn parses(&self, lexemes: &[HintLexeme], parser: &mut SentenceParser) -> Vec<Parse> {
        let mut parses = parser.parse("HINT", Parse::at(self.next));
        if self.lacks_a_separator {
            parses.retain(|parse| parse.statement.is_about_places());
            return parses;
        }
        // "Only A, B and C occur" is not "only A" and then "B and C occur".
        let says_only = |parse: &Parse| parse.statement.scope == ColourScope::Others;
        let ends = parses.iter().filter(|parse| says_only(parse));
        let longest = ends.map(|parse| parse.next).max();
        parses.retain(|parse| !says_only(parse) || Some(parse.next) == longest);

        let Some(latest) = self.latest else {
            return parses;
        };
        parses.extend(self.sequels(latest, &lexemes[self.next - 1], parser));
        // In "at least two As and one B", the bound may hold for B as well.
        let lacks_a_bound = |next: Statement| next.times.is_some() && next.comparison.is_none();
        if latest.scope == ColourScope::Named && latest.comparison.is_some_and(|it| it.is_a_bound())
        {
            parses.retain(|parse| !lacks_a_bound(parse.statement));
        }
        parses
    }

    /// Every way to read the next hint as one that takes its colour or its verb from the `latest`.
    fn sequels(
        &self,
        latest: Statement,
        separator: &HintLexeme,
        parser: &mut SentenceParser,
    ) -> Vec<Parse> {
        let mut parses = Vec::new();
        if latest.scope != ColourScope::Named {
            return parses;
        }
        if self.colours.count_ones() == 1 && latest.colours == self.colours {
            let same_colour = Parse {
                next: self.next,
                statement: Statement::about(self.colours),
            };
            parses.extend(parser.parse("SAME_COLOUR", same_colour));
            if !latest.is_about_places() && !latest.negated {
                parses.extend(parser.parse("ITS_PLACE", same_colour));
            }
        }
        if latest.is_about_occurring() {
            parses.extend(parser.parse("SAME_VERB", Parse::at(self.next)));
            // In "there isn't an A and a B", the negation reaches B too. Only "but" ends it.
            if latest.negated && BUTS.contains(&separator.word.as_str()) {
                parses.extend(parser.parse("BUT_THIS", Parse::at(self.next)));
            }
        }
        parses
    }
}

fn without_fillers(lexemes: &[HintLexeme], notation: Notation) -> Vec<HintLexeme> {
    let mut parser = SentenceParser::new(lexemes, notation);
    let mut kept: Vec<HintLexeme> = Vec::new();
    let mut next = 0;
    while let Some(lexeme) = lexemes.get(next) {
        // "Not definitely" is no negation. "Not at all" is one.
        let follows_not = kept
            .last()
            .is_some_and(|last| ["nicht", "not"].contains(&last.word.as_str()));
        let is_weakened = follows_not && lexeme.word != "at";
        let is_a_colour = notation.symbols.colour(&lexeme.word).is_some();
        let fillers = parser.parse("FILLER", Parse::at(next));
        match fillers.iter().max_by_key(|filler| filler.next) {
            Some(filler) if !is_weakened && !is_a_colour => {
                next = filler.next;
                if let Some(last) = kept.last_mut() {
                    last.full_stops += lexemes[next - 1].full_stops;
                }
            }
            _ => {
                kept.push(lexeme.clone());
                next += 1;
            }
        }
    }
    kept
}

/// Where the next hint begins if one ends before the lexeme `end`, or `None` if nothing separates them.
fn next_hint(end: usize, lexemes: &[HintLexeme]) -> Option<usize> {
    let is_separator = |lexeme: &&HintLexeme| {
        let word = lexeme.word.as_str();
        ANDS.contains(&word) || BUTS.contains(&word)
    };
    let separators = lexemes[end..].iter().take_while(is_separator).count();
    let last = &lexemes[end - 1];
    let next = lexemes.get(end + separators)?;
    let is_beside_a_formula = last.formula.or(next.formula).is_some();
    (separators > 0 || last.full_stops > 0 || is_beside_a_formula).then_some(end + separators)
}

/// Why no reading got past the lexeme at `stop`.
fn why_it_stopped(stop: usize, lexemes: &[HintLexeme], notation: Notation) -> BadEntry {
    let mut parser = SentenceParser::new(lexemes, notation);
    let behind_the_stop = lexemes.len().min(stop + 1);
    for start in stop.saturating_sub(LONGEST_BEYOND)..behind_the_stop {
        let parses = parser.parse("BEYOND", Parse::at(start));
        let end = parses.iter().map(|parse| parse.next).max();
        if let Some(end) = end.filter(|&end| end >= behind_the_stop) {
            let words = lexemes[start..end].iter().map(|lexeme| &lexeme.typed);
            return BadEntry::Inexpressible(join(words, " "));
        }
    }
    match (lexemes.get(stop), lexemes.last()) {
        (Some(unknown), _) => BadEntry::UnknownWord(unknown.typed.clone()),
        (None, Some(last)) => BadEntry::EndsAfter(last.typed.clone()),
        (None, None) => BadEntry::Empty,
    }
}
