//! Passes an exam's questions to a strategy, and picks its guesses out of what it prints.

use std::collections::VecDeque;
use std::io;
use std::time::Duration;

use super::text;
use crate::codec::LONGEST_LINE;
use crate::course::check::program::{Process, Program, ProgramState, Streams, can_be_watched};
use crate::course::check::talk::{Exchange, Reply, Shape, TIME_TO_START, Transcript};
use crate::course::check::text::floods;
use crate::course::check::verdict::Finding;
use crate::dialogue::Text;
use crate::exam;
use crate::job::Job;
use crate::strings::quote;
use crate::tasks::Task;

/// The processor time for one guess. A strategy may think for longer than a game.
const TIME_TO_THINK: Duration = Duration::from_secs(10);
/// More lines than this without a guess are an endless loop.
const MOST_NOTES: usize = 5000;
const EXCHANGES_SHOWN: usize = 5;

pub struct Relay<'a> {
    process: Process<'a>,
    job: &'a Job<'a>,
    task: Task,
    state: ProgramState,
    /// How many guesses the program has made.
    pub guesses: usize,
    /// Whether it has waited for a hint after its first guess.
    has_listened: bool,
    /// The latest questions, each with the program's lines.
    exchanges: VecDeque<Exchange>,
    /// The shape of the exam's first line, with which it announces every game.
    announcement: Option<Shape>,
}

impl<'a> Relay<'a> {
    pub fn start(program: &'a Program<'a>, task: Task) -> io::Result<Self> {
        let mut process = Process::start(program, Streams::ErrorsApart, program.seed())?;
        for line in program.command.first_lines {
            process.type_line(line);
        }
        Ok(Self {
            process,
            job: program.job,
            task,
            state: ProgramState::Waiting,
            guesses: 0,
            has_listened: false,
            exchanges: VecDeque::new(),
            announcement: None,
        })
    }

    /// Puts the question to the program, and returns its guess. Other lines are its notes.
    pub fn ask(&mut self, question: &str) -> Result<String, Finding> {
        self.show_progress(question);
        let allowed = if self.exchanges.is_empty() {
            TIME_TO_START + TIME_TO_THINK
        } else {
            TIME_TO_THINK
        };
        if self.guesses == 1 && can_be_watched() {
            self.has_listened = self.process.settle(allowed).is_waiting();
        }
        for line in question.lines() {
            self.process.type_line(line);
        }
        let mut lines = Vec::new();
        self.state = loop {
            let (line, state) = self.process.next_line(allowed);
            let is_guess = self.is_guess(&line);
            lines.extend((!line.is_empty()).then_some(line));
            if state != ProgramState::Speaking || is_guess || lines.len() == MOST_NOTES {
                break state;
            }
        };
        self.remember(question, &lines);
        let guess = self.guess_in(lines.pop().unwrap_or_default())?;
        self.guesses += 1;
        Ok(guess)
    }

    fn guess_in(&self, last_line: String) -> Result<String, Finding> {
        let is_guess = self.is_guess(&last_line);
        match self.state {
            ProgramState::Speaking if is_guess => Ok(last_line),
            ProgramState::Speaking => Err(self.fault(floods())),
            ProgramState::Exited(code) => Err(self.fault(text::ended_early(code))),
            ProgramState::Waiting if last_line.is_empty() => {
                Err(self.fault(text::waits_without_a_guess()))
            }
            ProgramState::Waiting if is_guess => {
                Err(self.fault(text::no_line_break(&quote(&last_line))))
            }
            // A number that is no valid guess is for the examiner to refuse.
            ProgramState::Waiting if last_line.parse::<i64>().is_ok() => Ok(last_line),
            _ => Err(self
                .transcript()
                .breakdown()
                .unwrap_or_else(|| self.lost(text::guess_not_found()))),
        }
    }

    /// The finding for a program that has spun or stalled.
    pub fn hang(&self) -> Option<Finding> {
        self.transcript()
            .breakdown()
            .filter(|_| self.state.was_costly())
    }

    /// Whether it has guessed and then waited for the hint, as no program for another task does.
    pub fn has_played(&self) -> bool {
        let latest = self
            .exchanges
            .back()
            .and_then(|exchange| exchange.output.lines().last());
        let waits_after_a_guess =
            self.state == ProgramState::Waiting && latest.is_some_and(|line| self.is_guess(line));
        let has_listened = self.has_listened || !can_be_watched();
        self.guesses > 1 && has_listened || waits_after_a_guess
    }

    /// A note that is a bare number passes for a guess, and the true guess is then left over.
    pub fn has_guesses_to_spare(&mut self) -> bool {
        if self.state != ProgramState::Speaking {
            return false;
        }
        let (output, state) = self.process.reply(TIME_TO_THINK);
        self.state = state;
        if let Some(latest) = self.exchanges.back_mut() {
            latest.output.push_str(&output);
        }
        output.lines().any(|line| self.is_guess(line.trim()))
    }

    fn is_guess(&self, line: &str) -> bool {
        line.len() <= LONGEST_LINE && exam::is_guess(self.task, line)
    }

    /// An announcement holds the game's number and the number of all games.
    fn show_progress(&mut self, question: &str) {
        // A question with a hint and a prompt alone cannot begin a game.
        if self.announcement.is_some() && question.lines().count() <= 2 {
            return;
        }
        for sentence in Reply::of(question).sentences {
            let announcement = self
                .announcement
                .get_or_insert_with(|| sentence.shape.clone());
            let figures: Vec<i64> = sentence.words.figures().collect();
            if let (&[number, games], true) = (&figures[..], sentence.shape == *announcement) {
                self.job.plan(games.unsigned_abs());
                self.job.advance(number.unsigned_abs());
            }
        }
    }

    fn remember(&mut self, question: &str, lines: &[String]) {
        if self.exchanges.len() == EXCHANGES_SHOWN {
            self.exchanges.pop_front();
        }
        self.exchanges.push_back(Exchange {
            input: Some(question.trim_end().to_owned()),
            output: lines.join("\n"),
        });
    }

    fn transcript(&self) -> Transcript {
        let mut transcript = Transcript::new(self.exchanges.clone().into(), self.state);
        transcript.errors = self.process.errors();
        transcript
    }

    fn fault(&self, fault: Text) -> Finding {
        self.transcript().fault(fault, text::expected_a_guess())
    }

    pub fn lost(&self, reason: Text) -> Finding {
        Finding::Lost(text::lost(reason, self.transcript().show()))
    }
}
