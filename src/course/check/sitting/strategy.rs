//! `bits` and `geheimcode`: relays between an exam and a program that reads and writes lines.

use std::collections::VecDeque;
use std::time::Duration;

use super::exchange::{Sitting, Stop};
use super::text;
use crate::codec::LONGEST_LINE;
use crate::course::check::obstacle::Obstacle;
use crate::course::check::program::{Command, Process, Program, State, Streams};
use crate::course::check::talk::transcript::{self, Exchange};
use crate::course::check::talk::{Reply, Shape, TIME_TO_START};
use crate::course::check::text::{error_line, floods, proof, stalled};
use crate::course::check::verdict::{Finding, Verdict};
use crate::dialogue::{Outcome, Text};
use crate::exam;
use crate::job::Job;
use crate::strings::quote;
use crate::tasks::Task;

/// The processor time for one guess. A strategy may think for longer than a game.
const TIME_TO_THINK: Duration = Duration::from_secs(10);
/// More lines than this without a guess are an endless loop.
const MOST_NOTES: usize = 5000;
const EXCHANGES_SHOWN: usize = 5;

struct Relay<'a> {
    process: Process<'a>,
    task: Task,
    /// The latest questions, each with the program's lines.
    exchanges: VecDeque<Exchange>,
    /// The shape of the exam's first line, with which it announces every game.
    announcement: Option<Shape>,
}

pub fn with_strategy(sitting: Sitting, command: Command, job: &Job) -> Result<Verdict, Obstacle> {
    let cannot_start = |error| Obstacle::cannot_start(command, &error);
    let program = Program::new(command).map_err(cannot_start)?;
    let mut relay = Relay {
        process: Process::start(&program, Streams::ErrorsApart).map_err(cannot_start)?,
        task: sitting.task,
        exchanges: VecDeque::new(),
        announcement: None,
    };
    for line in command.first_lines {
        relay.process.type_line(line);
    }
    let grounds = sitting.grounds();
    let verdict = sitting.sit(|question| {
        relay.show_progress(question, job);
        relay.ask(question).map_err(Stop::Finding)
    })?;
    if verdict.outcome() == Outcome::Failed && !grounds.has_token && relay.has_guesses_to_spare() {
        return Ok(grounds.broken_off(relay.lost(text::out_of_step(), State::Waiting)));
    }
    Ok(verdict)
}

impl Relay<'_> {
    /// An announcement holds the game's number and the number of all games.
    fn show_progress(&mut self, question: &str, job: &Job) {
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
                job.plan(games.unsigned_abs());
                job.advance(number.unsigned_abs());
            }
        }
    }

    /// Puts the question to the program, and returns its guess. Other lines are its notes.
    fn ask(&mut self, question: &str) -> Result<String, Finding> {
        let allowed = if self.exchanges.is_empty() {
            TIME_TO_START + TIME_TO_THINK
        } else {
            TIME_TO_THINK
        };
        for line in question.lines() {
            self.process.type_line(line);
        }
        let mut lines = Vec::new();
        let state = loop {
            let (line, state) = self.process.next_line(allowed);
            let is_guess = self.is_guess(&line);
            lines.extend((!line.is_empty()).then_some(line));
            if state != State::Speaking || is_guess || lines.len() == MOST_NOTES {
                break state;
            }
        };
        self.remember(question, &lines);
        let last = lines.pop().unwrap_or_default();
        match state {
            State::Speaking if self.is_guess(&last) => Ok(last),
            State::Speaking => Err(self.fault(floods(), state)),
            State::Exited(code) => Err(self.fault(text::ended_early(code), state)),
            State::Waiting if last.is_empty() => {
                Err(self.fault(text::waits_without_a_guess(), state))
            }
            State::Waiting if self.is_guess(&last) => {
                Err(self.fault(text::no_line_break(&quote(&last)), state))
            }
            // A number that is no valid guess is for the examiner to refuse.
            State::Waiting if last.parse::<i64>().is_ok() => Ok(last),
            State::Waiting | State::Silent => Err(self.lost(text::guess_not_found(), state)),
            _ => Err(match transcript::breakdown(state) {
                Some(fault) => self.fault(fault, state),
                None => self.lost(stalled(), state),
            }),
        }
    }

    fn is_guess(&self, line: &str) -> bool {
        line.len() <= LONGEST_LINE && exam::is_guess(self.task, line)
    }

    /// A note that is a bare number passes for a guess, and the true guess is then left over.
    fn has_guesses_to_spare(&mut self) -> bool {
        let (output, state) = self.process.reply(TIME_TO_THINK);
        if let Some(latest) = self.exchanges.back_mut() {
            latest.output.push_str(&output);
        }
        state == State::Waiting && output.lines().any(|line| self.is_guess(line.trim()))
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

    fn show(&self, state: State) -> Text {
        let exchanges = Vec::from(self.exchanges.clone());
        let mut lines = vec![transcript::whole(&exchanges, state)];
        lines.extend(transcript::excerpt(&self.process.errors(), error_line));
        Text::join(lines, "\n")
    }

    fn fault(&self, fault: Text, state: State) -> Finding {
        Finding::Fault(proof(fault, self.show(state), text::expected_a_guess()))
    }

    fn lost(&self, reason: Text, state: State) -> Finding {
        Finding::Lost(text::lost(reason, self.show(state)))
    }
}
