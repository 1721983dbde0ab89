//! Loads the rules of `german.grammar` and `english.grammar`.
//!
//! Each line of a grammar is one alternative of a rule, such as
//!
//! ```text
//! HINT = CODE? endet|hoert mit|auf <row> !last auf?
//! ```
//!
//! | written    | matches                                                  |
//! |------------|----------------------------------------------------------|
//! | `mit\|auf` | one of these words                                       |
//! | `CODE`     | any alternative of that rule                             |
//! | `<row>`    | a word that fills this [`Slot`] of the statement         |
//! | `!last`    | no word, but it adds this [`Note`] to the statement      |
//! | `CODE?`    | the same as without the question mark, or nothing        |
//! | `NOR*`     | the same as without the star, any number of times        |

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::hint::Comparison;
use super::statement::Note;

pub static GRAMMARS: LazyLock<[Grammar; 2]> = LazyLock::new(|| {
    [
        include_str!("german.grammar"),
        include_str!("english.grammar"),
    ]
    .map(load)
});

/// For each rule's name, its alternatives. An alternative is a sequence of terms.
pub type Grammar = FxHashMap<&'static str, Vec<Vec<Term>>>;

pub enum Term {
    OneOf(Vec<&'static str>),
    Rule(&'static str),
    Slot(Slot),
    Note(Note),
    Optional(Box<Term>),
    Repeated(Box<Term>),
}

#[derive(Clone, Copy)]
pub enum Slot {
    Colour,
    /// The end of a range of colours, such as the D of `A bis D`.
    LastColour,
    /// The word for vowels or consonants, which names those among the colours.
    Letters,
    /// Several colours in one word, which stand side by side: `AB`.
    Row,
    /// A code with gaps: `?C??`.
    Pattern,
    /// A place as a plain number, as in `Stelle 2`.
    Place,
    /// A place as digits alone, as in `2 ist C`. Beside codes of digits, that would be a colour.
    BarePlace,
    Ordinal,
    /// How many places are meant, as in `die ersten beiden`.
    Width,
    /// The number of places on the board, as in `alle vier`.
    Length,
    /// How often a colour occurs, as a plain number.
    Count,
    /// A count that needs no verb: `zwei A` and `2 As`. In `2 A`, the number might be a place.
    Amount,
    /// A count in one word, as in `zweimal`.
    Times,
}

fn load(source: &'static str) -> Grammar {
    let mut grammar = Grammar::default();
    let rules = source.lines().filter(|line| !line.starts_with('#'));
    for (name, terms) in rules.filter_map(|line| line.split_once(" = ")) {
        let alternative = terms.split(' ').map(term).collect();
        grammar.entry(name).or_default().push(alternative);
    }
    grammar
}

fn term(written: &'static str) -> Term {
    if let Some(once) = written.strip_suffix('?') {
        return Term::Optional(Box::new(term(once)));
    }
    if let Some(once) = written.strip_suffix('*') {
        return Term::Repeated(Box::new(term(once)));
    }
    match written {
        "<colour>" => Term::Slot(Slot::Colour),
        "<last_colour>" => Term::Slot(Slot::LastColour),
        "<letters>" => Term::Slot(Slot::Letters),
        "<row>" => Term::Slot(Slot::Row),
        "<pattern>" => Term::Slot(Slot::Pattern),
        "<place>" => Term::Slot(Slot::Place),
        "<bare_place>" => Term::Slot(Slot::BarePlace),
        "<ordinal>" => Term::Slot(Slot::Ordinal),
        "<width>" => Term::Slot(Slot::Width),
        "<length>" => Term::Slot(Slot::Length),
        "<count>" => Term::Slot(Slot::Count),
        "<amount>" => Term::Slot(Slot::Amount),
        "<times>" => Term::Slot(Slot::Times),
        "!not" => Term::Note(Note::Not),
        "!only" => Term::Note(Note::Only),
        "!every" => Term::Note(Note::Every),
        "!first" => Term::Note(Note::First),
        "!last" => Term::Note(Note::Last),
        "!penultimate" => Term::Note(Note::Penultimate),
        "!middle" => Term::Note(Note::Middle),
        "!centre" => Term::Note(Note::Centre),
        "!half" => Term::Note(Note::Half),
        "!everywhere" => Term::Note(Note::Everywhere),
        "!from_end" => Term::Note(Note::FromEnd),
        "!nowhere_else" => Term::Note(Note::NowhereElse),
        "!instead" => Term::Note(Note::Instead),
        "!once" => Term::Note(Note::Once),
        "!exactly" => Term::Note(Note::Compare(Comparison::Exactly)),
        "!at_least" => Term::Note(Note::Compare(Comparison::AtLeast)),
        "!at_most" => Term::Note(Note::Compare(Comparison::AtMost)),
        "!more_than" => Term::Note(Note::Compare(Comparison::MoreThan)),
        "!fewer_than" => Term::Note(Note::Compare(Comparison::FewerThan)),
        _ if written.starts_with(char::is_uppercase) => Term::Rule(written),
        _ => Term::OneOf(written.split('|').collect()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(term: &Term, grammar: &Grammar) {
        match term {
            Term::Rule(name) => assert!(grammar.contains_key(name), "{name}"),
            Term::OneOf(words) => assert!(!words[0].starts_with(['!', '<']), "{words:?}"),
            Term::Optional(term) | Term::Repeated(term) => check(term, grammar),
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
