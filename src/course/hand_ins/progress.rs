//! What the tutor sees during a run: a line for each hand-in that is done, above a bar.

use std::io::{self, Write};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use parking_lot::Mutex;

use super::assessment::Review;
use crate::strings::join;

pub struct ProgressLog {
    bar: ProgressBar,
    done: Mutex<usize>,
    to_check: usize,
}

impl ProgressLog {
    pub fn begin(to_check: usize, total: usize) -> Self {
        let mut line = format!("Checking {to_check} of {total} hand-ins");
        if to_check < total {
            line += "; the others are done or copies";
        }
        let _ = writeln!(io::stderr(), "{line}.");
        let style = ProgressStyle::with_template("[{wide_bar}] {pos}/{len} {elapsed}");
        let style = style.expect("the template is valid").progress_chars("=> ");
        let bar = ProgressBar::new(to_check as u64)
            .with_style(style)
            .with_finish(ProgressFinish::AndClear);
        bar.enable_steady_tick(Duration::from_secs(1));
        Self {
            bar,
            done: Mutex::new(0),
            to_check,
        }
    }

    pub fn count(&self, path: &str, review: &Review) {
        let mut done = self.done.lock();
        *done += 1;
        let share = format!("{done}/{}", self.to_check);
        let assessments = review.assessments.iter();
        let words = assessments.map(|assessment| format!("{:<8}", assessment.standing.word()));
        let line = format!("{share:>7} {} {path}", join(words, " "));
        let _ = self.bar.suspend(|| writeln!(io::stderr(), "{line}"));
        self.bar.inc(1);
    }
}
