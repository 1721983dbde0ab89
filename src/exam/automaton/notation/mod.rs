//! Reads one line of an automaton, in any of the usual notations.

use super::label::{Direction, Label, is_part_of_an_arrow};
use super::text;
use crate::dialogue::Text;
use crate::dialogue::input::{self, Word};
use crate::strings::{is_unprintable, quote};

const LONGEST_NAME: usize = 100;

const START: Word = &[
    "start",
    "start",
    "anfang",
    "startzustand",
    "anfangszustand",
    "initial",
];
const GOAL: Word = &[
    "ziel",
    "goal",
    "ziele",
    "zielzustand",
    "ende",
    "end",
    "endzustand",
    "endzustaende",
    "final",
    "accept",
];
const FORBIDDEN: Word = &["verboten", "forbidden", "verbotene zustaende"];

const ARROWS: [&str; 5] = ["->", "→", "↔", "=>", "="];

/// What a line can say of a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Start,
    Goal,
    /// The state is a dead end that accepts nothing, whatever else is said of it.
    Forbidden,
}

impl Role {
    pub const ALL: [Self; 3] = [Self::Start, Self::Goal, Self::Forbidden];

    pub fn word(self) -> Word {
        match self {
            Self::Start => START,
            Self::Goal => GOAL,
            Self::Forbidden => FORBIDDEN,
        }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub enum Declaration<'a> {
    Nothing,
    Role(Role, Vec<&'a str>),
    Transition {
        from: &'a str,
        labels: Vec<Label>,
        direction: Direction,
        to: &'a str,
    },
}

/// A transition that has been cut into its parts, which are not checked yet.
struct Parts<'a> {
    from: &'a str,
    labels: &'a str,
    /// The pieces of the arrow before and behind the labels.
    arrow: (&'a str, &'a str),
    to: &'a str,
}

impl<'a> Parts<'a> {
    /// The `middle` holds the labels, perhaps within an arrow.
    fn around(from: &'a str, middle: &'a str, to: &'a str) -> Self {
        let middle = middle.trim().trim_matches(',');
        let rest = middle.trim_start_matches(is_part_of_an_arrow);
        let labels = rest.trim_end_matches(is_part_of_an_arrow);
        let arrow = (&middle[..middle.len() - rest.len()], &rest[labels.len()..]);
        Self {
            from,
            labels,
            arrow,
            to,
        }
    }
}

pub fn read(line: &str) -> Result<Declaration<'_>, Text> {
    let line = without_comment(line.trim_start_matches('\u{feff}'))
        .trim()
        .trim_end_matches(';');
    if let Some(word) = line
        .split_whitespace()
        .find(|word| word.contains(is_unprintable))
    {
        return Err(text::bad_name(&quote(word), LONGEST_NAME));
    } else if words(line).next().is_none() {
        return Ok(Declaration::Nothing);
    }
    if let Some((key, names)) = line.split_once([':', '='])
        && let Some(role) = input::choice(key.trim(), &Role::ALL.map(|role| (role.word(), role)))
    {
        return match list_of_names(names) {
            Ok(names) => Ok(Declaration::Role(role, names)),
            // In `start: kalle -> q1`, the first word is a state's name.
            Err(cause) => in_any_notation(line).or(Err(cause)),
        };
    }
    in_any_notation(line)
}

/// A name may hold commas and arrows, so the first notation whose labels are moves wins.
fn in_any_notation(line: &str) -> Result<Declaration<'_>, Text> {
    let notations = [
        in_brackets,
        with_blanks,
        with_label_behind,
        as_a_function,
        with_label_in_the_arrow,
        with_label_before,
        with_commas,
    ];
    let readings = notations.iter().filter_map(|cut| cut(line)).map(transition);
    let likeliest = readings.reduce(|earlier, later| earlier.or(later));
    likeliest.unwrap_or_else(|| Err(text::transition_form()))
}

fn without_comment(line: &str) -> &str {
    let starts_a_word = |&index: &usize| {
        line[..index]
            .chars()
            .next_back()
            .is_none_or(char::is_whitespace)
    };
    let comment = line
        .match_indices('#')
        .map(|(index, _)| index)
        .find(starts_a_word);
    &line[..comment.unwrap_or(line.len())]
}

/// The words of `text`, without the commas between them.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split_whitespace().map(|word| word.trim_matches(','));
    words.filter(|word| !word.is_empty())
}

fn list_of_names(text: &str) -> Result<Vec<&str>, Text> {
    let names: Vec<&str> = words(text).map(name).collect::<Result<_, _>>()?;
    if names.is_empty() {
        return Err(text::transition_form());
    }
    Ok(names)
}

fn name(typed: &str) -> Result<&str, Text> {
    let name = typed
        .trim_matches(|character: char| character.is_whitespace() || ",;:\"".contains(character));
    if name.is_empty() || name.starts_with('#') || name.contains(char::is_whitespace) {
        Err(text::transition_form())
    } else if name.starts_with("->") || name.starts_with('→') || name.ends_with("<-") {
        Err(text::arrow_in_name(&quote(name)))
    } else if name.chars().count() > LONGEST_NAME {
        Err(text::bad_name(&quote(name), LONGEST_NAME))
    } else {
        Ok(name)
    }
}

