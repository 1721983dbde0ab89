//! What a dialogue asks of the program around it.

use super::Dialogue;
use crate::job::{Cancelled, Cost};

pub enum Step {
    /// Show the prompt and read a line.
    Ask,
    /// Call [`Dialogue::work`] where it keeps no other player waiting.
    Work(WorkKind),
    /// Go on with another dialogue.
    Become(Box<dyn Dialogue>),
    /// The game is over.
    Done,
    /// The game is over, and it was an exam with this outcome.
    Verdict(Outcome),
}

/// What a verdict says of a student's solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Passed,
    Failed,
    /// Neither could be shown.
    Unjudged,
}

impl Outcome {
    /// The word that programs read, in `--json` and in the log.
    pub fn word(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::Failed => "failed",
            Self::Unjudged => "unjudged",
        }
    }
}

/// What a piece of work needs, and whether the player may abandon it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum WorkKind {
    /// It keeps a processor busy, and stops when the player leaves.
    Computation(Cost),
    /// It keeps a processor busy to find a verdict that must be stored, so nothing abandons it.
    Judging(Cost),
    /// It waits for the disk, and nothing abandons it. All connections of one
    /// `student` share one place in the disk's queue.
    Storage { student: String },
}

pub type WorkResult = Result<Step, Cancelled>;

impl Step {
    /// Asks for a computation. It must stay within its `cost`, and reach
    /// [`crate::job::Job::check`] every millisecond. If that cancels it, the game is over.
    pub fn compute(cost: Cost) -> Self {
        Self::Work(WorkKind::Computation(cost))
    }
}
