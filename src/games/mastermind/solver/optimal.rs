//! The strategy with the least total of guesses, by branch and bound.
//!
//! A set of secrets costs one guess for each of them, plus what each part costs
//! that the guess leaves. Of 40 secrets, with a total of 110 to beat: if a guess
//! leaves parts that need at least 11, 25 and 30, the first is searched only for
//! totals below 110 - 40 - 25 - 30 = 15, and reaching 15 rules the guess out.
//!
//! With a *width*, the same search tries only the most promising guesses.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::census::Census;
use super::guesses::Shelf;
use super::measure::{Estimate, Floor, Measure};
use super::memo::{Bound, Key, Memo};
use super::parallel;
use super::scan::{Rating, Scan};
use super::space::{Id, Space};
use super::strategy::weight;
use super::symmetry::{Symmetry, has_earlier_twin};
use crate::job::{Cancelled, Job};

/// More than any total, and small enough to add up over all parts.
const IMPOSSIBLE: u32 = 1 << 22;
/// As a depth: any number of guesses will do.
pub const UNLIMITED: u8 = u8::MAX;
/// Up to this size, trying the secrets as guesses is quicker than the memo.
const FEW: u32 = 9;
/// Smaller sets are settled sooner without [`share_out`].
const SIZE_WORTH_SHARES: u32 = 100;
/// Each part is asked for more than its even share, since some will fall short of theirs.
const SURPLUS: f32 = 1.2;
/// Lighter sets are not worth handing to other threads.
const WEIGHT_WORTH_THREADS: u64 = 1500;

pub struct Search<'a> {
    pub space: &'a Space,
    pub guesses: &'a [Shelf],
    pub census: Option<&'a Census>,
    pub memo: &'a Memo,
    pub floor: Floor,
    pub estimate: &'a Estimate,
    /// How many guesses to try at each step; `None` for all.
    pub width: Option<usize>,
    pub job: &'a Job<'a>,
}

/// Some secrets, to be found within `depth` guesses.
#[derive(Clone, Copy)]
pub struct Problem<'a> {
    pub secrets: &'a [Id],
    pub depth: u8,
    /// The outermost problem shows the progress.
    pub outermost: bool,
}

impl Problem<'_> {
    fn size(self) -> u32 {
        self.secrets.len() as u32
    }

    fn part(self, secrets: &[Id]) -> Problem<'_> {
        Problem {
            secrets,
            depth: shallower(self.depth),
            outermost: false,
        }
    }
}

/// A part whose least total is not known yet.
#[derive(Clone, Copy)]
struct Open<'a> {
    part: Problem<'a>,
    bound: Bound,
    /// Its key, if nothing but its size is known.
    unseen: Option<Key>,
    /// How much of what is missing to the limit it is asked to make up.
    share: f32,
}

pub fn shallower(depth: u8) -> u8 {
    if depth == UNLIMITED {
        depth
    } else {
        depth.saturating_sub(1)
    }
}

