//! What stands on a transition: its moves, and the arrow that is drawn around them.
//!
//! Every character must have a meaning here. One that was passed over, such as
//! the `!` of `!k`, would make the judge examine another automaton.

use super::text;
use crate::dialogue::Text;
use crate::dialogue::input::{self, Word, spelling};
use crate::games::danube::Cargo;
use crate::strings::quote;

/// JFLAP calls it lambda.
const EPSILON: Word = &["epsilon", "epsilon", "lambda", "eps", "ε", "λ"];

const ENCLOSURES: [(char, char); 5] =
    [('(', ')'), ('[', ']'), ('{', '}'), ('"', '"'), ('\'', '\'')];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    Move(Cargo),
    /// The transition takes no move.
    Epsilon,
}

impl Label {
    pub(super) const ALL: [Self; 5] = [
        Self::Move(Cargo::Nothing),
        Self::Move(Cargo::Samantha),
        Self::Move(Cargo::Kalle),
        Self::Move(Cargo::Golf),
        Self::Epsilon,
    ];

    /// Reads one label or several, such as `kalle`, `k|g` or `{k, g}`.
    pub fn read_list(typed: &str) -> Result<Vec<Self>, Text> {
        let read_all = |list: &str| list.split([',', '/', '|']).map(Self::read).collect();
        // The quotes at the two ends of `"k","g"` are no pair.
        let as_typed: Result<_, _> = read_all(typed);
        as_typed.or_else(|_| read_all(without_enclosure(typed)))
    }

    fn read(typed: &str) -> Result<Self, Text> {
        let word = without_enclosure(typed);
        let label = Self::ALL
            .into_iter()
            .find(|label| input::is(word, label.word()));
        label.ok_or_else(|| {
            let moves = Cargo::ALL.map(|cargo| spelling(cargo.word()));
            text::unknown_move(&quote(word), Text::join(moves, ", "))
        })
    }

    pub(super) fn index(self) -> usize {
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

fn without_enclosure(typed: &str) -> &str {
    let typed = typed.trim();
    let inside = |&(open, close)| typed.strip_prefix(open)?.strip_suffix(close);
    ENCLOSURES.iter().find_map(inside).unwrap_or(typed).trim()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Direction {
    Forward,
    Backward,
    Both,
}

impl Direction {
    /// Reads the pieces of an arrow that stand `before` and `behind` its labels.
    pub fn read(before: &str, behind: &str) -> Result<Self, Text> {
        match (plain(before).as_str(), plain(behind).as_str()) {
            ("", "") | ("" | "-" | "->", "->") => Ok(Self::Forward),
            ("<-", "-" | "<-") => Ok(Self::Backward),
            ("<-", "->") | ("" | "-" | "<->", "<->") => Ok(Self::Both),
            _ => Err(text::unknown_arrow()),
        }
    }
}

pub(super) fn is_part_of_an_arrow(character: char) -> bool {
    "<>-=←→↔".contains(character) || character.is_whitespace()
}

/// A piece of an arrow in its shortest ASCII spelling, such as `->` for `==>`.
fn plain(piece: &str) -> String {
    // In `delta(q0, kalle) = q1`, the sign stands for a whole arrow.
    if piece.trim() == "=" {
        return "->".into();
    }
    let mut characters = Vec::new();
    for character in piece.chars().filter(|character| !character.is_whitespace()) {
        match character {
            '=' => characters.push('-'),
            '←' => characters.extend(['<', '-']),
            '→' => characters.extend(['-', '>']),
            '↔' => characters.extend(['<', '-', '>']),
            _ => characters.push(character),
        }
    }
    characters.dedup();
    String::from_iter(characters)
}
