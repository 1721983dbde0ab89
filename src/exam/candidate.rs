//! What every exam does with a token: check it first, and record the verdict last.

use tracing::{error, info};

use super::text;
use crate::dialogue::{
    Dialogue, Dice, Lang, Outcome, Refusal, Screen, Step, Text, Work, WorkKind, WorkResult,
};
use crate::gradebook::{Attempt, Gradebook, Mark, Pass, Receipt, Token};
use crate::job::{Cancelled, Cost, Job};
use crate::tasks::Task;

/// Whoever sits an exam.
#[derive(Clone)]
pub enum Candidate {
    Practising { on_a_daemon: bool },
    Recorded(Student),
}

#[derive(Clone)]
pub struct Student {
    token: Token,
    gradebook: Gradebook,
    /// The log names the student by their id, or by the token's fingerprint if the id is unknown.
    name_in_log: String,
}

/// How an exam ended, and the report that the candidate reads.
pub enum Verdict {
    Passed(Pass, Text),
    Failed(Text),
    Unjudged(Text),
}

impl Verdict {
    fn outcome(&self) -> Outcome {
        match self {
            Self::Passed(..) => Outcome::Passed,
            Self::Failed(_) => Outcome::Failed,
            Self::Unjudged(_) => Outcome::Unjudged,
        }
    }

    fn report(&self) -> &Text {
        let (Self::Passed(_, report) | Self::Failed(report) | Self::Unjudged(report)) = self;
        report
    }
}

/// What a judge returns: the verdict, and the automaton's lines if it judged one.
pub struct Judged {
    pub verdict: Verdict,
    pub automaton: Option<Vec<String>>,
}

impl From<Verdict> for Judged {
    fn from(verdict: Verdict) -> Self {
        Self {
            verdict,
            automaton: None,
        }
    }
}

/// Starts an exam.
pub type Exam = fn(Dice, Candidate) -> Box<dyn Dialogue>;

/// The dialogue before an exam with a token. It looks the token up, and then becomes the exam.
pub struct Admission {
    pub token: Token,
    pub gradebook: Gradebook,
    pub exam: Exam,
}

impl Dialogue for Admission {
    fn begin(&mut self, _: &mut Screen) -> Result<Step, Refusal> {
        self.gradebook = self.gradebook.queued();
        Ok(Step::work(storage_for(&self.token), Self::look_up))
    }
}

impl Admission {
    fn look_up(&mut self, _: &Job, out: &mut Screen) -> WorkResult {
        let name_in_log = match self.gradebook.holder(&self.token) {
            Ok(Some(id)) => id,
            Ok(None) => {
                out.say(Refusal::invalid(text::unknown_token()).line());
                return Ok(Step::Done);
            }
            // The exam goes ahead, because the gradebook may be back by its end.
            Err(cause) => {
                error!("cannot check a token: {cause}");
                out.say(text::token_unchecked());
                self.token.fingerprint()
            }
        };
        let student = Student {
            token: self.token.clone(),
            gradebook: self.gradebook.clone(),
            name_in_log,
        };
        let exam = (self.exam)(Dice::unpredictable(), Candidate::Recorded(student));
        Ok(Step::Become(exam))
    }
}

/// The kind of any work that uses the gradebook for the holder of `token`.
pub fn storage_for(token: &Token) -> WorkKind {
    WorkKind::Storage {
        student: token.fingerprint(),
    }
}

impl Candidate {
    /// The step that ends an exam: `judge` finds the verdict, and a student's is then stored.
    /// A recorded exam cannot be abandoned from here on, so the `cost` should be brief.
    pub fn conclude(
        &self,
        exam: Task,
        cost: Cost,
        judge: impl FnOnce(&Job) -> Result<Judged, Cancelled> + Send + 'static,
    ) -> Step {
        let (kind, candidate) = match self {
            Self::Practising { .. } => (WorkKind::Computation(cost), self.clone()),
            Self::Recorded(student) => {
                // The gradebook dates the attempt by this moment, however long the queues are.
                let mut student = student.clone();
                student.gradebook = student.gradebook.queued();
                (WorkKind::Judging(cost), Self::Recorded(student))
            }
        };
        let work: Work = Box::new(move |_, job, out| {
            let judged = judge(job)?;
            Ok(candidate.announce(exam, judged, out))
        });
        Step::Work(kind, work)
    }

    fn announce(self, exam: Task, judged: Judged, out: &mut Screen) -> Step {
        let outcome = judged.verdict.outcome();
        out.say(judged.verdict.report().clone());
        match self {
            Self::Practising { on_a_daemon } => {
                // On a daemon, a student might believe that the attempt counts.
                if on_a_daemon {
                    out.say(text::only_practice());
                }
                Step::Verdict(outcome)
            }
            Self::Recorded(student) => {
                let kind = storage_for(&student.token);
                let work: Work = Box::new(move |_, _, out| {
                    student.record(exam, &judged, out);
                    Ok(Step::Verdict(outcome))
                });
                Step::Work(kind, work)
            }
        }
    }
}

impl Student {
    /// Stores the attempt, and tells both the student and the log whether that worked.
    /// The log never leaves out a line that has the field `verdict`.
    fn record(&self, exam: Task, judged: &Judged, out: &mut Screen) {
        let result = match &judged.verdict {
            Verdict::Passed(pass, _) => Ok(pass),
            Verdict::Failed(report) | Verdict::Unjudged(report) => Err(report.get(Lang::English)),
        };
        let attempt = Attempt {
            exam,
            result,
            automaton: judged.automaton.as_deref(),
        };
        let student = self.name_in_log.as_str();
        let exam = exam.name();
        let outcome = judged.verdict.outcome();
        let passed = outcome == Outcome::Passed;
        let verdict = outcome.word();
        match self.gradebook.record(&self.token, &attempt) {
            Ok(Some(Receipt { id, late })) => {
                let is_late = late.is_some();
                info!(
                    student = id,
                    exam,
                    passed,
                    verdict,
                    late = is_late,
                    "result stored"
                );
                if let Some(notice) = late.and_then(late_notice) {
                    out.say(notice);
                }
                if outcome == Outcome::Failed {
                    out.say(text::failure_noted());
                }
                out.say(text::stored());
            }
            Ok(None) => {
                let cause = "the token is not in the gradebook";
                error!(student, exam, passed, verdict, "result not stored: {cause}");
                out.say(text::token_gone());
            }
            Err(cause) => {
                error!(student, exam, passed, verdict, "result not stored: {cause}");
                out.say(text::not_stored());
            }
        }
    }
}

/// What a student reads whose exam ended after the deadline.
fn late_notice(mark: Mark) -> Option<Text> {
    let deadline = mark.deadline()?.local();
    let has_passed_in_time = mark.first_pass.is_some() && !mark.has_passed_late();
    Some(if has_passed_in_time {
        text::late_but_passed_before(&deadline)
    } else {
        text::late(&deadline)
    })
}
