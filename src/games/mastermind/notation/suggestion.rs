//! Finds an example for a refusal: a form that would work, and is most like what was typed.
//!
//! A player may copy the example, so it should not say the opposite of their line. It is
//! therefore built from what the line mentions: a colour, a place or a count, and a negation.

use super::super::rules::Clue;
use super::super::text;
use super::hint::{Comparison, Position};
use super::{Notation, numbers};
use crate::dialogue::{Lang, Text};
use crate::strings::fold;

/// Comparing takes quadratic time, so only this many characters of a line are compared.
const COMPARED: usize = 48;
/// A command with less [`likeness`] than this is no help.
const LEAST_LIKENESS: f64 = 0.55;

const NEGATIONS: [&str; 12] = [
    "nicht", "kein", "keine", "keinen", "nie", "weder", "fehlt", "not", "no", "never", "neither",
    "missing",
];
const NEGATING_SIGNS: [&str; 4] = ["!", "≠", "<>", "n't"];
const PLACE_NOUNS: [&str; 5] = ["stelle", "position", "platz", "place", "slot"];

pub fn nearest_form(line: &str, commands: Vec<Text>, notation: Notation) -> Option<Text> {
    let line: String = line.chars().take(COMPARED).collect();
    let rate = |form: Text| (likeness(&line, &form), form);
    let hints = hints_like(&line, notation).into_iter().map(rate);
    let commands = commands.into_iter().map(rate);
    let near_commands = commands.filter(|&(likeness, _)| likeness >= LEAST_LIKENESS);
    // Of equally near forms, `min_by` takes the first.
    let (_, form) = hints
        .chain(near_commands)
        .min_by(|(a, _), (b, _)| b.total_cmp(a))?;
    Some(form)
}

/// How much `line` resembles `form` in the nearer language, from 0 to 2.
fn likeness(line: &str, form: &Text) -> f64 {
    let line = fold(line);
    let in_language = |lang| {
        let form: String = fold(form.get(lang)).chars().take(COMPARED).collect();
        // Edit distance suits slips of the finger, and shared letter pairs suit words in another order.
        strsim::normalized_levenshtein(&line, &form) + strsim::sorensen_dice(&line, &form)
    };
    in_language(Lang::German).max(in_language(Lang::English))
}

/// The hints that agree with all that `line` mentions, in each way to write them.
pub fn hints_like(line: &str, notation: Notation) -> Vec<Text> {
    let mentions = Mentions::in_line(line, notation);
    let Some(colour) = mentions.colour else {
        return Vec::new();
    };
    let bare_number = mentions.bare_number;
    let place = mentions.position.or(bare_number.map(Position::FromStart));
    let times = mentions
        .times
        .or(bare_number)
        .filter(|_| mentions.position.is_none());
    let mut hints = Vec::new();
    if let Some(position) = place {
        hints.extend(on_a_place(colour, position, mentions.negated, notation));
    }
    if let Some(times) = times {
        hints.extend(on_a_count(colour, times, &mentions, notation));
    }
    if hints.is_empty() {
        hints.extend(on_occurring(colour, mentions.negated, notation));
    }
    hints
}

fn on_a_place(colour: u8, position: Position, negated: bool, notation: Notation) -> Vec<Text> {
    let Ok(place) = position.place(notation.board) else {
        return Vec::new();
    };
    let symbol = notation.symbols.show(&[colour]);
    let number = place + 1;
    let clue = Clue::Place {
        place,
        colours: 1 << colour,
        there: !negated,
    };
    let mut forms = vec![notation.show(&[clue])];
    if negated {
        forms.push(Text::literal(format!("{number}!={symbol}")));
        forms.push(text::numbered_is_not(number, &symbol));
    } else {
        forms.push(Text::literal(format!("{number}={symbol}")));
        forms.push(text::numbered_is(number, &symbol));
        forms.push(text::stands_at(&symbol, number));
    }
    forms
}

fn on_a_count(colour: u8, times: u64, mentions: &Mentions, notation: Notation) -> Vec<Text> {
    let comparisons: &[_] = if mentions.negated {
        &[("<", Comparison::FewerThan)]
    } else {
        &[
            ("", Comparison::Exactly),
            (">=", Comparison::AtLeast),
            ("<=", Comparison::AtMost),
        ]
    };
    let symbol = notation.symbols.show(&[colour]);
    let mut forms = Vec::new();
    for (sign, comparison) in comparisons {
        if let Ok(clue) = comparison.count(colour, times, notation.board) {
            forms.push(notation.show(&[clue]));
            if sign.is_empty() || mentions.compares {
                forms.push(Text::literal(format!("{sign}{times}x{symbol}")));
            }
        }
    }
    forms
}

fn on_occurring(colour: u8, negated: bool, notation: Notation) -> [Text; 3] {
    let symbol = notation.symbols.show(&[colour]);
    if negated {
        [
            text::does_not_occur(&symbol),
            Text::literal(format!("-{symbol}")),
            text::there_is_no(&symbol),
        ]
    } else {
        [
            text::occurs(&symbol),
            Text::literal(format!("+{symbol}")),
            text::there_is(&symbol),
        ]
    }
}

/// What can be picked out of a line without understanding it. Each field takes the first word that fits.
#[derive(Default)]
struct Mentions {
    colour: Option<u8>,
    position: Option<Position>,
    times: Option<u64>,
    /// A number that may be a place or a count.
    bare_number: Option<u64>,
    negated: bool,
    /// Whether the line has a `<` or a `>`.
    compares: bool,
}

impl Mentions {
    fn in_line(line: &str, notation: Notation) -> Self {
        let has_negating_sign = NEGATING_SIGNS.iter().any(|sign| line.contains(sign));
        let mut mentions = Self {
            negated: has_negating_sign || line.starts_with('-'),
            compares: line.contains(['<', '>']),
            ..Self::default()
        };
        let words = line.split(|c: char| !c.is_alphanumeric() && c != '_');
        let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        for (index, &typed) in words.iter().enumerate() {
            let word = fold(typed);
            let number = numbers::cardinal(&word);
            let follows_a_place_noun =
                index > 0 && PLACE_NOUNS.contains(&fold(words[index - 1]).as_str());
            // In the middle of a sentence, a small "a" is far more often the English article.
            let is_article = typed == "a" && index > 0 && index + 1 < words.len();
            let colour = notation.symbols.colour(&word).filter(|_| !is_article);

            if NEGATIONS.contains(&word.as_str()) {
                mentions.negated = true;
            } else if let Some(number) = number.filter(|_| follows_a_place_noun) {
                mentions.position.get_or_insert(Position::FromStart(number));
            } else if let Some(position) = numbers::ordinal(&word) {
                mentions.position.get_or_insert(position);
            } else if let Some(times) = numbers::times(&word) {
                mentions.times.get_or_insert(times);
            } else if colour.is_some() && mentions.colour.is_none() {
                mentions.colour = colour;
            } else if let Some(number) = number {
                mentions.bare_number.get_or_insert(number);
            }
        }
        mentions
    }
}
