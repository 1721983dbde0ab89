//! Reads a hint by the rules of `grammar.txt`. It counts only if every word is
//! used, and if all ways to read it mean the same.

use std::sync::LazyLock;

use super::super::rules::{Board, Clue, MOST_PLACES, Symbols};
use super::super::text;
use super::{place, times};
use crate::dialogue::Text;
use crate::dialogue::input::{fold, quote};

/// No sentence of the grammar that is worth saying is longer.
const MOST_WORDS: usize = 64;
const CARDINALS: [&str; 2] = [
    "null ein zwei drei vier fuenf sechs sieben acht neun zehn elf zwoelf",
    "zero one two three four five six seven eight nine ten eleven twelve",
];
const ORDINALS: [&str; 2] = [
    "erst zweit dritt viert fuenft sechst siebt acht neunt zehnt elft zwoelft dreizehnt vierzehnt fuenfzehnt sechzehnt siebzehnt achtzehnt neunzehnt zwanzigst",
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth",
];

/// Each alternative, with its rule's name first.
static GRAMMAR: LazyLock<Vec<Vec<&str>>> = LazyLock::new(|| {
    let lines = include_str!("grammar.txt")
        .lines()
        .filter(|line| line.starts_with(char::is_uppercase));
    lines.map(|line| line.split(' ').collect()).collect()
});

/// What a reading has found so far.
#[derive(Clone, Copy, Default, PartialEq)]
struct Meaning {
    /// From 1, and whether from the end.
    place: Option<(u64, bool)>,
    colours: u32,
    times: Option<u64>,
    bound: &'static str,
    negated: bool,
}

/// A reading, and how many words it has used.
type Reading = (usize, Meaning);

struct Parser<'a> {
    typed: &'a [&'a str],
    /// The same, folded.
    words: Vec<String>,
    symbols: &'a Symbols,
    /// How many words the best reading understood.
    furthest: usize,
}

/// Fails with how many words were understood, and what is wrong.
pub fn read(line: &str, board: Board, symbols: &Symbols) -> Result<Clue, (usize, Text)> {
    let spaced = line
        .replace('’', "'")
        .replace("n't", " not")
        .replace("here's", "here is")
        .replace(',', " , ")
        .replace(':', " : ")
        .replace('-', " ");
    let typed = Vec::from_iter(spaced.split_whitespace().take(MOST_WORDS + 1));
    let mut parser = Parser {
        typed: &typed,
        words: typed
            .iter()
            .take(MOST_WORDS)
            .map(|word| fold(word))
            .collect(),
        symbols,
        furthest: 0,
    };
    let readings = parser.part("HINT", (0, Meaning::default()));
    let mut meanings = readings
        .into_iter()
        .filter(|&(used, _)| used == typed.len())
        .map(|(_, meaning)| meaning.clue(board));
    let example = text::example_hint(symbols);
    // A minus before a number is no hyphen.
    let has_minus = line.split_whitespace().any(|word| word.starts_with('-'));
    match (
        meanings.next().filter(|_| !has_minus),
        typed.get(parser.furthest),
    ) {
        (Some(clue), _) if meanings.all(|other| other == clue) => clue,
        (Some(_), _) => Err(text::ambiguous(example)),
        (None, _) if has_minus => Err(text::not_understood(&quote("-"), example)),
        (None, Some(word)) => Err(text::not_understood(&quote(word), example)),
        (None, None) => Err(text::unfinished(example)),
    }
    .map_err(|fault| (parser.furthest, fault))
}

