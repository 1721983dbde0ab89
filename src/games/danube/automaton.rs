//! What follows from the rules: transitions, distances and shortest solutions.

use super::rules::{Cargo, State};

/// The crossings that lead from one allowed state to another.
pub fn crossings(from: State) -> impl Iterator<Item = (Cargo, State)> {
    let possible = Cargo::ALL
        .into_iter()
        .filter_map(move |cargo| Some((cargo, from.cross(cargo)?)));
    possible.filter(move |(_, to)| from.is_allowed() && to.is_allowed())
}

/// Breadth-first search: the states that are 0, 1, 2, … crossings away.
pub fn layers(from: State) -> Vec<Vec<State>> {
    let mut layers = vec![vec![from]];
    loop {
        let mut next = Vec::new();
        let last = &layers[layers.len() - 1];
        for (_, to) in last.iter().flat_map(|&state| crossings(state)) {
            let is_new = !next.contains(&to) && !layers.iter().any(|layer| layer.contains(&to));
            if is_new {
                next.push(to);
            }
        }
        if next.is_empty() {
            return layers;
        }
        layers.push(next);
    }
}

/// How many crossings are still needed.
pub fn distance(from: State) -> Option<usize> {
    layers(from)
        .iter()
        .position(|layer| layer.iter().any(|state| state.is_final()))
}

/// Every shortest way to the final state.
pub fn shortest_solutions(from: State) -> Vec<Vec<Cargo>> {
    if from.is_final() {
        return vec![Vec::new()];
    }
    let closer = crossings(from).filter(|&(_, to)| distance(to) < distance(from));
    let mut solutions = Vec::new();
    for (cargo, to) in closer {
        for mut solution in shortest_solutions(to) {
            solution.insert(0, cargo);
            solutions.push(solution);
        }
    }
    solutions
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ten_of_sixteen_states_are_allowed_and_ten_crossings_join_them_both_ways() {
        assert_eq!(State::all().count(), 16);
        assert_eq!(State::all().filter(|state| state.is_allowed()).count(), 10);
        assert_eq!(State::all().flat_map(crossings).count(), 20);
        for from in State::all() {
            assert!(crossings(from).all(|(cargo, to)| to.cross(cargo) == Some(from)));
        }
    }

    #[test]
    fn there_are_two_shortest_solutions_of_seven_crossings() {
        use Cargo::*;
        assert_eq!(
            shortest_solutions(State::START),
            [
                [Kalle, Nothing, Samantha, Kalle, Golf, Nothing, Kalle],
                [Kalle, Nothing, Golf, Kalle, Samantha, Nothing, Kalle],
            ]
        );
    }
}
