//! Decides, from what the checks have seen, which file counts for which task.
//!
//! Only an attempt earns or loses points. Of several attempts at one task, the best counts.

use super::archive::Skipped;
use super::assessment::{Assessment, Review, Standing};
use super::rubric::Rubric;
use super::text;
use super::tryout::{Hindrance, Tryout};
use crate::dialogue::Text;
use crate::strings::join;
use crate::tasks::{Kind, Task};

/// What a hand-in holds besides its programs.
#[derive(Default)]
pub struct Remainder {
    /// The paths of all its files.
    pub all: Vec<String>,
    /// Those of them that are not part of a program.
    pub others: Vec<String>,
    pub skipped: Vec<Skipped>,
}

pub fn review(rubric: &Rubric, tryouts: &[Tryout], remainder: &Remainder) -> Review {
    let mut jury = Jury {
        rubric,
        tryouts,
        remainder,
        advice: Vec::new(),
    };
    let assessments = Vec::from_iter(rubric.rows().into_iter().map(|row| jury.assess(row)));
    let has_passed = |assessment: &Assessment| assessment.standing == Standing::Passed;
    Review {
        is_final: assessments.iter().all(has_passed) || tryouts.iter().all(Tryout::is_final),
        assessments,
        appendix: jury.appendix(),
        advice: jury.advice,
    }
}

struct Jury<'a> {
    rubric: &'a Rubric,
    tryouts: &'a [Tryout],
    remainder: &'a Remainder,
    advice: Vec<String>,
}

impl<'a> Jury<'a> {
    fn assess(&mut self, row: Task) -> Assessment {
        let attempts = self.tryouts.iter().filter_map(|tryout| {
            let checked = tryout.attempt()?;
            let is_for_row = self.rubric.row_of(checked.task) == row;
            is_for_row.then_some((&tryout.file, &checked.assessment))
        });
        let attempts = Vec::from_iter(attempts);
        // Of equally good ones `max_by_key` takes the last, which is to be the first found.
        let best = attempts.iter().rev().max_by_key(|(_, one)| merit(one));
        let Some(&(file, best)) = best else {
            return self.without_attempt(row);
        };
        if attempts.len() > 1 {
            let files = listing(attempts.iter().map(|&(file, _)| file));
            let advice = format!("{files} attempt {row}; the best is {file}");
            self.advice.push(advice);
        }
        let idle = self.idle(row);
        if best.standing == Standing::Failed && row.kind() != Kind::Automaton && !idle.is_empty() {
            let files = listing(idle.iter().map(|tryout| &tryout.file));
            let advice = format!("{file} fails {row}, and nothing is known of {files}");
            self.advice.push(advice);
        }
        Assessment {
            file: file.clone(),
            report: format!("{}\n{}", self.say(&text::checked(file)), best.report),
            ..best.clone()
        }
    }

    fn without_attempt(&self, row: Task) -> Assessment {
        let idle = self.idle(row);
        let (standing, comment) = self.why_no_attempt(row, &idle);
        let mut assessment = Assessment::new(standing, self.say(&comment));
        assessment.file = listing(idle.iter().map(|tryout| &tryout.file));
        for tryout in idle {
            if let Some(checked) = tryout.checks().find(|checked| checked.task == row) {
                let heading = text::tried(&tryout.file);
                let report = &checked.assessment.report;
                assessment.report += &format!("\n\n{}\n{report}", self.say(&heading));
            }
        }
        assessment
    }

