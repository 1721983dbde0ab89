//! Parses one hint by the rules of `german.grammar` and `english.grammar`.
//!
//! Each line of a grammar is one alternative of a rule, such as
//!
//! ```text
//! HINT = CODE endet !last NOT? mit|auf COLOURS
//! ```
//!
//! | written     | matches                                                     |
//! |-------------|-------------------------------------------------------------|
//! | `mit\|auf`  | one of these words                                          |
//! | `CODE`      | any alternative of that rule                                |
//! | `<colour>`  | a word that fills this [`Slot`] of the meaning              |
//! | `!last`     | no word, but it adds this [`Note`] to the meaning           |
//! | `NOT?`      | the same as without the question mark, or nothing           |
//!
//! The parser tries every alternative and returns every way to read the words, so
//! that its caller can see whether a sentence is ambiguous. A hint must keep to one
//! language: otherwise the German `an` would pass for an English article.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::super::rules::Symbols;
use super::hint::{Comparison, Position};
use super::numbers;

static GRAMMARS: LazyLock<[Grammar; 2]> = LazyLock::new(|| {
    [
        include_str!("german.grammar"),
        include_str!("english.grammar"),
    ]
    .map(load)
});

/// For each rule's name, its alternatives. An alternative is a sequence of terms.
type Grammar = HashMap<&'static str, Vec<Vec<Term>>>;

enum Term {
    OneOf(Vec<&'static str>),
    Rule(&'static str),
    Slot(Slot),
    Note(Note),
    Optional(Box<Term>),
}

#[derive(Clone, Copy)]
enum Slot {
    Colour,
    /// A place as a plain number, as in `Stelle 2`.
    Place,
    Ordinal,
    /// How often a colour occurs, as a plain number.
    Count,
    /// The same in one word, as in `zweimal`.
    Times,
}

#[derive(Clone, Copy)]
enum Note {
    Not,
    /// The place that was just named counts from the end.
    FromEnd,
    At(Position),
    Once,
    Compare(Comparison),
}

fn load(source: &'static str) -> Grammar {
    let mut grammar = Grammar::new();
    let rules = source.lines().filter(|line| !line.starts_with('#'));
    for (name, terms) in rules.filter_map(|line| line.split_once(" = ")) {
        let alternative = terms.split(' ').map(term).collect();
        grammar.entry(name).or_default().push(alternative);
    }
    grammar
}

fn term(written: &'static str) -> Term {
    if let Some(required) = written.strip_suffix('?') {
        return Term::Optional(Box::new(term(required)));
    }
    match written {
        "<colour>" => Term::Slot(Slot::Colour),
        "<place>" => Term::Slot(Slot::Place),
        "<ordinal>" => Term::Slot(Slot::Ordinal),
        "<count>" => Term::Slot(Slot::Count),
        "<times>" => Term::Slot(Slot::Times),
        "!not" => Term::Note(Note::Not),
        "!from_end" => Term::Note(Note::FromEnd),
        "!first" => Term::Note(Note::At(Position::FromStart(1))),
        "!last" => Term::Note(Note::At(Position::FromEnd(1))),
        "!penultimate" => Term::Note(Note::At(Position::FromEnd(2))),
        "!once" => Term::Note(Note::Once),
        "!at_least" => Term::Note(Note::Compare(Comparison::AtLeast)),
        "!at_most" => Term::Note(Note::Compare(Comparison::AtMost)),
        "!more_than" => Term::Note(Note::Compare(Comparison::MoreThan)),
        "!fewer_than" => Term::Note(Note::Compare(Comparison::FewerThan)),
        _ if written.starts_with(char::is_uppercase) => Term::Rule(written),
        _ => Term::OneOf(written.split('|').collect()),
    }
}

/// One word of a sentence.
pub struct Token {
    pub typed: String,
    /// The word in folded spelling, and without a full stop.
    pub word: String,
    /// A full stop behind a word may end the sentence, or make a number an ordinal.
    pub has_full_stop: bool,
}

/// What the words so far have said.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Meaning {
    pub position: Option<Position>,
    /// This has one bit for each colour that was named.
    pub colours: u32,
    pub times: Option<u64>,
    pub comparison: Comparison,
    pub negated: bool,
}

/// One way to read the words up to `next`.
#[derive(Clone, Copy, PartialEq)]
pub struct Parse {
    /// The index of the first token that has not been read.
    pub next: usize,
    pub meaning: Meaning,
}

pub struct Parser<'a> {
    tokens: &'a [Token],
    symbols: &'a Symbols,
    /// The index of the first token that no parse has got past.
    pub furthest: usize,
}

impl<'a> Parser<'a> {
    pub fn new(tokens: &'a [Token], symbols: &'a Symbols) -> Self {
        Self {
            tokens,
            symbols,
            furthest: 0,
        }
    }

    /// Every way to read one hint from the token at `start` on.
    pub fn hints_at(&mut self, start: usize) -> Vec<Parse> {
        let empty = Parse {
            next: start,
            meaning: Meaning::default(),
        };
        let grammars = GRAMMARS.iter();
        grammars
            .flat_map(|grammar| self.rule(grammar, "HINT", empty))
            .collect()
    }

