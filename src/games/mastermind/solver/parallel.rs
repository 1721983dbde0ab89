//! Spreads work over the cores, for a job that has the machine to itself.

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
pub fn map<T: Send, R: Send>(
    job: &Job,
    worth_it: bool,
    items: Vec<T>,
    work: impl Fn(T) -> Result<R, Cancelled> + Sync,
) -> Result<Vec<R>, Cancelled> {
    if job.parallel && worth_it {
        items.into_par_iter().with_max_len(1).map(&work).collect()
    } else {
        items.into_iter().map(work).collect()
    }
}
