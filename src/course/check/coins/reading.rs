//! Finds out what the computer did in the trials, without knowing the program's words.
//!
//! A *reading* says that some spots hold the computer's take, or that they hold the coins
//! left. The right one leads through each trial by legal moves, from its first coin to its
//! last. A wrong one soon breaks the rules.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::sides::{announced_take, names_the_computer};
use super::trial::{CoinTrial, TrialMove};
use crate::course::check::talk::{Question, Reply, Spot, Spots};
use crate::games::coins::MOST_PER_MOVE;

/// Fewer moves than this could fit a reading by chance.
const TELLING_MOVES: usize = 6;

pub fn is_legal(take: i64) -> bool {
    (1..=MOST_PER_MOVE.into()).contains(&take)
}

/// What a number tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Quantity {
    Take,
    Rest,
}

/// A legal move of the computer's, as a reading sees it.
pub struct ComputersMove<'a> {
    /// The player's move before it, with the reply.
    pub after: &'a TrialMove,
    pub take: i64,
    pub rest: i64,
}

pub struct CoinReading<'a> {
    pub quantity: Quantity,
    pub spots: Spots,
    /// The coins at the first move, if none are entered and only the takes are read.
    pub fixed_pile: Option<i64>,
    pub legal_moves: Vec<ComputersMove<'a>>,
    /// The trials that it follows legally to their last coin.
    whole_games: usize,
    /// The trials in which its takes add up to the very last coin. Rests need no such proof.
    exact_games: usize,
}

/// The reading that explains most. `None` if none has held often enough to prove anything.
pub fn best<'a>(trials: &'a [CoinTrial], question: &Question) -> Option<CoinReading<'a>> {
    let replies = Vec::from_iter(moves_in(trials).map(|made| &made.reply));
    let mut readings = Vec::new();
    for quantity in [Quantity::Take, Quantity::Rest] {
        let mut candidates = Spots::all_in(&replies);
        candidates.retain(|spot| may_hold(quantity, spot, trials));
        // A constant is the least likely.
        candidates.sort_by_key(|spot| values_at(spot, trials).len() == 1);
        for first in &candidates {
            let spots = Spots::alternatives(first, &candidates, &replies);
            readings.push(CoinReading::of(quantity, spots, trials));
        }
    }
    readings.retain(|reading| reading.has_held(trials, question));
    readings
        .into_iter()
        .min_by_key(|reading| Reverse(reading.merit()))
}

pub fn moves_in(trials: &[CoinTrial]) -> impl Iterator<Item = &TrialMove> {
    trials.iter().flat_map(|trial| &trial.moves)
}

/// Takes are written and small, even where the program gets them wrong. The coins left vary.
fn may_hold(quantity: Quantity, spot: &Spot, trials: &[CoinTrial]) -> bool {
    let values = values_at(spot, trials);
    match quantity {
        Quantity::Take => spot.is_written() && values.iter().all(|value| (0..=5).contains(value)),
        Quantity::Rest => values.len() > 1 && values.last() > Some(&MOST_PER_MOVE.into()),
    }
}

fn values_at(spot: &Spot, trials: &[CoinTrial]) -> BTreeSet<i64> {
    moves_in(trials)
        .filter_map(|made| made.reply.at(spot))
        .collect()
}

impl<'a> CoinReading<'a> {
    fn of(quantity: Quantity, spots: Spots, trials: &'a [CoinTrial]) -> Self {
        let mut reading = Self {
            quantity,
            spots,
            fixed_pile: None,
            legal_moves: Vec::new(),
            whole_games: 0,
            exact_games: 0,
        };
        if quantity == Quantity::Take {
            let totals = Vec::from_iter(trials.iter().map(|trial| reading.taken_in(trial)));
            let frequency = |&total: &i64| totals.iter().filter(|&&other| other == total).count();
            reading.fixed_pile = totals.iter().copied().max_by_key(frequency);
        }
        for trial in trials {
            reading.follow(trial);
        }
        reading
    }

