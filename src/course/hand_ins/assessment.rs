//! What became of a hand-in, task by task.

use serde::{Deserialize, Serialize};

use crate::strings::is_unprintable;

/// The gradebook stores no longer comment.
const LONGEST_COMMENT: usize = 1000;

/// All that is known about one hand-in.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Review {
    /// There is one for each task that has a row, in the rubric's order.
    pub assessments: Vec<Assessment>,
    /// What the student should read about files that count for no task.
    pub appendix: String,
    /// What the tutor should know, beyond the comments.
    pub advice: Vec<String>,
    /// Whether another run would find the same, whatever the tutor installs meanwhile.
    pub is_final: bool,
}

/// How a hand-in stands with one task.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Assessment {
    pub standing: Standing,
    pub points: Option<f64>,
    /// One line for the student, which `grade --from` stores with the points.
    pub comment: String,
    /// The file that was judged, or those that could not be.
    pub file: String,
    /// All that the student should read. It names no points.
    pub report: String,
}

/// What the column `verdict` says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum Standing {
    Passed,
    Failed,
    Unjudged,
    Unbuilt,
    Missing,
    Unmatched,
}

impl Standing {
    pub const ALL: [Self; 6] = [
        Self::Passed,
        Self::Failed,
        Self::Unjudged,
        Self::Unbuilt,
        Self::Missing,
        Self::Unmatched,
    ];

    pub fn word(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::Failed => "failed",
            Self::Unjudged => "unjudged",
            Self::Unbuilt => "unbuilt",
            Self::Missing => "missing",
            Self::Unmatched => "unmatched",
        }
    }
}

impl Assessment {
    /// An assessment without points or file, whose report is just its comment.
    pub fn new(standing: Standing, comment: &str) -> Self {
        let line = comment.replace(is_unprintable, " ");
        Self {
            standing,
            points: None,
            comment: line.chars().take(LONGEST_COMMENT).collect(),
            file: String::new(),
            report: comment.to_owned(),
        }
    }
}
