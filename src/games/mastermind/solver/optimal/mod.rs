//! Finds the strategy with the least total of guesses, by branch and bound.
//!
//! The *total* of a set of secrets is one guess for each of them, plus the totals of
//! the parts that the guess leaves. The search is only ever interested in totals below
//! a *limit*. Take 40 secrets and a limit of 110. If a guess leaves parts that need at
//! least 11, 25 and 30, the first part gets the limit 110 - 40 - 25 - 30 = 15, and as
//! soon as it is known to need 15, the guess is ruled out.
//!
//! This file has the recursion. `bounds` says what a set needs at least, and
//! `contenders` lists the guesses that are worth trying. With a *width*, the same
//! search tries only the most promising guesses; that is the strategy `vorausschau`.

mod bounds;
mod contenders;

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::answer_table::AnswerTable;
use super::guesses::BagBlock;
use super::limits::weight;
use super::measure::{Estimate, LowerBound};
use super::memo::{SetKey, SetMemo, TotalBound};
use super::parallel;
use super::space::{CodeId, Space};
use super::subgame::Subgame;
use super::symmetry::Symmetry;
use crate::job::{Cancelled, Job};
use bounds::Lookup;

/// This is more than any real total, and small enough to add up over all parts.
const IMPOSSIBLE: u32 = 1 << 22;
/// A smaller set is settled sooner without [`share_out`].
const SIZE_WORTH_SHARES: u32 = 100;
/// Each part is asked for more than its even share, since some will fall short of theirs.
const SURPLUS: f32 = 1.2;
/// A lighter set is not worth handing to other threads.
const WEIGHT_WORTH_THREADS: u64 = 1500;

pub struct BranchAndBound<'a> {
    pub space: &'a Space,
    pub guesses: &'a [BagBlock],
    pub answer_table: Option<&'a AnswerTable>,
    pub memo: &'a SetMemo,
    pub lower_bound: LowerBound,
    pub estimate: &'a Estimate,
    /// How many guesses to try at each step. `None` tries all, and so proves its result.
    pub width: Option<usize>,
    pub job: &'a Job<'a>,
}

/// A part whose least total is not known yet.
struct OpenPart<'a> {
    game: Subgame<'a>,
    bound: TotalBound,
    /// The part's key, if its bound comes from its size alone and a look ahead may raise it.
    unseen: Option<SetKey>,
    /// The fraction of the gap to the limit that this part is asked to close.
    share: f32,
}

