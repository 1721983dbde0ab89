//! Which suffixes meet a tally, as one bit each.
//!
//! Each feature has a bitmap of the suffixes that have it. Adding those bitmaps
//! counts features for 64 suffixes per word. Most prefixes leave the same few
//! demands on the suffix, so finished masks are kept.

use rustc_hash::FxHashMap;

use super::super::rules::{Feature, Tally};
use super::bitmap;
use super::layout::{Layout, Prefix};

/// The kept masks may take one part in so many of the table's memory.
const CACHE_SHARE: usize = 64;

pub struct Masks {
    features: Features,
    cache: FxHashMap<Tally, Vec<u64>>,
    most_cached: usize,
    rest: Tally,
}

impl Masks {
    pub fn new(layout: Layout) -> Self {
        Self {
            features: Features::new(layout),
            cache: FxHashMap::default(),
            most_cached: (layout.blocks / CACHE_SHARE).max(16),
            rest: Tally::default(),
        }
    }

    /// Clears the codes in `block` that miss one of the `tallies`. False means
    /// that all of them do, and leaves `block` undefined.
    pub fn restrict(&mut self, block: &mut [u64], prefix: &Prefix, tallies: &[Tally]) -> bool {
        for tally in tallies {
            if !prefix.reduce(tally, &mut self.rest) {
                return false;
            }
            if let Some(mask) = self.cache.get(&self.rest) {
                bitmap::intersect(block, mask);
                continue;
            }
            let addends = self
                .rest
                .features
                .iter()
                .map(|&feature| self.features.bitmap(feature));
            let mask = bitmap::exactly(self.rest.exactly, addends, self.features.layout.entries);
            bitmap::intersect(block, &mask);
            if self.cache.len() == self.most_cached {
                self.cache.clear();
            }
            self.cache.insert(self.rest.clone(), mask);
        }
        true
    }
}

/// One bitmap over the suffixes for each feature that a suffix can have.
struct Features {
    layout: Layout,
    bitmaps: Vec<u64>,
}

impl Features {
    fn new(layout: Layout) -> Self {
        let board = layout.suffixes;
        let count = 2 * usize::from(board.colours) * usize::from(board.places);
        let mut features = Self {
            layout,
            bitmaps: vec![0; count * layout.words],
        };
        for (offset, suffix) in board.codes().enumerate() {
            let (word, bit) = (offset / 64, 1 << (offset % 64));
            for (place, (colour, times)) in (0..).zip(suffix.numbered()) {
                for feature in [
                    Feature::At { place, colour },
                    Feature::AtLeast { times, colour },
                ] {
                    let start = features.start(feature);
                    features.bitmaps[start + word] |= bit;
                }
            }
        }
        features
    }

    fn start(&self, feature: Feature) -> usize {
        let (row, colour) = match feature {
            Feature::At { place, colour } => (2 * place, colour),
            Feature::AtLeast { times, colour } => (2 * times - 1, colour),
        };
        (usize::from(row) * usize::from(self.layout.suffixes.colours) + usize::from(colour))
            * self.layout.words
    }

    fn bitmap(&self, feature: Feature) -> &[u64] {
        &self.bitmaps[self.start(feature)..][..self.layout.words]
    }
}
