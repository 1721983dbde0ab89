//! `assistent`: keeps count for a quiz that others play, and guesses only when asked.

use super::super::notation::Entries;
use super::super::notation::answer::Form;
use super::super::rules::{Clue, Count};
use super::inquiry::Inquiry;
use super::instruction::{self, Instruction};
use super::knowledge::{Knowledge, MOST_CLUES};
use super::questions::{Heard, OpenQuestion, announce};
use super::{strategy_keys, text};
use crate::dialogue::{Dialogue, Refusal, Screen, Step, Text, WorkResult};
use crate::job::{Cancelled, Cost, Job};

pub struct Assistant {
    knowledge: Knowledge,
    /// Without an open question, the assistant waits for a command.
    question: Option<OpenQuestion>,
    pending: Option<AssistantWork>,
}

enum AssistantWork {
    /// The count after a change of the clues, and a remark that follows it.
    Count(Option<Text>),
    Guess,
    Reply(Inquiry),
}

impl Assistant {
    pub fn new(knowledge: Knowledge) -> Self {
        Self {
            knowledge,
            question: None,
            pending: None,
        }
    }

    fn obey(&mut self, instruction: Instruction, out: &mut Screen) -> Result<Step, Refusal> {
        match instruction {
            Instruction::Enter(entries) => self.enter(&entries),
            Instruction::Undo if self.question.is_some() => {
                self.question = None;
                Ok(Step::Ask)
            }
            Instruction::Undo => Ok(self.delete(self.knowledge.last_index()?)),
            Instruction::Delete(number) => Ok(self.delete(self.knowledge.index(number)?)),
            Instruction::Correct(number) => self.correct(number, out),
            Instruction::Guess => self.guess(),
            Instruction::Show(inquiry) => self.show(inquiry),
            Instruction::Agree => {
                self.require_a_solution()?;
                Ok(Step::Done)
            }
            Instruction::Disagree => {
                self.require_a_solution()?;
                self.question = Some(OpenQuestion::RealCode);
                Ok(Step::Ask)
            }
        }
    }

    fn enter(&mut self, entries: &Entries) -> Result<Step, Refusal> {
        // An open question stays open, and its move needs room too.
        self.require_room_for(entries.clues.len() + usize::from(self.question.is_some()))?;
        for &clue in &entries.clues {
            self.knowledge.add(clue);
        }
        Ok(self.recount(self.read_back(entries)))
    }

    /// Players of Bulls and Cows mean `1234 1 1` as one bull and one cow, so they are told how it was read.
    fn read_back(&self, entries: &Entries) -> Option<Text> {
        let is_bulls_and_cows =
            self.knowledge.symbols.has_digits() && !self.knowledge.board.repeats;
        let [Clue::Move { answer, .. }] = entries.clues[..] else {
            return None;
        };
        let may_be_meant_otherwise =
            entries.answer_form == Some(Form::TwoNumbers) && answer.occur != Some(0);
        (is_bulls_and_cows && may_be_meant_otherwise)
            .then(|| text::in_bulls_and_cows(answer.matching, answer.whites()))
    }

    /// This ends an open question, whose move may be gone or have another number now.
    fn delete(&mut self, index: usize) -> Step {
        self.question = None;
        self.knowledge.remove(index);
        self.recount(None)
    }

    fn correct(&mut self, number: &str, out: &mut Screen) -> Result<Step, Refusal> {
        let index = self.knowledge.index(number)?;
        let Clue::Move { guess, .. } = self.knowledge.clues()[index] else {
            return Err(Refusal::invalid(text::not_a_move(index + 1)));
        };
        out.say(text::move_again(index + 1, &self.knowledge.show(&guess)));
        self.question = Some(OpenQuestion::again(guess, index));
        Ok(Step::Ask)
    }

    fn guess(&mut self) -> Result<Step, Refusal> {
        self.require_room_for(1)?;
        self.knowledge.require_a_code()?;
        if self.knowledge.count() == Count::Exact(1) {
            return Ok(self.recount(None));
        }
        let cost = self.knowledge.cost_of_guess(self.knowledge.strategy());
        Ok(self.compute(cost, AssistantWork::Guess))
    }