    /// The task is `missing` only if nothing is left in the hand-in that may be meant for it.
    fn why_no_attempt(&self, row: Task, idle: &[&'a Tryout]) -> (Standing, Text) {
        let is_machines = |tryout: &&Tryout| matches!(tryout.checks, Err(Hindrance::Machine(_)));
        let left = self.left_over(idle);
        if self.rubric.needs_program(row) && self.has_built_nothing() {
            (Standing::Unbuilt, self.why_unbuilt(idle))
        } else if idle.iter().any(is_machines) {
            (Standing::Unjudged, text::not_carried_out())
        } else if left.is_empty() {
            (Standing::Missing, text::nothing_for_the_task())
        } else {
            (Standing::Unjudged, text::no_attempt(&listing(left)))
        }
    }

    /// Whether the hand-in holds neither a program that builds nor an automaton.
    fn has_built_nothing(&self) -> bool {
        let is_mere_text = |tryout: &Tryout| tryout.is_automaton && tryout.attempt().is_none();
        let mut tryouts = self.tryouts.iter();
        tryouts.all(|tryout| tryout.is_unbuilt() || is_mere_text(tryout))
    }

    fn why_unbuilt(&self, idle: &[&Tryout]) -> Text {
        let first_checks = idle.first().map(|tryout| &tryout.checks);
        if let Some(Err(Hindrance::Unbuilt { comment, .. })) = first_checks {
            comment.clone()
        } else if let Some(skipped) = self.remainder.skipped.first() {
            skipped.sentence.clone()
        } else {
            text::no_source(&listing(&self.remainder.all))
        }
    }

    /// The programs or automata that might have been for this row, and attempt no task.
    fn idle(&self, row: Task) -> Vec<&'a Tryout> {
        let fits = |tryout: &&Tryout| tryout.is_automaton == (row.kind() == Kind::Automaton);
        let fitting = self.tryouts.iter().filter(fits);
        fitting
            .filter(|tryout| tryout.attempt().is_none())
            .collect()
    }

    /// The `idle` files, and any other that no check has explained, such as a drawing.
    fn left_over(&self, idle: &[&'a Tryout]) -> Vec<&'a String> {
        let mut files = Vec::from_iter(idle.iter().map(|tryout| &tryout.file));
        for other in &self.remainder.others {
            let counts = |tryout: &Tryout| tryout.file == *other && tryout.attempt().is_some();
            if !files.contains(&other) && !self.tryouts.iter().any(counts) {
                files.push(other);
            }
        }
        files.extend(self.remainder.skipped.iter().map(|skipped| &skipped.path));
        files
    }

    /// Names what was not unpacked, built or tried. The tutor is told too.
    fn appendix(&mut self) -> String {
        let mut paragraphs = Vec::new();
        for Skipped { sentence, .. } in &self.remainder.skipped {
            paragraphs.push(self.say(sentence).to_owned());
            self.advice.push(sentence.get(self.rubric.lang).to_owned());
        }
        for Tryout { file, checks, .. } in self.tryouts {
            match checks {
                Ok(_) => {}
                Err(Hindrance::Unbuilt { comment, messages }) => {
                    paragraphs.push(format!("{file}: {}\n{messages}", self.say(comment)));
                }
                Err(Hindrance::Machine(cause)) => {
                    let advice =
                        format!("{file} is not checked: {cause}. The same command tries again.");
                    self.advice.push(advice);
                }
                Err(Hindrance::OneTooMany) => {
                    paragraphs.push(self.say(&text::one_too_many(file)).to_owned())
                }
            }
        }
        join(
            paragraphs.iter().map(|paragraph| paragraph.trim_end()),
            "\n\n",
        )
    }

    fn say<'t>(&self, text: &'t Text) -> &'t str {
        text.get(self.rubric.lang)
    }
}

/// An attempt that could not be judged may be right, so it outranks every failed one.
fn merit(assessment: &Assessment) -> (bool, bool, u32) {
    let halves = 2.0 * assessment.points.unwrap_or_default();
    let is = |standing| assessment.standing == standing;
    (is(Standing::Passed), is(Standing::Unjudged), halves as u32)
}

fn listing<'a>(files: impl IntoIterator<Item = &'a String>) -> String {
    text::shortened(&join(files, ", "))
}

#[cfg(test)]
mod tests;
