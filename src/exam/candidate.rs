//! What every exam does with a token: check it first, and record the verdict last.

use tracing::{error, info};

use super::{Exam, text};
use crate::dialogue::{
    Dialogue, Dice, Lang, Outcome, Refusal, Screen, Step, Text, WorkKind, WorkResult,
};
use crate::gradebook::{Attempt, Gradebook, Mark, Pass, Receipt, Token};
use crate::job::{Cancelled, Cost, Job};
use crate::tasks::Task;

/// Whoever sits an exam.
#[derive(Clone)]
pub enum Candidate {
    Practising { on_a_daemon: bool },
    Recorded(TokenHolder),
}

#[derive(Clone)]
pub struct TokenHolder {
    token: Token,
    gradebook: Gradebook,
    /// The log names the student by their id, or by the token's fingerprint if the id is unknown.
    name_in_log: String,
}

/// How an exam ended, and the report that the candidate reads.
pub enum Decision {
    Passed(Pass, Text),
    Failed(Text),
    Unjudged(Text),
}

impl Decision {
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
    pub verdict: Decision,
    pub automaton: Option<Vec<String>>,
}

impl From<Decision> for Judged {
    fn from(verdict: Decision) -> Self {
        Self {
            verdict,
            automaton: None,
        }
    }
}

/// The dialogue before an exam with a token. It looks the token up, and then becomes the exam.
pub(super) struct Admission {
    pub token: Token,
    pub gradebook: Gradebook,
    pub exam: Exam,
}

impl Dialogue for Admission {
    fn begin(&mut self, _: &mut Screen) -> Result<Step, Refusal> {
        self.gradebook = self.gradebook.queued();
        Ok(Step::Work(storage_for(&self.token)))
    }

    fn work(&mut self, _: &Job, out: &mut Screen) -> WorkResult {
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
        let student = TokenHolder {
            token: self.token.clone(),
            gradebook: self.gradebook.clone(),
            name_in_log,
        };
        let exam = (self.exam.start)(Dice::unpredictable(), Candidate::Recorded(student));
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
        judge: impl Fn(&Job) -> Result<Judged, Cancelled> + Send + 'static,
    ) -> Step {
        Step::Become(Box::new(Judging {
            candidate: self.clone(),
            exam,
            cost,
            judge,
        }))
    }
}

/// The dialogue after an exam's last line. It finds the verdict, and announces it.
struct Judging<F> {
    candidate: Candidate,
    exam: Task,
    cost: Cost,
    judge: F,
}

impl<F: Fn(&Job) -> Result<Judged, Cancelled> + Send> Dialogue for Judging<F> {
    fn begin(&mut self, _: &mut Screen) -> Result<Step, Refusal> {
        let Candidate::Recorded(student) = &mut self.candidate else {
            return Ok(Step::compute(self.cost));
        };
        // The gradebook dates the attempt by this moment, however long the queues are.
        student.gradebook = student.gradebook.queued();
        Ok(Step::Work(WorkKind::Judging(self.cost)))
    }

    fn work(&mut self, job: &Job, out: &mut Screen) -> WorkResult {
        let judged = (self.judge)(job)?;
        out.say(judged.verdict.report().clone());
        Ok(match &self.candidate {
            Candidate::Practising { on_a_daemon } => {
                // On a daemon, a student might believe that the attempt counts.
                if *on_a_daemon {
                    out.say(text::only_practice());
                }
                Step::Verdict(judged.verdict.outcome())
            }
            Candidate::Recorded(student) => Step::Become(Box::new(Recording {
                student: student.clone(),
                exam: self.exam,
                judged,
            })),
        })
    }
}

/// The dialogue after a verdict that must be stored.
struct Recording {
    student: TokenHolder,
    exam: Task,
    judged: Judged,
}

impl Dialogue for Recording {
    fn begin(&mut self, _: &mut Screen) -> Result<Step, Refusal> {
        Ok(Step::Work(storage_for(&self.student.token)))
    }

    fn work(&mut self, _: &Job, out: &mut Screen) -> WorkResult {
        self.student.record(self.exam, &self.judged, out);
        Ok(Step::Verdict(self.judged.verdict.outcome()))
    }
}

impl TokenHolder {
    /// Stores the attempt, and tells both the student and the log whether that worked.
    /// The log never leaves out a line that has the field `verdict`.
    fn record(&self, exam: Task, judged: &Judged, out: &mut Screen) {
        let result = match &judged.verdict {
            Decision::Passed(pass, _) => Ok(pass),
            Decision::Failed(report) | Decision::Unjudged(report) => Err(report.get(Lang::English)),
        };
        let attempt = Attempt {
            exam,
            result,
            automaton: judged.automaton.as_deref(),
        };
        let student = self.name_in_log.as_str();
        let exam = exam.name();
        let outcome = judged.verdict.outcome();
        let verdict = outcome.word();
        match self.gradebook.record(&self.token, &attempt) {
            Ok(Some(Receipt { id, late })) => {
                let is_late = late.is_some();
                info!(student = id, exam, verdict, late = is_late, "result stored");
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
                error!(student, exam, verdict, "result not stored: {cause}");
                out.say(text::token_gone());
            }
            Err(cause) => {
                error!(student, exam, verdict, "result not stored: {cause}");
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
