//! The automaton as a table, a diagram and Graphviz source.

use std::cmp::Ordering;

use super::automaton::{crossings, distance, layers, shortest_solutions};
use super::rules::{Bank, Cargo, State};
use super::text;
use crate::dialogue::input::spelling;
use crate::dialogue::{Lang, Text};
use crate::games::canvas::Canvas;
use crate::strings::join;

/// A state is named like `SG|IK`: the initials of those in Ulm, the river, and those in Neu-Ulm.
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

/// The diagram is centred on this column.
const CENTRE: usize = 24;

/// Draws one row of states for each distance from the start, and the crossings between them.
fn diagram(lang: Lang) -> String {
    let layers = layers(State::START);
    let mut canvas = Canvas::default();
    for (depth, layer) in layers.iter().enumerate() {
        let row = 2 * depth;
        let below = layers.get(depth + 1).map_or(&[][..], Vec::as_slice);
        for (index, &state) in layer.iter().enumerate() {
            let from = column(index, layer);
            canvas.put(row, from - 3, &format!("[{}]", name(state)));
            for (cargo, next) in crossings(state) {
                if let Some(index) = below.iter().position(|&state| state == next) {
                    let to = column(index, below);
                    draw_crossing(&mut canvas, row + 1, from, to, label(cargo).get(lang));
                }
            }
        }
    }
    canvas.render()
}

/// The middle column of the state with this `index` in its `layer`.
fn column(index: usize, layer: &[State]) -> usize {
    const HALF_DISTANCE: usize = 7;
    CENTRE + 2 * HALF_DISTANCE * index - HALF_DISTANCE * (layer.len() - 1)
}

/// Draws a stroke between two columns, with its `label` on the side that faces outwards.
fn draw_crossing(canvas: &mut Canvas, row: usize, from: usize, to: usize, label: &str) {
    let stroke = match to.cmp(&from) {
        Ordering::Less => '/',
        Ordering::Equal => '|',
        Ordering::Greater => '\\',
    };
    let middle = from.midpoint(to);
    if middle < CENTRE {
        canvas.put(row, middle - label.len() - 1, &format!("{label} {stroke}"));
    } else {
        canvas.put(row, middle, &format!("{stroke} {label}"));
    }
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
                let from = name(from);
                let to = name(to);
                let word = label(cargo);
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
