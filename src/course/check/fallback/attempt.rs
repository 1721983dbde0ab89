//! One history that is put to the program, and the finding on its answer.

use std::io;

use super::histories::{History, fitting_numbers};
use super::layout::Layout;
use super::text;
use crate::course::check::program::{Process, Program, State, Streams};
use crate::course::check::talk::transcript::{self, Exchange};
use crate::course::check::talk::{Reply, Spot, TIME_TO_START};
use crate::course::check::text::{error_line, expected_a_reply, lost, proof, stalled};
use crate::course::check::verdict::Finding;
use crate::dialogue::Text;
use crate::games::bits::{self, Operation, Secret};
use crate::strings::join;

pub struct Attempt<'a> {
    pub history: &'a History,
    pub reply: Reply,
    fitting: Vec<u8>,
    exchange: Exchange,
    state: State,
    errors: String,
}

impl<'a> Attempt<'a> {
    pub fn make(program: &Program, history: &'a History, layout: Layout) -> io::Result<Self> {
        let lines = [program.first_lines, &layout.lines(history)].concat();
        let input: String = lines.iter().map(|line| format!("{line}\n")).collect();
        let mut process = Process::start(program, Streams::Piped(&input))?;
        let (output, state) = process.reply(TIME_TO_START);
        Ok(Self {
            history,
            reply: Reply::of(&output),
            fitting: fitting_numbers(history),
            exchange: Exchange {
                input: Some(format!("{input}^D")),
                output,
            },
            state,
            errors: process.errors(),
        })
    }

    pub fn has_exited(&self) -> bool {
        matches!(self.state, State::Exited(_))
    }

    fn is_right(&self, value: i64) -> bool {
        u8::try_from(value).is_ok_and(|number| self.fitting.contains(&number))
    }

    pub fn fits(&self, spot: Option<&Spot>) -> bool {
        let answer = spot.and_then(|spot| self.reply.value_at(spot));
        answer.is_some_and(|value| self.is_right(value))
    }

    pub fn judge(&self, spot: Option<&Spot>, all: &[Self]) -> Finding {
        if let Some(fault) = transcript::breakdown(self.state) {
            return Finding::Fault(proof(fault, self.show(), expected_a_reply()));
        } else if !self.has_exited() {
            return Finding::Lost(lost(stalled(), self.show()));
        } else if self.fits(spot) {
            return Finding::Met;
        }
        // A program that answers after each hint has nothing to say before the first.
        let answer = spot.and_then(|spot| self.reply.value_at(spot));
        if self.history.is_empty() && answer.is_none() {
            return Finding::NotReached;
        }
        // A special case, such as a single answer, may have a sentence of its own.
        let has_usual_shape = all
            .iter()
            .any(|other| other.fits(spot) && other.reply.shapes().eq(self.reply.shapes()));
        let sentences = self.reply.sentences.iter();
        let mut figures = sentences.flat_map(|sentence| sentence.words.figures());
        if !has_usual_shape && figures.any(|figure| self.is_right(figure)) {
            return Finding::Met;
        }
        let mut evidence = vec![self.show()];
        let fault = match answer.map(u8::try_from) {
            Some(Ok(number)) => {
                evidence.extend(self.objections(number));
                text::contradicts(number)
            }
            _ => text::no_number(),
        };
        let examples = join(self.fitting.iter().take(8), ", ");
        let expected = text::expected_one_of(self.fitting.len(), &examples);
        Finding::Fault(proof(fault, Text::join(evidence, "\n"), expected))
    }

    fn show(&self) -> Text {
        let mut lines = vec![transcript::whole(
            std::slice::from_ref(&self.exchange),
            self.state,
        )];
        lines.extend(transcript::excerpt(&self.errors, error_line));
        Text::join(lines, "\n")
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
