//! Which of several programs is meant, going by their names. A sheet has several
//! tasks, so one hand-in often holds a program for each.

use super::sources::{extension, file_name};
use crate::dialogue::input::fold;
use crate::tasks::{Kind, ProgramKind, StrategyKind, Task};

/// How a file's name fits the task, the best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    Named,
    Neutral,
    /// It is named after another task, or is a note or a test.
    Other,
}

/// The words in names that point to a task. The first row that fits decides,
/// so that `bits_strategie.c` is a strategy.
const HINTS: [(&[&str], Option<Kind>); 7] = [
    (&["readme", "liesmich", "test_", "_test"], None),
    (
        &["ersatz", "fallback"],
        Some(Kind::Program(ProgramKind::BitsFallback)),
    ),
    (
        &["geheimcode", "secretcode", "mastermind"],
        Some(Kind::Strategy(StrategyKind::SecretCode)),
    ),
    (
        &["muenz", "munz", "coin"],
        Some(Kind::Program(ProgramKind::CoinGame)),
    ),
    (
        &["strateg", "knack", "solver"],
        Some(Kind::Strategy(StrategyKind::Bits)),
    ),
    (
        &["donau", "danube", "automat", ".jff", ".jflap"],
        Some(Kind::Automaton),
    ),
    (&["bits"], Some(Kind::Program(ProgramKind::BitsGame))),
];
/// An automaton may be in a file with one of these extensions.
const TEXTS: [&str; 5] = ["", "txt", "jff", "jflap", "xml"];

impl Fit {
    pub fn of(path: &str, task: &Task) -> Self {
        if task.kind == Kind::Automaton && !TEXTS.contains(&extension(path).as_str()) {
            return Self::Other;
        }
        // A folder's name counts where the file's says nothing, as in `strategie/main.c`.
        let hint = [file_name(path), path]
            .map(fold)
            .into_iter()
            .find_map(|name| {
                let fits = |words: &[&str]| words.iter().any(|word| name.contains(word));
                HINTS.iter().find(|(words, _)| fits(words))
            });
        match hint {
            Some((_, Some(kind))) if *kind == task.kind => Self::Named,
            Some(_) => Self::Other,
            None => Self::Neutral,
        }
    }
}
