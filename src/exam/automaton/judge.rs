//! Compares what an automaton accepts with the rules of the puzzle.
//!
//! A breadth-first search walks the bridge and the automaton side by side, and
//! stops at the first move after which the automaton is bound to be wrong.

use std::collections::HashSet;

use super::machine::{Automaton, States};
use crate::games::danube::{Cargo, State};
use crate::job::{Cancelled, Job};

/// A deterministic automaton has at most 128 × 20 situations. Only one that is
/// built to be in very many combinations of states has more than this.
const MOST_SITUATIONS: usize = 4096;

#[derive(Debug, PartialEq, Eq)]
pub enum Judgement {
    Right,
    /// `way` is the shortest that shows a flaw.
    Wrong {
        way: Vec<Cargo>,
        flaw: Flaw,
    },
    /// The search gave up.
    TooTangled,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// It can go on to accept, although the last move is impossible.
    OnTheOtherBank(Cargo),
    /// It can go on to accept, although the last move leads to this forbidden state.
    Forbidden(State),
    /// It accepts, although the way ends here.
    EndsElsewhere(State),
    /// The way is allowed, but the automaton can no longer accept.
    Stuck,
    /// Everyone has arrived, but it does not accept.
    NotAccepted,
}

/// Where an allowed way leads, on the bridge and in the automaton.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Situation {
    bridge: State,
    states: States,
    /// A way that has been to Neu-Ulm before need not be accepted.
    has_arrived_before: bool,
}

/// A situation, and how the search first got there.
struct Visit {
    situation: Situation,
    came_by: Option<Crossing>,
}

#[derive(Clone, Copy)]
struct Crossing {
    /// The index of the visit before it.
    from: usize,
    cargo: Cargo,
}

struct WaySearch<'a> {
    automaton: &'a Automaton,
    goals: States,
    /// The states from which some moves lead to a goal.
    live: States,
    /// The visits that have not been examined yet are the search's queue.
    visits: Vec<Visit>,
    seen: HashSet<Situation>,
}

pub fn judge(automaton: &Automaton, job: &Job) -> Result<Judgement, Cancelled> {
    let mut search = WaySearch::new(automaton);
    let mut index = 0;
    while index < search.visits.len() {
        job.check()?;
        if let Some(flaw) = search.flaw_at(index) {
            let way = search.way_to(index);
            return Ok(Judgement::Wrong { way, flaw });
        } else if search.visits.len() > MOST_SITUATIONS {
            return Ok(Judgement::TooTangled);
        }
        for cargo in Cargo::ALL {
            if let Err(flaw) = search.make(Crossing { from: index, cargo }) {
                let mut way = search.way_to(index);
                way.push(cargo);
                return Ok(Judgement::Wrong { way, flaw });
            }
        }
        index += 1;
    }
    Ok(Judgement::Right)
}

impl<'a> WaySearch<'a> {
    fn new(automaton: &'a Automaton) -> Self {
        let situation = Situation {
            bridge: State::START,
            states: automaton.start(),
            has_arrived_before: false,
        };
        let goals = automaton.goals();
        Self {
            automaton,
            goals,
            live: automaton.leading_to(goals),
            visits: vec![Visit {
                situation,
                came_by: None,
            }],
            seen: HashSet::from([situation]),
        }
    }

    /// What is wrong with the automaton's answer to the way that ends at this visit.
    fn flaw_at(&self, index: usize) -> Option<Flaw> {
        let Situation {
            bridge,
            states,
            has_arrived_before,
        } = self.visits[index].situation;
        if states.meets(self.goals) {
            (!bridge.is_final()).then_some(Flaw::EndsElsewhere(bridge))
        } else if has_arrived_before {
            None
        } else if index > 0 && self.is_stuck(index) {
            Some(Flaw::Stuck)
        } else {
            bridge.is_final().then_some(Flaw::NotAccepted)
        }
    }

    fn is_stuck(&self, index: usize) -> bool {
        let Situation { bridge, states, .. } = self.visits[index].situation;
        if self.visits[0].situation.states.meets(self.live) {
            return !states.meets(self.live);
        }
        // An automaton that accepts nothing is stuck from the start, which tells the
        // student little. So we show where it loses track of the bridge.
        let leads_nowhere_new = self.automaton.successors(states).without(states).is_empty();
        let is_mixed_up =
            |visit: &Visit| visit.situation.states == states && visit.situation.bridge != bridge;
        leads_nowhere_new && !bridge.is_final() || self.backwards(index).any(is_mixed_up)
    }

    /// Queues the situation after an allowed move. After any other move,
    /// the automaton must be unable to accept.
    fn make(&mut self, made: Crossing) -> Result<(), Flaw> {
        let before = self.visits[made.from].situation;
        let states = self.automaton.after(before.states, made.cargo);
        match before.bridge.cross(made.cargo) {
            Some(bridge) if bridge.is_allowed() => {
                let situation = Situation {
                    bridge,
                    states,
                    has_arrived_before: before.has_arrived_before || before.bridge.is_final(),
                };
                if self.seen.insert(situation) {
                    let came_by = Some(made);
                    self.visits.push(Visit { situation, came_by });
                }
                Ok(())
            }
            _ if !states.meets(self.live) => Ok(()),
            Some(forbidden) => Err(Flaw::Forbidden(forbidden)),
            None => Err(Flaw::OnTheOtherBank(made.cargo)),
        }
    }

    /// The visit at `index`, the one before it, and so on back to the start.
    fn backwards(&self, index: usize) -> impl Iterator<Item = &Visit> {
        let before = |visit: &&Visit| Some(&self.visits[visit.came_by?.from]);
        std::iter::successors(Some(&self.visits[index]), before)
    }

