//! Runs computations so that no client can disturb another.
//!
//! The rule is this: whatever one client does, another's small work is done within
//! a tenth of a second, and memory stays within the budget. Two things are shared.
//!
//! *Processors.* Each job has a thread of its own, but only `--workers` of them
//! run at a time. Once a millisecond a job reaches a checkpoint and lines up
//! again, and `run_queue` says which job goes next.
//!
//! *Memory.* A paused job keeps its memory, so a job starts only once it has reserved
//! all that it may need. [`spare_for`] says how much it has to leave for others.

mod crowd;
mod heap;
mod run_queue;

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::task::spawn_blocking;
use tokio::time::sleep;

use super::ThreadResult;
use crate::job::{Cancelled, Cost, Job, Status};
use crate::lobby::{FinishedWork, Headcount, PendingWork};
use crate::memory::{Budget, MEBIBYTE, Reservation};
use crowd::{Crowd, Crowds};
use run_queue::{RunQueue, ScheduledJob};

/// The memory for all jobs together.
const MEMORY: u64 = 512 * MEBIBYTE;
/// This part of [`MEMORY`] is for brief jobs alone. They end soon, so it never stays taken.
const KEPT_FOR_BRIEF_JOBS: u64 = 64 * MEBIBYTE;
/// However large a crowd of brief jobs grows, it need not leave more than this for other games.
const KEPT_FROM_A_CROWD: u64 = KEPT_FOR_BRIEF_JOBS / 2;
/// A job that asked for more than this could never start, so it is charged only this much.
const LARGEST_JOB: u64 = (MEMORY - KEPT_FOR_BRIEF_JOBS) / 2;
/// A job needs this much beside what it declares, for its stack and small allocations.
const OVERHEAD: u64 = MEBIBYTE / 4;
/// Since every job is charged the overhead, there are never more jobs, or threads, than this.
pub const MOST_JOBS: usize = (MEMORY / OVERHEAD) as usize;
/// A job that waits for memory tries again this often.
const RETRY_INTERVAL: Duration = Duration::from_millis(250);
/// A job with less CPU time than this has freed too little memory to be worth returning.
const WORTH_TRIMMING: Duration = Duration::from_millis(100);

pub struct Scheduler {
    run_queue: Mutex<RunQueue>,
    workers: usize,
    /// This counts the jobs that wait for memory too.
    jobs: Headcount,
    crowds: Crowds,
    memory: Budget,
    time_limit: Duration,
}

impl Scheduler {
    pub fn new(workers: usize, time_limit: Duration) -> Self {
        heap::configure();
        Self {
            run_queue: Mutex::new(RunQueue::new(workers)),
            workers,
            jobs: Headcount::default(),
            crowds: Crowds::default(),
            memory: Budget::new(MEMORY),
            time_limit,
        }
    }

    pub fn jobs(&self) -> usize {
        self.jobs.get()
    }

    /// No worker rests while a job that has its memory waits, so this needs no look into the run queue.
    pub fn running_jobs(&self) -> usize {
        self.crowds.total().min(self.workers)
    }

    pub fn memory(&self) -> &Budget {
        &self.memory
    }

    /// Runs `work` until it ends, meets the time limit, or is cancelled through `status`.
    /// The job's reservation comes back with its result, because its reply still takes memory.
    pub async fn run(
        self: Arc<Self>,
        work: PendingWork,
        cost: Cost,
        status: Arc<Status>,
    ) -> (ThreadResult, Option<Reservation>) {
        let _as_a_job = self.jobs.enter();
        let crowd = self.crowds.of(work.game(), cost);
        let Some(reservation) = self.reserve(cost, &crowd, &status).await else {
            return (Ok(Err(Cancelled)), None);
        };
        let _in_its_crowd = crowd.join();
        crowd.pass_in_single_file().await;
        // The thread holds the reservation, because it may outlive the connection by a moment.
        let thread = spawn_blocking(move || (self.run_in_turns(work, crowd, status), reservation));
        match thread.await {
            Ok((result, reservation)) => (Ok(result), Some(reservation)),
            Err(panic) => (Err(panic), None),
        }
    }

    /// Waits until the job's memory is free. Returns `None` if the job is cancelled first.
    async fn reserve(&self, cost: Cost, crowd: &Crowd, status: &Status) -> Option<Reservation> {
        let bytes = (cost.memory + OVERHEAD).min(LARGEST_JOB);
        while !status.is_cancelled() {
            let spare = spare_for(bytes, cost.is_brief, crowd.size());
            if let Some(reservation) = self.memory.reserve(bytes, spare) {
                return Some(reservation);
            }
            sleep(RETRY_INTERVAL).await;
        }
        None
    }

