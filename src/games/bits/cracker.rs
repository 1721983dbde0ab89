//! `bitknacker`: the computer guesses, and goes on from any hints it is told.

use std::borrow::Cow;

use super::plan::Plan;
use super::rules::{HINTS, Operation, Secret, numbers, split};
use super::search::Search;
use super::text;
use crate::dialogue::input::{self, LIST, UNDO, Word};
use crate::dialogue::{Dialogue, Refusal, Screen, Step, Text, WorkResult, join};
use crate::job::Job;

const RIGHT: Word = &["richtig", "correct", "right", "ja", "yes", "j", "y"];
const EXPLAIN: Word = &["erklaeren", "explain"];
const MOST_TURNS: usize = 100;
/// What the best plan needs from the start. No hint can make it more.
const ENOUGH_GUESSES: u32 = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Turn {
    guess: u8,
    /// `None` says that the guess was right.
    hint: Option<u8>,
}

#[derive(Default)]
pub struct Cracker {
    turns: Vec<Turn>,
    /// The way on from `turns`; `None` while they contradict each other.
    plan: Option<Cow<'static, Plan>>,
}

impl Cracker {
    fn possible(&self) -> Vec<Secret> {
        let mut secrets = Secret::all();
        secrets.retain(|secret| {
            self.turns
                .iter()
                .all(|turn| secret.hint(turn.guess) == turn.hint)
        });
        secrets
    }

    fn record(&mut self, turn: Turn, out: &mut Screen) -> Result<Step, Refusal> {
        if self.turns.len() == MOST_TURNS {
            return Err(Refusal::invalid(text::too_many_hints(MOST_TURNS)));
        }
        self.turns.push(turn);
        if turn.hint.is_none() && !self.possible().is_empty() {
            out.say(text::found(turn.guess, self.turns.len() as u64));
            return Ok(Step::Done);
        }
        Ok(self.take_stock(out))
    }

    fn take_stock(&mut self, out: &mut Screen) -> Step {
        let possible = self.possible();
        out.say(text::still_possible(numbers(&possible).count()));
        if possible.is_empty() {
            self.plan = None;
            out.say(text::contradiction());
            return Step::Ask;
        }
        let stored = self.turns.iter().try_fold(Plan::best(), |plan, turn| {
            plan.after(turn.hint?).filter(|_| turn.guess == plan.guess)
        });
        match stored {
            Some(plan) => self.propose(Cow::Borrowed(plan), out),
            None => Step::compute(Search::COST, Self::search),
        }
    }

    /// For hints that the stored plan does not cover.
    fn search(&mut self, job: &Job, out: &mut Screen) -> WorkResult {
        let possible = self.possible();
        let mut search = Search::new(job);
        // Stay within seven guesses in all if that can still be done.
        let mut guesses = ENOUGH_GUESSES.saturating_sub(self.turns.len() as u32);
        while !search.is_solvable(&possible, guesses)? {
            guesses += 1;
        }
        let plan = search.plan(&possible, guesses)?;
        Ok(self.propose(Cow::Owned(plan), out))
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
        match join(numbers(&self.possible()), " ") {
            none if none.is_empty() => out.say(text::contradiction()),
            numbers => out.say(text::fitting(&numbers)),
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
        let cost = plan.cost(&possible);
        if cost.worst == 1 {
            return out.say(text::only_number(plan.guess));
        }
        out.say(text::why(plan.guess, &format!("{:08b}", plan.guess)));
        for (hint, part) in split(&possible, plan.guess).iter().enumerate() {
            if !part.is_empty() {
                out.say(text::hint_leaves(hint, numbers(part).count()));
            }
        }
        let mean = f64::from(cost.total) / possible.len() as f64;
        out.say(text::outlook(
            cost.worst,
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
        match Input::parse(line).ok_or_else(|| Refusal::invalid(text::cracker_inputs()))? {
            Input::Reply(hint) => {
                return self.record(
                    Turn {
                        guess: self.plan()?.guess,
                        hint,
                    },
                    out,
                );
            }
            Input::Own(turn) => return self.record(turn, out),
            Input::Undo => {
                self.turns
                    .pop()
                    .ok_or_else(|| Refusal::invalid(text::nothing_to_undo()))?;
                return Ok(self.take_stock(out));
            }
            Input::List => self.list(out),
            Input::Explain => self.explain(self.plan()?, out),
            Input::PastedPrompt => {}
        }
        Ok(Step::Ask)
    }
}

#[derive(Debug, PartialEq)]
enum Input {
    /// The hint for the computer's guess, or that it was right.
    Reply(Option<u8>),
    /// A guess of the player's own, typed or pasted.
    Own(Turn),
    /// A pasted prompt of `bits`. Its guess comes again with the hint.
    PastedPrompt,
    Undo,
    List,
    Explain,
}

impl Input {
    fn parse(line: &str) -> Option<Self> {
        for (word, command) in [
            (RIGHT, Self::Reply(None)),
            (UNDO, Self::Undo),
            (LIST, Self::List),
            (EXPLAIN, Self::Explain),
        ] {
            if input::is(line, word) {
                return Some(command);
            }
        }
        let line = input::fold(line);
        // In a log without echo, the reply stands behind the prompt.
        let mut prompts = [
            "bitte eine zahl (0-255) raten:",
            "please guess a number (0-255):",
        ]
        .iter();
        let behind_prompt = prompts.find_map(|prompt| line.strip_prefix(prompt));
        let words = behind_prompt
            .unwrap_or(&line)
            .split([' ', ':'])
            .filter(|word| !word.is_empty());
        let hint = |word| input::number(word, 0..=HINTS as u8 - 1).ok();
        let own = |guess, hint| {
            Some(Self::Own(Turn {
                guess: input::number(guess, 0..=u8::MAX).ok()?,
                hint,
            }))
        };
        match words.collect::<Vec<_>>()[..] {
            [] | [_] if behind_prompt.is_some() => Some(Self::PastedPrompt),
            [ones] => Some(Self::Reply(Some(hint(ones)?))),
            [guess, right] if input::is(right, RIGHT) => own(guess, None),
            [guess, ones] | ["hinweis", "fuer", guess, ones] | ["hint", "for", guess, ones] => {
                own(guess, Some(hint(ones)?))
            }
            [guess, "wurde", "nach", ..] | [guess, "was", "found", ..] => own(guess, None),
            _ => None,
        }
    }
}