    fn way_to(&self, index: usize) -> Vec<Cargo> {
        let moves = self.backwards(index).filter_map(|visit| visit.came_by);
        let mut way: Vec<Cargo> = moves.map(|made| made.cargo).collect();
        way.reverse();
        way
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::invariants::seeded;

    type Edge = (usize, Cargo, usize);

    fn find_flaw(automaton: &Automaton) -> Option<(Vec<Cargo>, Flaw)> {
        match judge(automaton, &Job::default()).unwrap() {
            Judgement::Right => None,
            Judgement::Wrong { way, flaw } => Some((way, flaw)),
            Judgement::TooTangled => panic!("these automata are small"),
        }
    }

    #[test]
    fn the_judge_stops_at_a_checkpoint() {
        let job = Job::default();
        job.status.cancel();
        let right = automaton(&allowed_edges(), &[15]);
        assert_eq!(judge(&right, &job), Err(Cancelled));
    }

    fn number(state: State) -> usize {
        State::all().position(|other| other == state).unwrap()
    }

    fn allowed_edges() -> Vec<Edge> {
        let crossings =
            State::all().flat_map(|from| Cargo::ALL.map(|cargo| (from, cargo, from.cross(cargo))));
        let allowed = crossings
            .filter(|(from, _, to)| from.is_allowed() && to.is_some_and(State::is_allowed));
        allowed
            .map(|(from, cargo, to)| (number(from), cargo, number(to.unwrap())))
            .collect()
    }

    fn automaton(edges: &[Edge], goals: &[usize]) -> Automaton {
        let mut automaton = Automaton::default();
        let marks = goals.iter().map(|goal| format!("ziel: {goal}"));
        let lines = edges
            .iter()
            .map(|(from, cargo, to)| format!("{from} {} {to}", cargo.word()[0]));
        marks
            .chain(lines)
            .chain(["start: 0".into()])
            .for_each(|line| _ = automaton.read(&line).unwrap());
        automaton
    }

    /// Whether a word of up to `more` further moves shows a flaw, by the task's own definition.
    fn is_wrong(
        edges: &[Edge],
        goals: &[usize],
        states: &[usize],
        bridge: Option<State>,
        arrived: bool,
        more: u32,
    ) -> bool {
        let accepts = states.iter().any(|state| goals.contains(state));
        let at_goal = bridge.is_some_and(State::is_final);
        if accepts && !at_goal || !accepts && at_goal && !arrived {
            return true;
        }
        more > 0
            && (bridge.is_some() || !states.is_empty())
            && Cargo::ALL.into_iter().any(|cargo| {
                let (states, next) = step(edges, states, bridge, cargo);
                is_wrong(edges, goals, &states, next, arrived || at_goal, more - 1)
            })
    }

    fn step(
        edges: &[Edge],
        states: &[usize],
        bridge: Option<State>,
        cargo: Cargo,
    ) -> (Vec<usize>, Option<State>) {
        let taken = edges
            .iter()
            .filter(|edge| states.contains(&edge.0) && edge.1 == cargo);
        (
            taken.map(|edge| edge.2).collect(),
            bridge
                .and_then(|bridge| bridge.cross(cargo))
                .filter(|next| next.is_allowed()),
        )
    }

    proptest! {
        #![proptest_config(seeded(150))]

        #[test]
        fn the_verdict_is_that_of_trying_every_word_and_the_way_begins_a_wrong_one(
            dropped in proptest::collection::vec(0..20_usize, 0..2),
            added in proptest::collection::vec((0..16_usize, 0..4_usize, 0..16_usize), 0..3),
            goals in prop_oneof![6 => Just(vec![15]), 1 => proptest::collection::vec(0..16_usize, 1..3)],
        ) {
            let mut edges = allowed_edges();
            dropped.into_iter().for_each(|at| _ = edges.remove(at));
            edges.extend(added.into_iter().map(|(from, cargo, to)| (from, Cargo::ALL[cargo], to)));
            let wrong_behind = |way: &[Cargo]| {
                let mut states = vec![0];
                let mut bridge = Some(State::START);
                let mut arrived = false;
                for &cargo in way {
                    arrived |= bridge.is_some_and(State::is_final);
                    (states, bridge) = step(&edges, &states, bridge, cargo);
                }
                (0..=16).any(|more| is_wrong(&edges, &goals, &states, bridge, arrived, more))
            };
            match find_flaw(&automaton(&edges, &goals)) {
                None => prop_assert!(!wrong_behind(&[])),
                Some((way, _)) => prop_assert!(wrong_behind(&way)),
            }
        }
    }

    #[test]
    fn the_way_is_cut_where_it_goes_wrong() {
        use Cargo::*;
        let mut edges = allowed_edges();
        assert_eq!(find_flaw(&automaton(&edges, &[15])), None);
        edges.retain(|&(from, cargo, _)| (from, cargo) != (4, Golf));
        assert_eq!(
            find_flaw(&automaton(&edges, &[15])),
            Some((vec![Kalle, Nothing, Golf], Flaw::Stuck))
        );
        let ping_pong: Vec<Edge> = Cargo::ALL
            .into_iter()
            .flat_map(|cargo| [(0, cargo, 1), (1, cargo, 0)])
            .collect();
        assert_eq!(
            find_flaw(&automaton(&ping_pong, &[9])),
            Some((vec![Kalle, Nothing], Flaw::Stuck))
        );
    }
}
