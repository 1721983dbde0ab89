//! The Danube bridge puzzle, and the finite automaton behind it.

mod automaton;
mod drawing;
mod game;
mod rules;
pub mod text;

use crate::dialogue::{Key, Keys, Report, Started};
use game::{AUTOMATON, SOLUTION};

const SHOW: Key = &["zeige", "show"];
pub const KEYS: &[Key] = &[SHOW];

pub fn start(keys: &Keys) -> Started {
    let reports = [
        (AUTOMATON, drawing::automaton as fn() -> _),
        (SOLUTION, drawing::solutions),
        (&["dot"], drawing::graphviz),
    ];
    Ok(match keys.choice(SHOW, &reports)? {
        Some(report) => Box::new(Report(report())),
        None => Box::new(game::Game::default()),
    })
}
