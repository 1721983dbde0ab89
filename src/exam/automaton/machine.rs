//! A student's automaton, built line by line. It need not be deterministic.

use super::notation::{self, GOAL, Label, START, Statement};
use super::text;
use crate::dialogue::input::spelling;
use crate::dialogue::{Lang, Text};
use crate::games::danube::Cargo;
use crate::strings::{join, quote};

/// This is eight times as many as the puzzle has.
const MOST_STATES: usize = u128::BITS as usize;

/// A set of states, with a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct States(u128);

impl States {
    fn only(state: usize) -> Self {
        Self(1 << state)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    fn members(self) -> impl Iterator<Item = usize> {
        let end = (u128::BITS - self.0.leading_zeros()) as usize;
        (0..end).filter(move |&state| self.meets(Self::only(state)))
    }
}

impl FromIterator<States> for States {
    fn from_iter<T: IntoIterator<Item = Self>>(sets: T) -> Self {
        sets.into_iter().fold(Self::default(), Self::with)
    }
}

#[derive(Default)]
pub struct Automaton {
    states: Vec<State>,
    /// The start and final states are kept as typed, because they may come before their transitions.
    starts: Vec<String>,
    goals: Vec<String>,
}

struct State {
    name: String,
    targets: Targets,
}

/// Where each label leads, at the label's index.
type Targets = [States; Label::ALL.len()];

/// What is needed to take one line back.
pub struct Change {
    states_before: usize,
    starts_before: usize,
    goals_before: usize,
    /// A transition's first state, and that state's targets before it.
    targets_before: Option<(usize, Targets)>,
}

impl Automaton {
    /// Takes one line, and returns `None` if it says nothing. A line that is refused changes nothing.
    pub fn read(&mut self, line: &str) -> Result<Option<Change>, Text> {
        let mut change = Change {
            states_before: self.states.len(),
            starts_before: self.starts.len(),
            goals_before: self.goals.len(),
            targets_before: None,
        };
        match notation::read(line)? {
            Statement::Nothing => return Ok(None),
            Statement::Starts(names) => self.starts.extend(names.into_iter().map(String::from)),
            Statement::Goals(names) => self.goals.extend(names.into_iter().map(String::from)),
            Statement::Transition { from, labels, to } => {
                let from = self.number_or_new(from);
                let to = self.number_or_new(to);
                if self.states.len() <= MOST_STATES {
                    let targets = &mut self.states[from].targets;
                    change.targets_before = Some((from, *targets));
                    for label in labels {
                        targets[label.index()] = targets[label.index()].with(States::only(to));
                    }
                }
            }
        }
        let counts = [self.states.len(), self.starts.len(), self.goals.len()];
        if counts.iter().any(|&count| count > MOST_STATES) {
            self.undo(change);
            return Err(text::too_many_states(MOST_STATES));
        }
        Ok(Some(change))
    }

    /// Changes must be undone from the latest backwards.
    pub fn undo(&mut self, change: Change) {
        if let Some((state, targets)) = change.targets_before {
            self.states[state].targets = targets;
        }
        self.states.truncate(change.states_before);
        self.starts.truncate(change.starts_before);
        self.goals.truncate(change.goals_before);
    }

    pub fn check_complete(&self) -> Result<(), Text> {
        if self.starts.is_empty() {
            Err(text::no_start())
        } else if self.goals.is_empty() {
            Err(text::no_goal())
        } else {
            Ok(())
        }
    }

    /// Lines that read as the same automaton.
    pub fn lines(&self, lang: Lang) -> impl Iterator<Item = String> {
        let mark = move |key, name: &String| format!("{}: {name}", spelling(key).get(lang));
        let starts = self.starts.iter().map(move |name| mark(START, name));
        let goals = self.goals.iter().map(move |name| mark(GOAL, name));
        let transitions = self.arrows().map(move |(from, to)| {
            let leads_there = |label: &Label| from.targets[label.index()].meets(States::only(to));
            let labels = Label::ALL.into_iter().filter(leads_there);
            let words = labels.map(|label| spelling(label.word()).get(lang).to_owned());
            format!(
                "{} {} {}",
                from.name,
                join(words, ","),
                self.states[to].name
            )
        });
        starts.chain(goals).chain(transitions)
    }

    pub fn line_count(&self) -> usize {
        self.starts.len() + self.goals.len() + self.arrows().count()
    }

    /// Each state, with each state that one of its transitions leads to.
    fn arrows(&self) -> impl Iterator<Item = (&State, usize)> {
        self.states.iter().flat_map(|from| {
            let targets = States::from_iter(from.targets);
            targets.members().map(move |to| (from, to))
        })
    }

    pub fn start(&self) -> States {
        self.closure(self.named(&self.starts))
    }

    pub fn goals(&self) -> States {
        self.named(&self.goals)
    }

    pub fn after(&self, states: States, cargo: Cargo) -> States {
        self.closure(self.targets(states, Label::Move(cargo)))
    }

    /// Where any one transition leads from `states`.
    pub fn successors(&self, states: States) -> States {
        states
            .members()
            .flat_map(|state| self.states[state].targets)
            .collect()
    }

    /// The states from which any number of transitions lead to one of `goals`.
    pub fn leading_to(&self, goals: States) -> States {
        let mut found = goals;
        loop {
            let all = (0..self.states.len()).map(States::only);
            let one_before: States = all
                .filter(|&state| self.successors(state).meets(found))
                .collect();
            if one_before.without(found).is_empty() {
                return found;
            }
            found = found.with(one_before);
        }
    }

    /// Remarks on names that look like slips of the finger.
    pub fn suspicious_names(&self) -> Vec<Text> {
        const MOST_UNKNOWN: usize = 3;
        let marked = self.starts.iter().chain(&self.goals);
        let unknown = marked
            .filter(|name| self.named_by(name).is_empty())
            .take(MOST_UNKNOWN);
        let mut remarks: Vec<Text> = unknown
            .map(|name| text::in_no_transition(&quote(name)))
            .collect();
        remarks.extend(self.states.iter().enumerate().find_map(|(index, state)| {
            let mut earlier = self.states[..index].iter();
            let twin = earlier.find(|other| other.name.eq_ignore_ascii_case(&state.name))?;
            Some(text::two_spellings(&quote(&twin.name), &quote(&state.name)))
        }));
        remarks
    }

    fn number(&self, name: &str) -> Option<usize> {
        self.states.iter().position(|state| state.name == name)
    }

    fn number_or_new(&mut self, name: &str) -> usize {
        self.number(name).unwrap_or_else(|| {
            self.states.push(State {
                name: name.to_owned(),
                targets: Targets::default(),
            });
            self.states.len() - 1
        })
    }

    fn named(&self, words: &[String]) -> States {
        words.iter().map(|word| self.named_by(word)).collect()
    }

    /// A word that is no state's name may be a list, such as `q8,q9` or `{q9}`.
    fn named_by(&self, word: &str) -> States {
        match self.number(word) {
            Some(state) => States::only(state),
            None => {
                let names = word.trim_matches(['{', '}']).split(',');
                names
                    .filter_map(|name| self.number(name))
                    .map(States::only)
                    .collect()
            }
        }
    }

    fn targets(&self, states: States, label: Label) -> States {
        states
            .members()
            .map(|state| self.states[state].targets[label.index()])
            .collect()
    }

    /// These states, and all that are reached from them without a move.
    fn closure(&self, mut states: States) -> States {
        let mut new = states;
        while !new.is_empty() {
            new = self.targets(new, Label::Epsilon).without(states);
            states = states.with(new);
        }
        states
    }
}
