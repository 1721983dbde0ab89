//! One exam from its start line to its verdict, whoever gives the answers.

use std::io;
use std::sync::Arc;

use super::daemon::Daemon;
use super::examiner::Examiner;
use super::said::{Ruling, Said};
use super::text;
use crate::course::check::obstacle::Obstacle;
use crate::course::check::verdict::{Finding, Requirement, Verdict};
use crate::dialogue::{Lang, Style, Text};
use crate::games::Shared;
use crate::lobby::{Catalogue, Conversation, GAMES};
use crate::tasks::Task;

pub enum Venue {
    Here(Box<Conversation>),
    /// With its address.
    Daemon(String),
}

pub struct Sitting {
    pub task: Task,
    pub venue: Venue,
    pub start_line: String,
    pub lang: Lang,
    /// Whether the start line asks for the result to be recorded.
    pub has_token: bool,
}

/// Why there is no next answer.
pub enum NoAnswer {
    Finding(Finding),
    Obstacle(Obstacle),
}

/// What is needed to turn an exam's end into a verdict.
pub struct Grounds {
    requirement: Requirement,
    pub has_token: bool,
}

impl Sitting {
    /// An exam in this process that counts for nothing, and always has the same games.
    pub fn rehearsal(task: Task, lang: Lang) -> Self {
        let catalogue = Catalogue::new(GAMES, Shared::alone(0));
        let style = Style {
            lang,
            ..Style::default()
        };
        Self {
            task,
            venue: Venue::Here(Box::new(Conversation::new(Arc::new(catalogue), style))),
            start_line: format!("pruefung {} seed=1", task.name()),
            lang,
            has_token: false,
        }
    }

    pub fn grounds(&self) -> Grounds {
        // As in the gradebook, an exam earns all its points or none.
        let requirement = Requirement {
            name: "exam",
            wording: text::must_pass_the_exam,
            half_points: 2 * self.task.points().unwrap_or_default(),
        };
        Grounds {
            requirement,
            has_token: self.has_token,
        }
    }

    /// Puts each of the examiner's questions to `answer`.
    pub fn sit(
        self,
        mut answer: impl FnMut(&str) -> Result<String, NoAnswer>,
    ) -> Result<Verdict, Obstacle> {
        let grounds = self.grounds();
        let (mut examiner, mut said) = self.begin()?;
        loop {
            let line = match said {
                Said::Question(question) => match answer(&question) {
                    Ok(line) => line,
                    Err(NoAnswer::Finding(finding)) => return Ok(grounds.broken_off(finding)),
                    Err(NoAnswer::Obstacle(obstacle)) => return Err(obstacle),
                },
                Said::Verdict(ruling) => return Ok(grounds.ruled(ruling)),
                Said::Nothing(lines) => {
                    let cause = lines.lines().last().unwrap_or("the connection was closed");
                    return Err(Obstacle::BrokenOff(io::Error::other(cause)));
                }
            };
            said = examiner.tell(&line).map_err(Obstacle::BrokenOff)?;
        }
    }

    fn begin(self) -> Result<(Examiner, Said), Obstacle> {
        let start_line = format!("{} zeilen=ja", self.start_line);
        match self.venue {
            Venue::Here(conversation) => {
                Examiner::here(conversation, &start_line).map_err(Obstacle::Refused)
            }
            Venue::Daemon(address) => {
                let no_exam = |cause| Obstacle::NoExam(address.clone(), cause);
                let mut daemon = Daemon::connect(&address, self.lang).map_err(no_exam)?;
                match daemon.tell(&start_line).map_err(no_exam)? {
                    Said::Nothing(refusal) => Err(no_exam(io::Error::other(refusal.trim_end()))),
                    said => Ok((Examiner::Daemon(daemon), said)),
                }
            }
        }
    }
}

impl Grounds {
    /// The verdict on work that did not get as far as the examiner's own.
    pub fn broken_off(&self, finding: Finding) -> Verdict {
        let mut verdict = Verdict::with_only(&[self.requirement], finding);
        if self.has_token {
            verdict.note(text::not_recorded());
        }
        verdict
    }

    fn ruled(&self, ruling: Ruling) -> Verdict {
        // The examiner has spoken in the reader's language already.
        let report = Text::new(|_| ruling.report.trim_end_matches('\n').to_owned().into());
        let mut verdict = Verdict::of_exam(self.requirement, ruling.outcome, report);
        verdict.unsaved = self.has_token && !ruling.is_saved;
        verdict
    }
}
