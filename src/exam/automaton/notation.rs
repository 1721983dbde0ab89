//! Reads one line of an automaton, in any of the usual notations.

use super::text;
use crate::dialogue::Text;
use crate::dialogue::input::{self, Word, spelling};
use crate::games::danube::Cargo;
use crate::strings::{is_unprintable, quote};

const LONGEST_NAME: usize = 100;

pub const START: Word = &[
    "start",
    "start",
    "anfang",
    "startzustand",
    "anfangszustand",
    "initial",
];
pub const GOAL: Word = &[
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
/// JFLAP calls it lambda.
const EPSILON: Word = &["epsilon", "epsilon", "lambda", "eps", "ε", "λ"];

const ARROWS: [&str; 4] = ["->", "→", "=>", "="];

/// What stands on a transition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    Move(Cargo),
    /// The transition takes no move.
    Epsilon,
}

impl Label {
    pub const ALL: [Self; 5] = [
        Self::Move(Cargo::Nothing),
        Self::Move(Cargo::Samantha),
        Self::Move(Cargo::Kalle),
        Self::Move(Cargo::Golf),
        Self::Epsilon,
    ];

    pub fn index(self) -> usize {
        match self {
            Self::Move(cargo) => cargo as usize,
            Self::Epsilon => Cargo::ALL.len(),
        }
    }

    pub fn word(self) -> Word {
        match self {
            Self::Move(cargo) => cargo.word(),
            Self::Epsilon => EPSILON,
        }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub enum Statement<'a> {
    Nothing,
    Starts(Vec<&'a str>),
    Goals(Vec<&'a str>),
    Transition {
        from: &'a str,
        labels: Vec<Label>,
        to: &'a str,
    },
}

/// A transition that has been cut into its parts, which are not checked yet.
struct Parts<'a> {
    from: &'a str,
    labels: &'a str,
    to: &'a str,
}

pub fn read(line: &str) -> Result<Statement<'_>, Text> {
    let line = without_comment(line.trim_start_matches('\u{feff}'))
        .trim()
        .trim_end_matches(';');
    if let Some(word) = line
        .split_whitespace()
        .find(|word| word.contains(is_unprintable))
    {
        return Err(text::bad_name(&quote(word), LONGEST_NAME));
    } else if words(line).next().is_none() {
        return Ok(Statement::Nothing);
    }
    if let Some((key, names)) = line.split_once([':', '=']) {
        if input::is(key.trim(), START) {
            return list_of_names(names).map(Statement::Starts);
        } else if input::is(key.trim(), GOAL) {
            return list_of_names(names).map(Statement::Goals);
        }
    }
    // A name may hold commas and arrows, so the first notation whose labels are moves wins.
    let notations = [
        in_brackets,
        with_blanks,
        with_label_behind,
        with_label_before,
        with_commas,
    ];
    let readings: Vec<_> = notations
        .iter()
        .filter_map(|cut| cut(line))
        .map(transition)
        .collect();
    let likeliest = readings
        .into_iter()
        .reduce(|earlier, later| earlier.or(later));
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
    } else if name.chars().count() > LONGEST_NAME {
        Err(text::bad_name(&quote(name), LONGEST_NAME))
    } else {
        Ok(name)
    }
}

fn transition(parts: Parts<'_>) -> Result<Statement<'_>, Text> {
    let labels = parts.labels.split([',', '/', '|']).map(label);
    Ok(Statement::Transition {
        labels: labels.collect::<Result<_, _>>()?,
        from: name(parts.from)?,
        to: name(parts.to)?,
    })
}

fn label(typed: &str) -> Result<Label, Text> {
    let word = typed.trim_matches(|character: char| !character.is_alphanumeric());
    let label = Label::ALL
        .into_iter()
        .find(|label| input::is(word, label.word()));
    label.ok_or_else(|| {
        let moves = Cargo::ALL.map(|cargo| spelling(cargo.word()));
        text::unknown_move(&quote(typed.trim()), Text::join(moves, ", "))
    })
}

/// `q0 kalle q1`, and also `q0 -kalle-> q1` and `q0, kalle, q1`.
fn with_blanks(line: &str) -> Option<Parts<'_>> {
    let (from, rest) = line.split_once(char::is_whitespace)?;
    let (labels, to) = rest.trim().rsplit_once(char::is_whitespace)?;
    let labels = labels.trim().trim_matches(',');
    // In `a -> s: k` and `(a, k) -> b`, the word in the middle is no label.
    let is_one_list = labels.split(',').all(|label| {
        label.split_whitespace().count() == 1 && label.contains(char::is_alphanumeric)
    });
    is_one_list.then_some(Parts { from, labels, to })
}

