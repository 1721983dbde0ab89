//! What every exam does with a token: check it first, and record the verdict last.

use tracing::{error, info};

use super::text;
use crate::dialogue::{Dialogue, Dice, Kind, Lang, Refusal, Screen, Step, Text};
use crate::gradebook::{Gradebook, Pass, Receipt, Token};
use crate::job::{Cancelled, Job};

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
    /// For the log: the id once it is known, and until then the token's fingerprint.
    label: String,
}

pub struct Verdict {
    pub pass: Option<Pass>,
    pub report: Text,
}

pub type Exam = fn(Dice, Candidate) -> Box<dyn Dialogue>;

/// The dialogue before an exam with a token. It only looks the token up.
pub struct Admission {
    pub token: Token,
    pub gradebook: Gradebook,
    pub exam: Option<(Exam, Dice)>,
}

impl Dialogue for Admission {
    fn begin(&mut self, _: &mut Screen) -> Result<Step, Refusal> {
        let gradebook = self.gradebook.queued();
        Ok(Step::work(
            Kind::Storage,
            move |admission: &mut Self, _, out| {
                let token = admission.token.clone();
                let label = match gradebook.holder(&token) {
                    Ok(Some(id)) => id,
                    Ok(None) => {
                        out.say(Refusal::invalid(text::unknown_token()).0);
                        return Ok(Step::Done);
                    }
                    // A gradebook that cannot be read may be back by the end.
                    Err(cause) => {
                        error!("cannot check a token: {cause}");
                        out.say(text::token_unchecked());
                        token.fingerprint()
                    }
                };
                let (exam, dice) = admission.exam.take().expect("a dialogue begins once");
                Ok(Step::Become(exam(
                    dice,
                    Candidate::Recorded(Student {
                        token,
                        gradebook,
                        label,
                    }),
                )))
            },
        ))
    }
}

impl Candidate {
    /// The step that ends the exam. With a token it cannot be abandoned, so
    /// `judge`, which allocates at most `memory` bytes, must be brief.
    pub fn conclude(
        &self,
        exam: &'static str,
        memory: u64,
        judge: impl FnOnce(&Job) -> Result<Verdict, Cancelled> + Send + 'static,
    ) -> Step {
        let may_be_mistaken = matches!(self, Self::Practising { on_a_daemon: true });
        let (kind, student) = match self {
            Self::Practising { .. } => (Kind::Computation { memory }, None),
            Self::Recorded(student) => {
                let gradebook = student.gradebook.queued();
                (
                    Kind::Storage,
                    Some(Student {
                        gradebook,
                        ..student.clone()
                    }),
                )
            }
        };
        Step::Work(
            kind,
            Box::new(move |_, job, out| {
                let Verdict { pass, report } = judge(job)?;
                out.say(report.clone());
                if let Some(student) = student {
                    out.say(student.record(exam, pass.as_ref().ok_or(report.get(Lang::English))));
                } else if may_be_mistaken {
                    out.say(text::only_practice());
                }
                Ok(if pass.is_some() {
                    Step::Done
                } else {
                    Step::Failed
                })
            }),
        )
    }
}

impl Student {
    /// The log never leaves out a line with a `verdict`.
    fn record(&self, exam: &str, attempt: Result<&Pass, &str>) -> Text {
        let (student, passed) = (self.label.as_str(), attempt.is_ok());
        let verdict = if passed { "passed" } else { "failed" };
        match self.gradebook.record(&self.token, exam, attempt) {
            Ok(Some(Receipt { id, late })) => {
                info!(
                    student = id,
                    exam,
                    passed,
                    verdict,
                    late = late.is_some(),
                    "result stored"
                );
                let late = late.and_then(|mark| {
                    let say = if mark.first_pass.is_some() && !mark.is_late() {
                        text::late_but_passed_before
                    } else {
                        text::late
                    };
                    Some(say(&mark.task.deadline?.local()))
                });
                Text::join(
                    late.into_iter()
                        .chain((!passed).then(text::failure_noted))
                        .chain([text::stored()]),
                    "\n",
                )
            }
            Ok(None) => {
                error!(
                    student,
                    exam, passed, verdict, "result not stored: the token is not in the gradebook"
                );
                text::token_gone()
            }
            Err(cause) => {
                error!(student, exam, passed, verdict, "result not stored: {cause}");
                text::not_stored()
            }
        }
    }
}
