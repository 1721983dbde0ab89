//! `mastermind`: the player thinks of a code, and the computer finds it.

use super::super::notation::answer::TypedAnswer;
use super::super::rules::{Clue, Code, Count};
use super::knowledge::{Knowledge, MOST_CLUES};
use super::questions::{Question, Reply, announce};
use super::{strategy_keys, text};
use crate::dialogue::input::{self, HISTORY, NO, UNDO, Word, YES};
use crate::dialogue::{Dialogue, Refusal, Screen, Step, Text, WorkResult};
use crate::job::{Cost, Job};

pub const OK: Word = &["ok", "okay"];

pub struct Breaker {
    knowledge: Knowledge,
    stage: Stage,
    pending: Option<Computation>,
}

enum Computation {
    /// The next move, after the answer that the player has just entered.
    Move(Option<TypedAnswer>),
    History,
    /// The answers that do not fit the player's real code.
    Mistakes(Code),
}

enum Stage {
    /// The computer is choosing its next guess.
    Thinking,
    Asking(Question),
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
        self.compute(cost, Computation::Move(last_answer))
    }

    fn compute(&mut self, cost: Cost, computation: Computation) -> Step {
        self.pending = Some(computation);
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
                Stage::Asking(Question::about(guess, knowledge.clues().len(), last_answer))
            }
        };
        Ok(Step::Ask)
    }

    /// Asks the questions of an earlier move again.
    fn correct(&mut self, index: usize, out: &mut Screen) -> Step {
        if let Clue::Move { guess, .. } = self.knowledge.clues()[index] {
            announce(&guess, &self.knowledge, out);
            self.stage = Stage::Asking(Question::about(guess, index, None));
        }
        Step::Ask
    }

    fn show_history(&mut self) -> Step {
        self.compute(self.knowledge.cost_of_history(), Computation::History)
    }

    fn show_mistakes(&mut self, secret: Code) -> Step {
        let cost = self.knowledge.cost_of_history();
        self.compute(cost, Computation::Mistakes(secret))
    }

    fn agree_or_not(&mut self, line: &str) -> Result<Step, Refusal> {
        if line.is_empty() || input::is(line, YES) || input::is(line, OK) {
            Ok(Step::Done)
        } else if input::is(line, NO) {
            self.stage = Stage::Asking(Question::RealCode);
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
        let moves = self.knowledge.clues().len();
        let is_command = |word| moves > 0 && input::is(line, word) && !self.is_move(line);
        if is_command(UNDO) {
            return Ok(self.correct(moves - 1, out));
        }
        if is_command(HISTORY) {
            return Ok(self.show_history());
        }
        match &mut self.stage {
            Stage::Thinking => Ok(Step::Ask),
            Stage::Asking(question) => Ok(match question.answer(line, &mut self.knowledge)? {
                Reply::StillOpen => Step::Ask,
                Reply::Entered(answer) => self.think(Some(answer)),
                Reply::RealCode(secret) => self.show_mistakes(secret),
            }),
            Stage::Contradiction => Ok(self.correct(self.knowledge.index(line)?, out)),
            Stage::Solved => self.agree_or_not(line),
        }
    }

    fn work(&mut self, job: &Job, out: &mut Screen) -> WorkResult {
        match self.pending.take() {
            Some(Computation::Move(last_answer)) => self.make_move(last_answer, job, out),
            Some(Computation::History) => {
                out.say(self.knowledge.history());
                Ok(Step::Ask)
            }
            Some(Computation::Mistakes(secret)) => {
                self.knowledge.report_mistakes(&secret, out);
                Ok(Step::Done)
            }
            None => Ok(Step::Ask),
        }
    }

    fn is_move(&self, line: &str) -> bool {
        matches!(&self.stage, Stage::Asking(question) if question.claims(line, &self.knowledge))
    }
}
