//! Shows how a guess splits the codes that are left, and which guess would do better.

use std::collections::BTreeMap;

use super::super::notation::BadAnswer;
use super::super::rules::{Answer, Board, Clue, Code, Count};
use super::super::search::{self, CodeSearch};
use super::super::solver::Strategy;
use super::knowledge::Knowledge;
use super::text;
use crate::dialogue::input::spelling;
use crate::dialogue::{Screen, Text};
use crate::job::{Cancelled, Cost, Job};

/// If more codes than this are left, only a sample of them is split.
const MOST_SPLIT: u64 = 300_000;
/// `bewerte` lists only the largest parts.
const MOST_ROWS: usize = 15;

pub struct Advice {
    strategy: Strategy,
    pub best: Code,
    /// All codes that are left, or a sample of them.
    secrets: Vec<Code>,
    count: Count,
}

/// For each answer that came up, the number of codes that give it.
pub struct PartSizes(BTreeMap<Answer, Count>);

/// Advice follows the game's own strategy if that compares guesses, and otherwise minimax.
fn advising_strategy(knowledge: &Knowledge) -> Strategy {
    match knowledge.strategy() {
        own if own.rates_guesses() => own,
        _ => Strategy::Minimax,
    }
}

impl Advice {
    pub fn cost(knowledge: &Knowledge) -> Cost {
        let codes = knowledge.board.size();
        let sample = Cost::brief(2 * codes.min(MOST_SPLIT) * size_of::<Code>() as u64);
        let cost = knowledge.cost_of_guess(advising_strategy(knowledge)) + sample;
        if codes > MOST_SPLIT {
            cost + CodeSearch::COST
        } else {
            cost
        }
    }

    /// Some code must be left.
    pub fn on(knowledge: &mut Knowledge, job: &Job) -> Result<Self, Cancelled> {
        let strategy = advising_strategy(knowledge);
        let count = knowledge.count();
        knowledge.with_other_dice(|knowledge| {
            Ok(Self {
                strategy,
                count,
                best: knowledge.guess_by(strategy, job)?,
                secrets: knowledge.sample(MOST_SPLIT as usize, job)?,
            })
        })
    }

    fn is_a_sample(&self) -> bool {
        self.count != Count::Exact(self.secrets.len() as u128)
    }

    pub fn parts(&self, guess: &Code, board: Board, job: &Job) -> Result<PartSizes, Cancelled> {
        let mut sizes = BTreeMap::<Answer, u32>::new();
        job.for_each(self.secrets.iter(), |secret| {
            *sizes.entry(board.answer(guess, secret)).or_default() += 1;
        })?;
        let counts = sizes
            .into_iter()
            .map(|(answer, size)| (answer, self.scaled_up(size)));
        Ok(PartSizes(counts.collect()))
    }

    /// How many of all codes so many of [`Self::secrets`] stand for.
    fn scaled_up(&self, size: u32) -> Count {
        if self.is_a_sample() {
            Count::About(self.count.roughly() * f64::from(size) / self.secrets.len() as f64)
        } else {
            Count::Exact(size.into())
        }
    }

    /// A sample misses the rare answers, which are most of them. So for each answer
    /// that did not come up, a short search looks for a code that gives it.
    fn count_parts(
        &self,
        guess: &Code,
        parts: &PartSizes,
        knowledge: &Knowledge,
        job: &Job,
    ) -> Result<PartCount, Cancelled> {
        let mut count = PartCount {
            found: parts.0.len(),
            is_exact: true,
        };
        if !self.is_a_sample() {
            return Ok(count);
        }
        let board = knowledge.board;
        for answer in possible_answers(board).filter(|answer| !parts.0.contains_key(answer)) {
            job.check()?;
            let mut clues = knowledge.clues().to_vec();
            clues.push(Clue::Move {
                guess: *guess,
                answer,
            });
            match search::fits_any(board, &clues, job)? {
                Some(fits) => count.found += usize::from(fits),
                None => count.is_exact = false,
            }
        }
        Ok(count)
    }

    /// Prints the reply to `bewerte`.
    pub fn rate(
        &self,
        guess: &Code,
        knowledge: &Knowledge,
        job: &Job,
        out: &mut Screen,
    ) -> Result<(), Cancelled> {
        let parts = self.parts(guess, knowledge.board, job)?;
        let part_count = self.count_parts(guess, &parts, knowledge, job)?;
        out.say(text::splits(&knowledge.show(guess)));
        let rows = parts.largest_first();
        let shown = &rows[..rows.len().min(MOST_ROWS)];
        for &(answer, size) in shown {
            out.say(text::part(text::answer(answer), text::count(size)));
        }
        let unshown = part_count.found - shown.len();
        if unshown > 0 {
            out.say(text::more_codes(Text::literal(unshown.to_string())));
        }
        out.say(text::rating(part_count.text(), parts.largest()));
        out.say(if knowledge.allows(guess) {
            text::may_be_right()
        } else {
            text::cannot_be_right()
        });

        let best_parts = self.parts(&self.best, knowledge.board, job)?;
        let best_count = self.count_parts(&self.best, &best_parts, knowledge, job)?;
        let strategy = spelling(self.strategy.word());
        let best = knowledge.show(&self.best);
        out.say(text::best_guess(
            strategy,
            &best,
            best_count.text(),
            best_parts.largest(),
        ));
        Ok(())
    }
}

struct PartCount {
    found: usize,
    /// Whether it is proved that there are no further parts.
    is_exact: bool,
}

impl PartCount {
    fn text(&self) -> Text {
        if self.is_exact {
            Text::literal(self.found.to_string())
        } else {
            text::at_least(self.found)
        }
    }
}

/// Every answer that some guess can get on `board`.
fn possible_answers(board: Board) -> impl Iterator<Item = Answer> {
    let counts = 0..=board.places;
    let occurring: Vec<Option<u8>> = if board.whites {
        counts.clone().map(Some).collect()
    } else {
        vec![None]
    };
    let pairs = occurring.into_iter().flat_map(move |occur| {
        counts
            .clone()
            .map(move |matching| Answer { occur, matching })
    });
    pairs.filter(move |&pair| BadAnswer::check(pair, board).is_ok())
}

impl PartSizes {
    fn largest_first(&self) -> Vec<(Answer, Count)> {
        let mut parts: Vec<_> = self
            .0
            .iter()
            .map(|(&answer, &size)| (answer, size))
            .collect();
        parts.sort_by(|(_, a), (_, b)| b.roughly().total_cmp(&a.roughly()));
        parts
    }

    /// The size of the largest part.
    pub fn largest(&self) -> Text {
        let largest = self.largest_first().first().map(|&(_, size)| size);
        text::count(largest.unwrap_or(Count::Exact(0)))
    }

    /// The size of the part with this `answer`. One that a sample missed is small.
    pub fn behind(&self, answer: Answer) -> Text {
        text::count(self.0.get(&answer).copied().unwrap_or(Count::About(1.0)))
    }
}