/// `q0 -> q1: kalle`, or `q0 -> q1 [label="kalle"]` as Graphviz has it.
fn with_label_behind(line: &str) -> Option<Parts<'_>> {
    let (from, rest) = ARROWS.iter().find_map(|arrow| line.split_once(arrow))?;
    let rest = rest.trim();
    let (to, labels) = rest
        .split_once(':')
        .or_else(|| rest.split_once(char::is_whitespace))?;
    let labels = labels
        .split_once("label=")
        .map_or(labels, |(_, labels)| labels);
    let from = from.trim_end_matches('-');
    (!from.trim().contains(char::is_whitespace) && !rest.contains("->")).then_some(Parts {
        from,
        labels,
        to,
    })
}

/// `q0-kalle->q1`, `q0, kalle -> q1` or `delta(q0, kalle) = q1`.
fn with_label_before(line: &str) -> Option<Parts<'_>> {
    let (before, to) = ARROWS.iter().find_map(|arrow| line.rsplit_once(arrow))?;
    let before = before.trim_end_matches(['-', ' ']);
    let arguments = before
        .strip_suffix(')')
        .and_then(|call| call.split_once('('));
    let arguments = arguments
        .map(|(_, arguments)| arguments)
        .filter(|arguments| arguments.contains(','));
    let (from, labels) = match arguments {
        Some(arguments) => arguments.rsplit_once(',')?,
        None => before
            .split_once(char::is_whitespace)
            .or_else(|| before.rsplit_once(['-', ',']))?,
    };
    let from = if before.contains(char::is_whitespace) {
        from
    } else {
        from.trim_end_matches('-')
    };
    Some(Parts { from, labels, to })
}

/// `q0,kalle,q1` or `q0;kalle;q1`.
fn with_commas(line: &str) -> Option<Parts<'_>> {
    let (from, rest) = line.split_once([',', ';'])?;
    let (labels, to) = rest.rsplit_once([',', ';'])?;
    Some(Parts { from, labels, to })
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
mod tests {
    use super::*;

    fn with_kalle<'a>(from: &'a str, to: &'a str) -> Result<Statement<'a>, Text> {
        let labels = vec![Label::Move(Cargo::Kalle)];
        Ok(Statement::Transition { from, labels, to })
    }

    #[test]
    fn every_notation_gives_the_same_transition() {
        for notation in [
            "A kalle B",
            "A -kalle-> B",
            "A --Kalle--> B # hin",
            "A-kalle->B",
            "A - k -> B",
            "A -> kalle -> B",
            "A -(kalle)-> B",
            "A,kalle,B",
            "A, kalle, B;",
            "A;k;B",
            "(A, kalle, B)",
            "A -> B: kalle",
            "A->B:k",
            "A --> B : kalle",
            "A → B (kalle)",
            "\"A\" -> \"B\" [label=\"kalle\"];",
            "A, kalle -> B",
            "A: kalle -> B",
            "(A, kalle) -> B",
            "δ(A,kalle) = B",
        ] {
            // A state may be named like a move.
            for (from, to) in [("q0", "q1"), ("a", "s"), ("alle-in-ulm", "SG|IK")] {
                let line = notation.replace('A', from).replace('B', to);
                assert_eq!(read(&line), with_kalle(from, to), "{line}");
            }
        }
    }

    #[test]
    fn a_name_between_blanks_may_hold_any_punctuation() {
        for (from, to) in [
            ("{I,K}", "{S,G}"),
            ("(a)", "(b)"),
            ("a->b", "x=1"),
            ("ISKG-", "-ISKG"),
        ] {
            assert_eq!(read(&format!("{from} kalle {to}")), with_kalle(from, to));
        }
    }

    #[test]
    fn a_final_state_has_many_keys() {
        for line in ["ziel: q9", "Ende: q9", "Endzustände = q9", "final : q9,"] {
            assert_eq!(read(line), Ok(Statement::Goals(vec!["q9"])), "{line}");
        }
    }
}
