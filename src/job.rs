//! What a long computation and whoever waits for it know of each other.

use std::ops::Add;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// The work was told to stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cancelled;

/// What a computation declares before it starts, so that a server can make room for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cost {
    /// The most bytes that it allocates, its reply included.
    pub memory: u64,
    /// Whether it is sure to end within a fraction of a second, with a reply of some kilobytes.
    pub is_brief: bool,
}

impl Cost {
    pub const fn brief(memory: u64) -> Self {
        Self {
            memory,
            is_brief: true,
        }
    }

    pub const fn open_ended(memory: u64) -> Self {
        Self {
            memory,
            is_brief: false,
        }
    }

    /// The cost of a reply of up to so many `bytes`. A long reply is open-ended,
    /// because it stays in memory for as long as the client takes to read it.
    pub const fn reply(bytes: u64) -> Self {
        const LONGEST_BRIEF_REPLY: u64 = 32 << 10;
        Self {
            // A string grows by doubling, so it may take twice its length.
            memory: 2 * bytes,
            is_brief: bytes <= LONGEST_BRIEF_REPLY,
        }
    }
}

impl Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            memory: self.memory + other.memory,
            is_brief: self.is_brief && other.is_brief,
        }
    }
}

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
        let done = self.done.load(Relaxed);
        let total = self.total.load(Relaxed);
        let percent = (100 * done).checked_div(total)?;
        Some(percent.min(100))
    }
}

type Checkpoint<'a> = &'a (dyn Fn() -> bool + Sync);

/// A running computation's link to whoever runs it. The default job has one thread, and never pauses.
#[derive(Default)]
pub struct Job<'a> {
    pub status: Arc<Status>,
    /// Whether it has the machine to itself, and may use every core.
    pub parallel: bool,
    /// A scheduler may pause the job inside this function. It returns whether the job may go on.
    pub checkpoint: Option<Checkpoint<'a>>,
}

impl Job<'_> {
    /// Work calls this at least once a millisecond, and never with a lock held
    /// that other players need: it may not return for a while.
    pub fn check(&self) -> Result<(), Cancelled> {
        if self.status.is_cancelled() {
            return Err(Cancelled);
        }
        let may_go_on = self.checkpoint.is_none_or(|checkpoint| checkpoint());
        if may_go_on { Ok(()) } else { Err(Cancelled) }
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

    /// Starts a stage of `total` units of work, against which progress is shown.
    pub fn plan(&self, total: u64) {
        self.status.done.store(0, Relaxed);
        self.status.total.store(total, Relaxed);
    }

    /// Reports that so many more `units` of the stage are done.
    pub fn advance(&self, units: u64) {
        self.status.done.fetch_add(units, Relaxed);
    }
}