impl Parser<'_> {
    /// All ways to go on from `reading` with one part of an alternative.
    fn part(&mut self, part: &'static str, reading @ (used, meaning): Reading) -> Vec<Reading> {
        if let Some(part) = part.strip_suffix('?') {
            return [self.part(part, reading), vec![reading]].concat();
        } else if let Some(note) = part.strip_prefix('!') {
            return Vec::from_iter(meaning.noting(note).map(|meaning| (used, meaning)));
        }
        let mut readings =
            Vec::from_iter(self.word(part, reading).map(|meaning| (used + 1, meaning)));
        self.furthest = self.furthest.max(used + readings.len());
        for alternative in GRAMMAR.iter().filter(|alternative| alternative[0] == part) {
            let step = |readings: Vec<Reading>, part: &&'static str| {
                readings
                    .into_iter()
                    .flat_map(|reading| self.part(part, reading))
                    .collect()
            };
            for found in alternative[1..].iter().fold(vec![reading], step) {
                if !readings.contains(&found) {
                    readings.push(found);
                }
            }
        }
        readings
    }

    /// The meaning if the next word is what `part` asks for.
    fn word(&self, part: &str, (used, mut meaning): Reading) -> Option<Meaning> {
        let word = self.words.get(used)?.as_str();
        match part {
            "COLOUR" => {
                let singular = || {
                    word.strip_suffix('s')
                        .filter(|_| meaning.times.is_some() || meaning.negated)
                };
                let colour = self
                    .colour(word)
                    .or_else(|| self.colour(singular()?.trim_end_matches('\'')))?;
                meaning.colours |= 1 << colour;
            }
            "NUMBER" => meaning.place = Some((cardinal(word)?, false)),
            "ORDINAL" => meaning.place = Some(ordinal(word)?),
            // "Es gibt ein C" does not say that there is no second.
            "COUNT" => {
                meaning.times =
                    Some(cardinal(word).filter(|_| word != "ein" || !meaning.bound.is_empty())?)
            }
            "TIMES" => {
                let short = position(&["once twice thrice", "einfach doppelt dreifach"], word)
                    .map(|at| at + 1);
                meaning.times =
                    Some(short.or_else(|| {
                        cardinal(word.strip_suffix("mal").or(word.strip_suffix('x'))?)
                    })?);
            }
            // In "is A C or D", the A is no article.
            _ if used > 0 && self.typed[used] == "A" && self.symbols.colour(word).is_some() => {
                return None;
            }
            _ => {
                return part
                    .split('|')
                    .any(|known| known == word)
                    .then_some(meaning);
            }
        }
        Some(meaning)
    }

    /// Also an inflected name, as in `gelben`, or a digit that is spelt out.
    fn colour(&self, word: &str) -> Option<u8> {
        let digit = cardinal(word).filter(|_| word != "ein" && self.symbols.has_digits());
        let spellings = [
            Some(word.into()),
            stem(word).filter(|stem| stem.len() > 2).map(String::from),
            digit.map(|digit| digit.to_string()),
        ];
        spellings
            .iter()
            .flatten()
            .find_map(|spelling| self.symbols.colour(spelling))
    }
}

impl Meaning {
    fn noting(mut self, note: &'static str) -> Option<Self> {
        match note {
            "not" if self.negated => return None,
            "not" => self.negated = true,
            "back" => self.place = Some((self.place.filter(|(_, from_end)| !from_end)?.0, true)),
            "first" => self.place = Some((1, false)),
            "last" => self.place = Some((1, true)),
            "penultimate" => self.place = Some((2, true)),
            "once" => self.times = Some(1),
            bound => self.bound = bound,
        }
        Some(self)
    }

    fn clue(self, board: Board) -> Result<Clue, Text> {
        if let Some((number, from_end)) = self.place {
            return Ok(Clue::Place {
                place: place(number, from_end, board)?,
                colours: self.colours,
                there: !self.negated,
            });
        }
        let colour = self.colours.trailing_zeros() as u8;
        match self.times {
            Some(number) => times(colour, self.bound, number, board),
            None if self.negated => Ok(Clue::Count {
                colour,
                least: 0,
                most: 0,
            }),
            None => Ok(Clue::Count {
                colour,
                least: 1,
                most: MOST_PLACES,
            }),
        }
    }
}

fn cardinal(word: &str) -> Option<u64> {
    let digits = word
        .parse()
        .ok()
        .filter(|_| word.bytes().all(|byte| byte.is_ascii_digit()));
    digits.or_else(|| position(&CARDINALS, if word == "eins" { "ein" } else { word }))
}

/// `zweiter`, `second`, `2.` or `2nd`; or from the end, `letzte`, `vorletzte` or `drittletzte`.
fn ordinal(word: &str) -> Option<(u64, bool)> {
    let spelt_out = |stem: &str| {
        position(&ORDINALS[..1], stem)
            .map(|at| at + 1)
            .or_else(|| stem.strip_suffix('t')?.parse().ok())
    };
    match (
        word,
        stem(word).map(|stem| (stem, stem.strip_suffix("letzt"))),
    ) {
        ("last" | "final", _) | (_, Some((_, Some("")))) => Some((1, true)),
        ("penultimate", _) | (_, Some((_, Some("vor")))) => Some((2, true)),
        (_, Some((_, Some(which)))) => Some((spelt_out(which)?, true)),
        (_, Some((stem, None))) => Some((spelt_out(stem)?, false)),
        _ => {
            let digits = [".", "st", "nd", "rd", "th"]
                .iter()
                .find_map(|ending| word.strip_suffix(ending)?.parse().ok());
            Some((
                digits.or(position(&ORDINALS[1..], word).map(|at| at + 1))?,
                false,
            ))
        }
    }
}

/// A German adjective without its ending.
fn stem(word: &str) -> Option<&str> {
    ["e", "er", "en", "es", "em"]
        .iter()
        .find_map(|ending| word.strip_suffix(ending))
}

fn position(lists: &[&str], word: &str) -> Option<u64> {
    lists
        .iter()
        .find_map(|list| list.split(' ').position(|known| known == word))
        .map(|at| at as u64)
}
