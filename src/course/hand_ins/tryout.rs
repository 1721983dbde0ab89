//! What the checks have seen of one program or automaton.

use super::assessment::{Assessment, Standing};
use super::text;
use super::workshop::Mishap;
use crate::course::check::VerdictJson;
use crate::dialogue::{Lang, Outcome, Text};
use crate::strings::join;
use crate::tasks::{Kind, Task};

pub struct Tryout {
    pub file: String,
    pub is_automaton: bool,
    /// Its checks, or why it had none.
    pub checks: Result<Vec<Checked>, Hindrance>,
}

pub struct Checked {
    pub task: Task,
    pub is_attempt: bool,
    /// Whether the result rests on something passing, such as a process that was killed.
    pub is_accident: bool,
    pub assessment: Assessment,
}

pub enum Hindrance {
    /// The build failed on a machine that builds a right program.
    Unbuilt { comment: Text, messages: String },
    /// The tutor's machine could not build or check it.
    Machine(Mishap),
    /// The hand-in holds more programs than are tried.
    OneTooMany,
}

impl From<Mishap> for Hindrance {
    fn from(mishap: Mishap) -> Self {
        Self::Machine(mishap)
    }
}

impl Tryout {
    /// A file counts for the task that it passes, or else for the sheet's first that it attempts.
    pub fn attempt(&self) -> Option<&Checked> {
        let attempts = self.checks().filter(|checked| checked.is_attempt);
        attempts.min_by_key(|checked| (!checked.has_passed(), checked.task))
    }

    pub fn checks(&self) -> impl Iterator<Item = &Checked> {
        self.checks.iter().flatten()
    }

    pub fn is_unbuilt(&self) -> bool {
        matches!(self.checks, Err(Hindrance::Unbuilt { .. }))
    }

    /// A program that has attempted nothing may lack something that the tutor can install.
    pub fn is_final(&self) -> bool {
        let is_understood = self.attempt().is_some() || (self.is_automaton && self.checks.is_ok());
        is_understood && !self.checks().any(|checked| checked.is_accident)
    }
}

impl Checked {
    pub fn of(json: &VerdictJson, task: Task, lang: Lang) -> Self {
        let assessment = if !json.attempted {
            // The verdict does not count, but its evidence shows where the program stopped.
            let mut evidence = texts(json, Outcome::Failed).chain(texts(json, Outcome::Unjudged));
            Assessment::new(Standing::Unjudged, evidence.next().unwrap_or_default())
        } else if json.accident && json.verdict == Outcome::Failed {
            Assessment::new(Standing::Unjudged, text::not_carried_out().get(lang))
        } else {
            let (standing, comment) = conclusion(json, task);
            let is_suggestion = |line: &str| Some(line) == json.suggestion.as_deref();
            Assessment {
                points: json.points,
                report: join(
                    json.report.lines().filter(|line| !is_suggestion(line)),
                    "\n",
                ),
                ..Assessment::new(standing, comment.get(lang))
            }
        };
        Self {
            task,
            is_attempt: json.attempted,
            is_accident: json.accident,
            assessment,
        }
    }

    /// The sandbox has ended the check for this reason, which a busy machine may have caused.
    pub fn cut_short(reason: Text, task: Task, lang: Lang) -> Self {
        let comment = text::check_cut_short(reason);
        Self {
            task,
            is_attempt: false,
            is_accident: true,
            assessment: Assessment::new(Standing::Unjudged, comment.get(lang)),
        }
    }

    pub fn has_passed(&self) -> bool {
        self.is_attempt && self.assessment.standing == Standing::Passed
    }
}

fn conclusion(json: &VerdictJson, task: Task) -> (Standing, Text) {
    let faults = texts(json, Outcome::Failed).filter_map(|text| text.lines().next());
    let faults = join(faults, " ");
    match json.verdict {
        Outcome::Passed => (Standing::Passed, text::passed()),
        // A check's fault is worded as the requirement, and an exam's as its verdict.
        Outcome::Failed if task.kind() == Kind::Program => {
            (Standing::Failed, text::not_met(&faults))
        }
        Outcome::Failed => (Standing::Failed, Text::literal(faults)),
        Outcome::Unjudged => (Standing::Unjudged, text::not_followed()),
    }
}

/// The texts of the requirements with this outcome.
fn texts(json: &VerdictJson, outcome: Outcome) -> impl Iterator<Item = &str> {
    let requirements = json.requirements.iter();
    let with_outcome = requirements.filter(move |requirement| requirement.verdict == outcome);
    with_outcome.map(|requirement| requirement.text.as_str())
}
