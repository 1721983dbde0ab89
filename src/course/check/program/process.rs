//! One run of a program: typing to it, and listening until it has had its say.
//!
//! A busy machine must not change a verdict. So a program is charged its own
//! processor time, and it waits for input only when it is blocked on its terminal.

use std::fs::File;
use std::io::{self, Write};
use std::mem::take;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process, kill_process_group};

use super::activity::{self, Activity, Family};
use super::state::ProgramState;
use super::terminal::{Terminal, as_text, read_available, unblocked};
use super::warden::MARK_VARIABLE;
use super::{Program, TOKEN_VARIABLE};

/// More output than this for one line of input is an endless loop.
const MOST_OUTPUT: usize = 256 << 10;
/// How much of a separate standard error is kept, from its end.
const KEPT_ERRORS: usize = 4096;
/// A program that neither computes nor reads for so long is given up.
const LONGEST_PAUSE: Duration = Duration::from_secs(20);
/// Where nothing else tells, so much silence after a line is taken for waiting.
const TELLING_SILENCE: Duration = Duration::from_secs(4);

/// Which of a program's streams are on the terminal.
#[derive(Clone, Copy)]
pub enum Streams<'a> {
    /// All three are, because a game may prompt on standard error.
    Together,
    /// Standard error is kept apart, because notes there must not count as answers.
    ErrorsApart,
    /// Standard error is kept apart, and standard input is a pipe with this text.
    Piped(&'a str),
}

/// Dropping it kills the program.
pub struct Process<'a> {
    pub program: &'a Program<'a>,
    child: Child,
    began: Instant,
    terminal: Terminal,
    untyped: Vec<u8>,
    unread: Vec<u8>,
    errors: Option<File>,
    last_errors: Vec<u8>,
}

/// The times of one reply. They leave out any while in which `spiel` itself was stopped.
#[derive(Default)]
struct Times {
    quiet: Duration,
    not_running: Duration,
    /// How long the input lay unread while we could not see why.
    unheeded: Duration,
    /// The program's processor time when it was first looked up.
    processor_before: Option<Duration>,
}

impl<'a> Process<'a> {
    /// The `seed` chooses the date on the program's clock.
    pub fn start(program: &'a Program<'a>, streams: Streams, seed: u64) -> io::Result<Self> {
        let (terminal, its_end) = Terminal::open()?;
        let words = program.command.words;
        let clock = program
            .clock
            .iter()
            .flat_map(|clock| clock.environment(seed));
        let mut command = pty_process::blocking::Command::new(&words[0])
            .args(&words[1..])
            .envs(clock)
            .env("TERM", "dumb")
            .env(MARK_VARIABLE, &program.warden.mark)
            .env_remove(TOKEN_VARIABLE);
        if !matches!(streams, Streams::Together) {
            command = command.stderr(Stdio::piped());
        }
        if let Streams::Piped(input) = streams {
            let (reader, mut writer) = io::pipe()?;
            rustix::io::ioctl_fionbio(&writer, true)?;
            writer.write_all(input.as_bytes())?;
            command = command.stdin(reader);
        }
        let mut child = command.spawn(its_end).map_err(|error| match error {
            pty_process::Error::Io(error) => error,
            other => io::Error::other(other),
        })?;
        let errors = child.stderr.take().map(|pipe| unblocked(pipe.into()));
        Ok(Self {
            program,
            child,
            began: Instant::now(),
            terminal,
            untyped: Vec::new(),
            unread: Vec::new(),
            errors: errors.transpose()?,
            last_errors: Vec::new(),
        })
    }

    /// Types `line` and Enter. That key sends a carriage return, which Pascal's `crt` insists on.
    pub fn type_line(&mut self, line: &str) {
        self.untyped.extend(line.bytes().chain([b'\r']));
    }

    pub fn echoes_input(&self) -> bool {
        self.terminal.is_raw()
    }

