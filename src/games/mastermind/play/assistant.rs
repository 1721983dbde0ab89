//! `assistent`: keeps count for a quiz that others play, and guesses only when asked.

use super::super::rules::{Clue, Count};
use super::advice::Advice;
use super::casebook::{Casebook, MOST_CLUES};
use super::commands::Command;
use super::questions::{Question, Reply};
use super::text;
use crate::dialogue::input::{self, UNDO};
use crate::dialogue::{Dialogue, Refusal, Screen, Step, Text, WorkResult, join};
use crate::job::{Cost, Job};

/// For `liste alle`.
const MOST_LISTED: usize = 50_000;

pub struct Assistant {
    casebook: Casebook,
    /// Without one, it waits for a command.
    question: Option<Question>,
}

impl Assistant {
    pub fn new(casebook: Casebook) -> Self {
        Self {
            casebook,
            question: None,
        }
    }

    fn obey(&mut self, line: &str, out: &mut Screen) -> Result<Step, Refusal> {
        let casebook = &mut self.casebook;
        let entries = casebook.clues().len();
        let invalid = |reason| Err(Refusal::invalid(reason));
        match Command::read(line, casebook)? {
            Command::Enter(_) | Command::Guess if casebook.is_full() => {
                return invalid(text::too_many_entries(MOST_CLUES));
            }
            Command::Guess | Command::Rate(_) | Command::List { .. }
                if casebook.count() == Count::Exact(0) =>
            {
                return invalid(text::nothing_fits());
            }
            Command::Agree(_) if casebook.count() != Count::Exact(1) => {
                return invalid(text::no_solution_yet());
            }
            Command::Enter(clue) => casebook.put(entries, clue),
            Command::Undo => casebook.remove(casebook.index(&entries.to_string())?),
            Command::Delete(number) => casebook.remove(casebook.index(number)?),
            Command::Guess if casebook.count() == Count::Exact(1) => {}
            Command::Guess => {
                return Ok(Step::compute(
                    Cost::open_ended(casebook.memory_to_guess(casebook.strategy())),
                    Self::guess,
                ));
            }
            Command::Rate(guess) => {
                return Ok(Step::compute(
                    Cost::open_ended(Advice::memory(casebook)),
                    move |assistant: &mut Self, job, out| {
                        Advice::on(&mut assistant.casebook, job)?.rate(
                            &guess,
                            &assistant.casebook,
                            job,
                            out,
                        )?;
                        Ok(Step::Ask)
                    },
                ));
            }
            Command::List { all } => {
                let reply = Cost::reply(if all { 85 * MOST_LISTED as u64 } else { 0 });
                return Ok(Step::compute(
                    Cost::open_ended(casebook.memory()) + reply,
                    move |assistant: &mut Self, job, out| assistant.list(all, job, out),
                ));
            }
            Command::Agree(true) => return Ok(Step::Done),
            Command::Agree(false) => return Ok(self.ask(Some(Question::RealCode))),
            Command::History => {
                out.say(if entries == 0 {
                    text::empty_history()
                } else {
                    casebook.history()
                });
                return Ok(Step::Ask);
            }
            Command::Correct(number) => {
                let index = casebook.index(number)?;
                let Clue::Move { guess, .. } = casebook.clues()[index] else {
                    return invalid(text::not_a_move(index + 1));
                };
                out.say(text::move_again(index + 1, &casebook.show(&guess)));
                return Ok(self.ask(Some(Question::about(guess, index))));
            }
        }
        Ok(self.recount())
    }

    fn ask(&mut self, question: Option<Question>) -> Step {
        self.question = question;
        Step::Ask
    }

    fn recount(&self) -> Step {
        Step::compute(Cost::open_ended(self.casebook.memory()), Self::count)
    }

    fn count(&mut self, job: &Job, out: &mut Screen) -> WorkResult {
        let count = self.casebook.update(true, job)?;
        out.say(text::still_possible(text::count(count)));
        if count == Count::Exact(0) {
            self.casebook.report_contradiction(job, out)?;
        } else if count == Count::Exact(1) {
            let solution = self.casebook.possible(1, job)?[0];
            out.say(text::solution(&self.casebook.show(&solution)));
        }
        Ok(self.ask(None))
    }

    fn guess(&mut self, job: &Job, out: &mut Screen) -> WorkResult {
        let guess = self.casebook.guess(job)?;
        let question = Question::pose(guess, self.casebook.clues().len(), &self.casebook, out);
        Ok(self.ask(Some(question)))
    }

    fn list(&self, all: bool, job: &Job, out: &mut Screen) -> WorkResult {
        const COLUMNS: usize = 80;
        const ROWS: usize = 20;
        let casebook = &self.casebook;
        // A code of names has blanks in it, and so needs a line of its own.
        let per_row = if casebook.symbols.are_names() {
            1
        } else {
            COLUMNS / (usize::from(casebook.board.places) + 1)
        };
        let codes = casebook.possible(if all { MOST_LISTED } else { ROWS * per_row }, job)?;
        job.for_each(codes.chunks(per_row), |row| {
            out.print(&join(row.iter().map(|code| casebook.show(code)), " "))
        })?;
        match self.casebook.count() {
            Count::Exact(count) if count == codes.len() as u128 => {}
            Count::Exact(count) => out.say(text::more_codes(text::count(Count::Exact(
                count - codes.len() as u128,
            )))),
            Count::About(count) => out.say(text::more_codes(text::count(Count::About(
                count - codes.len() as f64,
            )))),
        }
        Ok(Step::Ask)
    }
}

impl Dialogue for Assistant {
    fn begin(&mut self, _: &mut Screen) -> Result<Step, Refusal> {
        Ok(self.recount())
    }

    fn prompt(&self) -> Option<Text> {
        let question = self.question.as_ref();
        Some(question.map_or_else(text::ask_command, |question| {
            question.prompt(self.casebook.board)
        }))
    }

    fn answer(&mut self, line: &str, out: &mut Screen) -> Result<Step, Refusal> {
        if self.question.is_some() && input::is(line, UNDO) && !self.is_move(line) {
            return Ok(self.ask(None));
        }
        let Some(question) = &mut self.question else {
            return self.obey(line, out);
        };
        Ok(match question.answer(line, &mut self.casebook, out)? {
            Reply::StillOpen => Step::Ask,
            Reply::Entered => self.recount(),
            Reply::Reviewed => self.ask(None),
        })
    }

    fn is_move(&self, line: &str) -> bool {
        self.question
            .as_ref()
            .is_some_and(|question| question.claims(line, &self.casebook))
    }
}
