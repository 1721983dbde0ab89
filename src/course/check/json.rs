//! What `spiel pruefung --json` prints, and what `spiel hand-ins` reads.

use serde::{Deserialize, Serialize, Serializer};

use crate::dialogue::Outcome;

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct VerdictJson {
    /// The task's German name.
    pub task: String,
    pub verdict: Outcome,
    /// The suggestion. Work that is not judged gets none.
    #[serde(serialize_with = "without_needless_fraction")]
    pub points: Option<f64>,
    pub maximum: Option<u32>,
    /// Whether the work was seen to attempt this task, and not some other or none.
    pub attempted: bool,
    /// Whether the result rests on something passing, such as a process that was killed.
    pub accident: bool,
    pub requirements: Vec<RequirementJson>,
    /// The text that would have been printed.
    pub report: String,
    /// The report's line with the suggested points, if it has one.
    pub suggestion: Option<String>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct RequirementJson {
    pub name: String,
    pub verdict: Outcome,
    /// The evidence, or else the requirement's wording.
    pub text: String,
}

/// A script may compare the points as text, so 6 must not become 6.0.
fn without_needless_fraction<S: Serializer>(
    points: &Option<f64>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    match *points {
        Some(points) if points.fract() == 0.0 => serializer.serialize_u32(points as u32),
        points => points.serialize(serializer),
    }
}
