//! `bits`: the player guesses.

use std::cmp::Reverse;

use super::rules::{Secret, numbers, split};
use super::search::PlanSearch;
use super::text;
use crate::dialogue::input::{self, GIVE_UP};
use crate::dialogue::{Dialogue, Refusal, Screen, Step, Text, WorkResult};
use crate::job::{Cancelled, Job};

pub struct Guessing {
    /// The secrets that the computer may still claim. Only `modus=gemein` has several.
    secrets: Vec<Secret>,
    guesses: u64,
    last_guess: u8,
}

impl Guessing {
    pub fn new(secret: Secret) -> Self {
        Self::among(vec![secret])
    }

    pub(super) fn mean() -> Self {
        Self::among(Secret::all())
    }

    fn among(secrets: Vec<Secret>) -> Self {
        Self {
            secrets,
            guesses: 0,
            last_guess: 0,
        }
    }

    /// The latest guess and its hint, which the right guess does not get.
    pub fn last_move(&self) -> (u8, Option<u8>) {
        (self.last_guess, self.secrets[0].hint(self.last_guess))
    }

    fn reply(&self, out: &mut Screen) -> Step {
        match self.last_move() {
            (guess, Some(ones)) => {
                out.say(text::hint(guess, ones));
                Step::Ask
            }
            (number, None) => {
                out.say(text::found(number, self.guesses));
                out.remark(text::operation_was(text::operation(
                    self.secrets[0].operation,
                )));
                Step::Done
            }
        }
    }
}

impl Dialogue for Guessing {
    fn prompt(&self) -> Option<Text> {
        Some(text::prompt())
    }

    fn answer(&mut self, line: &str, out: &mut Screen) -> Result<Step, Refusal> {
        if input::is(line, GIVE_UP) {
            let Secret { number, operation } = self.secrets[0];
            out.say(text::revealed(number, text::operation(operation)));
            return Ok(Step::Done);
        }
        self.last_guess = input::number(line, 0..=u8::MAX)?;
        self.guesses += 1;
        if self.secrets.len() == 1 {
            return Ok(self.reply(out));
        }
        Ok(Step::compute(PlanSearch::COST))
    }

    /// Chooses the hint of `modus=gemein`.
    fn work(&mut self, job: &Job, out: &mut Screen) -> WorkResult {
        if let Some(part) = meanest_part(&self.secrets, self.last_guess, job)? {
            self.secrets = part;
        }
        Ok(self.reply(out))
    }
}

/// The secrets behind the hint that leaves a perfect player the most guesses to
/// make, and among those the most numbers. `None` if the guess must be right.
fn meanest_part(
    secrets: &[Secret],
    guess: u8,
    job: &Job,
) -> Result<Option<Vec<Secret>>, Cancelled> {
    let mut parts = split(secrets, guess);
    parts.sort_by_key(|part| Reverse((numbers(part).count(), part.len())));
    let mut search = PlanSearch::new(job);
    let mut meanest = None;
    let mut guesses = 0;
    for part in parts {
        if !search.is_solvable(&part, guesses)? {
            guesses = search.worst_case(&part)?;
            meanest = Some(part);
        }
    }
    Ok(meanest)
}

#[cfg(test)]
mod tests {
    use super::super::Plan;
    use super::*;

    #[test]
    fn the_mean_mode_makes_even_the_best_plan_take_seven_guesses() {
        let mut secrets = Secret::all();
        let mut plan = Plan::best();
        let mut guesses = 1;
        while let Some(part) = meanest_part(&secrets, plan.guess, &Job::default()).unwrap() {
            let hint = part[0].hint(plan.guess).unwrap();
            assert!(part.iter().all(|secret| secrets.contains(secret) && secret.hint(plan.guess) == Some(hint)));
            secrets = part;
            plan = plan.after(hint).unwrap();
            guesses += 1;
        }
        assert_eq!(guesses, 7);
    }
}
