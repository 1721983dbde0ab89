//! Finds the guess whose parts have the least value under a measure.

use super::guesses::BagBlock;
use super::measure::Measure;
use super::parallel;
use super::scan::{Rating, Scan};
use super::space::{CodeId, Space};
use crate::job::{Cancelled, Job};

/// With this many pairs of guess and secret, one scan is worth several threads.
const PAIRS_WORTH_THREADS: usize = 1 << 28;

pub fn best_rating(
    space: &Space,
    bag_blocks: &[BagBlock],
    measure: &impl Measure,
    secrets: &[CodeId],
    job: &Job,
) -> Result<Rating, Cancelled> {
    let worth_threads = secrets.len() * space.ids().len() >= PAIRS_WORTH_THREADS;
    let threads = if worth_threads {
        parallel::threads(job)
    } else {
        1
    };
    let shares = bag_blocks
        .chunks(bag_blocks.len().div_ceil(threads))
        .collect();
    let best_of_each_share = parallel::map(job, worth_threads, shares, |share| {
        let mut best = Rating::WORST;
        let scan = Scan::new(space, measure, secrets, best, job);
        // Each better guess becomes the bar for the rest of the scan.
        scan.run(share, &mut |better| {
            best = better;
            best
        })?;
        Ok(best)
    })?;
    let best = best_of_each_share
        .into_iter()
        .fold(Rating::WORST, Rating::min);
    Ok(best)
}