    /// All coins that both sides take in a trial, if the spots hold takes.
    fn taken_in(&self, trial: &CoinTrial) -> i64 {
        let both = |made: &TrialMove| made.take + self.spots.value_in(&made.reply).unwrap_or(0);
        let later: i64 = trial.moves.iter().chain(&trial.last_move).map(both).sum();
        self.first_take(trial) + later
    }

    fn first_take(&self, trial: &CoinTrial) -> i64 {
        let told = self.spots.value_in(&trial.opening);
        told.or_else(|| announced_take(&trial.first_reply))
            .unwrap_or(0)
    }

    /// Counts the coins through one trial, and keeps the computer's legal moves.
    fn follow(&mut self, trial: &'a CoinTrial) {
        let mut coins = match self.quantity {
            Quantity::Take => trial
                .pile
                .or(self.fixed_pile)
                .map(|pile| pile - self.first_take(trial)),
            Quantity::Rest => self.spots.value_in(&trial.opening).or(trial.pile),
        };
        let mut is_all_legal = true;
        for after in &trial.moves {
            let before = coins.map(|coins| coins - after.take);
            let value = self.spots.value_in(&after.reply);
            coins = match self.quantity {
                Quantity::Take => before.zip(value).map(|(before, take)| before - take),
                Quantity::Rest => value,
            };
            match (before, coins) {
                (Some(before), Some(rest @ 1..)) if is_legal(before - rest) => {
                    let take = before - rest;
                    self.legal_moves.push(ComputersMove { after, take, rest });
                }
                // The count may begin with the first rest that is shown.
                (None, Some(_)) => {}
                _ => is_all_legal = false,
            }
        }
        let Some((coins, last)) = coins.zip(trial.last_move.as_ref()).filter(|_| is_all_legal)
        else {
            return;
        };
        // The computer takes up to three, and may hand the very last coin to the player.
        let left = coins - last.take;
        self.whole_games += usize::from((0..=i64::from(MOST_PER_MOVE) + 1).contains(&left));
        let last_take = self.spots.value_in(&last.reply);
        let is_exact = self.quantity == Quantity::Rest || left == 0 || last_take == Some(left);
        self.exact_games += usize::from(is_exact);
    }

    fn has_held(&self, trials: &[CoinTrial], question: &Question) -> bool {
        let moves = &self.legal_moves;
        if moves.len() < TELLING_MOVES {
            return false;
        } else if self.quantity == Quantity::Rest {
            // Each rest checks the one before it, so a share of legal moves is no chance.
            return 3 * moves.len() >= moves_in(trials).count();
        }
        // A constant and the echo of the player's move look like legal takes too.
        let varies = moves.iter().any(|made| made.take != moves[0].take);
        let is_echo = moves.iter().all(|made| made.take == made.after.take);
        let is_the_computers = |made: &ComputersMove| {
            is_said_of_the_computer(&self.spots, &made.after.reply, question)
        };
        let is_named = moves.iter().all(is_the_computers);
        // Any small numbers add up to some pile, so only an entered one bears the takes out.
        let is_borne_out = is_named || trials[0].pile.is_some();
        match varies && !is_echo {
            true => is_borne_out && 3 * self.whole_games >= trials.len(),
            false => is_named && self.whole_games == trials.len(),
        }
    }

    /// Among equals, the rest is the surer quantity. Where it is shown after
    /// both sides' moves, the smaller one is that after the computer's.
    fn merit(&self) -> impl Ord + use<> {
        let rests: i64 = self.legal_moves.iter().map(|made| made.rest).sum();
        (
            self.whole_games,
            self.legal_moves.len(),
            self.exact_games,
            self.quantity,
            Reverse(rests),
        )
    }
}

/// Whether the number at these spots stands in a sentence that names the computer.
pub fn is_said_of_the_computer(spots: &Spots, reply: &Reply, question: &Question) -> bool {
    let spot = spots.number_in(reply).map(|number| &number.spot);
    spot.is_some_and(|spot| {
        let mut sentences = reply
            .sentences
            .iter()
            .filter(|sentence| sentence.shape == spot.shape);
        spot.is_written() && spot.shape != question.prompt && sentences.any(names_the_computer)
    })
}
