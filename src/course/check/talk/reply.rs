//! A program's reply as sentences, each with a shape, and the spots of its numbers.

use std::collections::BTreeMap;

use super::words::{Words, number};

/// A sentence with its numbers masked and its words cut short, so that "1 Münze"
/// and "3 Münzen" are alike. The same shape stands for the same situation.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape(String);

const MASK: &str = "#";
const ASKS: &str = "?";

impl Shape {
    fn of(text: &str, words: &Words) -> Self {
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
        // The numbers in "Player 1, take 1-3:" are not those in "Player 2 takes 3."
        if text.ends_with(['?', ':', '>']) && parts.iter().any(|part| part == MASK) {
            parts.push(ASKS.to_owned());
        }
        Self(parts.join(" "))
    }

    pub fn word_count(&self) -> usize {
        let parts = self.0.split_whitespace();
        parts.filter(|&part| part != MASK && part != ASKS).count()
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
    /// Those that it draws, and then those that it writes, from left to right.
    pub numbers: Vec<Number>,
}

impl Sentence {
    /// A sentence ends with its line, or with a full stop or the like before a blank.
    pub fn all_in(output: &str) -> Vec<Self> {
        let mut texts = Vec::new();
        for line in output.lines() {
            let mut text = String::new();
            for piece in line.split_inclusive(' ') {
                text.push_str(piece);
                let ends = piece.trim_end().ends_with(['.', '!', '?']);
                if ends && text.contains(char::is_alphabetic) {
                    texts.push(std::mem::take(&mut text));
                }
            }
            texts.push(text);
        }
        texts.retain(|text| !text.trim().is_empty());
        texts.iter().map(|text| Self::new(text.trim())).collect()
    }

    fn new(text: &str) -> Self {
        /// A longer list of numbers is a table or a flood, and its rest is left unread.
        const MOST_NUMBERS: usize = 12;
        let words = Words::of(text);
        let shape = Shape::of(text, &words);
        let symbols = symbols(text, &words);
        let picture = String::from_iter(symbols.keys().filter(|_| shape.word_count() == 0));
        let drawn = symbols.into_iter().map(|(symbol, count)| {
            let picture = picture.clone();
            (SpotKind::Drawn { symbol, picture }, count)
        });
        let values = words.0.iter().filter_map(|word| number(word));
        let written = (0..MOST_NUMBERS).map(SpotKind::Written).zip(values);
        let numbers = drawn.chain(written).map(|(kind, value)| {
            let shape = shape.clone();
            let spot = Spot { kind, shape };
            Number { value, spot }
        });
        Self {
            text: text.to_owned(),
            numbers: numbers.collect(),
            shape,
            words,
        }
    }

