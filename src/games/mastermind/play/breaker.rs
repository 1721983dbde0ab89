//! `mastermind`: the player thinks of a code, and the computer finds it.

use super::super::rules::Clue;
use super::casebook::{Casebook, MOST_CLUES};
use super::questions::Questions;
use super::text;
use crate::dialogue::input::{self, HISTORY, NO, UNDO, Word, YES};
use crate::dialogue::{Cancelled, Dialogue, Job, Refusal, Screen, Step, Text};

pub const OK: Word = &["ok", "okay"];

pub struct Breaker {
    casebook: Casebook,
    asking: Asking,
}

enum Asking {
    Answers(Questions),
    WhichMove,
    Agreed,
    RealCode,
}

impl Breaker {
    pub fn new(casebook: Casebook) -> Self {
        Self {
            casebook,
            asking: Asking::Agreed,
        }
    }

    /// Asks the questions of an earlier move again.
    fn correct(&mut self, position: usize, out: &mut Screen) -> Step {
        if let Clue::Move { guess, .. } = self.casebook.clues()[position] {
            self.asking = Asking::Answers(Questions::pose(guess, position, &self.casebook, out));
        }
        Step::Ask
    }
}

impl Dialogue for Breaker {
    fn begin(&mut self, _: &mut Screen) -> Result<Step, Refusal> {
        Ok(self.casebook.work(true))
    }

    fn prompt(&self) -> Option<Text> {
        Some(match &self.asking {
            Asking::Answers(questions) => questions.prompt(),
            Asking::WhichMove => text::ask_which_move(),
            Asking::Agreed => text::ask_agreed(),
            Asking::RealCode => text::ask_real_code(),
        })
    }

    fn answer(&mut self, line: &str, out: &mut Screen) -> Result<Step, Refusal> {
        if let Asking::Answers(questions) = &mut self.asking
            && input::is(line, UNDO)
            && questions.undo()
        {
            return Ok(Step::Ask);
        }
        let moves = self.casebook.clues().len();
        if moves > 0 && !self.is_move(line) {
            if input::is(line, UNDO) {
                return Ok(self.correct(moves - 1, out));
            } else if input::is(line, HISTORY) {
                out.say(self.casebook.history());
                return Ok(Step::Ask);
            }
        }
        match &mut self.asking {
            Asking::Answers(questions) => {
                if questions.answer(line, &mut self.casebook)? {
                    return Ok(self.casebook.work(true));
                }
            }
            Asking::WhichMove => return Ok(self.correct(self.casebook.position(line)?, out)),
            Asking::Agreed if line.is_empty() || input::is(line, YES) || input::is(line, OK) => {
                return Ok(Step::Done);
            }
            Asking::Agreed if input::is(line, NO) => self.asking = Asking::RealCode,
            Asking::Agreed => return Err(Refusal::invalid(text::agree_or_not())),
            Asking::RealCode => {
                self.casebook
                    .report_mistakes(&self.casebook.read_code(line)?, out);
                return Ok(Step::Done);
            }
        }
        Ok(Step::Ask)
    }

    fn work(&mut self, job: &Job, out: &mut Screen) -> Result<Step, Cancelled> {
        let casebook = &mut self.casebook;
        self.asking = if casebook.update(job)? == 0 {
            casebook.report_contradiction(job, out)?;
            Asking::WhichMove
        } else if let Some(solution) = casebook.solution() {
            out.say(text::almost_there());
            out.say(text::solution(&casebook.show(&solution)));
            Asking::Agreed
        } else if casebook.is_full() {
            out.say(text::giving_up(MOST_CLUES));
            return Ok(Step::Done);
        } else {
            Asking::Answers(Questions::pose(
                casebook.guess(job)?,
                casebook.clues().len(),
                casebook,
                out,
            ))
        };
        Ok(Step::Ask)
    }

    fn is_move(&self, line: &str) -> bool {
        matches!(self.asking, Asking::RealCode) && self.casebook.read_code(line).is_ok()
    }
}
