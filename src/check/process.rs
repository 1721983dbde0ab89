//! A student's program on a pseudo-terminal, where a missing `fflush` does not matter.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};
use rustix::termios::{LocalModes, OptionalActions, OutputModes, tcgetattr, tcsetattr};

use super::family::{self, Activity};
use super::text;
use crate::dialogue::Text;
use crate::dialogue::input::is_unprintable;

/// More output than this for one line of input is an endless loop.
const MOST_OUTPUT: usize = 256 << 10;
/// How much of a separate standard error is kept, from its end.
const KEPT_ERRORS: usize = 4096;
const CTRL_D: &str = "\x04";

/// A command line, and how to treat what it runs.
#[derive(Clone, Copy)]
pub struct Program<'a> {
    pub command: &'a [OsString],
    /// A game prompts on standard error as often as on standard output; a
    /// strategy uses it for notes, which must not count as guesses.
    pub errors_apart: bool,
    /// The longest it may take for one reply.
    pub patience: Duration,
}

/// What a program is doing once it has had its say.
#[derive(Clone, Debug, PartialEq)]
pub enum State {
    /// It has written a whole line, and may be doing anything.
    Speaking,
    Waiting,
    Exited(i32),
    /// It crashed, or it will never get anywhere. The text says which.
    Broken(Text),
}

/// One run of a program. There is one at a time, and dropping it ends all its processes.
pub struct Process {
    child: Child,
    terminal: File,
    /// The program's end of the terminal, to see whether it is reading.
    probe: File,
    patience: Duration,
    unread: Vec<u8>,
    errors: Option<File>,
    last_errors: Vec<u8>,
    /// Whether it last waited in `read`. Then `poll` is more likely a pause.
    reads_plainly: bool,
}

impl Program<'_> {
    pub fn start(&self) -> io::Result<Process> {
        let (terminal, its_end) = pty_process::blocking::open().map_err(io::Error::other)?;
        terminal
            .resize(pty_process::Size::new(24, 80))
            .map_err(io::Error::other)?;
        let mut modes = tcgetattr(&its_end)?;
        modes.local_modes -= LocalModes::ECHO;
        modes.output_modes -= OutputModes::OPOST;
        tcsetattr(&its_end, OptionalActions::Now, &modes)?;
        let flags = OFlags::RDONLY | OFlags::NOCTTY | OFlags::NONBLOCK | OFlags::CLOEXEC;
        let probe = rustix::fs::open(rustix::pty::ptsname(&terminal, [])?, flags, Mode::empty())?;
        let mut command = pty_process::blocking::Command::new(&self.command[0])
            .args(&self.command[1..])
            .env("TERM", "dumb")
            .env_remove(super::TOKEN_VARIABLE);
        if self.errors_apart {
            command = command.stderr(Stdio::piped());
        }
        let mut child = command.spawn(its_end).map_err(io::Error::other)?;
        let unblocked = |descriptor: OwnedFd| {
            rustix::io::ioctl_fionbio(&descriptor, true).map(|()| File::from(descriptor))
        };
        Ok(Process {
            errors: child
                .stderr
                .take()
                .map(|pipe| unblocked(pipe.into()))
                .transpose()?,
            terminal: unblocked(terminal.into())?,
            probe: probe.into(),
            child,
            patience: self.patience,
            unread: Vec::new(),
            last_errors: Vec::new(),
            reads_plainly: false,
        })
    }
}

impl Process {
    /// Types `keys`, and returns all output until the program waits or ends.
    pub fn converse(&mut self, keys: &str) -> (String, State) {
        let state = self.exchange(keys, false);
        (as_text(&std::mem::take(&mut self.unread)), state)
    }

    /// Types `keys` and then Ctrl-D, as often as the program reads on, within reason.
    pub fn feed(&mut self, keys: &str) -> (String, State) {
        let state = self.exchange(&format!("{keys}{}", CTRL_D.repeat(8)), false);
        (as_text(&std::mem::take(&mut self.unread)), state)
    }

    /// Types `keys`, and returns the next line that is not empty; in any state
    /// but `Speaking`, what it wrote without a line break.
    pub fn next_line(&mut self, keys: &str) -> (String, State) {
        let state = self.exchange(keys, true);
        let line: Vec<u8> = self
            .unread
            .drain(..self.line_end().unwrap_or(self.unread.len()))
            .collect();
        (as_text(&line).trim().to_owned(), state)
    }

    /// The end of a separate standard error.
    pub fn errors(&self) -> String {
        as_text(&self.last_errors)
    }

    fn line_end(&self) -> Option<usize> {
        let start = self
            .unread
            .iter()
            .position(|byte| !byte.is_ascii_whitespace())?;
        let length = self.unread[start..]
            .iter()
            .position(|byte| b"\r\n".contains(byte))?;
        Some(start + length)
    }

