//! The strike table: one bit per code, set while the code is still possible.
//!
//! Codes with the same first pegs lie side by side, in a block. A clue is
//! applied to a whole block at once, as a mask; see `masks`.

mod bitmap;
mod layout;
mod masks;
mod storage;

use std::ops::Range;

pub use storage::TableMemory;

use super::rules::{Board, Clue, Code, Tally};
use crate::job::{Cancelled, Job};
use layout::Layout;
use masks::Masks;
use storage::Words;

/// Every board up to this size has a table, whatever the memory allows.
const ALWAYS_FITS: u64 = 1 << 32;
/// Their counts are all that a table without memory keeps.
const MOST_GROUPS: usize = 4096;

pub struct StrikeTable {
    layout: Layout,
    memory: TableMemory,
    /// `None` before the first pass, and while the budget has no room. Then each
    /// block is worked out from all clues whenever it is needed.
    words: Option<Words>,
    clues: Vec<Clue>,
    /// How many entries each group of blocks has left. The words of an empty group mean nothing.
    left: Vec<u64>,
}

impl StrikeTable {
    pub fn fits(board: Board, memory: &TableMemory) -> bool {
        board.size() <= ALWAYS_FITS.max(memory.per_player.saturating_mul(8))
    }

    /// A table in which every code is possible.
    pub fn new(board: Board, memory: TableMemory) -> Self {
        let mut table = Self {
            layout: Layout::of(board),
            memory,
            words: None,
            clues: Vec::new(),
            left: Vec::new(),
        };
        table.refill();
        table
    }

    /// What any of the methods, or [`suspects`], allocates at most.
    pub fn memory_for_a_pass(&self) -> u64 {
        Masks::memory(self.layout)
    }

    pub fn count(&self) -> u64 {
        self.left.iter().sum()
    }

    /// Strikes every code that one of the `clues` rules out, in a single pass.
    pub fn update(&mut self, clues: &[Clue], job: &Job) -> Result<(), Cancelled> {
        // A struck bit does not say who struck it, so taking a clue back starts afresh.
        if !clues.starts_with(&self.clues) {
            self.refill();
        }
        if clues.len() == self.clues.len() {
            return Ok(());
        }
        let stored = if self.words.is_some() {
            self.clues.len()
        } else {
            0
        };
        let (layout, tallies) = (self.layout, tallies(&clues[stored..]));
        self.words = self
            .words
            .take()
            .or_else(|| self.memory.allocate(layout.blocks * layout.words));
        let (mut masks, mut scratch) = (Masks::new(layout, job)?, vec![0; layout.words]);
        let mut emptied = Vec::new();
        job.plan(self.left.len() as u64);
        for group in 0..self.left.len() {
            job.advance(1);
            if std::mem::take(&mut self.left[group]) == 0 {
                continue;
            }
            emptied.clear();
            for block in self.blocks(group) {
                let words = self
                    .words
                    .as_deref_mut()
                    .map_or(&mut scratch[..], |words| &mut words[layout.words_of(block)]);
                match masks.restrict(words, stored == 0, &layout.prefix(block), &tallies, job)? {
                    0 => emptied.push(block),
                    left => self.left[group] += u64::from(left),
                }
            }
            // An empty group is left alone, so the system need not even provide its pages.
            if let Some(words) = self.words.as_mut().filter(|_| self.left[group] > 0) {
                for &block in &emptied {
                    words[layout.words_of(block)].fill(0);
                }
            }
        }
        self.clues = clues.to_vec();
        Ok(())
    }

    /// The possible codes that have so many possible codes before them. The
    /// `ranks` must ascend, and stay below the count.
    pub fn select(
        &self,
        ranks: impl IntoIterator<Item = u64>,
        job: &Job,
    ) -> Result<Vec<Code>, Cancelled> {
        let (layout, mut ranks) = (self.layout, ranks.into_iter().peekable());
        if self.clues.is_empty() {
            return job.collect(ranks.map(|rank| layout.code(0, rank as usize)));
        }
        let mut masks = self
            .words
            .is_none()
            .then(|| Masks::new(layout, job))
            .transpose()?;
        let (tallies, mut scratch) = (tallies(&self.clues), vec![0; layout.words]);
        let (mut codes, mut group_end) = (Vec::new(), 0);
        for (group, left) in self.left.iter().enumerate() {
            let mut before = group_end;
            group_end += left;
            for block in self.blocks(group) {
                if ranks.peek().is_none_or(|&rank| rank >= group_end) {
                    break;
                }
                job.check()?;
                if let Some(masks) = &mut masks
                    && masks.restrict(&mut scratch, true, &layout.prefix(block), &tallies, job)?
                        == 0
                {
                    continue;
                }
                let words = self
                    .words
                    .as_deref()
                    .map_or(&scratch[..], |words| &words[layout.words_of(block)]);
                let block_end = before + u64::from(bitmap::count(words));
                let within = std::iter::from_fn(|| ranks.next_if(|&rank| rank < block_end));
                codes.extend(
                    bitmap::select(words, within.map(|rank| (rank - before) as u32))
                        .map(|offset| layout.code(block, offset)),
                );
                before = block_end;
            }
        }
        Ok(codes)
    }

    fn refill(&mut self) {
        self.clues.clear();
        let groups =
            (0..).map(|group| self.blocks(group).len() as u64 * u64::from(self.layout.entries));
        self.left = groups.take_while(|&entries| entries > 0).collect();
    }

    fn blocks(&self, group: usize) -> Range<usize> {
        let per_group = self.layout.blocks.div_ceil(MOST_GROUPS);
        group * per_group..self.layout.blocks.min((group + 1) * per_group)
    }
}

fn tallies(clues: &[Clue]) -> Vec<Tally> {
    clues.iter().flat_map(Clue::tallies).collect()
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
            if masks.restrict(&mut allowed, true, &prefix, clue, job)? == 0 {
                allowed.fill(0);
            }
            if !bitmap::demote(&mut break_none, &mut break_one, &allowed) {
                continue 'blocks;
            }
        }
        let candidates = bitmap::count(&break_one);
        for (clue, suspected) in clues
            .iter()
            .zip(&mut suspected)
            .filter(|(_, known)| !**known)
        {
            allowed.copy_from_slice(&break_one);
            *suspected = masks.restrict(&mut allowed, false, &prefix, clue, job)? < candidates;
        }
    }
    Ok((0..clues.len()).filter(|&clue| suspected[clue]).collect())
}

#[cfg(test)]
mod tests;
