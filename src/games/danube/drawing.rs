//! The automaton as a table, a diagram and Graphviz source.

use super::automaton::{crossings, distance, layers, shortest_solutions};
use super::rules::{Bank, Cargo, State};
use super::text;
use crate::dialogue::input::spelling;
use crate::dialogue::{Lang, Text, join};
use crate::games::canvas::Canvas;

/// Such as `SG|IK`: the initials of those in Ulm, the river, those in Neu-Ulm.
fn name(state: State) -> String {
    let initials = |bank| -> String {
        let present = Cargo::ALL.into_iter().zip("ISKG".chars());
        present
            .filter(|&(cargo, _)| state.bank(cargo) == bank)
            .map(|(_, initial)| initial)
            .collect()
    };
    format!("{}|{}", initials(Bank::Ulm), initials(Bank::NeuUlm))
}

fn label(cargo: Cargo) -> Text {
    spelling(cargo.word())
}

pub fn automaton() -> Text {
    let allowed = State::all().filter(|state| state.is_allowed()).count();
    let heading =
        Text::new(|lang| columns(Cargo::ALL.map(|cargo| label(cargo).get(lang).to_owned())).into());
    let mut states = layers(State::START).concat();
    states.extend(State::all().filter(|state| !state.is_allowed()));
    let rows = Text::join(states.into_iter().map(table_row), "\n");
    let diagram = Text::new(|lang| diagram(lang).into());
    text::automaton(State::all().count(), allowed, heading, rows, diagram)
}

fn columns(cells: [String; 4]) -> String {
    join(cells.map(|cell| format!("{cell:<10}")), "")
}

fn table_row(from: State) -> Text {
    let cells = Cargo::ALL.map(|cargo| match from.cross(cargo) {
        Some(to) if from.is_allowed() && to.is_allowed() => name(to),
        Some(to) if from.is_allowed() => format!("({})", name(to)),
        _ => "-".to_owned(),
    });
    let kind = match from {
        State::START => text::start_state(),
        _ if from.is_final() => text::final_state(),
        _ if from.is_allowed() => text::allowed_state(),
        _ => text::forbidden_state(),
    };
    text::table_row(&name(from), &columns(cells), kind)
}

/// One row of states per distance from the start, and the crossings between them.
fn diagram(lang: Lang) -> String {
    const CENTRE: usize = 24;
    const SPREAD: usize = 7;
    let layers = layers(State::START);
    let column = |layer: &[State], at: usize| CENTRE + 2 * SPREAD * at - SPREAD * (layer.len() - 1);
    let mut canvas = Canvas::default();
    for (depth, layer) in layers.iter().enumerate() {
        let below = layers.get(depth + 1).map_or(&[][..], Vec::as_slice);
        for (at, &state) in layer.iter().enumerate() {
            let from = column(layer, at);
            canvas.put(2 * depth, from - 3, &format!("[{}]", name(state)));
            for (cargo, next) in crossings(state) {
                let Some(next_at) = below.iter().position(|&state| state == next) else {
                    continue;
                };
                let to = column(below, next_at);
                let (middle, word) = (from.midpoint(to), label(cargo));
                let word = word.get(lang);
                let stroke = match to.cmp(&from) {
                    std::cmp::Ordering::Less => '/',
                    std::cmp::Ordering::Equal => '|',
                    std::cmp::Ordering::Greater => '\\',
                };
                if middle < CENTRE {
                    canvas.put(
                        2 * depth + 1,
                        middle - word.len() - 1,
                        &format!("{word} {stroke}"),
                    );
                } else {
                    canvas.put(2 * depth + 1, middle, &format!("{stroke} {word}"));
                }
            }
        }
    }
    canvas.render()
}

pub fn solutions() -> Text {
    let solutions = shortest_solutions(State::START);
    let lines = (1..).zip(&solutions).map(|(number, solution)| {
        text::solution(
            number,
            Text::join(solution.iter().copied().map(label), ", "),
        )
    });
    text::solutions(solutions.len(), solutions[0].len(), Text::join(lines, "\n"))
}

pub fn graphviz() -> Text {
    Text::new(|lang| {
        let mut lines = vec!["digraph donau {".to_owned()];
        for state in State::all() {
            let look = match state {
                State::START => "style=filled, fillcolor=palegreen",
                _ if state.is_final() => "peripheries=2",
                _ if state.is_allowed() => "style=solid",
                _ => "style=dashed, color=red",
            };
            lines.push(format!("  \"{}\" [{look}];", name(state)));
        }
        for from in State::all() {
            for (cargo, to) in crossings(from) {
                // Only the way towards the goal decides the layout.
                let onward = distance(to) < distance(from);
                let (from, to, word) = (name(from), name(to), label(cargo));
                let word = word.get(lang);
                lines.push(format!(
                    "  \"{from}\" -> \"{to}\" [label=\"{word}\", constraint={onward}];"
                ));
            }
        }
        lines.push("}".to_owned());
        lines.join("\n").into()
    })
}
