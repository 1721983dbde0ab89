//! Which codes have a feature, worked out one peg at a time.

use super::super::rules::{Board, Feature};
use super::bitmap;
use crate::job::{Cancelled, Job};

/// Whether the codes of a board have a feature.
#[derive(Clone, Copy)]
pub enum Presence {
    InAll,
    InNone,
    /// Some have it: those that have this feature.
    Depends(Feature),
}

/// Settles the features that all codes of `board` have, or that none has.
pub fn presence(feature: Feature, board: Board) -> Presence {
    let has_every_colour = !board.repeats && board.colours == board.places;
    match feature {
        Feature::AtLeast { times: 0, .. } => Presence::InAll,
        Feature::AtLeast { times, .. } if times > board.places => Presence::InNone,
        Feature::AtLeast { times: 2.., .. } if !board.repeats => Presence::InNone,
        Feature::AtLeast { .. } if has_every_colour => Presence::InAll,
        _ => Presence::Depends(feature),
    }
}

/// Whether the codes of `board` that begin with the colour `first` have `feature`.
/// If that depends on their other pegs, the result is a feature of `board.after(1)`.
pub fn presence_after(first: u8, feature: Feature, board: Board) -> Presence {
    // Without repetition, the colours behind `first` move up to close the gap.
    let renumbered = |colour: u8| colour - u8::from(!board.repeats && colour > first);
    let of_the_rest = match feature {
        Feature::At { place: 0, colour } if colour == first => return Presence::InAll,
        Feature::At { place: 0, .. } => return Presence::InNone,
        Feature::At { colour, .. } if colour == first && !board.repeats => return Presence::InNone,
        Feature::At { place, colour } => Feature::At {
            place: place - 1,
            colour: renumbered(colour),
        },
        Feature::AtLeast { times: 2.., .. } if !board.repeats => return Presence::InNone,
        Feature::AtLeast { times, colour } => Feature::AtLeast {
            times: times - u8::from(colour == first),
            colour: renumbered(colour),
        },
    };
    presence(of_the_rest, board.after(1))
}

/// For each feature, a bitmap of the codes of one board that have it.
pub struct FeatureBitmaps {
    board: Board,
    /// The bitmaps stand at their features' indices, and are padded to whole vectors.
    bitmaps: Vec<Vec<u64>>,
}

impl FeatureBitmaps {
    pub fn count(board: Board) -> usize {
        2 * usize::from(board.colours) * usize::from(board.places)
    }

    /// The codes with the same first peg lie side by side. So a board's bitmaps are
    /// put together from those of the board one place shorter, once for each first peg.
    pub fn new(board: Board, job: &Job) -> Result<Self, Cancelled> {
        let words = board.size().div_ceil(64) as usize;
        let empty = vec![0; words.next_multiple_of(bitmap::LANES)];
        let mut bitmaps = vec![empty; Self::count(board)];
        if board.places == 0 {
            return Ok(Self { board, bitmaps });
        }
        let rest = Self::new(board.after(1), job)?;
        let rest_size = rest.board.size() as usize;
        let mut all = vec![0; rest_size.div_ceil(64)];
        bitmap::fill(&mut all, rest_size as u32);
        for first in 0..board.colours {
            job.check()?;
            for feature in all_features(board) {
                let source = match presence_after(first, feature, board) {
                    Presence::InNone => continue,
                    Presence::InAll => &all,
                    Presence::Depends(feature) => rest.bitmap(feature),
                };
                let target = &mut bitmaps[index(feature, board)];
                bitmap::insert(target, usize::from(first) * rest_size, source);
            }
        }
        Ok(Self { board, bitmaps })
    }

    pub fn bitmap(&self, feature: Feature) -> &[u64] {
        &self.bitmaps[index(feature, self.board)]
    }
}

fn all_features(board: Board) -> impl Iterator<Item = Feature> {
    (0..board.colours).flat_map(move |colour| {
        let at = (0..board.places).map(move |place| Feature::At { place, colour });
        let at_least = (1..=board.places).map(move |times| Feature::AtLeast { times, colour });
        at.chain(at_least)
    })
}

/// The feature's position in [`all_features`].
fn index(feature: Feature, board: Board) -> usize {
    let (colour, within_colour) = match feature {
        Feature::At { place, colour } => (colour, place),
        Feature::AtLeast { times, colour } => (colour, board.places + times - 1),
    };
    2 * usize::from(board.places) * usize::from(colour) + usize::from(within_colour)
}
