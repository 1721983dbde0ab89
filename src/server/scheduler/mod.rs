//! Runs computations so that none can disturb another.
//!
//! Each job has a thread of its own, but only as many run as there are workers.
//! Once a millisecond a job reaches a checkpoint and lines up again; `turns`
//! says who goes next. A paused job keeps its memory, so a job starts only if it
//! leaves as much free as it takes, which leaves room for one of half its size.

mod heap;
mod turns;

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::task::{JoinError, spawn_blocking};
use tokio::time::sleep;

use crate::job::{Cancelled, Job, Status};
use crate::lobby::{Errand, Returned};
use crate::memory::{Budget, MEBIBYTE};
use turns::{Queue, Turn};

/// For all jobs together.
const MEMORY: u64 = 512 * MEBIBYTE;
/// What a job needs beside what it declares: its stack, and small change.
const OVERHEAD: u64 = MEBIBYTE / 4;
/// And so the most threads.
pub const MOST_JOBS: usize = (MEMORY / OVERHEAD) as usize;
/// How often a job that waits for memory looks again.
const RETRY: Duration = Duration::from_millis(250);
/// After a shorter job there is too little to give back.
const WORTH_TRIMMING: Duration = Duration::from_millis(100);

pub struct Scheduler {
    queue: Mutex<Queue>,
    memory: Budget,
    time_limit: Duration,
}

/// It fails with `JoinError` after a panic, and with `Cancelled` at the time limit.
pub type Outcome = Result<Result<Returned, Cancelled>, JoinError>;

impl Scheduler {
    pub fn new(workers: usize, time_limit: Duration) -> Self {
        heap::configure();
        let mut queue = Queue::default();
        queue.hand_out(workers);
        Self {
            queue: Mutex::new(queue),
            memory: Budget::new(MEMORY),
            time_limit,
        }
    }

    /// Runs `errand`, which allocates at most `memory` bytes, until it ends or `status` cancels it.
    pub async fn run(&'static self, errand: Errand, memory: u64, status: Arc<Status>) -> Outcome {
        let bytes = (memory + OVERHEAD).min(MEMORY / 2);
        let reservation = loop {
            match self.memory.reserve(bytes, bytes) {
                Ok(reservation) => break reservation,
                Err(_) if status.is_cancelled() => return Ok(Err(Cancelled)),
                Err(_) => sleep(RETRY).await,
            }
        };
        spawn_blocking(move || {
            let _reservation = reservation;
            let turn = Mutex::new(Turn::first(&self.queue));
            let checkpoint = || turn.lock().checkpoint() < self.time_limit;
            let job = Job {
                status,
                parallel: false,
                checkpoint: Some(&checkpoint),
            };
            // From here on the player reads "working" instead of "waiting".
            job.plan(1);
            let result = job.check().and_then(|()| errand.run(&job));
            if turn.lock().checkpoint() > WORTH_TRIMMING {
                heap::trim();
            }
            result
        })
        .await
    }
}
