//! A *mask* has one bit for each suffix, which is set if the suffix meets a tally.
//!
//! Each feature has a bitmap of the suffixes that have it. Adding those bitmaps
//! counts features for 64 suffixes per word. Most prefixes leave the same few
//! demands on the suffix (see `demands`), so finished masks are kept.
//!
//! With two colours and two places, for "exactly one peg of AB matches":
//!
//! ```text
//! suffix            AA AB BA BB
//! A at place 1       1  1  0  0
//! B at place 2       0  1  0  1
//! sum                1  2  0  1
//! mask: sum is 1     1  0  0  1
//! ```

use std::ops::Range;
use std::rc::Rc;

use super::super::rules::Tally;
use super::bitmap;
use super::demands::{Demand, Demands, StateId};
use super::features::FeatureBitmaps;
use super::layout::{BlockLayout, PrefixCounter};
use crate::job::{Cancelled, Job};

/// The kept masks may take one part in so many of the table's memory.
const CACHE_SHARE: usize = 48;
/// The job is checked once for so many tallies that are applied to a block.
const TALLIES_PER_CHECK: usize = 16;

/// What a block holds before it is restricted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Before {
    /// All its codes are possible, whatever its words hold.
    Full,
    /// Its words say which codes are possible.
    Stored,
}

/// Applies some tallies to the blocks of a table.
pub struct Masks<'a> {
    layout: BlockLayout,
    prefixes: PrefixCounter,
    features: FeatureBitmaps,
    demands: Demands<'a>,
    /// The masks that are kept, each at the id of its state in `demands`.
    cache: Vec<Option<Rc<[u64]>>>,
    cached: usize,
}

impl<'a> Masks<'a> {
    /// The most bytes that it takes, with some blocks to work on.
    pub fn memory(layout: BlockLayout) -> u64 {
        // While the features' bitmaps are built, those of a shorter board exist beside them.
        let bitmaps = 2 * FeatureBitmaps::count(layout.suffixes) + most_masks(layout) + 16;
        let bytes_per_bitmap = 8 * layout.words_per_block + 256;
        (bitmaps * bytes_per_bitmap) as u64 + most_states(layout) as u64 * Demands::BYTES_PER_STATE
    }

    pub fn new(layout: BlockLayout, tallies: &'a [Tally], job: &Job) -> Result<Self, Cancelled> {
        Ok(Self {
            layout,
            prefixes: PrefixCounter::new(layout),
            features: FeatureBitmaps::new(layout.suffixes, job)?,
            demands: Demands::new(layout.board, tallies),
            cache: Vec::new(),
            cached: 0,
        })
    }

    /// Clears the codes of `block` that miss one of the tallies with these `indices`.
    /// Returns how many codes are left. If none is, the `words` mean nothing: they may
    /// not have been written, so that the system need not provide their pages.
    pub fn restrict(
        &mut self,
        block: usize,
        words: &mut [u64],
        before: Before,
        indices: Range<usize>,
        job: &Job,
    ) -> Result<u32, Cancelled> {
        // In a full block, the first mask waits for the second, so that each word is written once.
        let mut waiting: Option<Rc<[u64]>> = None;
        let mut left = None;
        for (applied, index) in indices.enumerate() {
            if applied % TALLIES_PER_CHECK == 0 {
                job.check()?;
                self.forget_if_full();
            }
            let prefix = self.prefixes.picks_of(block);
            let mask = match self.demands.after(index, prefix) {
                Demand::Met => continue,
                Demand::Missed => return Ok(0),
                Demand::Open(state) => self.mask(state),
            };
            match waiting.take() {
                Some(first) => left = Some(bitmap::write_both(words, &first, &mask)),
                None if before == Before::Full && left.is_none() => waiting = Some(mask),
                None => left = Some(bitmap::intersect(words, &mask)),
            }
            if left == Some(0) {
                return Ok(0);
            }
        }
        if let Some(only) = waiting {
            return Ok(bitmap::write_both(words, &only, &only));
        }
        if let Some(left) = left {
            return Ok(left);
        }
        if before == Before::Full {
            bitmap::fill(words, self.layout.entries_per_block);
        }
        Ok(bitmap::count(words))
    }

    /// The suffixes that meet the tally of `state`.
    fn mask(&mut self, state: StateId) -> Rc<[u64]> {
        if let Some(Some(mask)) = self.cache.get(usize::from(state)) {
            return Rc::clone(mask);
        }
        let Tally { features, exactly } = self.demands.tally(state);
        let addends: Vec<_> = features
            .iter()
            .map(|&feature| self.features.bitmap(feature))
            .collect();
        let mask = Rc::from(bitmap::exactly(
            *exactly,
            &addends,
            self.layout.entries_per_block,
        ));
        self.cache.resize(self.demands.state_count(), None);
        self.cache[usize::from(state)] = Some(Rc::clone(&mask));
        self.cached += 1;
        mask
    }

    /// Bounds the memory. What is forgotten is worked out again when it is next needed.
    fn forget_if_full(&mut self) {
        let has_too_many_states = self.demands.state_count() >= most_states(self.layout);
        if has_too_many_states {
            self.demands.clear();
        }
        if has_too_many_states || self.cached >= most_masks(self.layout) {
            self.cache.clear();
            self.cached = 0;
        }
    }
}

fn most_masks(layout: BlockLayout) -> usize {
    (layout.blocks / CACHE_SHARE).max(16)
}

fn most_states(layout: BlockLayout) -> usize {
    (layout.blocks / 4).clamp(256, 8192)
}
