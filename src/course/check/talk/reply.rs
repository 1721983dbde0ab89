//! A program's reply as sentences, each with a shape, and the places of its numbers.

use super::words::{Words, number};

/// A sentence with its numbers masked and its words cut short, so that "1 Münze"
/// and "3 Münzen" are alike. The same shape stands for the same situation.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape(Vec<String>);

const MASK: &str = "#";

impl Shape {
    fn of(words: &Words) -> Self {
        let mut parts = Vec::new();
        for word in &words.0 {
            if number(word).is_some() || word.ends_with(|last: char| last.is_ascii_digit()) {
                parts.push(MASK.to_owned());
            } else if !is_drawing(word) {
                parts.push(abbreviation(word));
            }
        }
        // A list of numbers is one shape, however long it is.
        parts.dedup();
        Self(parts)
    }

    pub fn word_count(&self) -> usize {
        self.0.iter().filter(|part| *part != MASK).count()
    }
}

fn abbreviation(word: &str) -> String {
    word.chars().take(3).collect()
}

/// Whether `word` repeats one letter, as a row of coins does.
fn is_drawing(word: &str) -> bool {
    word.chars().all(|letter| word.starts_with(letter))
}

#[derive(Clone, Debug)]
pub struct Sentence {
    pub text: String,
    pub words: Words,
    pub shape: Shape,
}

impl Sentence {
    /// A sentence ends with its line, or with a full stop or the like before a blank.
    pub fn all_in(output: &str) -> Vec<Self> {
        let mut texts = Vec::new();
        for line in output.lines() {
            let mut text = String::new();
            for piece in line.split_inclusive(' ') {
                text.push_str(piece);
                let has_letters = text.contains(char::is_alphabetic);
                if has_letters && piece.trim_end().ends_with(['.', '!', '?']) {
                    texts.push(std::mem::take(&mut text));
                }
            }
            texts.push(text);
        }
        texts.retain(|text| !text.trim().is_empty());
        texts.iter().map(|text| Self::new(text.trim())).collect()
    }

    fn new(text: &str) -> Self {
        let words = Words::of(text);
        Self {
            text: text.to_owned(),
            shape: Shape::of(&words),
            words,
        }
    }

    /// How often `symbol` stands outside a word or number.
    fn drawn(&self, symbol: char) -> usize {
        let is_other = |character: char| character != symbol && character.is_alphanumeric();
        let pieces = self
            .text
            .split(' ')
            .filter(|piece| !piece.contains(is_other));
        pieces.map(|piece| piece.matches(symbol).count()).sum()
    }
}

/// A way to point at a number that may hold for every reply of a kind.
///
/// Each number has several. A check keeps the ones whose numbers obey the rules
/// of the game, so it needs to know none of the words.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Spot {
    /// So many numbers come between this word and it. Of several such, the last is meant.
    Behind(String, usize),
    /// It is the last number that this word follows.
    Before(String),
    /// So many numbers follow it.
    FromEnd(usize),
    /// So many numbers precede it.
    FromStart(usize),
    /// It is not written but drawn, as the last row of this symbol.
    Drawn(char),
}

#[derive(Clone, Copy, Debug)]
pub struct Number<'a> {
    pub value: i64,
    pub sentence: &'a Sentence,
    /// How many numbers precede it in its sentence; `None` if it is drawn.
    pub rank: Option<usize>,
}

/// A number, with what is needed to find it again.
#[derive(Clone, Debug)]
struct Entry {
    spot: Spot,
    value: i64,
    sentence: usize,
    rank: Option<usize>,
}

#[derive(Clone, Debug, Default)]
pub struct Reply {
    pub sentences: Vec<Sentence>,
    entries: Vec<Entry>,
}

/// No game needs more, and a flood of output should not slow the check down.
const MOST_AT_EACH_END: usize = 40;
const COIN_SYMBOLS: &str = "|oOI*#$@●○◯⬤🪙";

impl Reply {
    pub fn of(output: &str) -> Self {
        let mut lines: Vec<&str> = output.lines().collect();
        keep_both_ends(&mut lines);
        let sentences = Sentence::all_in(&lines.join("\n"));
        let mut entries = written_numbers(&sentences);
        for symbol in COIN_SYMBOLS.chars() {
            let mut rows = sentences.iter().map(|sentence| sentence.drawn(symbol));
            if let Some(sentence) = rows.rposition(|count| count > 0) {
                entries.push(Entry {
                    spot: Spot::Drawn(symbol),
                    value: sentences[sentence].drawn(symbol) as i64,
                    sentence,
                    rank: None,
                });
            }
        }
        Self { sentences, entries }
    }

