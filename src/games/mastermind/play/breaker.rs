//! `mastermind`: the player thinks of a code, and the computer finds it.

use super::super::rules::{Clue, Count};
use super::casebook::{Casebook, MOST_CLUES};
use super::questions::{Question, Reply};
use super::text;
use crate::dialogue::input::{self, HISTORY, NO, UNDO, Word, YES};
use crate::dialogue::{Dialogue, Refusal, Screen, Step, Text, WorkResult};
use crate::job::{Cost, Job};

pub const OK: Word = &["ok", "okay"];

pub struct Breaker {
    casebook: Casebook,
    /// Without one, no code is left or just one, and the player is asked about that.
    question: Option<Question>,
}

impl Breaker {
    pub fn new(casebook: Casebook) -> Self {
        Self {
            casebook,
            question: None,
        }
    }

    fn think(&self) -> Step {
        Step::compute(
            Cost::open_ended(self.casebook.memory_to_guess(self.casebook.strategy())),
            Self::make_move,
        )
    }

    fn make_move(&mut self, job: &Job, out: &mut Screen) -> WorkResult {
        let casebook = &mut self.casebook;
        self.question = None;
        let count = casebook.update(false, job)?;
        if count == Count::Exact(0) {
            casebook.report_contradiction(job, out)?;
        } else if count == Count::Exact(1) {
            out.say(text::almost_there());
            out.say(text::solution(
                &casebook.show(&casebook.possible(1, job)?[0]),
            ));
        } else if casebook.is_full() {
            out.say(text::giving_up(MOST_CLUES));
            return Ok(Step::Done);
        } else {
            let guess = casebook.guess(job)?;
            self.question = Some(Question::pose(guess, casebook.clues().len(), casebook, out));
        }
        Ok(Step::Ask)
    }

    /// Asks the questions of an earlier move again.
    fn correct(&mut self, index: usize, out: &mut Screen) -> Step {
        if let Clue::Move { guess, .. } = self.casebook.clues()[index] {
            self.question = Some(Question::pose(guess, index, &self.casebook, out));
        }
        Step::Ask
    }
}

impl Dialogue for Breaker {
    fn begin(&mut self, _: &mut Screen) -> Result<Step, Refusal> {
        Ok(self.think())
    }

    fn prompt(&self) -> Option<Text> {
        Some(match &self.question {
            Some(question) => question.prompt(self.casebook.board),
            None if self.casebook.count() == Count::Exact(0) => text::ask_which_move(),
            None => text::ask_agreed(),
        })
    }

    fn answer(&mut self, line: &str, out: &mut Screen) -> Result<Step, Refusal> {
        let moves = self.casebook.clues().len();
        let commanded = |word| moves > 0 && input::is(line, word) && !self.is_move(line);
        if commanded(UNDO) {
            return Ok(self.correct(moves - 1, out));
        } else if commanded(HISTORY) {
            out.say(self.casebook.history());
            return Ok(Step::Ask);
        }
        Ok(match &mut self.question {
            Some(question) => match question.answer(line, &mut self.casebook, out)? {
                Reply::StillOpen => Step::Ask,
                Reply::Entered => self.think(),
                Reply::Reviewed => Step::Done,
            },
            None if self.casebook.count() == Count::Exact(0) => {
                self.correct(self.casebook.index(line)?, out)
            }
            None if line.is_empty() || input::is(line, YES) || input::is(line, OK) => Step::Done,
            None if input::is(line, NO) => {
                self.question = Some(Question::RealCode);
                Step::Ask
            }
            None => return Err(Refusal::invalid(text::agree_or_not())),
        })
    }

    fn is_move(&self, line: &str) -> bool {
        self.question
            .as_ref()
            .is_some_and(|question| question.claims(line, &self.casebook))
    }
}