impl BranchAndBound<'_> {
    /// The guess that leads to the least total, or `None` if the depth is not enough.
    /// Ties go to a possible secret, then to the alphabetically first guess.
    pub fn best_guess(
        &self,
        game: Subgame,
        symmetry: &Symmetry,
    ) -> Result<Option<CodeId>, Cancelled> {
        let least_total = match self.look_up(game) {
            Lookup::Exact(total) => Some(total),
            _ => None,
        };
        let reachable = match least_total {
            Some(total) => total,
            None => self.total_of_a_good_guess(game, symmetry)?,
        };
        let mut limit = IMPOSSIBLE.min(reachable + 1);
        let mut contenders = self.contenders(game, symmetry, limit)?;
        // In this order, a later guess wins only with a smaller total, which settles the ties.
        contenders.sort_unstable_by_key(|contender| contender.rating.tie_break());
        if game.is_outermost {
            self.job
                .plan(contenders.len() as u64 * u64::from(game.size()));
        }

        let mut best = None;
        for contender in contenders {
            if contender.at_least.max(least_total.unwrap_or(0)) >= limit {
                continue;
            }
            let guess = contender.rating.guess;
            let total = self.total_with(guess, game, symmetry, limit)?;
            if total < limit {
                best = Some(guess);
                limit = total;
            }
        }
        Ok(best)
    }

    /// The total of any good guess gives a limit, and with a limit far fewer guesses contend.
    fn total_of_a_good_guess(&self, game: Subgame, symmetry: &Symmetry) -> Result<u32, Cancelled> {
        let guess = self.most_promising(game.secrets, 1)?[0].guess;
        if game.is_outermost {
            // This first try is roughly a tenth of the work.
            self.job.plan(10 * u64::from(game.size()));
        }
        self.total_with(guess, game, symmetry, IMPOSSIBLE)
    }

    /// The least total if it is below `limit`. Otherwise some lower bound of at least `limit`.
    fn least_total(
        &self,
        game: Subgame,
        symmetry: &Symmetry,
        limit: u32,
    ) -> Result<u32, Cancelled> {
        let (at_least, key) = match self.look_up(game) {
            Lookup::Exact(total) => return Ok(total),
            Lookup::AtLeast(at_least, key) => (at_least, key),
            Lookup::Unseen(key) => (self.bound_by_size(game.size()), key),
        };
        if at_least >= limit {
            return Ok(at_least);
        }

        // The first round lists only the guesses that might reach the lower bound itself.
        // They are few, and the total that they reach leaves few others for the second round.
        let ceilings: &[u32] = match self.width {
            None => &[at_least + 1, IMPOSSIBLE],
            Some(_) => &[IMPOSSIBLE],
        };
        let mut best = limit;
        let mut tried_below = 0;
        for &ceiling in ceilings {
            if best <= tried_below {
                break;
            }
            for contender in self.contenders(game, symmetry, ceiling.min(best))? {
                let is_new = contender.at_least >= tried_below;
                if is_new && contender.at_least.max(at_least) < best {
                    let total = self.total_with(contender.rating.guess, game, symmetry, best)?;
                    best = best.min(total);
                }
            }
            tried_below = ceiling;
        }
        let bound = TotalBound {
            at_least: best,
            is_exact: best < limit,
        };
        self.memo.put(key, bound);
        Ok(best)
    }

    /// Like [`Self::least_total`], with the first guess given. The parts' bounds are raised
    /// in four steps, each dearer than the last, and any step may reach the limit.
    fn total_with(
        &self,
        guess: CodeId,
        game: Subgame,
        symmetry: &Symmetry,
        limit: u32,
    ) -> Result<u32, Cancelled> {
        // Step 1 bounds each part by its size.
        let split = self.space.split(game.secrets, guess);
        let by_size = split
            .parts()
            .map(|part| self.bound_by_size(part.len() as u32));
        let mut total = game.size() + by_size.sum::<u32>();

        // Step 2 asks the memo.
        let mut open = Vec::with_capacity(split.parts().len());
        for part in split.parts().map(|part| game.part(part)) {
            if total >= limit {
                return Ok(total);
            }
            let by_size = self.bound_by_size(part.size());
            let (at_least, unseen) = match self.look_up(part) {
                Lookup::Exact(least) => {
                    total += least - by_size;
                    continue;
                }
                Lookup::AtLeast(at_least, _) => (at_least, None),
                // A look ahead bounds the best of all guesses, which says little of a narrow search.
                Lookup::Unseen(key) => (by_size, self.width.is_none().then_some(key)),
            };
            total += at_least - by_size;
            open.push(OpenPart {
                game: part,
                bound: TotalBound {
                    at_least,
                    is_exact: false,
                },
                unseen,
                share: 1.0,
            });
        }

        // Step 3 looks one guess ahead. From here on the small parts come first: they are
        // cheap to settle, and leave a tighter limit for the large ones.
        open.reverse();
        for part in &mut open {
            if total < limit
                && let Some(key) = part.unseen
            {
                total -= part.bound.at_least;
                part.bound = self.look_ahead(part.game, key)?;
                total += part.bound.at_least;
            }
        }
        if total >= limit {
            return Ok(total);
        }

        // Step 4 searches.
        open.retain(|part| !part.bound.is_exact);
        if self.width.is_none() && game.size() >= SIZE_WORTH_SHARES {
            share_out(&mut open);
        }
        let symmetry = symmetry.after(self.space.code(guess));
        self.search_parts(game, open, &symmetry, total, limit)
    }

    /// Searches the `open` parts until they have raised `total` to the `limit`, or all are exact.
    fn search_parts(
        &self,
        game: Subgame,
        mut open: Vec<OpenPart>,
        symmetry: &Symmetry,
        total: u32,
        limit: u32,
    ) -> Result<u32, Cancelled> {
        let total = AtomicU32::new(total);
        // Parts that are searched side by side miss each other's rise, and so do more work.
        // Below the outermost subgame, that costs more than the threads gain.
        let is_heavy = weight(self.space.board, game.size().into()) >= WEIGHT_WORTH_THREADS;
        let worth_threads = game.is_outermost && is_heavy;
        let mut shows_progress = game.is_outermost;
        while !open.is_empty() && total.load(Relaxed) < limit {
            open = parallel::map(self.job, worth_threads, open, |mut part| {
                let gap = limit.saturating_sub(total.load(Relaxed));
                if gap > 0 {
                    let rise = self.raise(&mut part, gap, symmetry)?;
                    total.fetch_add(rise, Relaxed);
                }
                if shows_progress {
                    self.job.advance(part.game.size().into());
                }
                Ok(part)
            })?;
            open.retain(|part| !part.bound.is_exact);
            shows_progress = false;
        }
        Ok(total.into_inner())
    }

    /// Searches `part` until its bound has risen by its share of the `gap`, or is exact.
    /// Returns by how much the bound rose. The next time, the part is asked for the whole gap.
    fn raise(&self, part: &mut OpenPart, gap: u32, symmetry: &Symmetry) -> Result<u32, Cancelled> {
        let wanted_rise = (gap as f32 * part.share).ceil() as u32;
        let limit = part.bound.at_least + wanted_rise;
        let least = self.least_total(part.game, symmetry, limit)?;
        let rise = least.saturating_sub(part.bound.at_least);
        part.bound.at_least += rise;
        part.bound.is_exact = least < limit;
        part.share = 1.0;
        Ok(rise)
    }
}

/// The last few guesses of a part's total are by far the dearest to prove, and a poor
/// guess can be ruled out without them. So at first each part is asked only for a share
/// of the gap, by its size beside the parts that are searched after it.
fn share_out(open: &mut [OpenPart]) {
    let mut size_from_here_on = 0.0;
    for part in open.iter_mut().rev() {
        let size = part.game.size() as f32;
        size_from_here_on += size;
        part.share = (SURPLUS * size / size_from_here_on).min(1.0);
    }
}
