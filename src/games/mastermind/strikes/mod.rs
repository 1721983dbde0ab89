//! The strike table: one bit per code, set while the code is still possible.
//!
//! Codes with the same first pegs lie side by side, in a block. A clue is
//! applied to a whole block at once, as a mask; see `masks`.

mod bitmap;
mod layout;
mod masks;
mod storage;

use std::io;

use super::rules::{Board, Clue, Code};
use crate::job::{Cancelled, Job};
use layout::Layout;
use masks::Masks;
pub use storage::TableMemory;
use storage::{Disposal, Words};

pub struct StrikeTable {
    layout: Layout,
    words: Words,
    /// How many entries each block has left. The words of a full or an empty
    /// block mean nothing, so a new table is filled only during its first pass.
    left: Vec<u32>,
}

impl StrikeTable {
    /// The table's size at one bit per entry.
    pub fn bytes(board: Board) -> u64 {
        board.size().div_ceil(8)
    }

    /// What [`Self::strike`] and [`suspects`] allocate at most.
    pub fn memory_for_a_pass(board: Board) -> u64 {
        Masks::memory(Layout::of(board))
    }

    /// A table in which every code is possible.
    pub fn new(board: Board, disposal: Disposal) -> io::Result<Self> {
        let layout = Layout::of(board);
        Ok(Self {
            words: Words::zeroed(layout.blocks * layout.words, disposal)?,
            left: vec![layout.entries; layout.blocks],
            layout,
        })
    }

    pub fn count(&self) -> u64 {
        self.left.iter().copied().map(u64::from).sum()
    }

    /// Makes every code possible again.
    pub fn refill(&mut self) {
        self.left.fill(self.layout.entries);
    }

    /// Strikes every code that one of the `clues` rules out, in a single pass.
    pub fn strike(&mut self, clues: &[Clue], job: &Job) -> Result<(), Cancelled> {
        let tallies: Vec<_> = clues.iter().flat_map(Clue::tallies).collect();
        let mut masks = Masks::new(self.layout, job)?;
        job.plan(self.layout.blocks as u64);
        let blocks = self
            .words
            .chunks_exact_mut(self.layout.words)
            .zip(&mut self.left);
        for (block, (words, left)) in blocks.enumerate() {
            job.advance(1);
            if *left == 0 {
                continue;
            }
            job.check()?;
            if *left == self.layout.entries {
                bitmap::fill(words, *left);
            }
            *left = match masks.restrict(words, &self.layout.prefix(block), &tallies) {
                true => bitmap::count(words),
                false => 0,
            };
        }
        Ok(())
    }

    /// The possible code with `rank` possible codes before it.
    pub fn nth(&self, mut rank: u64) -> Option<Code> {
        for (block, &left) in self.left.iter().enumerate() {
            if rank < left.into() {
                let offset = match left == self.layout.entries {
                    true => rank as usize,
                    false => {
                        bitmap::ones(&self.words[block * self.layout.words..]).nth(rank as usize)?
                    }
                };
                return Some(self.layout.code(block, offset));
            }
            rank -= u64::from(left);
        }
        None
    }
}

/// For `clues` that contradict each other: those without which the others agree.
///
/// This takes one pass and no table. For each block it tracks the codes that
/// break no clue so far, and those that break exactly one.
pub fn suspects(board: Board, clues: &[Clue], job: &Job) -> Result<Vec<usize>, Cancelled> {
    let layout = Layout::of(board);
    let mut masks = Masks::new(layout, job)?;
    let clues: Vec<_> = clues.iter().map(Clue::tallies).collect();
    let mut suspected = vec![false; clues.len()];
    let [mut break_none, mut break_one, mut allowed] = [(); 3].map(|()| vec![0; layout.words]);
    job.plan(layout.blocks as u64);
    'blocks: for block in 0..layout.blocks {
        job.advance(1);
        let prefix = layout.prefix(block);
        bitmap::fill(&mut break_none, layout.entries);
        break_one.fill(0);
        for clue in &clues {
            job.check()?;
            allowed.fill(u64::MAX);
            if !masks.restrict(&mut allowed, &prefix, clue) {
                allowed.fill(0);
            }
            if !bitmap::demote(&mut break_none, &mut break_one, &allowed) {
                continue 'blocks;
            }
        }
        for (clue, suspected) in clues
            .iter()
            .zip(&mut suspected)
            .filter(|(_, known)| !**known)
        {
            allowed.copy_from_slice(&break_one);
            *suspected = !masks.restrict(&mut allowed, &prefix, clue) || allowed != break_one;
        }
    }
    Ok((0..clues.len()).filter(|&clue| suspected[clue]).collect())
}

#[cfg(test)]
mod tests;
