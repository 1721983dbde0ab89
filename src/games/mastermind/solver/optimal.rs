//! The strategy with the least total of guesses, by branch and bound.
//!
//! A set of secrets costs one guess for each of them, plus what each part costs
//! that the guess leaves. Of 40 secrets, with a total of 110 to beat: if a guess
//! leaves parts that need at least 30, 25 and 11, the first is searched only for
//! totals below 110 - 40 - 25 - 11 = 34, and reaching 34 rules the guess out.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use super::super::rules::Board;
use super::guesses::Shelf;
use super::measure::Measure;
use super::parallel;
use super::scan::{Rating, Scan};
use super::space::{Id, Space};
use super::symmetry::Symmetry;
use crate::job::{Cancelled, Job};

const NO_LIMIT: u32 = u32::MAX / 2;
/// Up to this size, trying the secrets as guesses is quicker than the memo.
const FEW: u32 = 7;

/// What is known of the least total for a set of secrets.
#[derive(Clone, Copy)]
struct Bound {
    at_least: u32,
    exact: bool,
}

/// Bounds for the sets of secrets seen so far. Many paths lead to the same set.
#[derive(Default)]
pub struct Memo {
    bounds: FxHashMap<Box<[Id]>, Bound>,
    bytes: u64,
}

impl Memo {
    /// It starts afresh once it takes about this much.
    pub fn most_bytes(board: Board) -> u64 {
        (16 << 10) * board.size().min(3 << 10)
    }

    fn put(&mut self, board: Board, secrets: &[Id], bound: Bound) {
        self.bytes += size_of_val(secrets) as u64 + 96;
        if self.bytes > Self::most_bytes(board) {
            *self = Self::default();
        }
        self.bounds.insert(secrets.into(), bound);
    }
}

/// Even a perfect strategy finds one secret with one guess, one more per wrong
/// answer with two, and so on. This counts the guesses beyond each secret's first.
struct Floor {
    /// The most secrets that 1, 2, 3 and 4 guesses can find.
    capacities: [u32; 4],
}

impl Measure for Floor {
    type Cost = u32;

    #[inline(always)]
    fn part(&self, size: u32) -> u32 {
        self.capacities
            .iter()
            .map(|&found| size.saturating_sub(found))
            .sum()
    }
}

pub struct Search<'a> {
    space: &'a Space,
    guesses: &'a [Shelf],
    memo: &'a Mutex<Memo>,
    job: &'a Job<'a>,
    floor: Floor,
}

impl<'a> Search<'a> {
    pub fn new(
        space: &'a Space,
        guesses: &'a [Shelf],
        memo: &'a Mutex<Memo>,
        job: &'a Job<'a>,
    ) -> Self {
        let mut found = 0;
        let capacities = [(); 4].map(|()| {
            found = found * space.wrong_answers() + 1;
            found
        });
        Self {
            space,
            guesses,
            memo,
            job,
            floor: Floor { capacities },
        }
    }

    /// The guess that leads to the least total. Ties go to a possible secret,
    /// then to the first. The `outermost` search shows progress and uses threads.
    pub fn best_guess(
        &self,
        secrets: &[Id],
        symmetry: &Symmetry,
        outermost: bool,
    ) -> Result<Id, Cancelled> {
        let least = self.least_total(secrets, symmetry, NO_LIMIT, outermost)?;
        let mut options = self.options(secrets, symmetry, least + 1)?;
        options.sort_unstable_by_key(|option| (option.surely_wrong, option.guess));
        for Rating { guess, .. } in options {
            if self.total_with(guess, secrets, symmetry, least + 1, false)? == least {
                return Ok(guess);
            }
        }
        unreachable!("some guess reaches the least total");
    }

    /// The least total if it is below `limit`, or else a lower bound that is not.
    fn least_total(
        &self,
        secrets: &[Id],
        symmetry: &Symmetry,
        limit: u32,
        outermost: bool,
    ) -> Result<u32, Cancelled> {
        let known = self.known(secrets).unwrap_or_else(|| self.by_size(secrets));
        if known.exact || known.at_least >= limit {
            return Ok(known.at_least);
        }
        let options = self.options(secrets, symmetry, limit)?;
        if outermost {
            self.job.plan((options.len() * secrets.len()) as u64);
        }
        let mut best = limit;
        for option in options {
            if floor_with(option, secrets).max(known.at_least) >= best {
                break;
            }
            best = best.min(self.total_with(option.guess, secrets, symmetry, best, outermost)?);
        }
        self.memo.lock().put(
            self.space.board,
            secrets,
            Bound {
                at_least: best,
                exact: best < limit,
            },
        );
        Ok(best)
    }

