//! One dialogue with a program, and the findings that rest on it.

use std::io;
use std::time::Duration;

use super::question::Question;
use super::reply::Reply;
use super::transcript::{self, Exchange};
use crate::course::check::program::{Process, Program, State, Streams};
use crate::course::check::text;
use crate::course::check::verdict::Finding;
use crate::dialogue::Text;

/// The processor time up to the first question. `java Game.java` compiles in it.
pub const TIME_TO_START: Duration = Duration::from_secs(15);
/// The processor time for the reply to a move.
const TIME_TO_REPLY: Duration = Duration::from_secs(5);
/// The processor time for a line that the program may not expect. Many spin on it.
const TIME_TO_REFUSE: Duration = Duration::from_secs(2);
const MOST_PAUSES: usize = 12;

pub struct Run<'a> {
    /// `None` once the dialogue is over.
    process: Option<Process<'a>>,
    exchanges: Vec<Exchange>,
    /// The index of the exchange with which the latest reply begins.
    reply_start: usize,
    pub state: State,
    /// Whether the dialogue rests on a guess of ours, so that it can prove nothing.
    pub is_doubtful: bool,
}

impl<'a> Run<'a> {
    /// Starts the program, types the lines of `--vorab`, and reads up to the next question.
    pub fn start(program: &'a Program<'a>) -> io::Result<Self> {
        let mut run = Self {
            process: Some(Process::start(program, Streams::Together)?),
            exchanges: Vec::new(),
            reply_start: 0,
            state: State::Waiting,
            is_doubtful: false,
        };
        run.exchange(None, TIME_TO_START);
        for line in program.first_lines {
            run.reply_start = run.exchanges.len();
            run.exchange(Some(line), TIME_TO_REPLY);
        }
        run.pass_pauses();
        Ok(run)
    }

    /// Types a line that the program should expect.
    pub fn say(&mut self, line: &str) {
        self.reply_start = self.exchanges.len();
        self.add(line);
    }

    /// Types a line that the program may not expect.
    pub fn try_out(&mut self, line: &str) {
        self.reply_start = self.exchanges.len();
        self.exchange(Some(line), TIME_TO_REFUSE);
        self.pass_pauses();
    }

    /// Answers a question that has interrupted the reply. What follows belongs to the same reply.
    pub fn add(&mut self, line: &str) {
        self.exchange(Some(line), TIME_TO_REPLY);
        self.pass_pauses();
    }

    /// Ends the program, and keeps the record.
    pub fn stop(&mut self) {
        self.process = None;
    }

    pub fn is_waiting(&self) -> bool {
        matches!(self.state, State::Waiting | State::Silent)
    }

    pub fn has_exited(&self) -> bool {
        matches!(self.state, State::Exited(_))
    }

    pub fn is_looping(&self) -> bool {
        matches!(self.state, State::Spinning(_) | State::Flooding)
    }

    /// The number of exchanges so far.
    pub fn length(&self) -> usize {
        self.exchanges.len()
    }

    pub fn reply(&self) -> Reply {
        Reply::of(&self.output_since(self.reply_start))
    }

    pub fn output_since(&self, first: usize) -> String {
        let exchanges = self.exchanges.iter().skip(first);
        let outputs: Vec<&str> = exchanges.map(|exchange| exchange.output.as_str()).collect();
        outputs.join("\n")
    }

    pub fn question(&self) -> Question {
        Question::ending(&self.output_since(self.length() - 1))
    }

    fn pass_pauses(&mut self) {
        for _ in 0..MOST_PAUSES {
            if !self.is_waiting() || !self.question().is_pause() {
                return;
            }
            self.exchange(Some(""), TIME_TO_REPLY);
        }
    }

    fn exchange(&mut self, line: Option<&str>, allowed: Duration) {
        let is_waiting = self.is_waiting();
        let Some(process) = self.process.as_mut().filter(|_| is_waiting) else {
            return;
        };
        let echo = line.filter(|_| process.echoes_input());
        if let Some(line) = line {
            process.type_line(line);
        }
        let (output, state) = process.reply(allowed);
        let without_echo =
            echo.and_then(|echo| output.trim_start().strip_prefix(echo)?.strip_prefix('\n'));
        self.exchanges.push(Exchange {
            input: line.map(String::from),
            output: without_echo.unwrap_or(&output).to_owned(),
        });
        self.state = state;
        self.is_doubtful |= state == State::Silent && line.is_some();
    }

    pub fn show(&self) -> Text {
        transcript::whole(&self.exchanges, self.state)
    }

    pub fn show_only(&self, shown: impl Fn(usize) -> bool) -> Text {
        transcript::partial(&self.exchanges, shown, self.state)
    }

    /// The finding that the whole dialogue proves a fault.
    pub fn fault(&self, fault: Text, expected: Text) -> Finding {
        self.fault_shown_by(self.show(), fault, expected)
    }

    pub fn fault_shown_by(&self, evidence: Text, fault: Text, expected: Text) -> Finding {
        if self.is_doubtful {
            return self.lost(text::cannot_follow());
        }
        Finding::Fault(text::proof(fault, evidence, expected))
    }

    pub fn lost(&self, reason: Text) -> Finding {
        Finding::Lost(text::lost(reason, self.show()))
    }

    /// The finding for a program that neither waits nor has ended in good order.
    pub fn breakdown(&self) -> Option<Finding> {
        if self.state == State::Stalled {
            return Some(self.lost(text::stalled()));
        }
        let fault = transcript::breakdown(self.state)?;
        let mut expected = vec![text::expected_a_reply()];
        if self.state == State::Crashed(libc::SIGSEGV) && self.has_just_read_its_answer() {
            expected.push(text::cause_missing_address());
        }
        Some(self.fault(fault, Text::join(expected, "\n")))
    }

    /// Whether it said nothing more after the answer to a question that it had not got past before.
    fn has_just_read_its_answer(&self) -> bool {
        let [earlier @ .., asked, last] = &self.exchanges[..] else {
            return false;
        };
        let prompt = |exchange: &Exchange| Question::ending(&exchange.output).prompt;
        let is_new = earlier
            .iter()
            .all(|exchange| prompt(exchange) != prompt(asked));
        is_new && last.output.trim().is_empty()
    }

    /// Whether it has taken a line, said nothing, and waits for another.
    pub fn is_mute(&self) -> bool {
        self.state == State::Waiting && self.reply().is_empty()
    }

    /// The finding for a program that [`Self::is_mute`] although it owes a reply.
    pub fn lacks_a_reply(&self) -> Finding {
        let expected = [text::expected_a_reply(), text::cause_reads_ahead()];
        self.fault(text::no_reply(), Text::join(expected, "\n"))
    }
}
