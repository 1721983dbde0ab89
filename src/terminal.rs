//! The conversation on standard input and output.

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use rustix::event::{PollFd, PollFlags, Timespec, poll};

use crate::codec::{Codec, Event, STALL};
use crate::job::{Cancelled, Job, Status};
use crate::lobby::{Conversation, Need};

/// Plays until the conversation or the input ends. True means a failed exam.
pub fn play(mut conversation: Conversation) -> io::Result<bool> {
    let (mut keyboard, mut stdout) = (Keyboard::default(), io::stdout().lock());
    loop {
        // Without a menu to return to, Ctrl-C ends the process as usual.
        if conversation.has_menu() {
            keyboard.catch_ctrl_c()?;
        }
        stdout.write_all(conversation.screen().take().as_bytes())?;
        stdout.flush()?;
        let _ = io::stderr().write_all(conversation.screen().take_asides().as_bytes());
        let event = match conversation.take_need() {
            Need::Close { exam_failed } => return Ok(exam_failed),
            Need::Errand(_, errand) => {
                let checkpoint = || !keyboard.ctrl_c.load(Relaxed);
                match with_progress(|job| {
                    errand.run(&Job {
                        status: Arc::clone(&job.status),
                        checkpoint: Some(&checkpoint),
                        ..*job
                    })
                }) {
                    Ok(returned) => conversation.resume(returned),
                    Err(Cancelled) => conversation.handle(keyboard.next()?),
                }
                continue;
            }
            Need::Event => keyboard.next()?,
        };
        match event {
            Event::Interrupt if keyboard.catches_ctrl_c && conversation.is_at_the_menu() => {
                conversation.handle(Event::End)
            }
            Event::End => {
                // Ctrl-D echoes no line break, and the shell's prompt needs one.
                if io::stdin().is_terminal() {
                    conversation.screen().leave_prompt();
                }
                stdout.write_all(conversation.screen().take().as_bytes())?;
                return Ok(false);
            }
            event => conversation.handle(event),
        }
    }
}

#[derive(Default)]
struct Keyboard {
    codec: Codec,
    ctrl_c: Arc<AtomicBool>,
    catches_ctrl_c: bool,
}

impl Keyboard {
    fn catch_ctrl_c(&mut self) -> io::Result<()> {
        if !self.catches_ctrl_c && io::stdin().is_terminal() {
            signal_hook::flag::register(signal_hook::consts::SIGINT, Arc::clone(&self.ctrl_c))?;
            self.catches_ctrl_c = true;
        }
        Ok(())
    }

    fn next(&mut self) -> io::Result<Event> {
        /// A signal ends the wait by itself, unless it came just before.
        const LOOK_AGAIN: Timespec = Timespec {
            tv_sec: 0,
            tv_nsec: 500_000_000,
        };
        let mut heard = Instant::now();
        loop {
            let may_be_interrupted = self.catches_ctrl_c || self.codec.may_stall();
            if self.ctrl_c.swap(false, Relaxed) {
                self.codec.events.clear();
                return Ok(Event::Interrupt);
            } else if let Some(event) = self.codec.events.pop_front() {
                return Ok(event);
            } else if self.codec.may_stall() && heard.elapsed() > STALL {
                self.codec.stall();
            } else if !may_be_interrupted
                || poll(
                    &mut [PollFd::new(&io::stdin(), PollFlags::IN)],
                    Some(&LOOK_AGAIN),
                ) == Ok(1)
            {
                let mut bytes = [0; 4096];
                // Unbuffered, so that `poll` sees all that has not been decoded.
                let count = rustix::io::read(io::stdin(), &mut bytes)?;
                self.codec.decode(&bytes[..count]);
                heard = Instant::now();
            }
        }
    }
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
        bar.set_position(status.percent().unwrap_or(0));
    }
    bar.finish_and_clear();
}