    /// Runs on the job's own thread, and blocks whenever it is another job's turn.
    fn run_in_turns(
        &self,
        work: PendingWork,
        crowd: Arc<Crowd>,
        status: Arc<Status>,
    ) -> Result<FinishedWork, Cancelled> {
        let scheduled = Mutex::new(ScheduledJob::start(&self.run_queue, crowd));
        let checkpoint = || {
            let cpu_time = scheduled.lock().checkpoint();
            cpu_time < self.time_limit
        };
        let job = Job {
            status,
            parallel: false,
            checkpoint: Some(&checkpoint),
        };
        // Once a stage is planned, the player reads "working" in place of "waiting".
        job.plan(1);
        job.check()?;
        let result = work.run(&job);
        if scheduled.lock().checkpoint() > WORTH_TRIMMING {
            heap::trim();
        }
        result
    }
}

/// How much memory must stay free when a job of so many `bytes` starts.
///
/// Every job leaves as much as it takes. So however many jobs of one size there are,
/// a job of half that size can still start. An open-ended job also leaves the
/// part for brief jobs alone, so those can start whatever their size.
/// A brief job also leaves room for other games, the more the larger its `crowd` is.
fn spare_for(bytes: u64, is_brief: bool, crowd: usize) -> u64 {
    if is_brief {
        bytes + (bytes * crowd as u64).min(KEPT_FROM_A_CROWD)
    } else {
        bytes + KEPT_FOR_BRIEF_JOBS
    }
}

#[cfg(test)]
mod tests {
    use std::iter;

    use futures_util::FutureExt;

    use super::*;

    fn scheduler() -> Scheduler {
        Scheduler::new(1, Duration::MAX)
    }

    /// The reservation of a job that can start without waiting.
    fn start(scheduler: &Scheduler, cost: Cost) -> Option<Reservation> {
        scheduler
            .reserve(cost, &Crowd::default(), &Status::default())
            .now_or_never()?
    }

    fn start_until_one_waits(scheduler: &Scheduler, cost: Cost) -> Vec<Reservation> {
        iter::from_fn(|| start(scheduler, cost)).collect()
    }

    #[tokio::test]
    async fn a_job_that_asks_for_too_much_starts_but_only_one_at_a_time() {
        let jobs = start_until_one_waits(&scheduler(), Cost::open_ended(1 << 40));
        assert_eq!(jobs.len(), 1);
    }

    #[tokio::test]
    async fn jobs_of_one_size_fill_the_budget_but_leave_room_for_half_their_size() {
        // The counts are one less than would fit into 448 MiB, at a quarter of a MiB more each.
        for (mebibytes, count) in [(1, 357), (10, 42), (51, 7), (160, 1)] {
            let scheduler = scheduler();
            let memory = mebibytes * MEBIBYTE;
            let jobs = start_until_one_waits(&scheduler, Cost::open_ended(memory));
            assert_eq!(jobs.len(), count);

            let half = Cost::open_ended(memory / 2 - OVERHEAD);
            assert!(start(&scheduler, half).is_some());
        }
    }

    #[tokio::test]
    async fn open_ended_jobs_of_all_sizes_leave_room_for_a_brief_one() {
        let scheduler = scheduler();
        let _jobs = [200, 50, 10, 1, 0].map(|mebibytes| {
            start_until_one_waits(&scheduler, Cost::open_ended(mebibytes * MEBIBYTE))
        });
        assert!(start(&scheduler, Cost::brief(31 * MEBIBYTE)).is_some());
    }

    #[tokio::test]
    async fn a_crowd_of_brief_jobs_leaves_room_for_the_same_work_in_another_game() {
        let scheduler = scheduler();
        let cost = Cost::brief(MEBIBYTE);
        let crowd = Crowd::default();
        let join = || {
            let status = Status::default();
            let reservation = scheduler.reserve(cost, &crowd, &status).now_or_never()?;
            Some((reservation, crowd.join()))
        };
        let _jobs = Vec::from_iter(iter::from_fn(join));
        assert!(start_until_one_waits(&scheduler, cost).len() > 20);
    }

    #[tokio::test]
    async fn every_job_that_starts_can_have_a_thread() {
        let jobs = start_until_one_waits(&scheduler(), Cost::brief(0));
        assert_eq!(jobs.len(), MOST_JOBS - 1);
    }
}
