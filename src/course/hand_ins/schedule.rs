//! Works on as many hand-ins side by side as it takes to keep the cores busy.
//!
//! The check of a program that is seeded with the time waits for each next second,
//! so dozens of those fit on a core. Java's starts need all of one. A further
//! hand-in therefore begins only while few of the running ones want a core.

use std::cell::Cell;
use std::num::NonZero;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;

use parking_lot::{Condvar, Mutex};

const MOST_BUSY_PER_CORE: usize = 2;
const MOST_RUNNING_PER_CORE: usize = 24;
const MOST_RUNNING: usize = 96;

/// Calls `work` on the jobs, in their order, until all are done or `interrupted` is set.
pub fn work_off<J: Sync>(jobs: &[J], interrupted: &AtomicBool, work: impl Fn(&J, &Slot) + Sync) {
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    let most_running = MOST_RUNNING.min(cores * MOST_RUNNING_PER_CORE);
    let most_busy = cores * MOST_BUSY_PER_CORE;
    let load = Load::default();
    thread::scope(|scope| {
        for job in jobs {
            let mut count = load.count.lock();
            load.eased.wait_while(&mut count, |count| {
                count.running >= most_running || count.busy >= most_busy
            });
            drop(count);
            if interrupted.load(Relaxed) {
                break;
            }
            let slot = Slot::take(&load, interrupted);
            let work = &work;
            scope.spawn(move || work(job, &slot));
        }
    });
}

/// Calls `work` as the only job.
pub fn alone<T>(interrupted: &AtomicBool, work: impl FnOnce(&Slot) -> T) -> T {
    work(&Slot::take(&Load::default(), interrupted))
}

#[derive(Default)]
struct Load {
    count: Mutex<Count>,
    eased: Condvar,
}

#[derive(Default)]
struct Count {
    running: usize,
    /// Those of the running jobs that wanted a core when last seen.
    busy: usize,
}

/// One running job's place in the count.
pub struct Slot<'a> {
    load: &'a Load,
    interrupted: &'a AtomicBool,
    is_busy: Cell<bool>,
}

impl<'a> Slot<'a> {
    fn take(load: &'a Load, interrupted: &'a AtomicBool) -> Self {
        let mut count = load.count.lock();
        count.running += 1;
        count.busy += 1;
        Self {
            load,
            interrupted,
            is_busy: Cell::new(true),
        }
    }

    pub fn set_busy(&self, is_busy: bool) {
        let was_busy = self.is_busy.replace(is_busy);
        let mut count = self.load.count.lock();
        count.busy = count.busy + usize::from(is_busy) - usize::from(was_busy);
        self.load.eased.notify_one();
    }

    pub fn is_interrupted(&self) -> bool {
        self.interrupted.load(Relaxed)
    }
}

impl Drop for Slot<'_> {
    fn drop(&mut self) {
        self.load.count.lock().running -= 1;
        self.set_busy(false);
    }
}
