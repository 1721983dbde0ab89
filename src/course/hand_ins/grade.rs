//! What became of one hand-in.

use serde_json::{Value, json};

use crate::strings::is_unprintable;

/// The gradebook stores no longer comment.
const LONGEST_COMMENT: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Passed,
    Failed,
    Unjudged,
    Unbuilt,
    Missing,
    Unmatched,
}

impl Verdict {
    pub const ALL: [Self; 6] = [
        Self::Passed,
        Self::Failed,
        Self::Unjudged,
        Self::Unbuilt,
        Self::Missing,
        Self::Unmatched,
    ];

    /// As it stands in `grades.csv`, and in the JSON of a check.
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

    pub fn from_word(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|verdict| verdict.word() == word)
    }
}

#[derive(Clone, Debug)]
pub struct Grade {
    pub verdict: Verdict,
    pub points: Option<f64>,
    /// One line for the student, which `grade --from` stores with the points.
    pub comment: String,
    /// All that the student should read.
    pub report: String,
    /// What the tutor should know, beyond the comment.
    pub advice: Option<String>,
}

impl Grade {
    /// A grade without points, whose report is just its comment.
    pub fn new(verdict: Verdict, comment: &str) -> Self {
        Self {
            verdict,
            points: None,
            comment: comment
                .replace(is_unprintable, " ")
                .chars()
                .take(LONGEST_COMMENT)
                .collect(),
            report: format!("{comment}\n"),
            advice: None,
        }
    }

    /// Adds a program's messages to the report.
    pub fn quoting(mut self, messages: &str) -> Self {
        if !messages.is_empty() {
            self.report.extend(["\n", messages, "\n"]);
        }
        self
    }

    pub fn to_json(&self) -> Value {
        json!({
            "verdict": self.verdict.word(),
            "points": self.points,
            "comment": self.comment,
            "report": self.report,
            "advice": self.advice,
        })
    }

    pub fn from_json(json: &Value) -> Option<Self> {
        Some(Self {
            verdict: Verdict::from_word(json["verdict"].as_str()?)?,
            points: json["points"].as_f64(),
            comment: json["comment"].as_str()?.to_owned(),
            report: json["report"].as_str()?.to_owned(),
            advice: json["advice"].as_str().map(String::from),
        })
    }
}