    fn ask_about_a_guess(&mut self, job: &Job, out: &mut Screen) -> Result<(), Cancelled> {
        let guess = self.knowledge.guess(job)?;
        announce(&guess, &self.knowledge, out);
        self.question = Some(OpenQuestion::about(guess, None));
        Ok(())
    }

    fn show(&mut self, inquiry: Inquiry) -> Result<Step, Refusal> {
        Ok(self.compute(
            inquiry.cost(&self.knowledge)?,
            AssistantWork::Reply(inquiry),
        ))
    }

    fn recount(&mut self, remark: Option<Text>) -> Step {
        self.compute(
            self.knowledge.cost_of_update(),
            AssistantWork::Count(remark),
        )
    }

    fn report_count(&mut self, job: &Job, out: &mut Screen) -> Result<(), Cancelled> {
        let count = self.knowledge.update(true, job)?;
        out.say(text::still_possible(text::count(count)));
        match count {
            Count::Exact(0) => self.knowledge.report_contradiction(job, out),
            Count::Exact(1) => self.knowledge.report_solution(job, out),
            _ => Ok(()),
        }
    }

    fn compute(&mut self, cost: Cost, work: AssistantWork) -> Step {
        self.pending = Some(work);
        Step::compute(cost)
    }

    fn require_room_for(&self, clues: usize) -> Result<(), Refusal> {
        if self.knowledge.has_room_for(clues) {
            return Ok(());
        }
        Err(Refusal::invalid(text::too_many_entries(MOST_CLUES)))
    }

    fn require_a_solution(&self) -> Result<(), Refusal> {
        match self.knowledge.count() {
            Count::Exact(1) => Ok(()),
            _ => Err(Refusal::invalid(text::no_solution_yet())),
        }
    }
}

impl Dialogue for Assistant {
    fn begin(&mut self, out: &mut Screen) -> Result<Step, Refusal> {
        strategy_keys::warn_if_slow(self.knowledge.strategy(), self.knowledge.board, out);
        Ok(self.recount(None))
    }

    fn prompt(&self) -> Option<Text> {
        Some(match &self.question {
            Some(question) => question.prompt(self.knowledge.board),
            None => text::ask_command(),
        })
    }

    fn help(&self) -> Option<Text> {
        Some(match &self.question {
            Some(question) => question.help(self.knowledge.board),
            None => text::at_command(self.knowledge.notation().example_move()),
        })
    }

    fn help_on(&self, topic: &str) -> Option<Text> {
        instruction::help_on(topic)
    }

    fn answer(&mut self, line: &str, out: &mut Screen) -> Result<Step, Refusal> {
        let Some(question) = &mut self.question else {
            let instruction = Instruction::read(line, &self.knowledge)
                .map_err(|fault| fault.refusal(self.knowledge.notation()))?;
            return self.obey(instruction, out);
        };
        match question.answer(line, &mut self.knowledge)? {
            Heard::StillOpen => Ok(Step::Ask),
            Heard::Entered(_) => {
                self.question = None;
                Ok(self.recount(None))
            }
            Heard::RealCode(secret) => {
                self.question = None;
                self.show(Inquiry::Mistakes(secret))
            }
            Heard::Instruction(instruction) => self.obey(instruction, out),
        }
    }

    fn work(&mut self, job: &Job, out: &mut Screen) -> WorkResult {
        match self.pending.take() {
            Some(AssistantWork::Count(remark)) => {
                self.report_count(job, out)?;
                if let Some(remark) = remark {
                    out.say(remark);
                }
            }
            Some(AssistantWork::Guess) => self.ask_about_a_guess(job, out)?,
            Some(AssistantWork::Reply(inquiry)) => inquiry.reply(&mut self.knowledge, job, out)?,
            None => {}
        }
        Ok(Step::Ask)
    }

    fn is_move(&self, line: &str) -> bool {
        let claims = |question: &OpenQuestion| question.claims(line, &self.knowledge);
        self.question.as_ref().is_some_and(claims) || self.knowledge.notation().read(line).is_ok()
    }
}
