//! What a check found. The report, the exit code and the JSON all come from this value.

use super::json::{RequirementJson, VerdictJson};
use super::text;
use crate::dialogue::{Lang, Outcome, Text};
use crate::tasks::Task;

/// One thing that a task asks for.
#[derive(Clone, Copy, Debug)]
pub struct Requirement {
    /// The name by which scripts know it.
    pub name: &'static str,
    pub wording: fn() -> Text,
    /// Its part of the task's points, in halves.
    pub half_points: u32,
}

impl PartialEq for Requirement {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

/// How the work stands with one requirement.
#[derive(Clone, Debug, Default)]
pub enum Finding {
    /// The check saw it hold.
    Met,
    /// The check saw as much of it hold as can be seen. The text claims just that.
    MetAsFarAs(Text),
    /// This evidence proves a fault. Its first line names the fault.
    Fault(Text),
    /// The check could not follow the work. The text shows where it got lost.
    Lost(Text),
    /// The check did not get this far.
    #[default]
    NotReached,
}

impl Finding {
    /// A requirement holds only if its situations have occurred.
    pub fn met_if(was_seen: bool) -> Self {
        if was_seen {
            Self::Met
        } else {
            Self::NotReached
        }
    }

    /// The weightiest of the `findings`, and among equals the first.
    pub fn weightiest(findings: impl IntoIterator<Item = Self>) -> Self {
        let mut weightiest = Self::NotReached;
        for finding in findings {
            weightiest = weightiest.or_weightier(finding);
            if weightiest.is_fault() {
                break;
            }
        }
        weightiest
    }

    pub fn or_weightier(self, other: Self) -> Self {
        if other.weight() > self.weight() {
            other
        } else {
            self
        }
    }

    pub fn is_fault(&self) -> bool {
        matches!(self, Self::Fault(_))
    }

    fn outcome(&self) -> Outcome {
        match self {
            Self::Met | Self::MetAsFarAs(_) => Outcome::Passed,
            Self::Fault(_) => Outcome::Failed,
            Self::Lost(_) | Self::NotReached => Outcome::Unjudged,
        }
    }

    fn evidence(&self) -> Option<&Text> {
        match self {
            Self::Fault(evidence) | Self::Lost(evidence) => Some(evidence),
            Self::Met | Self::MetAsFarAs(_) | Self::NotReached => None,
        }
    }

    /// What the checklist says of the `requirement`.
    fn claim(&self, requirement: Requirement) -> Text {
        match self {
            Self::MetAsFarAs(claim) => claim.clone(),
            _ => (requirement.wording)(),
        }
    }

    /// A proof outranks a doubt, and a doubt outranks the games that went well.
    fn weight(&self) -> u8 {
        match self {
            Self::NotReached => 0,
            Self::Met | Self::MetAsFarAs(_) => 1,
            Self::Lost(_) => 2,
            Self::Fault(_) => 3,
        }
    }
}

#[derive(Debug)]
pub struct Verdict {
    findings: Vec<(Requirement, Finding)>,
    /// What a pass rests on.
    summary: Option<Text>,
    /// An examiner words its own verdict, and this is printed in place of ours.
    examiners_report: Option<Text>,
    /// Lines that follow the verdict, and cost nothing.
    notes: Vec<Text>,
    /// Whether a daemon was asked to record the exam, and did not.
    pub unsaved: bool,
    /// Whether the work was seen to attempt this task, and not some other or none.
    pub attempted: bool,
    /// Whether the result rests on something passing, such as a process that was killed.
    pub accident: bool,
}

impl Verdict {
    /// A verdict in which no requirement has been reached yet.
    pub fn new(requirements: &[Requirement]) -> Self {
        let unreached = |&requirement| (requirement, Finding::NotReached);
        Self {
            findings: requirements.iter().map(unreached).collect(),
            summary: None,
            examiners_report: None,
            notes: Vec::new(),
            unsaved: false,
            attempted: false,
            accident: false,
        }
    }

    /// A verdict that got no further than one finding, for the first of the `requirements`.
    pub fn with_only(requirements: &[Requirement], finding: Finding) -> Self {
        let mut verdict = Self::new(requirements);
        verdict.record(requirements[0], finding);
        verdict
    }

    pub fn of_exam(requirement: Requirement, outcome: Outcome, report: Text) -> Self {
        let finding = match outcome {
            Outcome::Passed => Finding::Met,
            Outcome::Failed => Finding::Fault(report.clone()),
            Outcome::Unjudged => Finding::Lost(report.clone()),
        };
        Self {
            findings: vec![(requirement, finding)],
            examiners_report: Some(report),
            attempted: true,
            ..Self::new(&[])
        }
    }

    /// Keeps the weightiest finding for each requirement, and among equals the first.
    pub fn record(&mut self, requirement: Requirement, finding: Finding) {
        for (known, kept) in &mut self.findings {
            if *known == requirement && finding.weight() > kept.weight() {
                *kept = finding.clone();
            }
        }
    }

    /// Records all findings of a verdict on the same requirements.
    pub fn absorb(&mut self, other: Self) {
        for (requirement, finding) in other.findings {
            self.record(requirement, finding);
        }
    }

