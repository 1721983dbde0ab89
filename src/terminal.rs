//! The conversation on standard input and output.

use std::io::{self, BufRead, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use bytes::BytesMut;
use indicatif::{ProgressBar, ProgressStyle};
use tokio_util::codec::Decoder;

use crate::codec::{Codec, Event};
use crate::dialogue::Job;
use crate::lobby::{Conversation, Finished, Need, Task};

/// Plays until the conversation or the input ends. True means a failed exam.
pub fn play(mut conversation: Conversation) -> io::Result<bool> {
    let mut keyboard = Keyboard::default();
    let mut stdout = io::stdout().lock();
    loop {
        stdout.write_all(conversation.screen().take().as_bytes())?;
        stdout.flush()?;
        match conversation.need() {
            Need::Close { exam_failed } => return Ok(exam_failed),
            Need::Work(_) => {
                let finished = work(conversation.take_task());
                conversation.finish(finished);
            }
            Need::Line => match keyboard.next()? {
                Event::Line(line) => conversation.line(line),
                Event::Interrupt => conversation.interrupt(),
                _ => {
                    // Ctrl-D echoes no line break, and the shell's prompt needs one.
                    if io::stdin().is_terminal() {
                        conversation.screen().leave_prompt();
                    }
                    stdout.write_all(conversation.screen().take().as_bytes())?;
                    return Ok(false);
                }
            },
        }
    }
}

struct Keyboard {
    codec: Codec,
    unread: BytesMut,
    ended: bool,
}

impl Default for Keyboard {
    fn default() -> Self {
        Self {
            codec: Codec::plain(),
            unread: BytesMut::new(),
            ended: false,
        }
    }
}

impl Keyboard {
    fn next(&mut self) -> io::Result<Event> {
        let mut stdin = io::stdin().lock();
        while !self.ended {
            if let Some(event) = self.codec.decode(&mut self.unread)? {
                return Ok(event);
            }
            self.unread.extend_from_slice(stdin.fill_buf()?);
            stdin.consume(self.unread.len());
            self.ended = self.unread.is_empty();
        }
        let last_line = self.codec.decode_eof(&mut self.unread)?;
        Ok(last_line.unwrap_or(Event::End))
    }
}

/// Runs a task in place. Ctrl-C needs no handling here: it ends the process.
fn work(task: Task) -> Finished {
    let job = Job::on_all_cores();
    let (running, ended) = mpsc::channel();
    thread::scope(|scope| {
        if io::stderr().is_terminal() {
            let job = &job;
            scope.spawn(move || show_progress(job, &ended));
        }
        let finished = task.run(&job);
        drop(running);
        finished.expect("nothing cancels a job in the terminal")
    })
}

/// Draws a bar from the first second until the sender of `ended` is dropped.
fn show_progress(job: &Job, ended: &mpsc::Receiver<()>) {
    let lasts = |time| ended.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
    if !lasts(Duration::from_secs(1)) {
        return;
    }
    let style = ProgressStyle::with_template("[{wide_bar}] {pos:>3} % {elapsed}");
    let style = style.expect("the template is valid").progress_chars("=> ");
    let bar = ProgressBar::new(100).with_style(style);
    while lasts(Duration::from_millis(100)) {
        bar.set_position(job.percent().unwrap_or(0));
    }
    bar.finish_and_clear();
}
