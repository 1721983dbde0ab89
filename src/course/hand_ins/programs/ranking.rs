//! Which of several programs is meant, going by their names. A sheet has several
//! tasks, so one hand-in often holds a program for each.

use super::sources::{extension, file_name};
use crate::strings::fold;
use crate::tasks::{Kind, Task};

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
const HINTS: [(&[&str], Option<Task>); 7] = [
    (&["readme", "liesmich", "test_", "_test"], None),
    (&["ersatz", "fallback"], Some(Task::BitsFallback)),
    (&["geheimcode", "mastermind"], Some(Task::SecretCode)),
    (&["muenz", "munz", "coin"], Some(Task::CoinsProgram)),
    (&["strateg", "knack", "solver"], Some(Task::Bits)),
    (&["donau", "danube", "automat", ".jf"], Some(Task::Danube)),
    (&["bits"], Some(Task::BitsProgram)),
];
/// An automaton may be in a file with one of these extensions.
const TEXTS: [&str; 5] = ["", "txt", "jff", "jflap", "xml"];

impl Fit {
    pub fn of(path: &str, task: Task) -> Self {
        if task.kind() == Kind::Automaton && !TEXTS.contains(&extension(path).as_str()) {
            return Self::Other;
        }
        // A folder's name counts where the file's says nothing, as in `strategie/main.c`.
        let hint = |name: &str| {
            let name = fold(name);
            let fits = |words: &[&str]| words.iter().any(|word| name.contains(word));
            HINTS.iter().find(|(words, _)| fits(words))
        };
        match hint(file_name(path)).or_else(|| hint(path)) {
            Some((_, Some(meant))) if meant.kind() == task.kind() => Self::Named,
            Some(_) => Self::Other,
            None => Self::Neutral,
        }
    }
}
