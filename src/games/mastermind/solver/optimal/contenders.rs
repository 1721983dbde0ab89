//! Lists the guesses that are worth searching.

use super::super::heuristic::best_rating;
use super::super::measure::{Estimate, LargestPart, Measure};
use super::super::scan::{Rating, Scan};
use super::super::space::CodeId;
use super::super::subgame::{Depth, Subgame};
use super::super::symmetry::{PlaceTwins, Symmetry, has_earlier_twin};
use super::BranchAndBound;
use crate::job::Cancelled;

/// A guess, with a lower bound on the total that it leads to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct BoundedGuess {
    pub at_least: u32,
    pub rating: Rating,
}

impl BoundedGuess {
    /// Every secret but the guess itself needs a second guess, and the rating's
    /// value counts the guesses beyond that.
    fn new(rating: Rating, secrets: u32) -> Self {
        let found_at_once = u32::from(!rating.surely_wrong);
        Self {
            at_least: 2 * secrets - found_at_once + rating.value as u32,
            rating,
        }
    }
}

impl BranchAndBound<'_> {
    /// The distinct guesses whose totals may stay below `limit`, with the least bound first.
    pub(super) fn contenders(
        &self,
        game: Subgame,
        symmetry: &Symmetry,
        limit: u32,
    ) -> Result<Vec<BoundedGuess>, Cancelled> {
        if let Some(width) = self.width {
            return self.narrow_contenders(game, width);
        }
        let secrets = game.secrets;
        let absent = self.space.absent_colours(secrets);
        let place_twins = PlaceTwins::of(self.space, secrets);
        let mut contenders = Vec::new();
        self.scan(secrets, limit, &mut |contender| {
            let guess = self.space.code(contender.rating.guess);
            let is_distinct = place_twins.is_first(guess)
                && !has_earlier_twin(self.space.board, guess.colours(), absent)
                && symmetry.is_first(guess);
            if is_distinct {
                contenders.push(contender);
            }
            limit
        })?;
        contenders.sort_unstable();
        Ok(contenders)
    }

    fn narrow_contenders(
        &self,
        game: Subgame,
        width: usize,
    ) -> Result<Vec<BoundedGuess>, Cancelled> {
        let mut ratings = self.most_promising(game.secrets, width)?;
        // A small total may take a long game. With minimax's guess among the contenders,
        // the search keeps to any depth that minimax keeps to.
        if game.depth != Depth::UNLIMITED {
            let safest = best_rating(
                self.space,
                self.guesses,
                &LargestPart,
                game.secrets,
                self.job,
            )?;
            if ratings.iter().all(|rating| rating.guess != safest.guess) {
                ratings.push(safest);
            }
        }
        // An estimate is no bound, so these guesses are all searched.
        let unbounded = |rating| BoundedGuess {
            at_least: 0,
            rating,
        };
        Ok(ratings.into_iter().map(unbounded).collect())
    }

    /// Up to `width` guesses with the least estimated totals, the best first.
    pub(super) fn most_promising(
        &self,
        secrets: &[CodeId],
        width: usize,
    ) -> Result<Vec<Rating>, Cancelled> {
        // A guess that leaves all secrets in one part gets nowhere, and must never be chosen.
        let one_part = self.estimate.part(secrets.len() as u32);
        let useless = Rating {
            value: u64::from(one_part + Estimate::IF_WRONG),
            surely_wrong: false,
            guess: 0,
        };
        let margin = Estimate::margin(secrets.len(), width);
        let mut best: Vec<Rating> = Vec::new();
        let scan = Scan::new(self.space, self.estimate, secrets, useless, self.job);
        scan.run(self.guesses, &mut |rating| {
            best.push(rating);
            best.sort_unstable();
            // Guesses with the same estimate nearly always split alike, so only the first is kept.
            best.dedup_by_key(|rating| rating.value);
            best.truncate(width);
            let too_far_behind = Rating {
                value: best[0].value + margin,
                ..Rating::WORST
            };
            best.retain(|&rating| rating < too_far_behind);
            // Once the list is full, a guess has to beat its last entry.
            match best.get(width - 1) {
                Some(&last) => last,
                None => too_far_behind.min(useless),
            }
        })?;
        Ok(best)
    }

    /// Visits the guesses whose bound is below `limit`. What `visit` returns is the new limit.
    pub(super) fn scan(
        &self,
        secrets: &[CodeId],
        limit: u32,
        visit: &mut dyn FnMut(BoundedGuess) -> u32,
    ) -> Result<(), Cancelled> {
        let size = secrets.len() as u32;
        let mut visit = |rating| visit(BoundedGuess::new(rating, size));
        // The table counts only the number of parts, which says little once the parts are large.
        let has_small_parts = 2 * size <= 7 * self.space.wrong_answers();
        if has_small_parts && let Some(table) = self.answer_table {
            return table.scan(self.space, secrets, limit, &mut visit, self.job);
        }
        let scan = Scan::new(
            self.space,
            &self.lower_bound,
            secrets,
            self.bar(size, limit),
            self.job,
        );
        scan.run(self.guesses, &mut |rating| self.bar(size, visit(rating)))
    }

    /// The rating that a guess has to beat so that its bound is below `limit`.
    fn bar(&self, size: u32, limit: u32) -> Rating {
        // A guess that leaves all secrets in one part gets nowhere, and must never be chosen.
        let useless = self.lower_bound.part(size);
        // A guess that may be right saves one, so it beats the bar even with an equal value.
        let (value, surely_wrong) = match limit.checked_sub(2 * size) {
            None => (0, false),
            Some(value) if value < useless => (value, true),
            Some(_) => (useless, false),
        };
        Rating {
            value: value.into(),
            surely_wrong,
            guess: 0,
        }
    }
}
