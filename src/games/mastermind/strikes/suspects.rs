//! Finds the clues that may be to blame for a contradiction.
//!
//! A clue is *suspect* if the other clues agree without it. That is so exactly if some
//! code breaks this clue and no other. One pass finds all such codes, and needs no table.

use super::super::rules::{Board, Clue};
use super::bitmap;
use super::layout::BlockLayout;
use super::masks::{Before, Masks};
use crate::job::{Cancelled, Job};

/// The indices of the suspects among `clues`, which must contradict each other.
pub fn suspects(board: Board, clues: &[Clue], job: &Job) -> Result<Vec<usize>, Cancelled> {
    let mut tallies = Vec::new();
    let mut tallies_of_clue = Vec::new();
    for clue in clues {
        let start = tallies.len();
        tallies.extend(clue.tallies());
        tallies_of_clue.push(start..tallies.len());
    }
    let layout = BlockLayout::of(board);
    let mut masks = Masks::new(layout, &tallies, job)?;
    let mut is_suspect = vec![false; clues.len()];
    let mut break_none = vec![0; layout.words_per_block];
    let mut break_one = vec![0; layout.words_per_block];
    let mut allowed = vec![0; layout.words_per_block];

    job.plan(layout.blocks as u64);
    'blocks: for block in 0..layout.blocks {
        job.advance(1);
        // The first loop finds the block's codes that break exactly one clue.
        bitmap::fill(&mut break_none, layout.entries_per_block);
        break_one.fill(0);
        for clue in &tallies_of_clue {
            if masks.restrict(block, &mut allowed, Before::Full, clue.clone(), job)? == 0 {
                allowed.fill(0);
            }
            let any_left = bitmap::demote(&mut break_none, &mut break_one, &allowed);
            if !any_left {
                continue 'blocks;
            }
        }
        // The second loop finds the clues that those codes break.
        let near_misses = bitmap::count(&break_one);
        for (clue, is_suspect) in tallies_of_clue.iter().zip(&mut is_suspect) {
            if !*is_suspect {
                allowed.copy_from_slice(&break_one);
                let kept =
                    masks.restrict(block, &mut allowed, Before::Stored, clue.clone(), job)?;
                *is_suspect = kept < near_misses;
            }
        }
    }
    Ok((0..clues.len()).filter(|&clue| is_suspect[clue]).collect())
}
