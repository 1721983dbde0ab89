//! The strike table: one bit per code, set while the code is still possible.
//!
//! Codes with the same first pegs lie side by side, in a block. A clue is
//! applied to a whole block at once, as a mask; see `masks`.

mod bitmap;
mod demands;
mod features;
mod layout;
mod masks;
mod storage;
mod suspects;

use std::ops::Range;

pub use storage::TableMemory;
pub use suspects::suspects;

use super::rules::{Board, Clue, Code, Tally};
use crate::job::{Cancelled, Cost, Job};
use layout::BlockLayout;
use masks::{Before, Masks};
use storage::TableWords;

/// Every board with up to this many codes has a table, however little memory there is.
const ALWAYS_FITS: u64 = 1 << 32;
/// Blocks are counted in groups. These counts are all that a table without memory keeps.
const MOST_GROUPS: usize = 4096;
/// A pass over a table of up to this many codes takes a fraction of a second, even with many clues.
const LARGEST_BRIEF: u64 = 1 << 28;

pub struct StrikeTable {
    layout: BlockLayout,
    memory: TableMemory,
    /// This is `None` before the first pass, and while the budget has no room. Each
    /// block is then worked out from all clues whenever it is needed.
    words: Option<TableWords>,
    /// The clues that have been applied.
    clues: Vec<Clue>,
    /// How many codes each group of blocks has left. The words of an empty group mean nothing.
    left: Vec<u64>,
}

impl StrikeTable {
    pub fn fits(board: Board, memory: &TableMemory) -> bool {
        let entries_in_memory = memory.per_player.saturating_mul(8);
        board.size() <= ALWAYS_FITS.max(entries_in_memory)
    }

    /// A table in which every code is possible.
    pub fn new(board: Board, memory: TableMemory) -> Self {
        let mut table = Self {
            layout: BlockLayout::of(board),
            memory,
            words: None,
            clues: Vec::new(),
            left: Vec::new(),
        };
        table.refill();
        table
    }

    /// The most that any of the methods, or [`suspects`], costs beside the table itself.
    pub fn cost_of_a_pass(&self) -> Cost {
        Cost {
            memory: Masks::memory(self.layout),
            is_brief: self.layout.board.size() <= LARGEST_BRIEF,
        }
    }

    pub fn count(&self) -> u64 {
        self.left.iter().sum()
    }

    /// Strikes every code that one of the `clues` rules out, in a single pass.
    pub fn update(&mut self, clues: &[Clue], job: &Job) -> Result<(), Cancelled> {
        // A struck bit does not say which clue struck it, so taking a clue back starts afresh.
        if !clues.starts_with(&self.clues) {
            self.refill();
        }
        if clues.len() == self.clues.len() {
            return Ok(());
        }
        let (before, new_clues) = if self.words.is_some() && !self.clues.is_empty() {
            (Before::Stored, &clues[self.clues.len()..])
        } else {
            (Before::Full, clues)
        };
        let layout = self.layout;
        if self.words.is_none() {
            self.words = self.memory.allocate(layout.blocks * layout.words_per_block);
        }
        let tallies = tallies(new_clues);
        let mut masks = Masks::new(layout, &tallies, job)?;
        let mut scratch = vec![0; layout.words_per_block];
        let mut emptied = Vec::new();

        job.plan(self.left.len() as u64);
        for group in 0..self.left.len() {
            job.advance(1);
            if self.left[group] == 0 {
                continue;
            }
            self.left[group] = 0;
            emptied.clear();
            for block in self.blocks_of(group) {
                let words = match &mut self.words {
                    Some(words) => &mut words[layout.words_of(block)],
                    None => &mut scratch,
                };
                match masks.restrict(block, words, before, 0..tallies.len(), job)? {
                    0 => emptied.push(block),
                    left => self.left[group] += u64::from(left),
                }
            }
            // An empty group is never read again, so the system need not even provide its pages.
            if self.left[group] > 0
                && let Some(words) = &mut self.words
            {
                for &block in &emptied {
                    words[layout.words_of(block)].fill(0);
                }
            }
        }
        self.clues = clues.to_vec();
        Ok(())
    }

    /// For each rank, the possible code that has so many possible codes before it.
    /// The `ranks` must ascend, and stay below the count.
    pub fn select(
        &self,
        ranks: impl IntoIterator<Item = u64>,
        job: &Job,
    ) -> Result<Vec<Code>, Cancelled> {
        let layout = self.layout;
        let mut ranks = ranks.into_iter().peekable();
        if self.clues.is_empty() {
            return job.collect(ranks.map(|rank| layout.board.code_at(rank)));
        }
        let tallies = tallies(&self.clues);
        let mut masks = None;
        let mut scratch = vec![0; layout.words_per_block];
        let mut codes = Vec::new();

        let mut group_end = 0;
        for (group, left) in self.left.iter().enumerate() {
            let mut block_start = group_end;
            group_end += left;
            for block in self.blocks_of(group) {
                if ranks.peek().is_none_or(|&rank| rank >= group_end) {
                    break;
                }
                job.check()?;
                let words = if let Some(words) = &self.words {
                    &words[layout.words_of(block)]
                } else {
                    let masks = match &mut masks {
                        Some(masks) => masks,
                        None => masks.insert(Masks::new(layout, &tallies, job)?),
                    };
                    let all = 0..tallies.len();
                    if masks.restrict(block, &mut scratch, Before::Full, all, job)? == 0 {
                        continue;
                    }
                    &scratch
                };
                let block_end = block_start + u64::from(bitmap::count(words));
                let in_block = std::iter::from_fn(|| ranks.next_if(|&rank| rank < block_end));
                let in_block = in_block.map(|rank| (rank - block_start) as u32);
                let offsets = bitmap::select(words, in_block);
                codes.extend(offsets.map(|offset| layout.code(block, offset)));
                block_start = block_end;
            }
        }
        Ok(codes)
    }

    /// Makes every code possible again. The words stay as they are until the next pass.
    fn refill(&mut self) {
        self.clues.clear();
        let groups = self.layout.blocks.div_ceil(self.blocks_per_group());
        let entries_per_block = u64::from(self.layout.entries_per_block);
        let entries =
            (0..groups).map(|group| self.blocks_of(group).len() as u64 * entries_per_block);
        self.left = entries.collect();
    }

    fn blocks_per_group(&self) -> usize {
        self.layout.blocks.div_ceil(MOST_GROUPS)
    }

    fn blocks_of(&self, group: usize) -> Range<usize> {
        let start = group * self.blocks_per_group();
        start..self.layout.blocks.min(start + self.blocks_per_group())
    }
}

fn tallies(clues: &[Clue]) -> Vec<Tally> {
    clues.iter().flat_map(Clue::tallies).collect()
}

#[cfg(test)]
mod tests;
