//! One history that is put to the program, and the finding on its answer.

use std::io;
use std::time::Duration;

use super::format::InputFormat;
use super::histories::{History, fitting_numbers};
use super::text;
use crate::course::check::program::{Process, Program, Streams};
use crate::course::check::talk::{Exchange, Reply, Transcript, Words};
use crate::course::check::verdict::Finding;
use crate::dialogue::Text;
use crate::games::bits::{self, Operation, Secret};
use crate::strings::join;

/// Which of the figures in the output is the answer, counted from one of its ends.
#[derive(Clone, Copy)]
pub enum AnswerAt {
    End(usize),
    Start(usize),
}

impl AnswerAt {
    /// The likeliest first.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..6).map(Self::End).chain((0..3).map(Self::Start))
    }
}

pub struct HistoryRun {
    pub history: History,
    pub transcript: Transcript,
    figures: Vec<i64>,
    fitting: Vec<u8>,
}

impl HistoryRun {
    /// The program may compute for the time `allowed`.
    pub fn put(
        program: &Program,
        history: &History,
        format: InputFormat,
        allowed: Duration,
        seed: u64,
    ) -> io::Result<Self> {
        let lines = [program.command.first_lines, &format.lines(history)].concat();
        let input: String = lines.iter().map(|line| format!("{line}\n")).collect();
        let mut process = Process::start(program, Streams::Piped(&input), seed)?;
        let (output, state) = process.reply(allowed);
        let figures = match state.has_exited() {
            true => Words::of(&output).figures().collect(),
            false => Vec::new(),
        };
        let input = Some(format!("{input}^D"));
        let mut transcript = Transcript::new(vec![Exchange { input, output }], state);
        transcript.errors = process.errors();
        Ok(Self {
            history: history.clone(),
            transcript,
            figures,
            fitting: fitting_numbers(history),
        })
    }

    pub fn answer(&self, at: AnswerAt) -> Option<u8> {
        let figure = match at {
            AnswerAt::End(index) => self.figures.iter().nth_back(index),
            AnswerAt::Start(index) => self.figures.get(index),
        };
        u8::try_from(*figure?).ok()
    }

    pub fn fits(&self, at: AnswerAt) -> bool {
        self.answer(at)
            .is_some_and(|number| self.fitting.contains(&number))
    }

    fn reply(&self) -> Reply {
        Reply::of(&self.transcript.exchanges[0].output)
    }

    pub fn judge(&self, at: AnswerAt, all: &[Self]) -> Finding {
        if let Some(finding) = self.transcript.breakdown() {
            return finding;
        } else if !self.transcript.state.has_exited() {
            return self.transcript.lost(text::other_input());
        } else if self.fits(at) {
            return Finding::Met;
        }
        // A program that answers after each hint has nothing to say before the first.
        let answer = self.answer(at);
        if self.history.is_empty() && answer.is_none() {
            return Finding::NotReached;
        }
        // A special case, such as a single answer, may have a sentence of its own.
        let is_right =
            |&figure: &i64| u8::try_from(figure).is_ok_and(|number| self.fitting.contains(&number));
        let reply = self.reply();
        let has_usual_shape = || {
            all.iter()
                .any(|other| other.fits(at) && other.reply().is_like(&reply))
        };
        if self.figures.iter().any(is_right) && !has_usual_shape() {
            return Finding::Met;
        }
        let mut evidence = vec![self.transcript.show()];
        evidence.extend(
            answer
                .into_iter()
                .flat_map(|number| self.objections(number)),
        );
        let fault = answer.map_or_else(text::no_number, text::contradicts);
        let examples = join(self.fitting.iter().take(8), ", ");
        let expected = text::expected_one_of(self.fitting.len(), &examples);
        self.transcript
            .fault_shown_by(Text::join(evidence, "\n"), fault, expected)
    }

    /// For each operation, the first line that rules `number` out.
    fn objections(&self, number: u8) -> impl Iterator<Item = Text> {
        Operation::ALL.into_iter().filter_map(move |operation| {
            let secret = Secret { number, operation };
            let line = self.history.iter().find(|line| !line.fits(secret))?;
            let name = bits::text::operation(operation);
            Some(match secret.hint(line.guess) {
                Some(other) => text::other_hint_under(name, number, line.guess, other, line.hint),
                None => text::already_guessed(name, number),
            })
        })
    }
}