    pub fn written_values(&self) -> impl Iterator<Item = i64> {
        let numbers = self.numbers.iter();
        let written = numbers.filter(|number| number.spot.is_written());
        written.map(|number| number.value)
    }
}

/// How often each sign occurs, and each letter that stands in a row of its own.
fn symbols(text: &str, words: &Words) -> BTreeMap<char, i64> {
    let is_sign = |symbol: &char| !symbol.is_alphanumeric() && !" ,:;!?".contains(*symbol);
    let signs = text.chars().filter(is_sign);
    let rows = words.0.iter().filter(|word| is_drawing(word));
    let letters = rows.flat_map(|row| row.chars());
    let mut counts = BTreeMap::new();
    for symbol in signs.chain(letters.filter(|letter| letter.is_alphabetic())) {
        *counts.entry(symbol).or_default() += 1;
    }
    counts
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum SpotKind {
    /// So many numbers are written before this one.
    Written(usize),
    /// The number is drawn as a row of this symbol. A picture has no words to tell it
    /// from another, such as `(j/n)`, so it is known by all of its symbols.
    Drawn { symbol: char, picture: String },
}

/// Where a number stands in all sentences of one shape.
///
/// A check learns from trial games what the numbers at a spot mean, so it needs to
/// know none of the words.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spot {
    kind: SpotKind,
    pub shape: Shape,
}

impl Spot {
    pub fn is_written(&self) -> bool {
        matches!(self.kind, SpotKind::Written(_))
    }
}

#[derive(Clone, Debug)]
pub struct Number {
    pub value: i64,
    pub spot: Spot,
}

#[derive(Clone, Debug, Default)]
pub struct Reply {
    pub sentences: Vec<Sentence>,
}

impl Reply {
    pub fn of(output: &str) -> Self {
        /// No game needs more, and a flood of output should not slow the check down.
        const MOST_AT_EACH_END: usize = 40;
        const LONGEST_LINE: usize = 2000;
        let mut lines: Vec<&str> = output.lines().collect();
        if lines.len() > 2 * MOST_AT_EACH_END {
            lines.drain(MOST_AT_EACH_END..lines.len() - MOST_AT_EACH_END);
        }
        for line in &mut lines {
            *line = &line[..line.floor_char_boundary(LONGEST_LINE)];
        }
        // A drawing may go on over several lines.
        let is_picture = |line: &str| !line.split(' ').any(is_word_or_number);
        let blocks = lines.chunk_by(|above, below| is_picture(above) && is_picture(below));
        let sentences = blocks.flat_map(|block| Sentence::all_in(&block.join(" ")));
        Self {
            sentences: sentences.collect(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.sentences.is_empty()
    }

    pub fn shapes(&self) -> impl Iterator<Item = &Shape> {
        self.sentences.iter().map(|sentence| &sentence.shape)
    }

    pub fn is_like(&self, other: &Self) -> bool {
        self.shapes().eq(other.shapes())
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.sentences.iter().map(|sentence| sentence.text.as_str())
    }

    pub fn numbers(&self) -> impl DoubleEndedIterator<Item = &Number> {
        self.sentences.iter().flat_map(|sentence| &sentence.numbers)
    }

    pub fn writes(&self, value: i64) -> bool {
        let mut values = self.sentences.iter().flat_map(Sentence::written_values);
        values.any(|other| other == value)
    }

    /// The last number at `spot`. An earlier one there is history.
    pub fn at(&self, spot: &Spot) -> Option<i64> {
        let number = self.numbers().rfind(|number| number.spot == *spot)?;
        Some(number.value)
    }
}

fn is_word_or_number(piece: &str) -> bool {
    let letters = piece.replace(|character: char| !character.is_alphanumeric(), "");
    letters.contains(|character: char| character.is_ascii_digit()) || !is_drawing(&letters)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_plurals_and_drawings_do_not_change_a_shape() {
        let one = Reply::of("Ich nehme eine Münze. Tisch: o\nNimm 1 oder 2: ");
        let three = Reply::of("ICH NEHME 3 MUENZEN. Tisch: ooooo\nNimm 1, 2 oder 3: ");
        assert!(one.is_like(&three));
        assert_eq!(one.sentences.len(), 3);
        assert!(!Reply::of("Ich nehme 1").is_like(&Reply::of("Sie nehmen 1")));
    }

    #[test]
    fn a_picture_shares_no_spot_with_another() {
        let coins = Reply::of("(o)(o)(o)");
        let spot = &coins.numbers().next().unwrap().spot;
        assert_eq!(Reply::of("(o)").at(spot), Some(1));
        assert_eq!(Reply::of("Nochmal? (j/n)").at(spot), None);
    }

    #[test]
    fn a_spot_has_its_latest_number_whether_written_or_drawn() {
        let reply = Reply::of("Rest 9\nIch ziehe zwei ab\nRest 7\n| | | |\n| | |\nZug? ");
        let latest = reply.numbers().filter_map(|number| reply.at(&number.spot));
        assert_eq!(Vec::from_iter(latest), [7, 2, 7, 7]);
    }
}
