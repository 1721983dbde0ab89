//! Learns from the trials where a program's replies have their hint.
//!
//! In `Versuch 3: 17 ergibt 1 (0-255)?`, the 3 counts the guesses, 17 echoes the
//! guess, and the range is constant. Only the hint is left.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::game::Miss;
use super::trial::BitsTrial;
use crate::course::check::talk::{Reply, Shape, Spot, Spots};

pub struct BitsWording {
    /// Empty if no number can be the hint.
    pub hint: Spots,
    /// The shapes of the sentences that follow a wrong guess.
    familiar: HashSet<Shape>,
}

impl BitsWording {
    pub fn learn(trials: &[BitsTrial]) -> Self {
        let hint = find_hint(trials);
        // A lucky guess adds the shapes of an ending to its trial, and those must stay news.
        let mut familiar = shapes_of_most(trials);
        familiar.extend(hint.0.iter().map(|spot| spot.shape.clone()));
        for trial in trials.iter().filter(|trial| trial.fits(&hint)) {
            let replies = trial.misses.iter().map(|miss| &miss.reply);
            let with_hints = replies.filter(|reply| hint.value_in(reply).is_some());
            familiar.extend(with_hints.flat_map(Reply::shapes).cloned());
        }
        Self { hint, familiar }
    }

    pub fn hint_in(&self, reply: &Reply) -> Option<i64> {
        // A row of no symbols cannot be seen.
        let is_drawn = self.hint.0.iter().any(|spot| !spot.is_written());
        let is_empty_row = || is_drawn && !self.has_news(reply);
        self.hint
            .value_in(reply)
            .or_else(|| is_empty_row().then_some(0))
    }

    /// Whether no wrong guess was answered like this.
    pub fn is_news(&self, shape: &Shape) -> bool {
        !self.familiar.contains(shape)
    }

    pub fn has_news(&self, reply: &Reply) -> bool {
        reply.shapes().any(|shape| self.is_news(shape))
    }
}

/// The spots that fit a secret in most trials. If none fit at all, the hints are
/// wrong, and they are the one written number that nothing else explains.
fn find_hint(trials: &[BitsTrial]) -> Spots {
    let games = Vec::from_iter(trials.iter().map(|trial| &trial.misses[..]));
    let misses = || games.iter().copied().flatten();
    let replies = Vec::from_iter(misses().map(|miss| &miss.reply));
    let unexplained = unexplained_spots(&games);
    let readings = unexplained
        .iter()
        .map(|first| Spots::alternatives(first, &unexplained, &replies));
    let readings = Vec::from_iter(readings);

    let fitting_trials = |hint: &Spots| trials.iter().filter(|trial| trial.fits(hint)).count();
    // The ones of the guess itself fit the secret 0, but a program may show them as a help.
    let counts_the_guess = |hint: &Spots| {
        misses().all(|miss| hint.value_in(&miss.reply) == Some(miss.guess.count_ones().into()))
    };
    let fitting = readings.iter().filter(|hint| fitting_trials(hint) > 0);
    let best = fitting.min_by_key(|hint| (counts_the_guess(hint), Reverse(fitting_trials(hint))));
    let mut written = readings
        .iter()
        .filter(|hint| hint.0.iter().all(Spot::is_written));
    let only = written.next().filter(|first| {
        written.all(|other| {
            replies
                .iter()
                .all(|reply| other.value_in(reply) == first.value_in(reply))
        })
    });
    best.or(only).cloned().unwrap_or_default()
}

/// The spots whose numbers neither stay the same, nor count the guesses, nor echo them.
pub fn unexplained_spots<'a>(games: &[&'a [Miss]]) -> Vec<&'a Spot> {
    let misses = || games.iter().flat_map(|misses| (0..).zip(*misses));
    let replies = Vec::from_iter(misses().map(|(_, miss)| &miss.reply));
    let explanations: [fn(i64, u8) -> i64; 5] = [
        |_, _| 0,
        |turn, _| turn,
        |turn, _| -turn,
        |_, guess| guess.into(),
        |_, guess| {
            (0..u8::BITS)
                .map(|bit| i64::from(guess >> bit & 1) * 10_i64.pow(bit))
                .sum()
        },
    ];
    let is_explained = |spot: &Spot| {
        explanations.iter().any(|explanation| {
            let difference = |(turn, miss): (i64, &Miss)| {
                Some(miss.reply.at(spot)? - explanation(turn, miss.guess))
            };
            HashSet::<i64>::from_iter(misses().filter_map(difference)).len() == 1
        })
    };
    let mut spots = Spots::all_in(&replies);
    spots.retain(|spot| !is_explained(spot));
    spots
}

fn shapes_of_most(trials: &[BitsTrial]) -> HashSet<Shape> {
    let shapes_of = |trial: &BitsTrial| {
        let replies = trial.misses.iter().map(|miss| &miss.reply);
        replies.flat_map(Reply::shapes).cloned().collect()
    };
    let going = trials.iter().filter(|trial| trial.has_got_going());
    let sets: Vec<HashSet<Shape>> = going.map(shapes_of).collect();
    let is_usual =
        |shape: &&Shape| 2 * sets.iter().filter(|set| set.contains(shape)).count() > sets.len();
    sets.iter().flatten().filter(is_usual).cloned().collect()
}
