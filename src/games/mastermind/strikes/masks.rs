//! Which suffixes meet a tally, as one bit each.
//!
//! Each feature has a bitmap of the suffixes that have it. Adding those bitmaps
//! counts features for 64 suffixes per word. Most prefixes leave the same few
//! demands on the suffix, so finished masks are kept.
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

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::super::rules::{Feature, Tally};
use super::bitmap;
use super::layout::{Layout, Prefix};
use crate::job::{Cancelled, Job};

/// The kept masks may take one part in so many of the table's memory.
const CACHE_SHARE: usize = 64;

pub struct Masks {
    features: Features,
    cache: FxHashMap<Demand, Rc<[u64]>>,
    most_cached: usize,
    rest: Demand,
}

/// A [`Tally`] for a suffix, with each feature as its number, which is quicker to hash.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Demand {
    features: Vec<u16>,
    exactly: u8,
}

impl Masks {
    /// The most bytes that it takes, with some blocks to work on.
    pub fn memory(layout: Layout) -> u64 {
        let bitmaps = 2 * Features::count(layout) + most_cached(layout) + 16;
        (bitmaps * (8 * layout.words + 256)) as u64
    }

    pub fn new(layout: Layout, job: &Job) -> Result<Self, Cancelled> {
        Ok(Self {
            features: Features::new(layout, job)?,
            cache: FxHashMap::default(),
            most_cached: most_cached(layout),
            rest: Demand::default(),
        })
    }

    /// Clears the codes in `block` that miss one of the `tallies`, and returns how
    /// many are left; if none, its words mean nothing. A `fresh` block counts as
    /// full, whatever its words hold.
    pub fn restrict(
        &mut self,
        block: &mut [u64],
        mut fresh: bool,
        prefix: &Prefix,
        tallies: &[Tally],
        job: &Job,
    ) -> Result<u32, Cancelled> {
        // A fresh block's first mask waits for the second, so that each word is written once.
        let (mut waiting, mut left) = (None::<Rc<_>>, None);
        for (index, tally) in tallies.iter().enumerate() {
            if index % 16 == 0 {
                job.check()?;
            }
            if left == Some(0) || !self.reduce(tally, prefix) {
                return Ok(0);
            } else if self.rest.features.is_empty() {
                continue;
            }
            let mask = self.mask();
            match waiting.take() {
                Some(first) => left = Some(bitmap::write_both(block, &first, &mask)),
                None if std::mem::take(&mut fresh) => waiting = Some(mask),
                None => left = Some(bitmap::intersect(block, &mask)),
            }
        }
        if let Some(only) = waiting {
            return Ok(bitmap::write_both(block, &only, &only));
        } else if fresh {
            bitmap::fill(block, self.features.layout.entries);
        }
        Ok(left.unwrap_or_else(|| bitmap::count(block)))
    }

    /// Writes what `tally` still demands after `prefix` to [`Self::rest`]. False
    /// means that no suffix can meet it.
    fn reduce(&mut self, tally: &Tally, prefix: &Prefix) -> bool {
        let Self { features, rest, .. } = self;
        rest.features.clear();
        let mut met = 0;
        for &feature in &tally.features {
            match prefix.decide(feature) {
                Ok(has) => met += u8::from(has),
                Err(open) => rest.features.push(features.number(open)),
            }
        }
        rest.exactly = tally.exactly.wrapping_sub(met);
        met <= tally.exactly && usize::from(rest.exactly) <= rest.features.len()
    }

    /// The suffixes that meet [`Self::rest`].
    fn mask(&mut self) -> Rc<[u64]> {
        if let Some(mask) = self.cache.get(&self.rest) {
            return Rc::clone(mask);
        } else if self.cache.len() == self.most_cached {
            self.cache.clear();
        }
        let Self { features, rest, .. } = self;
        let addends = Vec::from_iter(rest.features.iter().map(|&number| features.bitmap(number)));
        let mask = Rc::from(bitmap::exactly(
            rest.exactly,
            &addends,
            features.layout.entries,
        ));
        self.cache.insert(rest.clone(), Rc::clone(&mask));
        mask
    }
}

fn most_cached(layout: Layout) -> usize {
    (layout.blocks / CACHE_SHARE).max(16)
}

/// One bitmap over the suffixes for each feature that a suffix can have.
struct Features {
    layout: Layout,
    /// By the feature's number, and padded to whole vectors.
    bitmaps: Vec<Vec<u64>>,
}

impl Features {
    fn count(layout: Layout) -> usize {
        2 * usize::from(layout.suffixes.colours) * usize::from(layout.suffixes.places)
    }

    fn new(layout: Layout, job: &Job) -> Result<Self, Cancelled> {
        let mut features = Self {
            layout,
            bitmaps: vec![
                vec![0; layout.words.next_multiple_of(bitmap::LANES)];
                Self::count(layout)
            ],
        };
        // The suffixes with the same first peg lie side by side. So a board's
        // bitmaps are those of the board one place shorter, once for each first peg.
        let board = layout.suffixes;
        if board.places == 0 {
            return Ok(features);
        }
        let rest = Self::new(layout.shorter(), job)?;
        let (length, all) = (
            rest.layout.entries as usize,
            bitmap::exactly(0, &[], rest.layout.entries),
        );
        for first in 0..board.colours {
            job.check()?;
            let prefix = Prefix::of([first].into_iter().collect(), board);
            for (place, colour) in (0..board.places)
                .flat_map(|place| (0..board.colours).map(move |colour| (place, colour)))
            {
                for feature in [
                    Feature::At { place, colour },
                    Feature::AtLeast {
                        times: place + 1,
                        colour,
                    },
                ] {
                    let source = match prefix.decide(feature) {
                        Ok(false) => continue,
                        Ok(true) => &all,
                        Err(open) => rest.bitmap(rest.number(open)),
                    };
                    let number = features.number(feature);
                    bitmap::insert(
                        &mut features.bitmaps[usize::from(number)],
                        usize::from(first) * length,
                        source,
                    );
                }
            }
        }
        Ok(features)
    }

    fn number(&self, feature: Feature) -> u16 {
        let (row, colour) = match feature {
            Feature::At { place, colour } => (2 * place, colour),
            Feature::AtLeast { times, colour } => (2 * times - 1, colour),
        };
        u16::from(row) * u16::from(self.layout.suffixes.colours) + u16::from(colour)
    }

    fn bitmap(&self, number: u16) -> &[u64] {
        &self.bitmaps[usize::from(number)]
    }
}
