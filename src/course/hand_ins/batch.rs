//! Grades many hand-ins: each distinct one once, and none that an earlier run has graded.

use std::collections::{HashMap, HashSet};
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use parking_lot::Mutex;

use super::archive::{self, Failure, HandIn, Source};
use super::grade::{Grade, Verdict};
use super::grader::Grader;
use super::output::{Fingerprint, Output};
use super::schedule::{self, Slot};
use super::text;

pub struct Batch<'a> {
    pub source: &'a Source,
    pub grader: &'a Grader<'a>,
    pub output: &'a Output,
    pub interrupted: &'a AtomicBool,
}

/// How a hand-in stands before any is built.
enum Standing {
    Graded(Grade),
    Open(Fingerprint),
}

struct Job<'a> {
    hand_in: &'a HandIn<'a>,
    fingerprint: &'a Fingerprint,
}

impl Batch<'_> {
    /// A grade for each hand-in, or none at all after Ctrl-C.
    pub fn grade(&self, hand_ins: &[&HandIn]) -> Option<Vec<Grade>> {
        let mut standings = Vec::new();
        for hand_in in hand_ins {
            if self.interrupted.load(Relaxed) {
                return None;
            }
            standings.push(self.standing(hand_in));
        }
        let mut seen = HashSet::new();
        let mut jobs = Vec::new();
        for (hand_in, standing) in hand_ins.iter().zip(&standings) {
            match standing {
                Standing::Open(fingerprint) if seen.insert(fingerprint) => jobs.push(Job {
                    hand_in,
                    fingerprint,
                }),
                _ => {}
            }
        }
        let fresh = self.work_off(&jobs, hand_ins.len());
        let grade = |standing: &Standing| match standing {
            Standing::Graded(grade) => Some(grade.clone()),
            Standing::Open(fingerprint) => fresh.get(fingerprint).cloned(),
        };
        standings.iter().map(grade).collect()
    }

    fn standing(&self, hand_in: &HandIn) -> Standing {
        let fingerprint = match archive::unpack(self.source, hand_in) {
            Ok(files) => Fingerprint::of(self.grader.rubric, &files),
            Err(failure) => return Standing::Graded(self.not_unpacked(failure)),
        };
        match self.output.recall(&fingerprint) {
            Some(grade) => Standing::Graded(grade),
            None => Standing::Open(fingerprint),
        }
    }

    fn work_off<'a>(&self, jobs: &[Job<'a>], total: usize) -> HashMap<&'a Fingerprint, Grade> {
        let others = if jobs.len() < total {
            "; the others are done, refused or copies"
        } else {
            ""
        };
        let _ = writeln!(
            io::stderr(),
            "Checking {} of {total} hand-ins{others}.",
            jobs.len()
        );
        let style = ProgressStyle::with_template("[{wide_bar}] {pos}/{len} {elapsed}");
        let style = style.expect("the template is valid").progress_chars("=> ");
        let bar = ProgressBar::new(jobs.len() as u64).with_style(style);
        bar.enable_steady_tick(Duration::from_secs(1));
        let grades = Mutex::new(HashMap::new());
        schedule::work_off(jobs, self.interrupted, |job, slot| {
            let grade = self.work_on(job, slot);
            if slot.is_interrupted() {
                return;
            }
            let mut grades = grades.lock();
            let count = format!("{}/{}", grades.len() + 1, jobs.len());
            let line = format!(
                "{count:>7} {:<8} {}",
                grade.verdict.word(),
                job.hand_in.path
            );
            let _ = bar.suspend(|| writeln!(io::stderr(), "{line}"));
            bar.inc(1);
            grades.insert(job.fingerprint, grade);
        });
        bar.finish_and_clear();
        grades.into_inner()
    }

    /// The files are unpacked anew, so that only those of the running jobs are in memory.
    fn work_on(&self, job: &Job, slot: &Slot) -> Grade {
        let files = match archive::unpack(self.source, job.hand_in) {
            Ok(files) => files,
            Err(failure) => return self.not_unpacked(failure),
        };
        match self.grader.grade(files, slot) {
            Ok(grade) => {
                // A grade that cannot be remembered is only worked out again.
                let _ = self.output.remember(job.fingerprint, &grade);
                grade
            }
            Err(cause) => self.not_carried_out(&cause),
        }
    }

    fn not_unpacked(&self, failure: Failure) -> Grade {
        match failure {
            Failure::Refused(reason) => {
                Grade::new(Verdict::Unbuilt, reason.get(self.grader.rubric.lang))
            }
            Failure::Unreadable(cause) => self.not_carried_out(&cause),
        }
    }

    /// Such a grade is never remembered, so the next run tries again.
    fn not_carried_out(&self, cause: &io::Error) -> Grade {
        Grade {
            advice: Some(format!(
                "not checked: {cause}. The same command tries again."
            )),
            ..Grade::new(
                Verdict::Unjudged,
                text::not_carried_out().get(self.grader.rubric.lang),
            )
        }
    }
}
