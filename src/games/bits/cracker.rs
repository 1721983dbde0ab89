//! `bitknacker`: the computer guesses, and goes on from any hints it is told.

use std::borrow::Cow;

use super::cracker_input::{AnsweredGuess, Input};
use super::plan::Plan;
use super::rules::{Operation, Secret, numbers, split};
use super::search::PlanSearch;
use super::text;
use crate::dialogue::{Dialogue, Refusal, Screen, Step, Text, WorkResult};
use crate::games::Spoilers;
use crate::job::Job;
use crate::strings::join;
use crate::tasks::Task;

const MOST_MOVES: usize = 100;
/// The best plan needs this many guesses from the start, and no hint can make it need more.
const ENOUGH_GUESSES: u32 = 7;

pub struct Cracker {
    spoilers: Spoilers,
    moves: Vec<AnsweredGuess>,
    /// The plan for what follows the `moves`. It is `None` while they contradict each other.
    plan: Option<Cow<'static, Plan>>,
}

impl Cracker {
    pub fn new(spoilers: Spoilers) -> Self {
        Self {
            spoilers,
            moves: Vec::new(),
            plan: None,
        }
    }

    fn possible(&self) -> Vec<Secret> {
        let mut secrets = Secret::all();
        secrets.retain(|secret| {
            self.moves
                .iter()
                .all(|played| secret.hint(played.guess) == played.hint)
        });
        secrets
    }

    fn record(&mut self, played: AnsweredGuess, out: &mut Screen) -> Result<Step, Refusal> {
        if self.moves.len() == MOST_MOVES {
            return Err(Refusal::invalid(text::too_many_hints(MOST_MOVES)));
        }
        self.moves.push(played);
        if played.hint.is_none() && !self.possible().is_empty() {
            out.say(text::found(played.guess, self.moves.len() as u64));
            return Ok(Step::Done);
        }
        Ok(self.report_and_go_on(out))
    }

    fn report_and_go_on(&mut self, out: &mut Screen) -> Step {
        let possible = self.possible();
        out.say(text::still_possible(numbers(&possible).count()));
        if possible.is_empty() {
            self.plan = None;
            out.say(text::contradiction());
            return Step::Ask;
        }
        match self.stored_plan() {
            Some(plan) => self.propose(Cow::Borrowed(plan), out),
            None => Step::compute(PlanSearch::COST),
        }
    }

    /// What the stored plan does next, if all moves so far have followed it.
    fn stored_plan(&self) -> Option<&'static Plan> {
        let mut plan = Plan::best();
        for played in &self.moves {
            if played.guess != plan.guess {
                return None;
            }
            plan = plan.after(played.hint?)?;
        }
        Some(plan)
    }

    fn propose(&mut self, plan: Cow<'static, Plan>, out: &mut Screen) -> Step {
        out.say(text::my_guess(plan.guess));
        self.plan = Some(plan);
        Step::Ask
    }

    fn plan(&self) -> Result<&Plan, Refusal> {
        self.plan
            .as_deref()
            .ok_or_else(|| Refusal::invalid(text::undo_first()))
    }

    fn list(&self, out: &mut Screen) {
        let possible = self.possible();
        if possible.is_empty() {
            out.say(text::contradiction());
        } else {
            out.say(text::fitting(&join(numbers(&possible), " ")));
        }
    }

    fn explain(&self, plan: &Plan, out: &mut Screen) {
        let possible = self.possible();
        out.say(text::known());
        for operation in Operation::ALL {
            let count = possible
                .iter()
                .filter(|secret| secret.operation == operation)
                .count();
            out.say(match count {
                0 => text::ruled_out(text::operation(operation)),
                _ => text::numbers_under(text::operation(operation), count),
            });
        }
        let guesses = plan.guesses_for(&possible);
        if guesses.worst == 1 {
            return out.say(text::only_number(plan.guess));
        }
        out.say(text::why(plan.guess, &format!("{:08b}", plan.guess)));
        for (hint, part) in split(&possible, plan.guess).iter().enumerate() {
            if !part.is_empty() {
                out.say(text::hint_leaves(hint, numbers(part).count()));
            }
        }
        let mean = f64::from(guesses.total) / possible.len() as f64;
        out.say(text::outlook(
            guesses.worst,
            Text::decimal(&format!("{mean:.1}")),
        ));
    }
}

impl Dialogue for Cracker {
    fn begin(&mut self, out: &mut Screen) -> Result<Step, Refusal> {
        Ok(self.propose(Cow::Borrowed(Plan::best()), out))
    }

    fn prompt(&self) -> Option<Text> {
        Some(text::hint_prompt())
    }

    fn answer(&mut self, line: &str, out: &mut Screen) -> Result<Step, Refusal> {
        // A deadline may have been set since the game began.
        self.spoilers.refuse_if_hidden(Task::Bits)?;
        let Some(input) = Input::parse(line) else {
            return Err(Refusal::invalid(text::cracker_inputs()));
        };
        match input {
            Input::Reply(hint) => {
                let guess = self.plan()?.guess;
                return self.record(AnsweredGuess { guess, hint }, out);
            }
            Input::Own(played) => return self.record(played, out),
            Input::Undo => {
                if self.moves.pop().is_none() {
                    return Err(Refusal::invalid(text::nothing_to_undo()));
                }
                return Ok(self.report_and_go_on(out));
            }
            Input::List => self.list(out),
            Input::Explain => self.explain(self.plan()?, out),
            Input::PastedPrompt => {}
        }
        Ok(Step::Ask)
    }

    /// Makes a new plan, for moves that have left the stored one.
    fn work(&mut self, job: &Job, out: &mut Screen) -> WorkResult {
        let possible = self.possible();
        let mut search = PlanSearch::new(job);
        // The whole game keeps to seven guesses if that can still be done.
        let mut guesses = ENOUGH_GUESSES.saturating_sub(self.moves.len() as u32);
        while !search.is_solvable(&possible, guesses)? {
            guesses += 1;
        }
        let plan = search.plan(&possible, guesses)?;
        Ok(self.propose(Cow::Owned(plan), out))
    }
}
