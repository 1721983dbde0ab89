//! A student's automaton, built line by line. It need not be deterministic.

use super::label::{Direction, Label};
use super::notation::{self, Declaration, Role};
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

#[derive(Clone, Default)]
pub struct Automaton {
    states: Vec<NamedState>,
    /// The names are kept as typed, because they may come before their transitions.
    roles: Vec<(Role, String)>,
}

#[derive(Clone)]
struct NamedState {
    name: String,
    targets: Targets,
}

/// Where each label leads, at the label's index.
type Targets = [States; Label::ALL.len()];

/// What is needed to take one line back.
pub struct UndoRecord {
    states_before: usize,
    roles_before: usize,
    /// The two states of a transition, each with its targets before it.
    targets_before: Option<[(usize, Targets); 2]>,
}

impl Automaton {
    /// Takes one line, and returns `None` if it says nothing. A line that is refused changes nothing.
    pub fn read(&mut self, line: &str) -> Result<Option<UndoRecord>, Text> {
        let mut record = UndoRecord {
            states_before: self.states.len(),
            roles_before: self.roles.len(),
            targets_before: None,
        };
        match notation::read(line)? {
            Declaration::Nothing => return Ok(None),
            Declaration::Role(role, names) => {
                self.roles
                    .extend(names.into_iter().map(|name| (role, name.to_owned())));
            }
            Declaration::Transition {
                from,
                labels,
                direction,
                to,
            } => {
                let from = self.number_or_new(from);
                let to = self.number_or_new(to);
                if self.states.len() <= MOST_STATES {
                    let targets = [from, to].map(|state| (state, self.states[state].targets));
                    record.targets_before = Some(targets);
                    if direction != Direction::Backward {
                        self.connect(from, &labels, to);
                    }
                    if direction != Direction::Forward {
                        self.connect(to, &labels, from);
                    }
                }
            }
        }
        let is_too_many = |role| self.names(role).count() > MOST_STATES;
        if self.states.len() > MOST_STATES || Role::ALL.into_iter().any(is_too_many) {
            self.undo(record);
            return Err(text::too_many_states(MOST_STATES));
        }
        Ok(Some(record))
    }

    fn connect(&mut self, from: usize, labels: &[Label], to: usize) {
        for label in labels {
            let targets = &mut self.states[from].targets[label.index()];
            *targets = targets.with(States::only(to));
        }
    }

    /// Lines must be undone from the latest backwards.
    pub(super) fn undo(&mut self, record: UndoRecord) {
        for (state, targets) in record.targets_before.into_iter().flatten() {
            self.states[state].targets = targets;
        }
        self.states.truncate(record.states_before);
        self.roles.truncate(record.roles_before);
    }

    pub fn check_complete(&self) -> Result<(), Text> {
        if self.names(Role::Start).next().is_none() {
            Err(text::no_start())
        } else if self.names(Role::Goal).next().is_none() {
            Err(text::no_goal())
        } else {
            Ok(())
        }
    }

    /// Lines that read as the same automaton.
    pub fn lines(&self, lang: Lang) -> impl Iterator<Item = String> {
        let roles = Role::ALL.into_iter().flat_map(move |role| {
            let key = spelling(role.word());
            self.names(role)
                .map(move |name| format!("{}: {name}", key.get(lang)))
        });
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
        roles.chain(transitions)
    }

    pub(super) fn line_count(&self) -> usize {
        self.roles.len() + self.arrows().count()
    }

    /// Each state, with each state that one of its transitions leads to.
    fn arrows(&self) -> impl Iterator<Item = (&NamedState, usize)> {
        self.states.iter().flat_map(|from| {
            let targets = States::from_iter(from.targets);
            targets.members().map(move |to| (from, to))
        })
    }

    /// The same automaton, but no transition leaves a forbidden state.
    pub(super) fn with_dead_ends(&self) -> Self {
        let mut automaton = self.clone();
        for state in self.named(Role::Forbidden).members() {
            automaton.states[state].targets = Targets::default();
        }
        automaton
    }

    /// The name of a forbidden state to which these `moves` lead.
    pub(super) fn forbidden_after(&self, moves: &[Cargo]) -> Option<&str> {
        let forbidden = self.named(Role::Forbidden);
        let mut reached = self.after_all(moves).members();
        let state = reached.find(|&state| forbidden.meets(States::only(state)))?;
        Some(&self.states[state].name)
    }

    pub(super) fn accepts(&self, moves: &[Cargo]) -> bool {
        self.after_all(moves).meets(self.goals())
    }

    fn after_all(&self, moves: &[Cargo]) -> States {
        let step = |states, &cargo| self.after(states, cargo);
        moves.iter().fold(self.start(), step)
    }

    pub(super) fn start(&self) -> States {
        self.closure(self.named(Role::Start))
    }

    pub(super) fn goals(&self) -> States {
        self.named(Role::Goal).without(self.named(Role::Forbidden))
    }

    pub(super) fn after(&self, states: States, cargo: Cargo) -> States {
        self.closure(self.targets(states, Label::Move(cargo)))
    }

    /// Where any one transition leads from `states`.
    pub(super) fn successors(&self, states: States) -> States {
        states
            .members()
            .flat_map(|state| self.states[state].targets)
            .collect()
    }

    /// The states from which any number of transitions lead to one of `goals`.
    pub(super) fn leading_to(&self, goals: States) -> States {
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
    pub(super) fn suspicious_names(&self) -> Vec<Text> {
        const MOST_UNKNOWN: usize = 3;
        let marked = self.names(Role::Start).chain(self.names(Role::Goal));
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
            self.states.push(NamedState {
                name: name.to_owned(),
                targets: Targets::default(),
            });
            self.states.len() - 1
        })
    }

    fn names(&self, role: Role) -> impl Iterator<Item = &str> {
        let with_role = self.roles.iter().filter(move |(own, _)| *own == role);
        with_role.map(|(_, name)| name.as_str())
    }

    fn named(&self, role: Role) -> States {
        self.names(role).map(|word| self.named_by(word)).collect()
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