    pub fn is_empty(&self) -> bool {
        self.sentences.is_empty()
    }

    pub fn shapes(&self) -> impl Iterator<Item = &Shape> {
        self.sentences.iter().map(|sentence| &sentence.shape)
    }

    pub fn spots(&self) -> impl Iterator<Item = &Spot> {
        self.entries.iter().map(|entry| &entry.spot)
    }

    pub fn at(&self, spot: &Spot) -> Option<Number<'_>> {
        let entry = self.entries.iter().rfind(|entry| entry.spot == *spot)?;
        Some(Number {
            value: entry.value,
            sentence: &self.sentences[entry.sentence],
            rank: entry.rank,
        })
    }

    pub fn value_at(&self, spot: &Spot) -> Option<i64> {
        self.at(spot).map(|number| number.value)
    }

    /// Every written number, from left to right.
    pub fn numbers(&self) -> impl Iterator<Item = Number<'_>> {
        self.sentences.iter().flat_map(|sentence| {
            let values = sentence.words.0.iter().filter_map(|word| number(word));
            values.enumerate().map(move |(rank, value)| Number {
                value,
                sentence,
                rank: Some(rank),
            })
        })
    }
}

fn keep_both_ends<T>(items: &mut Vec<T>) {
    if items.len() > 2 * MOST_AT_EACH_END {
        items.drain(MOST_AT_EACH_END..items.len() - MOST_AT_EACH_END);
    }
}

/// Each number under each of its spots.
fn written_numbers(sentences: &[Sentence]) -> Vec<Entry> {
    let mut numbers: Vec<Vec<Entry>> = Vec::new();
    for (sentence, Sentence { words, .. }) in sentences.iter().enumerate() {
        let mut last_word = String::new();
        let mut numbers_since = 0;
        let earlier_numbers = numbers.len();
        for (index, word) in words.0.iter().enumerate() {
            let Some(value) = number(word) else {
                last_word = abbreviation(word);
                numbers_since = 0;
                continue;
            };
            let next_word = words.0.get(index + 1).map(|next| abbreviation(next));
            let spots = [
                Spot::Behind(last_word.clone(), numbers_since),
                Spot::Before(next_word.unwrap_or_default()),
            ];
            let rank = Some(numbers.len() - earlier_numbers);
            numbers.push(
                spots
                    .map(|spot| Entry {
                        spot,
                        value,
                        sentence,
                        rank,
                    })
                    .into(),
            );
            numbers_since += 1;
        }
    }
    keep_both_ends(&mut numbers);
    let count = numbers.len();
    for (index, entries) in numbers.iter_mut().enumerate() {
        for spot in [Spot::FromStart(index), Spot::FromEnd(count - 1 - index)] {
            entries.push(Entry { spot, ..entries[0] });
        }
    }
    numbers.concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shapes(output: &str) -> Vec<Shape> {
        Reply::of(output).shapes().cloned().collect()
    }

    #[test]
    fn numbers_plurals_and_drawings_do_not_change_a_shape() {
        let one = shapes("Ich nehme eine Münze. Tisch: o\nNimm 1 oder 2: ");
        assert_eq!(
            one,
            shapes("ICH NEHME 3 MUENZEN. Tisch: ooooo\nNimm 1, 2 oder 3: ")
        );
        assert_eq!(one.len(), 3);
        assert_ne!(shapes("Ich nehme 1"), shapes("Sie nehmen 1"));
    }

    #[test]
    fn a_number_is_found_under_each_of_its_spots() {
        let reply = Reply::of("Rest 9\nIch ziehe 2 ab. Rest 7\n| | | | | | |\nZug (1-3)? ");
        for (spot, value) in [
            (Spot::Behind("res".into(), 0), 7),
            (Spot::Behind("zug".into(), 1), 3),
            (Spot::Before("ab".into()), 2),
            (Spot::FromStart(0), 9),
            (Spot::FromEnd(2), 7),
            (Spot::Drawn('|'), 7),
        ] {
            assert_eq!(reply.value_at(&spot), Some(value), "{spot:?}");
        }
    }
}
