//! Long work: how much it is, how far it has come, and whether it should stop.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

/// Decides where work runs, so that small work never waits behind large work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effort {
    /// Microseconds: cheaper than handing it to another thread.
    Trivial,
    /// A fraction of a second.
    Light,
    /// Seconds or more.
    Heavy,
    /// Waits for the disk.
    Storage,
}

/// The work was told to stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cancelled;

/// Shared between the work and whoever waits for it.
#[derive(Debug, Default)]
pub struct Job {
    all_cores: bool,
    cancelled: AtomicBool,
    done: AtomicU64,
    total: AtomicU64,
}

impl Job {
    /// A job that has the machine to itself. The default one uses one thread.
    pub fn on_all_cores() -> Self {
        Self {
            all_cores: true,
            ..Self::default()
        }
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Work calls this every few milliseconds.
    pub fn check(&self) -> Result<(), Cancelled> {
        if self.cancelled.load(Relaxed) {
            return Err(Cancelled);
        }
        Ok(())
    }

    /// Starts a stage of `total` units.
    pub fn plan(&self, total: u64) {
        self.done.store(0, Relaxed);
        self.total.store(total, Relaxed);
    }

    pub fn advance(&self, units: u64) {
        self.done.fetch_add(units, Relaxed);
    }

    /// How much of the current stage is done; `None` before the first.
    pub fn percent(&self) -> Option<u64> {
        let percent = (100 * self.done.load(Relaxed)).checked_div(self.total.load(Relaxed))?;
        Some(percent.min(100))
    }

    pub fn threads(&self) -> usize {
        if self.all_cores {
            rayon::current_num_threads()
        } else {
            1
        }
    }

    /// Applies `work` to each item, in parallel if the job may and it is `worth_it`.
    pub fn map<T: Sync, R: Send>(
        &self,
        worth_it: bool,
        items: &[T],
        work: impl Fn(&T) -> Result<R, Cancelled> + Sync,
    ) -> Result<Vec<R>, Cancelled> {
        if self.all_cores && worth_it {
            items.par_iter().with_max_len(1).map(&work).collect()
        } else {
            items.iter().map(work).collect()
        }
    }
}
