//! How the table is divided into blocks.
//!
//! A code's first pegs are its *prefix*, and the rest are its *suffix*. The codes with
//! one prefix form a block, which has one bit for each suffix.

use std::ops::Range;

use super::super::rules::{Board, Code, MOST_PLACES};

/// With fewer entries, padding each block to whole words would waste too much.
const SMALLEST_BLOCK: u64 = 512;
/// These entries take 8 KiB, so that a block and its masks stay in the first-level cache.
const LARGEST_BLOCK: u64 = 1 << 16;
/// With this many blocks, a few hundred masks are small beside the table.
const PLENTY_OF_BLOCKS: u64 = 4096;

#[derive(Clone, Copy, Debug)]
pub struct BlockLayout {
    pub board: Board,
    /// The prefixes and the suffixes are the codes of two smaller boards.
    pub prefixes: Board,
    pub suffixes: Board,
    pub blocks: usize,
    pub entries_per_block: u32,
    pub words_per_block: usize,
}

impl BlockLayout {
    pub fn of(board: Board) -> Self {
        let largest_block = (board.size() / PLENTY_OF_BLOCKS).min(LARGEST_BLOCK);
        // The suffix grows while its block is too small, or while a larger block still fits.
        let mut prefix_length = board.places - 1;
        while prefix_length > 0 {
            let is_too_small = board.after(prefix_length).size() < SMALLEST_BLOCK;
            let larger_fits = board.after(prefix_length - 1).size() <= largest_block;
            if !is_too_small && !larger_fits {
                break;
            }
            prefix_length -= 1;
        }
        let prefixes = Board {
            places: prefix_length,
            ..board
        };
        let suffixes = board.after(prefix_length);
        Self {
            board,
            prefixes,
            suffixes,
            blocks: prefixes.size() as usize,
            entries_per_block: suffixes.size() as u32,
            words_per_block: suffixes.size().div_ceil(64) as usize,
        }
    }

    /// The code of the bit at `offset` in `block`.
    pub fn code(&self, block: usize, offset: usize) -> Code {
        let first_rank = block as u64 * u64::from(self.entries_per_block);
        self.board.code_at(first_rank + offset as u64)
    }

    pub fn words_of(&self, block: usize) -> Range<usize> {
        block * self.words_per_block..(block + 1) * self.words_per_block
    }
}

/// Finds a block's prefix. Blocks are mostly visited in order, and counting on from
/// the previous prefix is far quicker than dividing the block's number into digits.
pub struct PrefixCounter {
    prefixes: Board,
    block: usize,
    /// The prefix of `block`, as [`Board::picks_at`] gives it.
    picks: [u8; MOST_PLACES as usize],
}

impl PrefixCounter {
    pub fn new(layout: BlockLayout) -> Self {
        Self {
            prefixes: layout.prefixes,
            block: 0,
            picks: [0; MOST_PLACES as usize],
        }
    }

    pub fn picks_of(&mut self, block: usize) -> &[u8] {
        if block == self.block + 1 {
            self.count_up();
        } else if block != self.block {
            self.picks = *self.prefixes.picks_at(block as u64).padded();
        }
        self.block = block;
        &self.picks[..self.prefixes.places.into()]
    }

    fn count_up(&mut self) {
        for (place, choices) in self.prefixes.choices().enumerate().rev() {
            self.picks[place] += 1;
            if self.picks[place] < choices {
                return;
            }
            self.picks[place] = 0;
        }
    }
}