    /// All output until the program waits or ends. It may compute for the time `allowed`.
    pub fn reply(&mut self, allowed: Duration) -> (String, ProgramState) {
        let state = self.listen(allowed, |_| false);
        (as_text(&take(&mut self.unread)), state)
    }

    /// The next line that is not empty. In any state but `Speaking`, it lacks its line break.
    pub fn next_line(&mut self, allowed: Duration) -> (String, ProgramState) {
        let state = self.listen(allowed, |unread| end_of_line(unread).is_some());
        let end = end_of_line(&self.unread).unwrap_or(self.unread.len());
        let line: Vec<u8> = self.unread.drain(..end).collect();
        (as_text(&line).trim().to_owned(), state)
    }

    /// Lets the program finish what it is doing, and leaves its output to be read later.
    pub fn settle(&mut self, allowed: Duration) -> ProgramState {
        self.listen(allowed, |_| false)
    }

    /// The end of a separate standard error.
    pub fn errors(&self) -> String {
        as_text(&self.last_errors)
    }

    fn listen(&mut self, allowed: Duration, is_enough: impl Fn(&[u8]) -> bool) -> ProgramState {
        let state = self.await_state(allowed, is_enough);
        if state.is_accident() {
            self.program.note_accident();
        }
        state
    }

    fn await_state(
        &mut self,
        allowed: Duration,
        is_enough: impl Fn(&[u8]) -> bool,
    ) -> ProgramState {
        let mut times = Times::default();
        loop {
            let typed = self.terminal.type_keys(&self.untyped);
            self.untyped.drain(..typed);
            // The state is looked up before the output, so that nothing written before it is missed.
            let exit = self.child.try_wait().ok().flatten();
            // Looking it up is costly, and pointless while the program is still writing.
            let activity = (!times.quiet.is_zero()).then(|| self.activity());
            let waiting = activity.and_then(|activity| self.waiting(activity, &times));
            let has_spoken = self.collect_output();

            if is_enough(&self.unread) && (self.untyped.is_empty() || exit.is_some()) {
                return ProgramState::Speaking;
            } else if self.unread.len() > MOST_OUTPUT {
                return ProgramState::Flooding;
            } else if let Some(exit) = exit {
                return ProgramState::after(exit);
            } else if self.program.is_out_of_time() {
                return ProgramState::OutOfTime;
            } else if times.not_running > LONGEST_PAUSE {
                return ProgramState::Stalled;
            } else if let Some(state) = waiting.filter(|_| !has_spoken) {
                self.program.prompts.lock().extend(self.last_line());
                return state;
            } else if activity == Some(Activity::Running)
                && self.processor_time(&mut times) > allowed
            {
                // A program that takes single keys may be asking for one in a loop.
                let may_be_waiting = self.terminal.is_raw();
                return if may_be_waiting {
                    ProgramState::Stalled
                } else {
                    ProgramState::Spinning(allowed)
                };
            }

            if has_spoken {
                times.quiet = Duration::ZERO;
            }
            let waited = self.pause(times.quiet);
            times.quiet += waited;
            if activity != Some(Activity::Running) {
                times.not_running += waited;
            }
            if activity == Some(Activity::Unknown) && self.terminal.has_unread_input() {
                times.unheeded += waited;
            }
        }
    }

    /// Waits for output, the longer the more `quiet` there has been. Returns the time that counts.
    fn pause(&self, quiet: Duration) -> Duration {
        const SHORTEST: Duration = Duration::from_micros(200);
        const LONGEST: Duration = Duration::from_millis(50);
        let began = Instant::now();
        self.terminal
            .await_output((quiet / 2).clamp(SHORTEST, LONGEST));
        began.elapsed().clamp(Duration::from_nanos(1), 2 * LONGEST)
    }

