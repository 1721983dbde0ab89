//! The conversation on standard input and output.

use std::collections::VecDeque;
use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use rustix::event::{PollFd, PollFlags, Timespec, poll};

use crate::codec::{Codec, Event, STALL};
use crate::job::{Job, Status};
use crate::lobby::{Conversation, Need};

/// Plays until the conversation or the input ends. True means a failed exam.
pub fn play(mut conversation: Conversation) -> io::Result<bool> {
    let (mut codec, mut events) = (Codec::default(), VecDeque::new());
    let mut stdout = io::stdout().lock();
    loop {
        stdout.write_all(conversation.screen().take().as_bytes())?;
        stdout.flush()?;
        match conversation.take_need() {
            Need::Close { exam_failed } => return Ok(exam_failed),
            Need::Errand(_, errand) => {
                let returned = with_progress(|job| {
                    job.plan(1);
                    errand.run(job)
                });
                conversation.resume(returned.expect("nothing cancels a job in the terminal"));
            }
            Need::Event => match events.pop_front() {
                Some(Event::End) => {
                    // Ctrl-D echoes no line break, and the shell's prompt needs one.
                    if io::stdin().is_terminal() {
                        conversation.screen().leave_prompt();
                    }
                    stdout.write_all(conversation.screen().take().as_bytes())?;
                    return Ok(false);
                }
                Some(event) => conversation.handle(event),
                None if codec.may_stall() && !has_input_within(STALL) => {
                    events.push_back(codec.stalled())
                }
                None => {
                    let mut bytes = [0; 4096];
                    // Unbuffered, so that `poll` sees all that has not been decoded.
                    let count = rustix::io::read(io::stdin(), &mut bytes)?;
                    codec.decode(&bytes[..count], |event| events.push_back(event));
                }
            },
        }
    }
}

fn has_input_within(time: Duration) -> bool {
    let timeout = Timespec::try_from(time).ok();
    poll(
        &mut [PollFd::new(&io::stdin(), PollFlags::IN)],
        timeout.as_ref(),
    ) != Ok(0)
}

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
    let lasts = |time| ended.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
    if !lasts(Duration::from_secs(1)) {
        return;
    }
    let style = ProgressStyle::with_template("[{wide_bar}] {pos:>3} % {elapsed}");
    let style = style.expect("the template is valid").progress_chars("=> ");
    let bar = ProgressBar::new(100).with_style(style);
    while lasts(Duration::from_millis(100)) {
        if let Some(percent) = status.percent() {
            bar.set_position(percent);
        }
    }
    bar.finish_and_clear();
}
