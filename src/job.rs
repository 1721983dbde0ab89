//! What a long computation and whoever waits for it know of each other.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// The work was told to stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cancelled;

/// Carries progress out of a job, and cancellation into it.
#[derive(Debug, Default)]
pub struct Status {
    cancelled: AtomicBool,
    done: AtomicU64,
    total: AtomicU64,
}

impl Status {
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }

    /// How much of the current stage is done; `None` before the first.
    pub fn percent(&self) -> Option<u64> {
        let percent = (100 * self.done.load(Relaxed)).checked_div(self.total.load(Relaxed))?;
        Some(percent.min(100))
    }
}

type Checkpoint<'a> = &'a (dyn Fn() -> bool + Sync);

/// The computation's side. The default job runs on one thread, undisturbed.
#[derive(Default)]
pub struct Job<'a> {
    pub status: Arc<Status>,
    /// Whether it has the machine to itself, and may use every core.
    pub parallel: bool,
    /// Where a scheduler may pause it. It says whether the job may go on.
    pub checkpoint: Option<Checkpoint<'a>>,
}

impl Job<'_> {
    /// Work calls this at least once a millisecond, and never with a lock held
    /// that other players need: it may not return for a while.
    pub fn check(&self) -> Result<(), Cancelled> {
        if self.status.is_cancelled() || self.checkpoint.is_some_and(|may_go_on| !may_go_on()) {
            return Err(Cancelled);
        }
        Ok(())
    }

    /// A loop over `items` that each take up to a microsecond, with checks in between.
    pub fn for_each<T>(
        &self,
        items: impl Iterator<Item = T>,
        mut visit: impl FnMut(T),
    ) -> Result<(), Cancelled> {
        for (count, item) in items.enumerate() {
            if count % 512 == 0 {
                self.check()?;
            }
            visit(item);
        }
        Ok(())
    }

    /// Like [`Self::for_each`], into a vector.
    pub fn collect<T>(&self, items: impl Iterator<Item = T>) -> Result<Vec<T>, Cancelled> {
        let mut collected = Vec::with_capacity(items.size_hint().0);
        self.for_each(items, |item| collected.push(item))?;
        Ok(collected)
    }

    /// Starts a stage of `total` units.
    pub fn plan(&self, total: u64) {
        self.status.done.store(0, Relaxed);
        self.status.total.store(total, Relaxed);
    }

    pub fn advance(&self, units: u64) {
        self.status.done.fetch_add(units, Relaxed);
    }
}