    fn exchange(&mut self, keys: &str, until_line: bool) -> State {
        let (began, mut keys) = (Instant::now(), keys.as_bytes());
        let mut quiet_since = began;
        loop {
            keys = &keys[self.terminal.write(keys).unwrap_or(0)..];
            // Its state is looked at first, so that nothing it wrote before is missed.
            let exit = self.child.try_wait().ok().flatten();
            let waits =
                keys.is_empty() && exit.is_none() && self.waits(quiet_since.elapsed(), until_line);
            let spoke = self.listen();
            if until_line && (keys.is_empty() || exit.is_some()) && self.line_end().is_some() {
                return State::Speaking;
            } else if self.unread.len() > MOST_OUTPUT {
                return State::Broken(text::floods());
            } else if let Some(exit) = exit {
                // A shell that runs the program reports its signal as an exit code.
                let from_shell = exit
                    .code()
                    .map(|code| code - 128)
                    .filter(|signal| CRASHES.contains(signal));
                return match exit.signal().or(from_shell) {
                    Some(signal) => State::Broken(text::crashed(signal)),
                    None => State::Exited(exit.code().unwrap_or_default()),
                };
            } else if waits && !spoke {
                return State::Waiting;
            } else if began.elapsed() > self.patience {
                let seconds = self.patience.as_secs();
                return State::Broken(match family::activity() {
                    _ if !keys.is_empty() => text::does_not_read(),
                    _ if quiet_since.elapsed() < self.patience / 2 => text::floods(),
                    Activity::Running => text::computes(seconds),
                    _ => text::sleeps(seconds),
                });
            } else if spoke {
                quiet_since = Instant::now();
            } else {
                is_readable(
                    &self.terminal,
                    (quiet_since.elapsed() / 4)
                        .clamp(Duration::from_micros(100), Duration::from_millis(10)),
                );
            }
        }
    }

    /// Collects what it has written. Returns whether there was any output.
    fn listen(&mut self) -> bool {
        // The reads end with `WouldBlock`, and keep what came before.
        if let Some(errors) = &self.errors {
            let _ = errors
                .take(MOST_OUTPUT as u64)
                .read_to_end(&mut self.last_errors);
            self.last_errors
                .drain(..self.last_errors.len().saturating_sub(KEPT_ERRORS));
        }
        let before = self.unread.len();
        // A program that has lines to spare is held up by the terminal instead.
        let room = (MOST_OUTPUT + 1).saturating_sub(before);
        let _ = (&self.terminal)
            .take(room as u64)
            .read_to_end(&mut self.unread);
        self.unread.len() > before
    }

    /// Whether it has taken all input and wants more, after being `quiet` for so long.
    fn waits(&mut self, quiet: Duration, owes_a_line: bool) -> bool {
        // Silence may also mean that one thread reads while another sleeps, so it gets time.
        let sure_after = Duration::from_millis(match (owes_a_line, self.unread.is_empty()) {
            (true, _) => 1000,
            (false, true) => 200,
            (false, false) => 0,
        });
        if quiet < sure_after || is_readable(&self.probe, Duration::ZERO) {
            return false;
        }
        // Linux lets one process at a time read a terminal, so a read of no bytes
        // fails just while the program is inside one of its own.
        let is_reading = || rustix::io::read(&self.probe, &mut [0_u8; 0]).is_err();
        let (was_reading, activity) = (is_reading(), family::activity());
        if was_reading && is_reading() {
            self.reads_plainly = true;
            return activity < Activity::Sleeping || quiet > self.patience / 2;
        }
        let sure_after = Duration::from_millis(if self.reads_plainly { 1500 } else { 15 });
        let polls = activity == Activity::Polling && quiet > sure_after;
        self.reads_plainly &= !polls;
        polls
    }
}

const CRASHES: [i32; 5] = [
    libc::SIGILL,
    libc::SIGABRT,
    libc::SIGBUS,
    libc::SIGFPE,
    libc::SIGSEGV,
];

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
        family::end_all();
    }
}

fn is_readable(file: &File, within: Duration) -> bool {
    let timeout = Timespec::try_from(within).unwrap_or_default();
    poll(&mut [PollFd::new(file, PollFlags::IN)], Some(&timeout)).is_ok_and(|ready| ready > 0)
}

/// Output without colours, and with nothing else that a terminal would obey.
fn as_text(bytes: &[u8]) -> String {
    let spaced = String::from_utf8_lossy(bytes)
        .replace("\r\n", "\n")
        .replace('\r', "\n")
        .replace('\t', " ");
    strip_ansi_escapes::strip_str(spaced).replace(|c| c != '\n' && is_unprintable(c), "?")
}