    /// Returns whether there was any.
    fn collect_output(&mut self) -> bool {
        if let Some(errors) = &self.errors {
            self.last_errors.extend(read_available(errors, MOST_OUTPUT));
            let surplus = self.last_errors.len().saturating_sub(KEPT_ERRORS);
            self.last_errors.drain(..surplus);
        }
        let room = (MOST_OUTPUT + 1).saturating_sub(self.unread.len());
        let output = self.terminal.read(room);
        self.unread.extend(&output);
        !output.is_empty()
    }

    fn family(&self) -> Family {
        Family::of(Pid::from_child(&self.child))
    }

    fn activity(&self) -> Activity {
        if !activity::can_be_watched() {
            return Activity::Unknown;
        }
        // Asking the terminal first makes it deliver what was typed, which wakes the reader.
        let has_input = self.terminal.has_unread_input();
        let was_reading = self.terminal.is_being_read();
        let activity = self.family().activity(self.terminal.device);
        let is_reading = was_reading && self.terminal.is_being_read();
        match activity {
            Activity::Listening if has_input => Activity::Running,
            Activity::Blocked if is_reading && !has_input => Activity::Listening,
            // One thread reads while another sleeps, and the sleeper may have more to say.
            Activity::Sleeping if is_reading => Activity::Unknown,
            activity => activity,
        }
    }

    /// The state of a program that wants input, if this one does.
    fn waiting(&self, activity: Activity, times: &Times) -> Option<ProgramState> {
        /// Threads are looked at one by one, so a line may be on its way between two of them.
        const HAND_OVER: Duration = Duration::from_millis(200);
        const AFTER_A_PROMPT: Duration = Duration::from_millis(25);
        /// A program that leaves a line unread for so long was not waiting for it after all.
        const SLOW_TO_READ: Duration = Duration::from_millis(500);
        if activity != Activity::Listening && activity != Activity::Unknown {
            return None;
        }
        let (needed, state) = match (activity, self.last_line()) {
            (Activity::Listening, Some(_)) => (Duration::ZERO, ProgramState::Waiting),
            (Activity::Listening, None) if self.family().is_one_thread() => {
                (Duration::ZERO, ProgramState::Waiting)
            }
            (Activity::Listening, None) => (HAND_OVER, ProgramState::Waiting),
            (_, Some(line)) if self.program.prompts.lock().contains(&line) => {
                (AFTER_A_PROMPT, ProgramState::Waiting)
            }
            (_, Some(_)) => (TELLING_SILENCE, ProgramState::Waiting),
            (_, None) => (3 * TELLING_SILENCE, ProgramState::Silent),
        };
        let has_read_all = self.untyped.is_empty() && !self.terminal.has_unread_input();
        let state = if times.unheeded > SLOW_TO_READ {
            ProgramState::Silent
        } else {
            state
        };
        (times.quiet >= needed && has_read_all).then_some(state)
    }

    /// The last line of the reply so far, without its digits.
    fn last_line(&self) -> Option<String> {
        let line = self
            .unread
            .trim_ascii_end()
            .rsplit(|&byte| byte == b'\n')
            .next()?;
        let line = String::from_utf8_lossy(line);
        (!line.is_empty()).then(|| line.replace(|character: char| character.is_ascii_digit(), ""))
    }

    fn processor_time(&self, times: &mut Times) -> Duration {
        let now = self.family().processor_time();
        now.saturating_sub(*times.processor_before.get_or_insert(now))
    }
}

impl Drop for Process<'_> {
    fn drop(&mut self) {
        self.program.runs.lock().push(self.began.elapsed());
        // The id of a child that has been waited for may be another process's by now.
        if matches!(self.child.try_wait(), Ok(None)) {
            for &member in self.family().members() {
                let _ = kill_process(member, Signal::KILL);
            }
            let _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
            let _ = self.child.wait();
        }
    }
}

/// Where the first line that is not empty ends.
fn end_of_line(output: &[u8]) -> Option<usize> {
    let start = output.iter().position(|byte| !byte.is_ascii_whitespace())?;
    let length = output[start..]
        .iter()
        .position(|byte| b"\r\n".contains(byte))?;
    Some(start + length)
}