impl Search<'_> {
    /// The guess that leads to the least total; `None` if the depth is not enough.
    /// Ties go to a possible secret, then to the first.
    pub fn best_guess(
        &self,
        problem: Problem,
        symmetry: &Symmetry,
    ) -> Result<Option<Id>, Cancelled> {
        let known = self
            .known(problem)
            .0
            .filter(|known| known.exact)
            .map(|known| known.at_least);
        let reachable = known.map_or_else(|| self.first_try(problem, symmetry), Ok)?;
        let (mut best, mut limit) = (None, IMPOSSIBLE.min(reachable + 1));
        let mut options = self.options(problem.secrets, symmetry, limit)?;
        options.sort_unstable_by_key(|(_, option)| (option.surely_wrong, option.guess));
        if problem.outermost {
            self.job
                .plan((options.len() * problem.secrets.len()) as u64);
        }
        for (at_least, Rating { guess, .. }) in options {
            if at_least.max(known.unwrap_or(0)) < limit {
                let total = self.total_with(guess, problem, symmetry, limit)?;
                (best, limit) = if total < limit {
                    (Some(guess), total)
                } else {
                    (best, limit)
                };
            }
        }
        Ok(best)
    }

    /// Any good guess gives a limit, and with a limit far fewer are worth listing.
    fn first_try(&self, problem: Problem, symmetry: &Symmetry) -> Result<u32, Cancelled> {
        let guess = self.most_promising(problem.secrets, 1)?[0].guess;
        if problem.outermost {
            self.job.plan(10 * u64::from(problem.size()));
        }
        self.total_with(guess, problem, symmetry, IMPOSSIBLE)
    }

    /// The least total if it is below `limit`, or else a lower bound that is not.
    fn least_total(
        &self,
        problem: Problem,
        symmetry: &Symmetry,
        limit: u32,
    ) -> Result<u32, Cancelled> {
        let (known, key) = self.known(problem);
        let known = known.unwrap_or_else(|| self.by_size(problem));
        let Some(key) = key.filter(|_| !known.exact && known.at_least < limit) else {
            return Ok(known.at_least);
        };
        let (mut best, mut tried) = (limit, 0);
        // The guesses with the least floor come first, and leave few others worth listing.
        let least_floor = self.width.is_none().then_some(known.at_least + 1);
        for below in least_floor.into_iter().chain([IMPOSSIBLE]) {
            if best <= tried {
                break;
            }
            for (at_least, option) in self.options(problem.secrets, symmetry, below.min(best))? {
                if at_least >= tried && at_least.max(known.at_least) < best {
                    best = best.min(self.total_with(option.guess, problem, symmetry, best)?);
                }
            }
            tried = below;
        }
        self.memo.put(
            key,
            Bound {
                at_least: best,
                exact: best < limit,
            },
        );
        Ok(best)
    }

    /// Like [`Self::least_total`], with the first guess given. The parts' bounds
    /// are raised in rounds, each dearer than the last, until the limit is hit.
    fn total_with(
        &self,
        guess: Id,
        problem: Problem,
        symmetry: &Symmetry,
        limit: u32,
    ) -> Result<u32, Cancelled> {
        let split = self.space.split(problem.secrets, guess);
        let mut total = problem.size()
            + split
                .parts()
                .map(|part| self.by_size(problem.part(part)).at_least)
                .sum::<u32>();
        let mut open = Vec::with_capacity(split.parts().len());
        for part in split.parts().map(|part| problem.part(part)) {
            if total >= limit {
                return Ok(total);
            }
            let (floor, (known, key)) = (self.by_size(part), self.known(part));
            let bound = known.unwrap_or(floor);
            total += bound.at_least - floor.at_least;
            if !bound.exact {
                open.push(Open {
                    part,
                    bound,
                    unseen: key.filter(|_| known.is_none() && self.width.is_none()),
                    share: 1.0,
                });
            }
        }
        // Small parts are cheap to settle, and leave a tighter limit for the large ones.
        open.reverse();
        for Open {
            part,
            bound,
            unseen,
            ..
        } in &mut open
        {
            if let Some(key) = unseen.filter(|_| total < limit) {
                total -= bound.at_least;
                *bound = self.look_ahead(*part, key)?;
                total += bound.at_least;
            }
        }
        if total >= limit {
            return Ok(total);
        }
        open.retain(|open| !open.bound.exact);
        if self.width.is_none() && problem.size() >= SIZE_WORTH_SHARES {
            share_out(&mut open);
        }
        let symmetry = symmetry.after(self.space.code(guess));
        self.settle(problem, open, &symmetry, total, limit)
    }

    /// Searches the `open` parts until they have raised `total` to the `limit`, or all are exact.
    fn settle(
        &self,
        problem: Problem,
        mut open: Vec<Open>,
        symmetry: &Symmetry,
        total: u32,
        limit: u32,
    ) -> Result<u32, Cancelled> {
        let total = AtomicU32::new(total);
        // Parts that are searched side by side miss each other's rise, and so do more work.
        // Further in, that costs more than the threads gain.
        let threads = problem.outermost
            && weight(self.space.board, problem.size().into()) >= WEIGHT_WORTH_THREADS;
        let mut shows_progress = problem.outermost;
        while !open.is_empty() && total.load(Relaxed) < limit {
            open = parallel::map(self.job, threads, &open, |&(mut open)| {
                let missing = limit.saturating_sub(total.load(Relaxed));
                if missing > 0 {
                    let enough = open.bound.at_least + (missing as f32 * open.share).ceil() as u32;
                    let least = self.least_total(open.part, symmetry, enough)?;
                    let rise = least.saturating_sub(open.bound.at_least);
                    total.fetch_add(rise, Relaxed);
                    open.bound.at_least += rise;
                    (open.bound.exact, open.share) = (least < enough, 1.0);
                }
                if shows_progress {
                    self.job.advance(open.part.size().into());
                }
                Ok(open)
            })?;
            open.retain(|open| !open.bound.exact);
            shows_progress = false;
        }
        Ok(total.into_inner())
    }

    /// What takes no scan to find out, and the set's key unless that settles it.
    fn known(&self, problem: Problem) -> (Option<Bound>, Option<Key>) {
        let Problem { secrets, depth, .. } = problem;
        let size = problem.size();
        let exactly = |at_least| {
            (
                Some(Bound {
                    at_least,
                    exact: true,
                }),
                None,
            )
        };
        let clashes = (3..=FEW)
            .contains(&size)
            .then(|| self.space.best_separator(secrets).0);
        if size > self.floor.capacity(depth) {
            exactly(IMPOSSIBLE)
        } else if size <= 2 || clashes == Some(0) {
            exactly(2 * size - 1)
        } else if depth > 2 && clashes == Some(1) {
            exactly(2 * size)
        } else {
            // What a narrow search tries depends on the names, so its totals do too.
            let key = if self.width.is_some() {
                Key::plain(secrets, depth)
            } else {
                Key::standard(self.space, secrets, depth)
            };
            (self.memo.get(key), Some(key))
        }
    }

    fn by_size(&self, problem: Problem) -> Bound {
        Bound {
            at_least: problem.size() + self.floor.part(problem.size()),
            exact: false,
        }
    }

    /// A better bound: the least floor over all next guesses.
    fn look_ahead(&self, problem: Problem, key: Key) -> Result<Bound, Cancelled> {
        let (secrets, mut best) = (problem.secrets, Rating::WORST);
        self.scan(secrets, IMPOSSIBLE, &mut |rating| {
            best = rating;
            floor_with(best, secrets)
        })?;
        // If no part has more than two secrets, the floor is reached.
        let is_reached = || {
            best.cost <= 1
                || self
                    .space
                    .split(secrets, best.guess)
                    .parts()
                    .all(|part| part.len() <= 2)
        };
        let bound = Bound {
            at_least: floor_with(best, secrets),
            exact: problem.depth > 2 && is_reached(),
        };
        self.memo.put(key, bound);
        Ok(bound)
    }

    /// The different guesses that may stay below `limit`, best first, each behind a lower bound.
    fn options(
        &self,
        secrets: &[Id],
        symmetry: &Symmetry,
        limit: u32,
    ) -> Result<Vec<(u32, Rating)>, Cancelled> {
        if let Some(width) = self.width {
            return Ok(self
                .most_promising(secrets, width)?
                .into_iter()
                .map(|option| (0, option))
                .collect());
        }
        let (mut options, absent) = (Vec::new(), self.space.absent_colours(secrets));
        self.scan(secrets, limit, &mut |rating| {
            let guess = self.space.code(rating.guess);
            if !has_earlier_twin(self.space.board, guess.colours(), absent)
                && symmetry.is_first(guess)
            {
                options.push((floor_with(rating, secrets), rating));
            }
            limit
        })?;
        options.sort_unstable();
        Ok(options)
    }

    /// Guesses with the same estimate nearly always split alike, so only the first counts.
    fn most_promising(&self, secrets: &[Id], width: usize) -> Result<Vec<Rating>, Cancelled> {
        let (estimate, mut best) = (self.estimate, Vec::<Rating>::new());
        // A guess that leaves all secrets in one part gets nowhere.
        let useless = Rating {
            cost: u64::from(estimate.part(secrets.len() as u32) + Estimate::IF_WRONG),
            surely_wrong: false,
            guess: 0,
        };
        Scan::new(self.space, estimate, secrets, useless, self.job).run(
            self.guesses,
            &mut |rating| {
                best.push(rating);
                best.sort_unstable();
                best.dedup_by_key(|rating| rating.cost);
                best.truncate(width);
                let hopeless = Rating {
                    cost: best[0].cost + estimate.doubt(secrets.len(), width),
                    ..Rating::WORST
                };
                best.retain(|&rating| rating < hopeless);
                best.get(width - 1)
                    .copied()
                    .unwrap_or(hopeless.min(useless))
            },
        )?;
        Ok(best)
    }

    /// Visits the guesses whose floor is below `limit`. What `visit` returns is the new limit.
    fn scan(
        &self,
        secrets: &[Id],
        limit: u32,
        visit: &mut dyn FnMut(Rating) -> u32,
    ) -> Result<(), Cancelled> {
        let size = secrets.len() as u32;
        // With more secrets, the parts are too large for their number to say much.
        if let Some(census) = self
            .census
            .filter(|_| size <= 7 * self.space.wrong_answers() / 2)
        {
            return census.scan(self.space, secrets, limit, visit, self.job);
        }
        // A guess that leaves all secrets in one part gets nowhere.
        let useless = self.floor.part(size);
        let bar = |limit: u32| Rating {
            cost: limit.saturating_sub(2 * size).min(useless).into(),
            surely_wrong: limit >= 2 * size && limit - 2 * size < useless,
            guess: 0,
        };
        Scan::new(self.space, &self.floor, secrets, bar(limit), self.job)
            .run(self.guesses, &mut |rating| bar(visit(rating)))
    }
}

/// The last few guesses of a part's total are by far the dearest to prove, and a poor
/// guess is ruled out without them. So at first each part is asked only for a share of
/// what is missing, beside the parts behind it.
fn share_out(open: &mut [Open]) {
    let mut claims = 0.0;
    for open in open.iter_mut().rev() {
        let claim = open.part.size() as f32;
        claims += claim;
        open.share = (SURPLUS * claim / claims).min(1.0);
    }
}

/// A lower bound on the total: every secret but the guess itself needs a second guess.
fn floor_with(option: Rating, secrets: &[Id]) -> u32 {
    2 * secrets.len() as u32 - u32::from(!option.surely_wrong) + option.cost as u32
}
