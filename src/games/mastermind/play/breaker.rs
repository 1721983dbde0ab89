//! `mastermind`: the player thinks of a code, and the computer finds it.

use super::super::notation::answer::TypedAnswer;
use super::super::rules::{Clue, Count};
use super::inquiry::Inquiry;
use super::instruction::{Instruction, OK};
use super::knowledge::{Knowledge, MOST_CLUES};
use super::questions::{Heard, OpenQuestion, announce, interruption};
use super::{strategy_keys, text};
use crate::dialogue::input::{self, NO, YES};
use crate::dialogue::{Dialogue, Refusal, Screen, Step, Text, WorkResult};
use crate::job::{Cost, Job};

pub struct Breaker {
    knowledge: Knowledge,
    stage: Stage,
    pending: Option<BreakerWork>,
}

enum BreakerWork {
    /// The next move, after the answer that the player has just entered.
    Move(Option<TypedAnswer>),
    Reply(Inquiry),
}

enum Stage {
    /// The computer is choosing its next guess.
    Thinking,
    Asking(OpenQuestion),
    /// No code is left, and the player is asked which move to correct.
    Contradiction,
    /// One code is left, and the player is asked whether they agree.
    Solved,
}

impl Breaker {
    pub fn new(knowledge: Knowledge) -> Self {
        Self {
            knowledge,
            stage: Stage::Thinking,
            pending: None,
        }
    }

    /// `last_answer` is what the player has just entered.
    fn think(&mut self, last_answer: Option<TypedAnswer>) -> Step {
        self.stage = Stage::Thinking;
        let cost = self.knowledge.cost_of_guess(self.knowledge.strategy());
        self.compute(cost, BreakerWork::Move(last_answer))
    }

    fn compute(&mut self, cost: Cost, work: BreakerWork) -> Step {
        self.pending = Some(work);
        Step::compute(cost)
    }

    fn make_move(
        &mut self,
        last_answer: Option<TypedAnswer>,
        job: &Job,
        out: &mut Screen,
    ) -> WorkResult {
        let knowledge = &mut self.knowledge;
        self.stage = match knowledge.update(false, job)? {
            Count::Exact(0) => {
                knowledge.report_contradiction(job, out)?;
                Stage::Contradiction
            }
            Count::Exact(1) => {
                out.say(text::almost_there());
                knowledge.report_solution(job, out)?;
                Stage::Solved
            }
            _ if !knowledge.has_room_for(1) => {
                out.say(text::giving_up(MOST_CLUES));
                return Ok(Step::Done);
            }
            _ => {
                let guess = knowledge.guess(job)?;
                announce(&guess, knowledge, out);
                Stage::Asking(OpenQuestion::about(guess, last_answer))
            }
        };
        Ok(Step::Ask)
    }

    /// Asks the questions of an earlier move again.
    fn correct(&mut self, index: usize, out: &mut Screen) -> Step {
        if let Clue::Move { guess, .. } = self.knowledge.clues()[index] {
            announce(&guess, &self.knowledge, out);
            self.stage = Stage::Asking(OpenQuestion::again(guess, index));
        }
        Step::Ask
    }

    /// Obeys an instruction that has interrupted a question.
    fn obey(&mut self, instruction: Instruction, out: &mut Screen) -> Result<Step, Refusal> {
        match instruction {
            Instruction::Show(inquiry) => self.show(inquiry),
            Instruction::Undo => Ok(self.correct(self.knowledge.last_index()?, out)),
            Instruction::Correct(number) => Ok(self.correct(self.knowledge.index(number)?, out)),
            Instruction::Delete(number) => {
                self.knowledge.remove(self.knowledge.index(number)?);
                Ok(self.think(None))
            }
            _ => Err(Refusal::invalid(text::hints_need_the_assistant())),
        }
    }

    fn show(&mut self, inquiry: Inquiry) -> Result<Step, Refusal> {
        Ok(self.compute(inquiry.cost(&self.knowledge)?, BreakerWork::Reply(inquiry)))
    }

    fn reply(&mut self, inquiry: Inquiry, job: &Job, out: &mut Screen) -> WorkResult {
        if inquiry.is_about_the_codes_left() {
            // To make a move, the breaker only finds out whether several codes are left.
            self.knowledge
                .with_other_dice(|knowledge| knowledge.update(true, job))?;
        }
        inquiry.reply(&mut self.knowledge, job, out)?;
        Ok(match inquiry {
            Inquiry::Mistakes(_) => Step::Done,
            _ => Step::Ask,
        })
    }

    fn agree_or_not(&mut self, line: &str) -> Result<Step, Refusal> {
        if line.is_empty() || input::is(line, YES) || input::is(line, OK) {
            Ok(Step::Done)
        } else if input::is(line, NO) {
            self.stage = Stage::Asking(OpenQuestion::RealCode);
            Ok(Step::Ask)
        } else {
            Err(Refusal::invalid(text::agree_or_not()))
        }
    }
}

impl Dialogue for Breaker {
    fn begin(&mut self, out: &mut Screen) -> Result<Step, Refusal> {
        strategy_keys::warn_if_slow(self.knowledge.strategy(), self.knowledge.board, out);
        Ok(self.think(None))
    }

    fn prompt(&self) -> Option<Text> {
        match &self.stage {
            Stage::Thinking => None,
            Stage::Asking(question) => Some(question.prompt(self.knowledge.board)),
            Stage::Contradiction => Some(text::ask_which_move()),
            Stage::Solved => Some(text::ask_agreed()),
        }
    }

    fn help(&self) -> Option<Text> {
        match &self.stage {
            Stage::Thinking => None,
            Stage::Asking(question) => Some(question.help(self.knowledge.board)),
            Stage::Contradiction => Some(text::at_contradiction()),
            Stage::Solved => Some(text::at_solution()),
        }
    }

    fn answer(&mut self, line: &str, out: &mut Screen) -> Result<Step, Refusal> {
        if matches!(self.stage, Stage::Contradiction | Stage::Solved)
            && let Some(instruction) = interruption(line, &self.knowledge)
        {
            return self.obey(instruction, out);
        }
        match &mut self.stage {
            Stage::Thinking => Ok(Step::Ask),
            Stage::Asking(question) => match question.answer(line, &mut self.knowledge)? {
                Heard::StillOpen => Ok(Step::Ask),
                Heard::Entered(answer) => Ok(self.think(Some(answer))),
                Heard::RealCode(secret) => self.show(Inquiry::Mistakes(secret)),
                Heard::Instruction(instruction) => self.obey(instruction, out),
            },
            Stage::Contradiction => Ok(self.correct(self.knowledge.index(line)?, out)),
            Stage::Solved => self.agree_or_not(line),
        }
    }

    fn work(&mut self, job: &Job, out: &mut Screen) -> WorkResult {
        match self.pending.take() {
            Some(BreakerWork::Move(last_answer)) => self.make_move(last_answer, job, out),
            Some(BreakerWork::Reply(inquiry)) => self.reply(inquiry, job, out),
            None => Ok(Step::Ask),
        }
    }

    fn is_move(&self, line: &str) -> bool {
        matches!(&self.stage, Stage::Asking(question) if question.claims(line, &self.knowledge))
    }
}
