//! The Danube bridge puzzle, and the finite automaton behind it.

mod automaton;
mod bridge;
mod drawing;
mod rules;
pub mod text;

use super::{Game, Shared};
use crate::dialogue::{Key, Keys, Report, Started};
use bridge::{AUTOMATON, SOLUTION};

const SHOW: Key = &["zeige", "show"];

pub const GAME: Game = Game {
    names: &["donau", "danube"],
    summary: text::summary,
    rules: text::rules,
    subjects: &[],
    keys: &[SHOW],
    is_listed: |_| true,
    start,
};

fn start(keys: &Keys, _: &Shared) -> Started {
    let reports = [
        (AUTOMATON, drawing::automaton as fn() -> _),
        (SOLUTION, drawing::solutions),
        (&["dot"], drawing::graphviz),
    ];
    Ok(match keys.choice(SHOW, &reports)? {
        Some(report) => Box::new(Report(report())),
        None => Box::new(bridge::Bridge::default()),
    })
}