fn transition(parts: Parts<'_>) -> Result<Declaration<'_>, Text> {
    Ok(Declaration::Transition {
        labels: Label::read_list(parts.labels)?,
        direction: Direction::read(parts.arrow.0, parts.arrow.1)?,
        from: name(parts.from)?,
        to: name(parts.to)?,
    })
}

/// `q0 kalle q1`, and also `q0 -kalle-> q1` and `q0, kalle, q1`.
fn with_blanks(line: &str) -> Option<Parts<'_>> {
    let (from, rest) = line.split_once(char::is_whitespace)?;
    let (middle, to) = rest.trim().rsplit_once(char::is_whitespace)?;
    let parts = Parts::around(from, middle, to);
    // In `a kalle golf b`, the words in the middle are no list.
    let mut labels = parts.labels.split([',', '/', '|']);
    let is_one_list = labels.all(|label| label.split_whitespace().count() == 1);
    is_one_list.then_some(parts)
}

/// `q0 -> q1: kalle`, or `q0 -> q1 [label="kalle"]` as Graphviz has it.
fn with_label_behind(line: &str) -> Option<Parts<'_>> {
    let (before, rest) = ARROWS.iter().find_map(|arrow| line.split_once(arrow))?;
    let from = before.trim_end_matches(['<', '-', '=']);
    let arrow = ("", &line[from.len()..line.len() - rest.len()]);
    let rest = rest.trim();
    let (to, labels) = rest
        .split_once(':')
        .or_else(|| rest.split_once(char::is_whitespace))?;
    let attribute = labels.trim().strip_prefix("[label=");
    let labels = attribute
        .and_then(|value| value.strip_suffix(']'))
        .unwrap_or(labels);
    let is_one_arrow = !from.trim().contains(char::is_whitespace) && !rest.contains("->");
    is_one_arrow.then_some(Parts {
        from,
        labels,
        arrow,
        to,
    })
}

/// `(q0, kalle) -> q1` or `delta(q0, kalle) = q1`.
fn as_a_function(line: &str) -> Option<Parts<'_>> {
    let (call, to) = split_at_last_arrow(line)?;
    let (function, arguments) = call.strip_suffix(')')?.split_once('(')?;
    let (from, labels) = split_behind_name(arguments)?;
    let arrow = ("", &line[call.len()..line.len() - to.len()]);
    let is_function = function.trim().chars().all(char::is_alphanumeric);
    is_function.then_some(Parts {
        from,
        labels,
        arrow,
        to,
    })
}

/// `q0-kalle->q1` or `q0<-kalle->q1`.
fn with_label_in_the_arrow(line: &str) -> Option<Parts<'_>> {
    let (before, to) = split_at_last_arrow(line)?;
    let (from, _) = before.rsplit_once('-')?;
    let from = from.trim_end_matches(['<', '-']);
    let middle = &line[from.len()..line.len() - to.len()];
    Some(Parts::around(from, middle, to))
}

/// `q0,kalle->q1` or `q0 kalle->q1`.
fn with_label_before(line: &str) -> Option<Parts<'_>> {
    let (before, to) = split_at_last_arrow(line)?;
    let (from, _) = before
        .split_once(char::is_whitespace)
        .or_else(|| split_behind_name(before))?;
    let middle = &line[from.len()..line.len() - to.len()];
    Some(Parts::around(from, middle, to))
}

/// What stands before the last arrow, and what stands behind it.
fn split_at_last_arrow(line: &str) -> Option<(&str, &str)> {
    let (before, behind) = ARROWS.iter().find_map(|arrow| line.rsplit_once(arrow))?;
    Some((before.trim_end_matches(is_part_of_an_arrow), behind))
}

/// Splits at the first comma that stands in no brackets, as a name such as `{I,K}` has them.
fn split_behind_name(text: &str) -> Option<(&str, &str)> {
    let mut depth = 0;
    text.split_once(|character| {
        match character {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth -= 1,
            _ => {}
        }
        character == ',' && depth == 0
    })
}

/// `q0,kalle,q1` or `q0;kalle;q1`.
fn with_commas(line: &str) -> Option<Parts<'_>> {
    let (from, rest) = line.split_once([',', ';'])?;
    let (labels, to) = rest.rsplit_once([',', ';'])?;
    let arrow = ("", "");
    Some(Parts {
        from,
        labels,
        arrow,
        to,
    })
}

/// `(q0, kalle, q1)`.
fn in_brackets(line: &str) -> Option<Parts<'_>> {
    let inside = line
        .trim_end_matches(',')
        .strip_prefix('(')?
        .strip_suffix(')')?;
    with_commas(inside).filter(|_| !inside.contains(['(', ')']))
}

#[cfg(test)]
mod tests;
