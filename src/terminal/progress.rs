//! A progress bar on standard error, for work that lasts.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::job::{Job, Status};

/// Does `work` in place, on all cores, with a progress bar if it lasts.
pub fn with_progress<T>(work: impl FnOnce(&Job) -> T) -> T {
    let job = Job {
        parallel: true,
        ..Job::default()
    };
    let (running, ended) = mpsc::channel();
    thread::scope(|scope| {
        if io::stderr().is_terminal() {
            let status = &job.status;
            scope.spawn(move || show_progress(status, &ended));
        }
        let result = work(&job);
        drop(running);
        result
    })
}

/// Draws a bar from the first second until the sender of `ended` is dropped.
fn show_progress(status: &Status, ended: &mpsc::Receiver<()>) {
    let still_runs_after = |time| ended.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
    if !still_runs_after(Duration::from_secs(1)) {
        return;
    }
    let style = ProgressStyle::with_template("[{wide_bar}] {pos:>3} % {elapsed}");
    let style = style.expect("the template is valid").progress_chars("=> ");
    let bar = ProgressBar::new(100).with_style(style);
    while still_runs_after(Duration::from_millis(100)) {
        bar.set_position(status.percent().unwrap_or(0));
    }
    bar.finish_and_clear();
}
