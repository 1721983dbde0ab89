//! Threads for long work, away from the async runtime.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use rayon::{ThreadPool, ThreadPoolBuilder};
use tokio::sync::{Semaphore, oneshot};
use tokio::time::{Instant, timeout};
use tracing::{Span, info};

use crate::dialogue::{Effort, Job};
use crate::lobby::{Finished, Task};

#[derive(Debug)]
pub enum Failure {
    TimeLimit,
    Panicked,
}

/// One first-come queue per kind of effort.
pub struct Workers {
    /// Light work at normal priority, which other programs on the machine cannot starve.
    favoured: Queue,
    light: Queue,
    heavy: Queue,
    storage: Queue,
}

struct Queue {
    threads: ThreadPool,
    /// Tasks wait here, not in the pool, so that a player who leaves takes theirs along.
    free: Arc<Semaphore>,
}

impl Queue {
    fn new(name: &'static str, count: usize, on_start: fn()) -> io::Result<Self> {
        let threads = ThreadPoolBuilder::new()
            .num_threads(count)
            .thread_name(move |_| name.into())
            .start_handler(move |_| on_start())
            // The panic hook has logged it, and the dropped sender tells the player.
            .panic_handler(drop)
            .build()
            .map_err(io::Error::other)?;
        Ok(Self {
            threads,
            free: Arc::new(Semaphore::new(count)),
        })
    }
}

impl Workers {
    pub fn new(count: usize) -> io::Result<Self> {
        Ok(Self {
            favoured: Queue::new("favoured", count, || ())?,
            light: Queue::new("light", count, yield_to_players)?,
            heavy: Queue::new("heavy", count, yield_to_players)?,
            // SQLite takes one writer at a time.
            storage: Queue::new("storage", 1, || ())?,
        })
    }

    /// Waits for a free worker, then runs `task` for at most `limit`. Dropping
    /// the future cancels the job.
    pub async fn run(
        &self,
        effort: Effort,
        favoured: bool,
        task: Task,
        job: Arc<Job>,
        limit: Duration,
    ) -> Result<Finished, Failure> {
        let (queue, limit) = match effort {
            Effort::Light if favoured => (&self.favoured, limit),
            Effort::Trivial | Effort::Light => (&self.light, limit),
            Effort::Heavy => (&self.heavy, limit),
            // Storage has its own deadline, and must always report how it went.
            Effort::Storage => (&self.storage, Duration::MAX),
        };
        let worker = Arc::clone(&queue.free).acquire_owned().await;
        let _cancel = CancelOnDrop(Arc::clone(&job));
        // From here on the player reads "working" instead of "waiting".
        job.plan(1);
        let (sender, result) = oneshot::channel();
        let span = Span::current();
        queue.threads.spawn(move || {
            if let Ok(finished) = span.in_scope(|| task.run(&job)) {
                let _ = sender.send(finished);
            }
            drop(worker);
        });
        match timeout(limit, result).await {
            Ok(finished) => finished.map_err(|_| Failure::Panicked),
            Err(_) => {
                info!("a computation was stopped (--time-limit)");
                Err(Failure::TimeLimit)
            }
        }
    }
}

/// How much light work a connection may still have done at normal priority.
/// A person never runs out; a script in a loop does, and then makes way for others.
#[derive(Clone, Copy)]
pub struct Allowance {
    /// When the work so far will have been paid off.
    settled_at: Instant,
}

impl Allowance {
    /// Work is paid off in so many times its duration.
    const REPAYMENT: u32 = 50;
    /// Half a second of work.
    const MOST_DEBT: Duration = Duration::from_secs(25);

    pub fn new(now: Instant) -> Self {
        Self { settled_at: now }
    }

    pub fn is_left(self, now: Instant) -> bool {
        self.settled_at < now + Self::MOST_DEBT
    }

    pub fn spend(&mut self, start: Instant, took: Duration) {
        self.settled_at = self.settled_at.max(start) + took * Self::REPAYMENT;
    }
}

struct CancelOnDrop(Arc<Job>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

/// Puts this thread in the idle class, which any waking player preempts at once.
#[cfg(target_os = "linux")]
fn yield_to_players() {
    use thread_priority::{
        NormalThreadSchedulePolicy, ThreadPriority, ThreadSchedulePolicy,
        set_thread_priority_and_policy, thread_native_id,
    };
    let idle = ThreadSchedulePolicy::Normal(NormalThreadSchedulePolicy::Idle);
    if let Err(cause) =
        set_thread_priority_and_policy(thread_native_id(), ThreadPriority::Min, idle)
    {
        tracing::warn!("a computation runs at normal priority: {cause}");
    }
}

#[cfg(not(target_os = "linux"))]
fn yield_to_players() {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_allowance_runs_out_after_half_a_second_of_work_and_comes_back() {
        let (now, work) = (Instant::now(), Duration::from_millis(300));
        let mut allowance = Allowance::new(now);
        allowance.spend(now, work);
        assert!(allowance.is_left(now));
        allowance.spend(now, work);
        assert!(!allowance.is_left(now));
        assert!(allowance.is_left(now + Duration::from_secs(6)));
    }
}
