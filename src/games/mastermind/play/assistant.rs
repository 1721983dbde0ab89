//! `assistent`: keeps the table for a quiz that others play, and guesses only when asked.

use super::super::rules::Clue;
use super::casebook::{Casebook, MOST_CLUES};
use super::commands::{Command, Reader};
use super::questions::Questions;
use super::text;
use crate::dialogue::input::{self, UNDO};
use crate::dialogue::{Cancelled, Dialogue, Effort, Job, Refusal, Screen, Step, Text};

pub struct Assistant {
    casebook: Casebook,
    asking: Asking,
    task: Task,
}

enum Asking {
    Command,
    Answers(Questions),
    RealCode,
}

/// What the next [`Dialogue::work`] is for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Task {
    Count,
    List,
    Guess,
}

impl Assistant {
    pub fn new(casebook: Casebook) -> Self {
        Self {
            casebook,
            asking: Asking::Command,
            task: Task::Count,
        }
    }

    fn schedule(&mut self, task: Task) -> Step {
        (self.task, self.asking) = (task, Asking::Command);
        self.casebook.work(task == Task::Guess)
    }

    fn obey(&mut self, line: &str, out: &mut Screen) -> Result<Step, Refusal> {
        let casebook = &mut self.casebook;
        let entries = casebook.clues().len();
        let invalid = |reason| Err(Refusal::invalid(reason));
        match (Reader {
            board: casebook.board,
            symbols: &casebook.symbols,
        })
        .command(line)?
        {
            Command::Enter(_) | Command::Guess if casebook.is_full() => {
                return invalid(text::too_many_entries(MOST_CLUES));
            }
            Command::Guess | Command::List if casebook.count() == 0 => {
                return invalid(text::nothing_fits());
            }
            Command::Agree(_) if casebook.count() != 1 => return invalid(text::no_solution_yet()),
            Command::Enter(clue) => casebook.put(entries, clue),
            Command::Undo => _ = casebook.remove(casebook.position(&entries.to_string())?),
            Command::Delete(number) => _ = casebook.remove(casebook.position(number)?),
            Command::Guess if casebook.count() == 1 => {}
            Command::Guess => return Ok(self.schedule(Task::Guess)),
            Command::List => return Ok(self.schedule(Task::List)),
            Command::Agree(true) => return Ok(Step::Done),
            Command::Agree(false) => return Ok(self.ask(Asking::RealCode)),
            Command::History => {
                out.say(if entries == 0 {
                    text::empty_history()
                } else {
                    casebook.history()
                });
                return Ok(Step::Ask);
            }
            Command::Correct(number) => {
                let position = casebook.position(number)?;
                let Clue::Move { guess, .. } = casebook.clues()[position] else {
                    return invalid(text::not_a_move(position + 1));
                };
                let questions = Questions::pose(guess, position, casebook, out);
                return Ok(self.ask(Asking::Answers(questions)));
            }
        }
        Ok(self.schedule(Task::Count))
    }

    fn ask(&mut self, asking: Asking) -> Step {
        self.asking = asking;
        Step::Ask
    }

    fn list(&self, out: &mut Screen) {
        const COLUMNS: usize = 80;
        const ROWS: usize = 20;
        let per_row = COLUMNS / (usize::from(self.casebook.board.places) + 1);
        let codes = self.casebook.possible().take(ROWS * per_row);
        let codes: Vec<String> = codes.map(|code| self.casebook.show(&code)).collect();
        for row in codes.chunks(per_row) {
            out.print(&row.join(" "));
        }
        let more = self.casebook.count() - codes.len() as u64;
        if more > 0 {
            out.say(text::more_codes(more));
        }
    }
}

impl Dialogue for Assistant {
    fn begin(&mut self, _: &mut Screen) -> Result<Step, Refusal> {
        // Without a clue there is no pass to make, however large the table.
        Ok(Step::Work(Effort::Trivial))
    }

    fn prompt(&self) -> Option<Text> {
        Some(match &self.asking {
            Asking::Command => text::ask_command(),
            Asking::Answers(questions) => questions.prompt(),
            Asking::RealCode => text::ask_real_code(),
        })
    }

    fn answer(&mut self, line: &str, out: &mut Screen) -> Result<Step, Refusal> {
        match &mut self.asking {
            Asking::Command => self.obey(line, out),
            Asking::Answers(questions) if input::is(line, UNDO) => Ok(match questions.undo() {
                true => Step::Ask,
                false => self.ask(Asking::Command),
            }),
            Asking::Answers(questions) => Ok(match questions.answer(line, &mut self.casebook)? {
                true => self.schedule(Task::Count),
                false => Step::Ask,
            }),
            Asking::RealCode => {
                self.casebook
                    .report_mistakes(&self.casebook.read_code(line)?, out);
                Ok(self.ask(Asking::Command))
            }
        }
    }

    fn work(&mut self, job: &Job, out: &mut Screen) -> Result<Step, Cancelled> {
        let casebook = &mut self.casebook;
        match self.task {
            Task::List => self.list(out),
            Task::Guess => {
                let questions =
                    Questions::pose(casebook.guess(job)?, casebook.clues().len(), casebook, out);
                self.asking = Asking::Answers(questions);
            }
            Task::Count => {
                let count = casebook.update(job)?;
                out.say(text::still_possible(count));
                if count == 0 {
                    casebook.report_contradiction(job, out)?;
                } else if let Some(solution) = casebook.solution() {
                    out.say(text::solution(&casebook.show(&solution)));
                }
            }
        }
        Ok(Step::Ask)
    }

    fn is_move(&self, line: &str) -> bool {
        matches!(self.asking, Asking::RealCode) && self.casebook.read_code(line).is_ok()
    }
}
