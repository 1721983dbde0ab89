//! The guess that a measure likes best.

use super::guesses::Shelf;
use super::measure::Measure;
use super::parallel;
use super::scan::{Rating, Scan};
use super::space::{Id, Space};
use crate::job::{Cancelled, Job};

/// With this many pairs of guess and secret, one scan is worth several threads.
const PAIRS_WORTH_THREADS: usize = 1 << 28;

pub fn best_guess(
    space: &Space,
    shelves: &[Shelf],
    measure: &impl Measure,
    secrets: &[Id],
    job: &Job,
) -> Result<Id, Cancelled> {
    let large = secrets.len() * space.ids().len() >= PAIRS_WORTH_THREADS;
    let threads = if large { parallel::threads(job) } else { 1 };
    let shares: Vec<_> = shelves.chunks(shelves.len().div_ceil(threads)).collect();
    let bests = parallel::map(job, large, &shares, |shelves| {
        let mut best = Rating::WORST;
        Scan::new(space, measure, secrets, best, job).run(shelves, &mut |rating| {
            best = rating;
            best
        })?;
        Ok(best)
    })?;
    Ok(bests.into_iter().fold(Rating::WORST, Rating::min).guess)
}
