//! The Danube bridge puzzle, and the finite automaton behind it.

mod automaton;
mod bridge;
mod drawing;
mod rules;
pub mod text;

pub use automaton::shortest_solutions;
pub use rules::{Cargo, State};

use super::{Game, Shared};
use crate::dialogue::{Key, Keys, Report, Started, Text};
use crate::tasks::Task;
use bridge::{AUTOMATON, SOLUTION};

const SHOW: Key = &["zeige", "show"];

pub const GAME: Game = Game {
    names: &[
        "donau",
        "danube",
        "donaubruecke",
        "an der schoenen blauen donau",
        "ueber die donaubruecke",
    ],
    summary: text::summary,
    rules,
    subjects: Vec::new,
    keys: &[SHOW],
    is_listed: |_| true,
    start,
};

fn rules(shared: &Shared) -> Text {
    if shared.spoilers.are_shown(Task::Danube) {
        Text::join([text::rules(), text::help_on_spoilers()], "\n")
    } else {
        text::rules()
    }
}

fn start(keys: &Keys, shared: &Shared) -> Started {
    let reports = [
        (AUTOMATON, drawing::automaton as fn() -> _),
        (SOLUTION, drawing::solutions),
        (&["dot"], drawing::graphviz),
    ];
    Ok(match keys.choice(SHOW, &reports)? {
        Some(report) => {
            shared.spoilers.refuse_if_hidden(Task::Danube)?;
            Box::new(Report(report()))
        }
        None => Box::new(bridge::Bridge::new(shared.spoilers.clone())),
    })
}
