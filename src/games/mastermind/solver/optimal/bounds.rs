//! What can be said of a set's least total without searching it.

use super::super::canonical;
use super::super::measure::Measure;
use super::super::memo::{SetKey, TotalBound};
use super::super::scan::Rating;
use super::super::subgame::Subgame;
use super::contenders::BoundedGuess;
use super::{BranchAndBound, IMPOSSIBLE};
use crate::job::Cancelled;

/// For a set of up to this size, trying its secrets as guesses is quicker than asking the memo.
const SMALL_SET: u32 = 9;

/// What is known of a set's least total. A set that is not settled comes with its key in the memo.
pub enum Lookup {
    Exact(u32),
    AtLeast(u32, SetKey),
    Unseen(SetKey),
}

impl BranchAndBound<'_> {
    /// Every secret needs one guess, and the lower bound counts the further ones.
    pub(super) fn bound_by_size(&self, size: u32) -> u32 {
        size + self.lower_bound.part(size)
    }

    pub(super) fn look_up(&self, game: Subgame) -> Lookup {
        if let Some(total) = self.obvious_total(game) {
            return Lookup::Exact(total);
        }
        let key = match self.width {
            // Which guesses a narrow search tries depends on the names, and so do its totals.
            Some(_) => SetKey::new(game.secrets.iter().map(|&id| id.into()), game.depth),
            None => canonical::key(self.space, game.secrets, game.depth),
        };
        match self.memo.get(key) {
            Some(bound) if bound.is_exact => Lookup::Exact(bound.at_least),
            Some(bound) => Lookup::AtLeast(bound.at_least, key),
            None => Lookup::Unseen(key),
        }
    }

    fn obvious_total(&self, game: Subgame) -> Option<u32> {
        let size = game.size();
        if size > self.lower_bound.capacity(game.depth.as_byte()) {
            return Some(IMPOSSIBLE);
        }
        // At best, one secret is found with one guess and each of the others with two.
        let best_case = 2 * size - 1;
        if size <= 2 {
            return Some(best_case);
        }
        if size > SMALL_SET {
            return None;
        }
        match self.space.best_separator(game.secrets).clashes {
            0 => Some(best_case),
            // One secret needs a third guess. A guess that is no secret could do no better.
            1 if game.depth.allows(3) => Some(best_case + 1),
            _ => None,
        }
    }

    /// A better bound than the size gives: the least of the bounds of all next guesses.
    pub(super) fn look_ahead(&self, game: Subgame, key: SetKey) -> Result<TotalBound, Cancelled> {
        let mut best = BoundedGuess {
            at_least: IMPOSSIBLE,
            rating: Rating::WORST,
        };
        self.scan(game.secrets, IMPOSSIBLE, &mut |better| {
            best = better;
            best.at_least
        })?;
        // A part of one or two secrets needs just what its size says, so then the bound is reached.
        let has_only_tiny_parts = || {
            let split = self.space.split(game.secrets, best.rating.guess);
            split.parts().all(|part| part.len() <= 2)
        };
        let is_reached = || best.rating.value <= 1 || has_only_tiny_parts();
        let bound = TotalBound {
            at_least: best.at_least,
            is_exact: game.depth.allows(3) && is_reached(),
        };
        self.memo.put(key, bound);
        Ok(bound)
    }
}
