//! Matches words against one rule of the grammars.
//!
//! The parser tries every alternative and returns every way to read the words, so
//! that its caller can see whether a sentence is ambiguous. A hint must keep to one
//! language: otherwise the German `an` would pass for an English article.

use rustc_hash::FxHashMap;

use super::Notation;
use super::grammar::{GRAMMARS, Grammar, Term};
use super::lexemes::HintLexeme;
use super::slots::{self, Parse};

pub struct SentenceParser<'a> {
    lexemes: &'a [HintLexeme],
    notation: Notation<'a>,
    /// The index of the first lexeme that no parse has got past.
    pub furthest: usize,
    /// The results so far, by grammar, rule and starting point. Many alternatives begin alike.
    known: FxHashMap<(*const Grammar, &'static str, Parse), Vec<Parse>>,
}

impl<'a> SentenceParser<'a> {
    pub fn new(lexemes: &'a [HintLexeme], notation: Notation<'a>) -> Self {
        Self {
            lexemes,
            notation,
            furthest: 0,
            known: FxHashMap::default(),
        }
    }

    /// Every way to go on from `parse` with the rule of this `name`, in either language.
    pub fn parse(&mut self, name: &'static str, parse: Parse) -> Vec<Parse> {
        let grammars = GRAMMARS.iter();
        grammars
            .flat_map(|grammar| self.rule(grammar, name, parse))
            .collect()
    }

    fn rule(&mut self, grammar: &Grammar, name: &'static str, parse: Parse) -> Vec<Parse> {
        let key = (std::ptr::from_ref(grammar), name, parse);
        if let Some(results) = self.known.get(&key) {
            return results.clone();
        }
        let mut results = Vec::new();
        for alternative in &grammar[name] {
            let Some((first, rest)) = alternative.split_first() else {
                continue;
            };
            let mut parses = self.term(grammar, first, parse);
            for term in rest {
                if parses.is_empty() {
                    break;
                }
                parses = self.term_after_each(grammar, term, &parses);
            }
            add_new(&mut results, parses);
        }
        self.known.insert(key, results.clone());
        results
    }

    fn term_after_each(&mut self, grammar: &Grammar, term: &Term, parses: &[Parse]) -> Vec<Parse> {
        let mut results = Vec::new();
        for &parse in parses {
            add_new(&mut results, self.term(grammar, term, parse));
        }
        results
    }

    fn term(&mut self, grammar: &Grammar, term: &Term, parse: Parse) -> Vec<Parse> {
        let matched = match term {
            Term::Rule(name) => return self.rule(grammar, name, parse),
            Term::Optional(term) => {
                let mut parses = self.term(grammar, term, parse);
                parses.push(parse);
                return parses;
            }
            Term::Repeated(term) => return self.repeated(grammar, term, parse),
            Term::Note(note) => {
                let noted = parse.statement.with_note(*note, self.notation.board);
                noted.map(|statement| Parse { statement, ..parse })
            }
            Term::OneOf(words) => self.is_one_of(words, parse.next).then_some(Parse {
                next: parse.next + 1,
                ..parse
            }),
            Term::Slot(slot) => slots::fill(*slot, parse, self.lexemes, self.notation),
        };
        if let Some(parse) = matched {
            self.furthest = self.furthest.max(parse.next);
        }
        Vec::from_iter(matched)
    }

    fn repeated(&mut self, grammar: &Grammar, term: &Term, parse: Parse) -> Vec<Parse> {
        let mut results = Vec::new();
        let mut latest = vec![parse];
        while !latest.is_empty() {
            results.extend(&latest);
            latest = self.term_after_each(grammar, term, &latest);
            latest.retain(|parse| !results.contains(parse));
        }
        results
    }

    fn is_one_of(&self, words: &[&str], index: usize) -> bool {
        let Some(lexeme) = self.lexemes.get(index) else {
            return false;
        };
        // In "is A C or D", the capital A is a colour and no article.
        let is_colour_a =
            index > 0 && lexeme.typed == "A" && self.notation.symbols.colour("A").is_some();
        words.contains(&lexeme.word.as_str()) && !is_colour_a
    }
}

fn add_new(results: &mut Vec<Parse>, parses: Vec<Parse>) {
    for parse in parses {
        if !results.contains(&parse) {
            results.push(parse);
        }
    }
}
