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
use crate::memory::{Budget, MEBIBYTE};
use turns::Workers;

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
    workers: Arc<Workers>,
    memory: Budget,
    time_limit: Duration,
}

/// It fails with `JoinError` after a panic, and with `Cancelled` at the time limit.
pub type Outcome<T> = Result<Result<T, Cancelled>, JoinError>;

impl Scheduler {
    pub fn new(workers: usize, time_limit: Duration) -> Self {
        heap::configure();
        Self {
            workers: Arc::new(Workers::new(workers)),
            memory: Budget::new(MEMORY),
            time_limit,
        }
    }

    /// Runs `work`, which allocates at most `memory` bytes, until it ends or `status` cancels it.
    pub async fn run<T: Send + 'static>(
        &self,
        memory: u64,
        status: Arc<Status>,
        work: impl FnOnce(&Job) -> Result<T, Cancelled> + Send + 'static,
    ) -> Outcome<T> {
        let bytes = (memory + OVERHEAD).min(MEMORY / 2);
        let reservation = loop {
            match self.memory.reserve(bytes, bytes) {
                Ok(reservation) => break reservation,
                Err(_) if status.is_cancelled() => return Ok(Err(Cancelled)),
                Err(_) => sleep(RETRY).await,
            }
        };
        let (workers, time_limit) = (Arc::clone(&self.workers), self.time_limit);
        spawn_blocking(move || {
            let _reservation = reservation;
            let turn = Mutex::new(workers.take_turn());
            let checkpoint = || match turn.lock().checkpoint() < time_limit {
                true => Ok(()),
                false => Err(Cancelled),
            };
            let job = Job {
                status,
                parallel: false,
                checkpoint: Some(&checkpoint),
            };
            // From here on the player reads "working" instead of "waiting".
            job.plan(1);
            let result = job.check().and_then(|()| work(&job));
            if turn.lock().checkpoint() > WORTH_TRIMMING {
                heap::trim();
            }
            result
        })
        .await
    }
}
