//! A student's automaton, line by line.

use super::super::text;
use crate::dialogue::input::{self, Word, is_unprintable, quote, spelling};
use crate::dialogue::{Text, join};
use crate::games::danube::Cargo;

/// Eight times the puzzle's own.
pub const MOST_STATES: usize = States::BITS as usize;
const LONGEST_NAME: usize = 100;

const START: Word = &["start", "start", "anfang", "startzustand", "initial"];
const GOAL: Word = &["ziel", "goal", "ziele", "endzustand", "final", "accept"];
/// JFLAP calls it lambda: a transition that takes no move.
const EPSILON: Word = &["epsilon", "epsilon", "lambda", "eps", "ε", "λ"];

/// A bit for each state.
pub type States = u128;

/// It need not be deterministic.
#[derive(Default)]
pub struct Automaton {
    states: Vec<Transitions>,
    /// As typed, because they may come before the transitions that name them.
    starts: Vec<String>,
    goals: Vec<String>,
}

struct Transitions {
    name: String,
    /// For each move, and then without one.
    targets: [States; Cargo::ALL.len() + 1],
}

impl Automaton {
    /// Takes one line. One that it refuses changes nothing.
    pub fn read(&mut self, line: &str) -> Result<(), Text> {
        let line = line.trim_start_matches('\u{feff}').trim();
        let words = |text| Vec::from_iter(words(text));
        if let Some(name) = words(line)
            .iter()
            .find(|name| name.chars().count() > LONGEST_NAME || name.contains(is_unprintable))
        {
            return Err(text::bad_name(&quote(name), LONGEST_NAME));
        }
        match (line.split_once(':'), &words(line)[..]) {
            (_, []) => Ok(()),
            (Some((key, names)), _) if input::is(key.trim(), START) => {
                mark(&mut self.starts, &words(names))
            }
            (Some((key, names)), _) if input::is(key.trim(), GOAL) => {
                mark(&mut self.goals, &words(names))
            }
            (_, [from, moves @ .., to])
                if moves.len() == 1 || line.contains(',') && !moves.is_empty() =>
            {
                let moves: Result<Vec<_>, _> = moves
                    .iter()
                    .flat_map(|word| word.split(','))
                    .map(move_number)
                    .collect();
                self.connect(from, &moves?, to)
            }
            _ => Err(text::transition_form()),
        }
    }

    pub fn check_complete(&self) -> Result<(), Text> {
        match (self.starts.is_empty(), self.goals.is_empty()) {
            (true, _) => Err(text::no_start()),
            (_, true) => Err(text::no_goal()),
            _ => Ok(()),
        }
    }

    /// Lines that read as the same automaton.
    pub fn lines(&self) -> Vec<String> {
        let marks = [(START, &self.starts), (GOAL, &self.goals)];
        let marks = marks
            .into_iter()
            .flat_map(|(key, names)| names.iter().map(move |name| format!("{}: {name}", key[0])));
        let pairs = self
            .states
            .iter()
            .flat_map(|from| self.states.iter().enumerate().map(move |to| (from, to)));
        let transitions = pairs.filter_map(|(from, (bit, to))| {
            let labels = Cargo::ALL
                .map(Cargo::word)
                .into_iter()
                .chain([EPSILON])
                .zip(from.targets);
            let moves = join(
                labels
                    .filter(|(_, targets)| targets >> bit & 1 == 1)
                    .map(|(word, _)| word[0]),
                ",",
            );
            (!moves.is_empty()).then(|| format!("{} {moves} {}", from.name, to.name))
        });
        marks.chain(transitions).collect()
    }

    pub fn start(&self) -> States {
        self.closure(self.resolve(&self.starts))
    }

    pub fn goals(&self) -> States {
        self.resolve(&self.goals)
    }

    pub fn after(&self, states: States, cargo: Cargo) -> States {
        self.closure(self.targets(states, cargo as usize))
    }

    /// Where any one transition leads from `states`.
    pub fn successors(&self, states: States) -> States {
        (0..=Cargo::ALL.len()).fold(0, |all, label| all | self.targets(states, label))
    }

    /// Names that look like slips of the finger.
    pub fn suspicious_names(&self) -> impl Iterator<Item = Text> {
        let unknown = self
            .starts
            .iter()
            .chain(&self.goals)
            .filter(|name| self.resolve(&[name.to_string()]) == 0);
        let twins = self.states.iter().enumerate().find_map(|(at, state)| {
            let twin = self.states[..at]
                .iter()
                .find(|other| other.name.eq_ignore_ascii_case(&state.name))?;
            Some(text::two_spellings(&quote(&twin.name), &quote(&state.name)))
        });
        unknown
            .take(3)
            .map(|name| text::in_no_transition(&quote(name)))
            .chain(twins)
    }

    fn connect(&mut self, from: &str, moves: &[usize], to: &str) -> Result<(), Text> {
        let known = self.states.len();
        let [from, to] = [from, to].map(|name| {
            self.number(name).unwrap_or_else(|| {
                self.states.push(Transitions {
                    name: name.to_owned(),
                    targets: Default::default(),
                });
                self.states.len() - 1
            })
        });
        if self.states.len() > MOST_STATES {
            self.states.truncate(known);
            return Err(text::too_many_states(MOST_STATES));
        }
        moves
            .iter()
            .for_each(|&label| self.states[from].targets[label] |= 1 << to);
        Ok(())
    }

    fn number(&self, name: &str) -> Option<usize> {
        self.states.iter().position(|state| state.name == name)
    }

    /// A comma separates names, unless it is part of one.
    fn resolve(&self, typed: &[String]) -> States {
        let numbers = typed.iter().flat_map(|word| match self.number(word) {
            Some(number) => vec![number],
            None => word
                .split(',')
                .filter_map(|name| self.number(name))
                .collect(),
        });
        numbers.fold(0, |states, number| states | 1 << number)
    }

    fn targets(&self, states: States, label: usize) -> States {
        let members = self
            .states
            .iter()
            .enumerate()
            .filter(|(bit, _)| states >> bit & 1 == 1);
        members.fold(0, |targets, (_, state)| targets | state.targets[label])
    }

    fn closure(&self, mut states: States) -> States {
        let mut new = states;
        while new != 0 {
            new = self.targets(new, Cargo::ALL.len()) & !states;
            states |= new;
        }
        states
    }
}

/// Up to a comment, and without the commas between them.
fn words(line: &str) -> impl Iterator<Item = &str> {
    let words = line
        .split_whitespace()
        .take_while(|word| !word.starts_with('#'));
    words
        .map(|word| word.trim_matches(','))
        .filter(|word| !word.is_empty())
}

fn mark(marked: &mut Vec<String>, names: &[&str]) -> Result<(), Text> {
    if names.is_empty() {
        return Err(text::transition_form());
    } else if marked.len() + names.len() > MOST_STATES {
        return Err(text::too_many_states(MOST_STATES));
    }
    marked.extend(names.iter().map(|&name| name.to_owned()));
    Ok(())
}

fn move_number(typed: &str) -> Result<usize, Text> {
    let mut labels = Cargo::ALL.map(Cargo::word).into_iter().chain([EPSILON]);
    labels
        .position(|word| input::is(typed, word))
        .ok_or_else(|| {
            text::unknown_move(
                &quote(typed),
                Text::join(Cargo::ALL.map(|cargo| spelling(cargo.word())), ", "),
            )
        })
}
