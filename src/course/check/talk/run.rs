//! One dialogue with a program.

use std::io;
use std::time::Duration;

use super::question::Question;
use super::reply::Reply;
use super::transcript::{Exchange, Transcript};
use crate::course::check::program::{Process, Program, ProgramState, Streams};

/// The processor time up to the first question. `java Game.java` compiles in it.
pub const TIME_TO_START: Duration = Duration::from_secs(15);
/// The processor time for the reply to a move.
const TIME_TO_REPLY: Duration = Duration::from_secs(5);
/// The processor time for a line that the program may not expect. Many spin on it.
const TIME_TO_REFUSE: Duration = Duration::from_secs(2);
const MOST_PAUSES: usize = 12;

pub struct Run<'a> {
    process: Process<'a>,
    pub transcript: Transcript,
    /// The index of the exchange with which the latest reply begins.
    reply_start: usize,
    /// The question with which the latest exchange ends.
    pub question: Question,
}

impl<'a> Run<'a> {
    /// Starts the program, types the lines of `--vorab`, and reads up to the next question.
    pub fn start(program: &'a Program<'a>, seed: u64) -> io::Result<Self> {
        let mut run = Self {
            process: Process::start(program, Streams::Together, seed)?,
            transcript: Transcript::new(Vec::new(), ProgramState::Waiting),
            reply_start: 0,
            question: Question::default(),
        };
        run.exchange(None, TIME_TO_START);
        for line in program.command.first_lines {
            run.reply_start = run.length();
            run.exchange(Some(line), TIME_TO_REPLY);
        }
        run.pass_pauses();
        Ok(run)
    }

    /// Types a line that the program should expect.
    pub fn say(&mut self, line: &str) {
        self.reply_start = self.length();
        self.add(line);
    }

    /// Types a line that the program may not expect.
    pub fn try_out(&mut self, line: &str) {
        self.reply_start = self.length();
        self.exchange(Some(line), TIME_TO_REFUSE);
        self.pass_pauses();
    }

    /// Like [`Self::try_out`], but the program is soon taken to spin. That can prove no fault.
    pub fn glance_at(&mut self, line: &str) {
        self.reply_start = self.length();
        self.exchange(Some(line), self.process.program.glance());
        self.pass_pauses();
    }

    /// Answers a question that has interrupted the reply. What follows belongs to the same reply.
    pub fn add(&mut self, line: &str) {
        self.exchange(Some(line), TIME_TO_REPLY);
        self.pass_pauses();
    }

    pub fn state(&self) -> ProgramState {
        self.transcript.state
    }

    pub fn is_waiting(&self) -> bool {
        self.state().is_waiting()
    }

    /// Whether it neither waits nor has ended in good order.
    pub fn has_broken_down(&self) -> bool {
        !self.is_waiting() && !self.state().has_exited()
    }

    /// The number of exchanges so far.
    pub fn length(&self) -> usize {
        self.transcript.exchanges.len()
    }

    pub fn reply(&self) -> Reply {
        Reply::of(&self.output_since(self.reply_start))
    }

    pub fn output_since(&self, first: usize) -> String {
        let exchanges = self.transcript.exchanges.iter().skip(first);
        let outputs: Vec<&str> = exchanges.map(|exchange| exchange.output.as_str()).collect();
        outputs.join("\n")
    }

    fn pass_pauses(&mut self) {
        for _ in 0..MOST_PAUSES {
            if !self.is_waiting() || !self.question.is_pause() {
                return;
            }
            self.exchange(Some(""), TIME_TO_REPLY);
        }
    }

    fn exchange(&mut self, line: Option<&str>, allowed: Duration) {
        if !self.is_waiting() {
            return;
        }
        let echo = line.filter(|_| self.process.echoes_input());
        if let Some(line) = line {
            self.process.type_line(line);
        }
        let (output, state) = self.process.reply(allowed);
        let without_echo =
            echo.and_then(|echo| output.trim_start().strip_prefix(echo)?.strip_prefix('\n'));
        let output = without_echo.unwrap_or(&output).to_owned();
        self.question = match state.is_waiting() {
            true => Question::ending(&output),
            false => Question::default(),
        };
        let input = line.map(String::from);
        self.transcript.exchanges.push(Exchange { input, output });
        self.transcript.state = state;
        self.transcript.is_doubtful |= state == ProgramState::Silent && line.is_some();
    }
}
