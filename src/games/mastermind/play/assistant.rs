//! `assistent`: keeps count for a quiz that others play, and guesses only when asked.

use super::super::notation::Reading;
use super::super::notation::answer::Form;
use super::super::rules::{Clue, Code, Count};
use super::advice::Advice;
use super::commands::{self, Command};
use super::knowledge::{Knowledge, MOST_CLUES};
use super::listing::Listing;
use super::questions::{Question, Reply, announce};
use super::{strategy_keys, text};
use crate::dialogue::input::{self, UNDO};
use crate::dialogue::{Dialogue, Refusal, Screen, Step, Text, WorkResult};
use crate::job::{Cancelled, Cost, Job};

pub struct Assistant {
    knowledge: Knowledge,
    /// Without an open question, the assistant waits for a command.
    question: Option<Question>,
    pending: Option<Computation>,
}

enum Computation {
    /// The count after a change of the clues, and a remark that follows it.
    Count(Option<Text>),
    Guess,
    Rating(Code),
    List(Listing),
    History,
    /// The entries that do not fit the real code.
    Mistakes(Code),
}

impl Assistant {
    pub fn new(knowledge: Knowledge) -> Self {
        Self {
            knowledge,
            question: None,
            pending: None,
        }
    }

    fn obey(&mut self, command: Command, out: &mut Screen) -> Result<Step, Refusal> {
        match command {
            Command::Enter(reading) => self.enter(&reading),
            Command::Undo => self.delete(&self.knowledge.clues().len().to_string()),
            Command::Delete(number) => self.delete(number),
            Command::Correct(number) => self.correct(number, out),
            Command::Guess => self.guess(),
            Command::Rate(guess) => self.rate(guess),
            Command::List => self.list(Listing::screenful(&self.knowledge)),
            Command::ListAll => self.list(Listing::all(&self.knowledge)),
            Command::History => {
                Ok(self.compute(self.knowledge.cost_of_history(), Computation::History))
            }
            Command::Agree => {
                self.require_a_solution()?;
                Ok(Step::Done)
            }
            Command::Disagree => {
                self.require_a_solution()?;
                self.question = Some(Question::RealCode);
                Ok(Step::Ask)
            }
        }
    }

    fn enter(&mut self, reading: &Reading) -> Result<Step, Refusal> {
        self.require_room_for(reading.clues.len())?;
        for &clue in &reading.clues {
            self.knowledge.add(clue);
        }
        Ok(self.recount(self.read_back(reading)))
    }

    /// Players of Bulls and Cows mean `1234 1 1` as one bull and one cow, so they are told how it was read.
    fn read_back(&self, reading: &Reading) -> Option<Text> {
        let is_bulls_and_cows =
            self.knowledge.symbols.has_digits() && !self.knowledge.board.repeats;
        let [Clue::Move { answer, .. }] = reading.clues[..] else {
            return None;
        };
        let may_be_meant_otherwise =
            reading.answer_form == Some(Form::TwoNumbers) && answer.occur != Some(0);
        (is_bulls_and_cows && may_be_meant_otherwise)
            .then(|| text::in_bulls_and_cows(answer.matching, answer.whites()))
    }

    fn delete(&mut self, number: &str) -> Result<Step, Refusal> {
        let index = self.knowledge.index(number)?;
        self.knowledge.remove(index);
        Ok(self.recount(None))
    }

    fn correct(&mut self, number: &str, out: &mut Screen) -> Result<Step, Refusal> {
        let index = self.knowledge.index(number)?;
        let Clue::Move { guess, .. } = self.knowledge.clues()[index] else {
            return Err(Refusal::invalid(text::not_a_move(index + 1)));
        };
        out.say(text::move_again(index + 1, &self.knowledge.show(&guess)));
        self.question = Some(Question::about(guess, index, None));
        Ok(Step::Ask)
    }

    fn guess(&mut self) -> Result<Step, Refusal> {
        self.require_room_for(1)?;
        self.require_a_code()?;
        if self.knowledge.count() == Count::Exact(1) {
            return Ok(self.recount(None));
        }
        let cost = self.knowledge.cost_of_guess(self.knowledge.strategy());
        Ok(self.compute(cost, Computation::Guess))
    }

    fn ask_about_a_guess(&mut self, job: &Job, out: &mut Screen) -> Result<(), Cancelled> {
        let guess = self.knowledge.guess(job)?;
        announce(&guess, &self.knowledge, out);
        self.question = Some(Question::about(guess, self.knowledge.clues().len(), None));
        Ok(())
    }

    fn rate(&mut self, guess: Code) -> Result<Step, Refusal> {
        self.require_a_code()?;
        Ok(self.compute(Advice::cost(&self.knowledge), Computation::Rating(guess)))
    }

    fn list(&mut self, listing: Listing) -> Result<Step, Refusal> {
        self.require_a_code()?;
        Ok(self.compute(listing.cost(&self.knowledge), Computation::List(listing)))
    }

    fn recount(&mut self, remark: Option<Text>) -> Step {
        self.compute(self.knowledge.cost_of_update(), Computation::Count(remark))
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

    /// Asks for time to compute a reply. The open question ends with that.
    fn compute(&mut self, cost: Cost, computation: Computation) -> Step {
        self.question = None;
        self.pending = Some(computation);
        Step::compute(cost)
    }

    fn require_room_for(&self, clues: usize) -> Result<(), Refusal> {
        if self.knowledge.has_room_for(clues) {
            return Ok(());
        }
        Err(Refusal::invalid(text::too_many_entries(MOST_CLUES)))
    }

    fn require_a_code(&self) -> Result<(), Refusal> {
        match self.knowledge.count() {
            Count::Exact(0) => Err(Refusal::invalid(text::nothing_fits())),
            _ => Ok(()),
        }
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
        commands::help_on(topic)
    }

    fn answer(&mut self, line: &str, out: &mut Screen) -> Result<Step, Refusal> {
        let Some(question) = &mut self.question else {
            let command = Command::read(line, self.knowledge.notation())?;
            return self.obey(command, out);
        };
        if input::is(line, UNDO) && !question.claims(line, &self.knowledge) {
            self.question = None;
            return Ok(Step::Ask);
        }
        Ok(match question.answer(line, &mut self.knowledge)? {
            Reply::StillOpen => Step::Ask,
            Reply::Entered(_) => self.recount(None),
            Reply::RealCode(secret) => {
                let cost = self.knowledge.cost_of_history();
                self.compute(cost, Computation::Mistakes(secret))
            }
        })
    }

    fn work(&mut self, job: &Job, out: &mut Screen) -> WorkResult {
        let knowledge = &mut self.knowledge;
        match self.pending.take() {
            Some(Computation::Count(remark)) => {
                self.report_count(job, out)?;
                if let Some(remark) = remark {
                    out.say(remark);
                }
            }
            Some(Computation::Guess) => self.ask_about_a_guess(job, out)?,
            Some(Computation::Rating(guess)) => {
                Advice::on(knowledge, job)?.rate(&guess, knowledge, job, out)?;
            }
            Some(Computation::List(listing)) => listing.print(knowledge, job, out)?,
            Some(Computation::History) => out.say(knowledge.history()),
            Some(Computation::Mistakes(secret)) => knowledge.report_mistakes(&secret, out),
            None => {}
        }
        Ok(Step::Ask)
    }

    fn is_move(&self, line: &str) -> bool {
        match &self.question {
            Some(question) => question.claims(line, &self.knowledge),
            None => self.knowledge.notation().read(line).is_ok(),
        }
    }
}
