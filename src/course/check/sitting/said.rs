//! What an examiner can answer.

use crate::dialogue::Outcome;

pub enum Said {
    /// Whole lines, of which the last is a prompt.
    Question(String),
    Verdict(Ruling),
    /// The exam is over without a verdict. These were its last lines.
    Nothing(String),
}

pub struct Ruling {
    pub outcome: Outcome,
    /// The examiner's words, from the verdict's line on.
    pub report: String,
    /// Whether the gradebook has the result.
    pub is_saved: bool,
}
