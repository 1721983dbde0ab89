//! How a code's rank splits into a block and an offset: the block stands for
//! its first pegs, the prefix, and the offset for the rest, the suffix.

use super::super::rules::{Board, Code, Feature, MOST_COLOURS};

/// Below this, padding each block to whole words would waste too much.
const SMALLEST_BLOCK: u64 = 512;
/// 8 KiB, so that a block and its masks stay in the first-level cache.
const LARGEST_BLOCK: u64 = 1 << 16;
/// With this many blocks, a few hundred masks are small beside the table.
const PLENTY_OF_BLOCKS: u64 = 4096;

#[derive(Clone, Copy, Debug)]
pub struct Layout {
    board: Board,
    prefixes: Board,
    /// Without repetition, its colours are those that the prefix leaves, renumbered.
    pub suffixes: Board,
    pub blocks: usize,
    /// Per block.
    pub entries: u32,
    /// Per block.
    pub words: usize,
}

impl Layout {
    pub fn of(board: Board) -> Self {
        let roomy = (board.size() / PLENTY_OF_BLOCKS).min(LARGEST_BLOCK);
        let mut places = 1;
        while places < board.places {
            let (now, next) = (
                suffixes(board, places).size(),
                suffixes(board, places + 1).size(),
            );
            if now >= SMALLEST_BLOCK && next > roomy {
                break;
            }
            places += 1;
        }
        let (prefixes, suffixes) = (
            Board {
                places: board.places - places,
                ..board
            },
            suffixes(board, places),
        );
        Self {
            board,
            prefixes,
            suffixes,
            blocks: prefixes.size() as usize,
            entries: suffixes.size() as u32,
            words: suffixes.size().div_ceil(64) as usize,
        }
    }

    pub fn code(&self, block: usize, offset: usize) -> Code {
        self.board
            .code_at(block as u64 * u64::from(self.entries) + offset as u64)
    }

    pub fn words_of(&self, block: usize) -> std::ops::Range<usize> {
        block * self.words..(block + 1) * self.words
    }

    pub fn prefix(&self, block: usize) -> Prefix {
        Prefix::of(self.prefixes.code_at(block as u64), self.board)
    }

    /// For the suffixes without their first peg, as one block.
    pub fn shorter(&self) -> Self {
        let suffixes = suffixes(self.suffixes, self.suffixes.places - 1);
        Self {
            suffixes,
            blocks: 1,
            entries: suffixes.size() as u32,
            words: suffixes.size().div_ceil(64) as usize,
            ..*self
        }
    }
}

fn suffixes(board: Board, places: u8) -> Board {
    let taken = if board.repeats {
        0
    } else {
        board.places - places
    };
    Board {
        colours: board.colours - taken,
        places,
        ..board
    }
}

/// What all codes of one block have in common.
pub struct Prefix {
    pegs: Code,
    counts: [u8; MOST_COLOURS as usize],
    /// The colours that the suffix cannot have, one bit each.
    used_up: u32,
    /// Without repetition, and with a place for each colour.
    has_every_colour: bool,
    suffix_places: u8,
}

impl Prefix {
    pub fn of(pegs: Code, board: Board) -> Self {
        Self {
            pegs,
            counts: pegs.counts(),
            used_up: if board.repeats { 0 } else { pegs.colours() },
            has_every_colour: !board.repeats && board.colours == board.places,
            suffix_places: board.places - pegs.len() as u8,
        }
    }

    /// Whether the block's codes have `feature`, or else which feature of the suffix decides.
    pub fn decide(&self, feature: Feature) -> Result<bool, Feature> {
        let length = self.pegs.len() as u8;
        let (Feature::At { colour, .. } | Feature::AtLeast { colour, .. }) = feature;
        let count = self.counts[usize::from(colour)];
        match feature {
            Feature::At { place, .. } if place < length => {
                Ok(self.pegs[usize::from(place)] == colour)
            }
            Feature::AtLeast { times, .. } if self.has_every_colour => Ok(times <= 1),
            Feature::AtLeast { times, .. } if times <= count => Ok(true),
            Feature::AtLeast { times, .. } if times - count > self.suffix_places => Ok(false),
            _ if self.used_up >> colour & 1 == 1 => Ok(false),
            Feature::At { place, .. } => Err(Feature::At {
                place: place - length,
                colour: self.renumbered(colour),
            }),
            Feature::AtLeast { times, .. } => Err(Feature::AtLeast {
                times: times - count,
                colour: self.renumbered(colour),
            }),
        }
    }

    /// The colour's number among those that the prefix leaves.
    fn renumbered(&self, colour: u8) -> u8 {
        match self.used_up {
            // Spares boards with repetition a count of bits for every feature of every block.
            0 => colour,
            used_up => colour - (used_up & ((1 << colour) - 1)).count_ones() as u8,
        }
    }
}