    /// Like [`Self::least_total`], with the first guess given. The parts' bounds
    /// are raised in three rounds, each dearer than the last, until the limit is hit.
    fn total_with(
        &self,
        guess: Id,
        secrets: &[Id],
        symmetry: &Symmetry,
        limit: u32,
        outermost: bool,
    ) -> Result<u32, Cancelled> {
        let split = self.space.split(secrets, guess);
        let mut total = secrets.len() as u32;
        let mut open = Vec::with_capacity(split.parts().len());
        for part in split.parts() {
            let known = self.known(part);
            let bound = known.unwrap_or_else(|| self.by_size(part));
            total += bound.at_least;
            if !bound.exact {
                open.push((part, bound, known.is_some()));
            }
        }
        for (part, bound, _) in open.iter_mut().filter(|(_, _, seen)| !seen) {
            if total >= limit {
                return Ok(total);
            }
            total -= bound.at_least;
            *bound = self.look_ahead(part)?;
            total += bound.at_least;
        }
        if total >= limit {
            return Ok(total);
        }
        let symmetry = symmetry.after(self.space.code(guess));
        let total = AtomicU32::new(total);
        parallel::map(self.job, outermost, &open, |&(part, bound, _)| {
            let slack = limit.saturating_sub(total.load(Relaxed));
            if slack > 0 && !bound.exact {
                let least = self.least_total(part, &symmetry, bound.at_least + slack, false)?;
                total.fetch_add(least - bound.at_least, Relaxed);
            }
            if outermost {
                self.job.advance(part.len() as u64);
            }
            Ok(())
        })?;
        Ok(total.into_inner())
    }

    /// What takes no scan to find out.
    fn known(&self, secrets: &[Id]) -> Option<Bound> {
        let size = secrets.len() as u32;
        let exactly = |at_least| {
            Some(Bound {
                at_least,
                exact: true,
            })
        };
        let separable =
            |clashes| size <= FEW && self.space.separating_guess(secrets, clashes).is_some();
        if size <= 2 || separable(0) {
            exactly(2 * size - 1)
        } else if separable(1) {
            exactly(2 * size)
        } else {
            self.memo.lock().bounds.get(secrets).copied()
        }
    }

    fn by_size(&self, secrets: &[Id]) -> Bound {
        let size = secrets.len() as u32;
        Bound {
            at_least: size + self.floor.part(size),
            exact: false,
        }
    }

    /// A better bound: the least floor over all next guesses.
    fn look_ahead(&self, secrets: &[Id]) -> Result<Bound, Cancelled> {
        let mut best = Rating::WORST;
        self.scan(secrets, NO_LIMIT, &mut |rating| {
            best = rating;
            floor_with(best, secrets)
        })?;
        // If no part has more than two secrets, the floor is reached.
        let exact = best.cost <= 1
            || self
                .space
                .split(secrets, best.guess)
                .parts()
                .all(|part| part.len() <= 2);
        let bound = Bound {
            at_least: floor_with(best, secrets),
            exact,
        };
        self.memo.lock().put(self.space.board, secrets, bound);
        Ok(bound)
    }

    /// The different guesses whose floor is below `limit`, best first.
    fn options(
        &self,
        secrets: &[Id],
        symmetry: &Symmetry,
        limit: u32,
    ) -> Result<Vec<Rating>, Cancelled> {
        let mut options = Vec::new();
        self.scan(secrets, limit, &mut |rating| {
            if symmetry.is_first(self.space.code(rating.guess)) {
                options.push(rating);
            }
            limit
        })?;
        options.sort_unstable();
        Ok(options)
    }

    /// Visits the guesses whose floor is below `limit`. What `visit` returns is the new limit.
    fn scan(
        &self,
        secrets: &[Id],
        limit: u32,
        visit: &mut dyn FnMut(Rating) -> u32,
    ) -> Result<(), Cancelled> {
        let size = secrets.len() as u32;
        // A guess that leaves all secrets in one part gets nowhere.
        let useless = self.floor.part(size);
        let bar = |limit: u32| Rating {
            cost: limit.saturating_sub(2 * size).min(useless).into(),
            surely_wrong: limit >= 2 * size,
            guess: 0,
        };
        Scan::new(self.space, &self.floor, secrets, bar(limit), self.job)
            .run(self.guesses, &mut |rating| bar(visit(rating)))
    }
}

/// A lower bound on the total: every secret but the guess itself needs a second guess.
fn floor_with(option: Rating, secrets: &[Id]) -> u32 {
    2 * secrets.len() as u32 - u32::from(!option.surely_wrong) + option.cost as u32
}
