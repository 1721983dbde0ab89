//! How a guess splits the codes that are left, and which guess would do better.

use std::collections::BTreeMap;

use super::super::rules::{Answer, Code, Count};
use super::super::solver::Strategy;
use super::casebook::Casebook;
use super::text;
use crate::dialogue::input::spelling;
use crate::dialogue::{Screen, Text};
use crate::job::{Cancelled, Job};

/// Of more codes than this, a sample is split.
const MOST_SPLIT: u64 = 300_000;

pub struct Advice {
    strategy: Strategy,
    pub best: Code,
    secrets: Vec<Code>,
    count: Count,
}

/// The number of codes behind each answer.
pub struct Parts(BTreeMap<Answer, Count>);

/// The game's own, if that compares guesses.
fn strategy(casebook: &Casebook) -> Strategy {
    Some(casebook.strategy())
        .filter(|strategy| strategy.rates_guesses())
        .unwrap_or(Strategy::Minimax)
}

impl Advice {
    pub fn memory(casebook: &Casebook) -> u64 {
        casebook.memory_to_guess(strategy(casebook))
            + 2 * casebook.board.size().min(MOST_SPLIT) * size_of::<Code>() as u64
    }

    /// Some code must be left. Asking uses none of the game's dice, and so changes no later guess.
    pub fn on(casebook: &mut Casebook, job: &Job) -> Result<Self, Cancelled> {
        let (strategy, count) = (strategy(casebook), casebook.count());
        casebook.with_other_dice(|casebook| {
            Ok(Self {
                strategy,
                count,
                best: casebook.guess_by(strategy, job)?,
                secrets: casebook.sample(MOST_SPLIT as usize, job)?,
            })
        })
    }

    pub fn parts(&self, guess: &Code, casebook: &Casebook, job: &Job) -> Result<Parts, Cancelled> {
        let mut sizes = BTreeMap::<_, u32>::new();
        job.for_each(self.secrets.iter(), |secret| {
            *sizes
                .entry(casebook.board.answer(guess, secret))
                .or_default() += 1
        })?;
        let scale = |size: u32| match self.count == Count::Exact(self.secrets.len() as u128) {
            true => Count::Exact(size.into()),
            false => {
                Count::About(self.count.roughly() * f64::from(size) / self.secrets.len() as f64)
            }
        };
        Ok(Parts(
            sizes
                .into_iter()
                .map(|(answer, size)| (answer, scale(size)))
                .collect(),
        ))
    }

    /// `bewerte`
    pub fn rate(
        &self,
        guess: &Code,
        casebook: &Casebook,
        job: &Job,
        out: &mut Screen,
    ) -> Result<(), Cancelled> {
        const MOST_ROWS: usize = 15;
        let (parts, best) = (
            self.parts(guess, casebook, job)?,
            self.parts(&self.best, casebook, job)?,
        );
        let mut rows = Vec::from_iter(&parts.0);
        rows.sort_by(|a, b| b.1.roughly().total_cmp(&a.1.roughly()));
        out.say(text::splits(&casebook.show(guess)));
        rows.iter().take(MOST_ROWS).for_each(|&(&answer, &size)| {
            out.say(text::part(text::answer(answer), text::count(size)))
        });
        if rows.len() > MOST_ROWS {
            out.say(text::more_codes(text::count(Count::Exact(
                (rows.len() - MOST_ROWS) as u128,
            ))));
        }
        out.say(text::rating(parts.number(), parts.largest()));
        out.say(if casebook.allows(guess) {
            text::may_be_right()
        } else {
            text::cannot_be_right()
        });
        out.say(text::best_guess(
            spelling(self.strategy.word()),
            &casebook.show(&self.best),
            best.number(),
            best.largest(),
        ));
        Ok(())
    }
}

impl Parts {
    fn number(&self) -> Text {
        text::count(match self.0.values().next() {
            Some(Count::About(_)) => Count::About(self.0.len() as f64),
            _ => Count::Exact(self.0.len() as u128),
        })
    }

    pub fn largest(&self) -> Text {
        text::count(
            self.0
                .values()
                .copied()
                .max_by(|a, b| a.roughly().total_cmp(&b.roughly()))
                .unwrap_or(Count::Exact(0)),
        )
    }

    pub fn behind(&self, answer: Answer) -> Text {
        text::count(self.0.get(&answer).copied().unwrap_or(Count::About(1.0)))
    }
}
