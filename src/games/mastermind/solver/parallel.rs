//! Spreading work over the cores, for a job that has the machine to itself.

use rayon::prelude::*;

use crate::job::{Cancelled, Job};

pub fn threads(job: &Job) -> usize {
    if job.parallel {
        rayon::current_num_threads()
    } else {
        1
    }
}

/// Applies `work` to each item, in parallel if the job may and it is `worth_it`.
pub fn map<T: Sync, R: Send>(
    job: &Job,
    worth_it: bool,
    items: &[T],
    work: impl Fn(&T) -> Result<R, Cancelled> + Sync,
) -> Result<Vec<R>, Cancelled> {
    if job.parallel && worth_it {
        items.par_iter().with_max_len(1).map(&work).collect()
    } else {
        items.iter().map(work).collect()
    }
}
