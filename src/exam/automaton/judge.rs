//! Compares what an automaton accepts with the rules of the puzzle.
//!
//! A breadth-first search walks the bridge and the automaton side by side, and
//! stops at the first move after which the automaton is bound to be wrong.

use std::collections::HashSet;

use super::reading::{Automaton, MOST_STATES, States};
use crate::games::danube::{Cargo, State};
use crate::job::{Cancelled, Job};

/// A deterministic automaton has at most 128 × 20. Only one that is built to
/// be in very many combinations of states has more than this.
const MOST_VISITS: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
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
    TooTangled,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Visit {
    bridge: State,
    /// Whether the way has been to the goal before, so that it need not be accepted.
    optional: bool,
    states: States,
}

/// A visit, with the index of the visit before it and the move that led from there.
struct Path {
    visit: Visit,
    came_from: Option<(usize, Cargo)>,
}

/// The shortest way that shows a fault, if there is one.
pub fn find_fault(
    automaton: &Automaton,
    job: &Job,
) -> Result<Option<(Vec<Cargo>, Fault)>, Cancelled> {
    let goals = automaton.goals();
    let hopeful = can_reach(automaton, goals);
    let start = Visit {
        bridge: State::START,
        optional: false,
        states: automaton.start(),
    };
    let mut seen = HashSet::from([start]);
    // The paths from `index` on are the search's queue.
    let mut paths = vec![Path {
        visit: start,
        came_from: None,
    }];
    let mut index = 0;
    while index < paths.len() {
        job.check()?;
        let Visit {
            bridge,
            optional,
            states,
        } = paths[index].visit;
        let is_stuck = if start.states & hopeful != 0 {
            states & hopeful == 0
        } else {
            // With no way to a goal at all, the fault is where it loses track of the bridge.
            let is_dead_end = automaton.successors(states) & !states == 0 && !bridge.is_final();
            let is_confused =
                |path: &Path| path.visit.states == states && path.visit.bridge != bridge;
            is_dead_end || backwards(&paths, index).any(is_confused)
        };
        let fault = match (states & goals != 0, bridge.is_final()) {
            (true, false) => Some(Fault::EndsElsewhere(bridge)),
            (false, _) if is_stuck && !optional && index > 0 => Some(Fault::Stuck),
            (false, true) if !optional => Some(Fault::NotAccepted),
            _ if seen.len() > MOST_VISITS => Some(Fault::TooTangled),
            _ => None,
        };
        if let Some(fault) = fault {
            return Ok(Some((way_to(&paths, index), fault)));
        }
        for cargo in Cargo::ALL {
            let states = automaton.after(states, cargo);
            let fault = match bridge.cross(cargo) {
                Some(next) if next.is_allowed() => {
                    let visit = Visit {
                        bridge: next,
                        optional: optional || bridge.is_final(),
                        states,
                    };
                    if seen.insert(visit) {
                        let came_from = Some((index, cargo));
                        paths.push(Path { visit, came_from });
                    }
                    continue;
                }
                _ if states & hopeful == 0 => continue,
                Some(forbidden) => Fault::Forbidden(forbidden),
                None => Fault::OnTheOtherBank(cargo),
            };
            let mut way = way_to(&paths, index);
            way.push(cargo);
            return Ok(Some((way, fault)));
        }
        index += 1;
    }
    Ok(None)
}

/// The path at `index`, the one before it, and so on back to the start.
fn backwards(paths: &[Path], index: usize) -> impl Iterator<Item = &Path> {
    std::iter::successors(Some(&paths[index]), |path| {
        let (before, _) = path.came_from?;
        Some(&paths[before])
    })
}

/// The moves that lead from the start to the path at `index`.
fn way_to(paths: &[Path], index: usize) -> Vec<Cargo> {
    let steps = backwards(paths, index).filter_map(|path| path.came_from);
    let mut way: Vec<Cargo> = steps.map(|(_, cargo)| cargo).collect();
    way.reverse();
    way
}

/// The states from which some moves lead to one of `goals`.
fn can_reach(automaton: &Automaton, goals: States) -> States {
    let successors: Vec<States> = (0..MOST_STATES)
        .map(|bit| automaton.successors(1 << bit))
        .collect();
    (0..MOST_STATES).fold(goals, |hopeful, _| {
        let bits = successors
            .iter()
            .enumerate()
            .filter(|(_, next)| *next & hopeful != 0);
        bits.fold(hopeful, |hopeful, (bit, _)| hopeful | 1 << bit)
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::invariants::seeded;

    type Edge = (usize, Cargo, usize);

    fn find_fault(automaton: &Automaton) -> Option<(Vec<Cargo>, Fault)> {
        super::find_fault(automaton, &Job::default()).unwrap()
    }

    #[test]
    fn the_judge_stops_at_a_checkpoint() {
        let job = Job::default();
        job.status.cancel();
        let right = automaton(&allowed_edges(), &[15]);
        assert_eq!(super::find_fault(&right, &job), Err(Cancelled));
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
            .for_each(|line| automaton.read(&line).unwrap());
        automaton
    }

    /// Whether a word of up to `more` further moves shows a fault, by the task's own definition.
    fn is_wrong(
        edges: &[Edge],
        goals: &[usize],
        states: &[usize],
        bridge: Option<State>,
        arrived: bool,
        more: u32,
    ) -> bool {
        let (accepts, at_goal) = (
            states.iter().any(|state| goals.contains(state)),
            bridge.is_some_and(State::is_final),
        );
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
                let (mut states, mut bridge, mut arrived) = (vec![0], Some(State::START), false);
                for &cargo in way {
                    arrived |= bridge.is_some_and(State::is_final);
                    (states, bridge) = step(&edges, &states, bridge, cargo);
                }
                (0..=16).any(|more| is_wrong(&edges, &goals, &states, bridge, arrived, more))
            };
            match find_fault(&automaton(&edges, &goals)) {
                None => prop_assert!(!wrong_behind(&[])),
                Some((way, _)) => prop_assert!(wrong_behind(&way)),
            }
        }
    }

    #[test]
    fn the_way_is_cut_where_it_goes_wrong() {
        use Cargo::*;
        let mut edges = allowed_edges();
        assert_eq!(find_fault(&automaton(&edges, &[15])), None);
        edges.retain(|&(from, cargo, _)| (from, cargo) != (4, Golf));
        assert_eq!(
            find_fault(&automaton(&edges, &[15])),
            Some((vec![Kalle, Nothing, Golf], Fault::Stuck))
        );
        let ping_pong: Vec<Edge> = Cargo::ALL
            .into_iter()
            .flat_map(|cargo| [(0, cargo, 1), (1, cargo, 0)])
            .collect();
        assert_eq!(
            find_fault(&automaton(&ping_pong, &[9])),
            Some((vec![Kalle, Nothing], Fault::Stuck))
        );
    }
}
