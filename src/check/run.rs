//! One game with a student's program, and its record.

use super::process::{Process, Program, State};
use super::report::{self, Exchange, Stop};
use super::text;
use super::words::Words;
use crate::dialogue::Text;

const MOST_ASIDES: usize = 3;

pub struct Run {
    process: Process,
    pub exchanges: Vec<Exchange>,
    /// `Waiting` or `Exited`; anything else has failed the check.
    pub state: State,
}

impl Run {
    /// Starts the program, and reads up to its first question.
    pub fn start(program: Program) -> Result<Self, Stop> {
        let mut run = Self {
            process: program.start()?,
            exchanges: Vec::new(),
            state: State::Waiting,
        };
        run.exchange(None)?;
        if !run.is_waiting() {
            return Err(run.fail(text::must_ask(), text::expected_a_question()));
        }
        Ok(run)
    }

    pub fn send(&mut self, line: impl ToString) -> Result<(), Stop> {
        self.exchange(Some(line.to_string()))
    }

    /// What it said to the latest input.
    pub fn reply(&self) -> &str {
        self.exchanges
            .last()
            .map_or("", |exchange| &exchange.output)
    }

    pub fn is_waiting(&self) -> bool {
        self.state == State::Waiting
    }

    /// A failure that the whole game so far proves.
    pub fn fail(&self, requirement: Text, expected: Text) -> Stop {
        Stop::failed(requirement, self.show(|_| true), expected)
    }

    pub fn show(&self, relevant: impl Fn(usize) -> bool) -> Text {
        report::dialogue(&self.exchanges, relevant, &self.state)
    }

    fn exchange(&mut self, input: Option<String>) -> Result<(), Stop> {
        let keys = input
            .as_ref()
            .map(|line| format!("{line}\n"))
            .unwrap_or_default();
        let (mut output, mut state) = self.process.converse(&keys);
        let mut pending = aside(&output);
        for _ in 0..MOST_ASIDES {
            let Some(answer) = pending.filter(|_| state == State::Waiting) else {
                break;
            };
            let (more, then) = self.process.converse(&format!("{answer}\n"));
            pending = aside(&more);
            (output, state) = (format!("{output}{answer}\n{more}"), then);
        }
        self.exchanges.push(Exchange { input, output });
        self.state = state;
        match &self.state {
            State::Broken(fault) => Err(self.fail(fault.clone(), text::expected_a_reply())),
            _ => Ok(()),
        }
    }
}

/// The answer to a question that is no part of the game: for a name, or to press Enter.
fn aside(output: &str) -> Option<&'static str> {
    let last_line = Words::of(output.lines().rfind(|line| !line.trim().is_empty())?);
    if last_line.has(&[
        "zahl", "anzahl", "number", "guess", "many", "wieviele", "viele",
    ]) {
        None
    } else if last_line.has(&["name", "namen", "heisst", "heissen"]) {
        Some("Testkonto")
    } else {
        let presses = last_line.has(&["enter", "return", "eingabetaste", "taste", "key"])
            && last_line.has(&["drueck*", "press", "hit", "weiter"]);
        presses.then_some("")
    }
}