    /// Like [`Self::record`], but a closer look replaces an earlier finding of the same weight.
    pub fn refine(&mut self, requirement: Requirement, finding: Finding) {
        for (known, kept) in &mut self.findings {
            if *known == requirement && finding.weight() >= kept.weight() {
                *kept = finding.clone();
            }
        }
    }

    pub fn has_reached_all(&self) -> bool {
        let mut findings = self.findings.iter();
        findings.all(|(_, finding)| !matches!(finding, Finding::NotReached))
    }

    /// Takes back the claim of a fault in `requirement`, because it may be the check's own doing.
    pub fn doubt(&mut self, requirement: Requirement, reason: Text) {
        for (known, finding) in &mut self.findings {
            if let (true, Finding::Fault(evidence)) = (*known == requirement, &finding) {
                *finding = Finding::Lost(text::doubted(reason.clone(), evidence.clone()));
            }
        }
    }

    pub fn doubt_all(&mut self, reason: &Text) {
        for requirement in self.broken() {
            self.doubt(requirement, reason.clone());
        }
    }

    /// The requirements in which a fault is claimed.
    pub fn broken(&self) -> Vec<Requirement> {
        let faults = self
            .findings
            .iter()
            .filter(|(_, finding)| finding.is_fault());
        faults.map(|&(requirement, _)| requirement).collect()
    }

    pub fn summarise(&mut self, summary: Text) {
        self.summary = Some(summary);
    }

    pub fn remark(&mut self, remark: Text) {
        self.note(text::remark(remark));
    }

    pub fn note(&mut self, line: Text) {
        if !self.notes.contains(&line) {
            self.notes.push(line);
        }
    }

    pub fn outcome(&self) -> Outcome {
        let outcomes = || self.findings.iter().map(|(_, finding)| finding.outcome());
        if outcomes().any(|outcome| outcome == Outcome::Failed) {
            Outcome::Failed
        } else if outcomes().all(|outcome| outcome == Outcome::Passed) {
            Outcome::Passed
        } else {
            Outcome::Unjudged
        }
    }

    pub fn half_points_seen(&self) -> u32 {
        let findings = self.findings.iter();
        let met = findings.filter(|(_, finding)| finding.outcome() == Outcome::Passed);
        met.map(|(requirement, _)| requirement.half_points).sum()
    }

    /// Work that was not judged gets no suggestion.
    fn half_points(&self) -> Option<u32> {
        (self.outcome() != Outcome::Unjudged).then(|| self.half_points_seen())
    }

    pub fn report(&self, task: Task) -> Text {
        let mut lines = Vec::new();
        if self.findings.len() > 1 {
            lines.extend(self.checklist());
        }
        match &self.examiners_report {
            Some(report) => lines.push(report.clone()),
            None => lines.extend(self.conclusion()),
        }
        lines.extend(self.suggestion(task));
        lines.extend(self.notes.iter().cloned());
        Text::join(lines, "\n")
    }

    /// Work with a single requirement earns all its points or none, and needs no such line.
    fn suggestion(&self, task: Task) -> Option<Text> {
        let halves = self.half_points().filter(|_| self.findings.len() > 1)?;
        let points = Text::decimal(&in_points(halves).to_string());
        Some(text::suggestion(points, task.points()?))
    }

    fn checklist(&self) -> impl Iterator<Item = Text> {
        self.findings.iter().map(|(requirement, finding)| {
            let mark = match finding.outcome() {
                Outcome::Passed => text::met,
                Outcome::Failed => text::not_met,
                Outcome::Unjudged => text::not_reached,
            };
            mark(finding.claim(*requirement))
        })
    }

    /// The verdict's line with its evidence, and then any further faults.
    fn conclusion(&self) -> Vec<Text> {
        let outcome = self.outcome();
        let findings = self.findings.iter().map(|(_, finding)| finding);
        let mut evidence = findings
            .filter(|finding| finding.outcome() == outcome)
            .filter_map(|finding| finding.evidence().cloned());
        match outcome {
            Outcome::Passed => Vec::from_iter(self.summary.clone().map(text::passed)),
            Outcome::Failed => {
                let first = evidence.next().map(text::failed);
                let further = evidence.map(text::further_fault);
                first.into_iter().chain(further).collect()
            }
            Outcome::Unjudged => {
                let reason = evidence.next().unwrap_or_else(text::not_all_seen);
                vec![text::unjudged(reason)]
            }
        }
    }

    /// `report` is the text that would have been printed in its place.
    pub fn json(&self, task: Task, lang: Lang, report: String) -> VerdictJson {
        let requirements = self.findings.iter().map(|(requirement, finding)| {
            let wording = finding.claim(*requirement);
            RequirementJson {
                name: requirement.name.into(),
                verdict: finding.outcome(),
                text: finding.evidence().unwrap_or(&wording).get(lang).into(),
            }
        });
        let halves = self.half_points().filter(|_| task.points().is_some());
        VerdictJson {
            task: task.name().into(),
            verdict: self.outcome(),
            points: halves.map(in_points),
            maximum: task.points(),
            attempted: self.attempted,
            accident: self.accident,
            requirements: requirements.collect(),
            report,
            suggestion: self.suggestion(task).map(|line| line.get(lang).into()),
        }
    }
}

fn in_points(halves: u32) -> f64 {
    f64::from(halves) / 2.0
}