    /// Every way to go on from `parse` with the rule of this `name`.
    fn rule(&mut self, grammar: &Grammar, name: &str, parse: Parse) -> Vec<Parse> {
        let mut results = Vec::new();
        for alternative in &grammar[name] {
            let mut parses = vec![parse];
            for term in alternative {
                let continued = parses
                    .iter()
                    .flat_map(|&parse| self.term(grammar, term, parse));
                parses = continued.collect();
            }
            for parse in parses {
                if !results.contains(&parse) {
                    results.push(parse);
                }
            }
        }
        results
    }

    fn term(&mut self, grammar: &Grammar, term: &Term, parse: Parse) -> Vec<Parse> {
        let Parse { next, meaning } = parse;
        let after_a_word = match term {
            Term::Rule(name) => return self.rule(grammar, name, parse),
            Term::Optional(term) => {
                let mut parses = self.term(grammar, term, parse);
                parses.push(parse);
                return parses;
            }
            Term::Note(note) => {
                let noted = meaning.with_note(*note);
                return Vec::from_iter(noted.map(|meaning| Parse { next, meaning }));
            }
            Term::OneOf(words) => self.is_one_of(words, next).then_some(meaning),
            Term::Slot(slot) => self.fill(*slot, parse),
        };
        let Some(meaning) = after_a_word else {
            return Vec::new();
        };
        self.furthest = self.furthest.max(next + 1);
        vec![Parse {
            next: next + 1,
            meaning,
        }]
    }

    fn is_one_of(&self, words: &[&str], index: usize) -> bool {
        let Some(token) = self.tokens.get(index) else {
            return false;
        };
        // In "is A C or D", the capital A is a colour and no article.
        let is_colour_a = index > 0 && token.typed == "A" && self.symbols.colour("A").is_some();
        words.contains(&token.word.as_str()) && !is_colour_a
    }

    /// The meaning with the next token in `slot`, if it fits there.
    fn fill(&self, slot: Slot, parse: Parse) -> Option<Meaning> {
        let token = self.tokens.get(parse.next)?;
        let word = token.word.as_str();
        let mut meaning = parse.meaning;
        match slot {
            Slot::Colour => {
                // "Two Bs" and "no Cs" have a plural.
                let may_be_plural = meaning.times.is_some() || meaning.negated;
                let singular = word.strip_suffix('s').filter(|_| may_be_plural);
                let of_singular = || self.colour(singular?.trim_end_matches('\''));
                meaning.colours |= 1 << self.colour(word).or_else(of_singular)?;
            }
            Slot::Place => meaning.position = Some(Position::FromStart(numbers::cardinal(word)?)),
            Slot::Ordinal => {
                let with_full_stop = numbers::digits(word).filter(|_| token.has_full_stop);
                let ordinal = with_full_stop.map(Position::FromStart);
                meaning.position = Some(ordinal.or_else(|| numbers::ordinal(word))?);
            }
            // Alone, "ein C" does not say that there is no second one. "Höchstens ein C" counts.
            Slot::Count if word == "ein" && meaning.comparison != Comparison::Exactly => {
                meaning.times = Some(1)
            }
            Slot::Count => meaning.times = Some(numbers::cardinal(word)?),
            Slot::Times => meaning.times = Some(numbers::times(word)?),
        }
        Some(meaning)
    }

    /// Reads a symbol, an inflected name such as `gelben`, or a digit that is spelt out.
    fn colour(&self, word: &str) -> Option<u8> {
        let inflected = || {
            let stem = numbers::without_german_ending(word).filter(|stem| stem.len() > 2)?;
            self.symbols.colour(stem)
        };
        let spelt_out = || {
            let digit = numbers::cardinal(word).filter(|_| self.symbols.has_digits())?;
            self.symbols.colour(&digit.to_string())
        };
        self.symbols
            .colour(word)
            .or_else(inflected)
            .or_else(spelt_out)
    }
}

impl Meaning {
    /// Returns `None` for a double negation, or for counting from the end twice.
    fn with_note(mut self, note: Note) -> Option<Self> {
        match note {
            Note::Not if self.negated => return None,
            Note::Not => self.negated = true,
            Note::FromEnd => {
                let Position::FromStart(number) = self.position? else {
                    return None;
                };
                self.position = Some(Position::FromEnd(number));
            }
            Note::At(position) => self.position = Some(position),
            Note::Once => self.times = Some(1),
            Note::Compare(comparison) => self.comparison = comparison,
        }
        Some(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(term: &Term, grammar: &Grammar) {
        match term {
            Term::Rule(name) => assert!(grammar.contains_key(name), "{name}"),
            Term::OneOf(words) => assert!(!words[0].starts_with(['!', '<']), "{words:?}"),
            Term::Optional(term) => check(term, grammar),
            Term::Slot(_) | Term::Note(_) => {}
        }
    }

    #[test]
    fn the_grammars_use_only_rules_slots_and_notes_that_exist() {
        for grammar in GRAMMARS.iter() {
            for term in grammar.values().flatten().flatten() {
                check(term, grammar);
            }
        }
    }
}
