//! Threads for long work, away from the async runtime.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use rayon::{ThreadPool, ThreadPoolBuilder};
use tokio::sync::{Semaphore, oneshot};
use tokio::time::timeout;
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
        task: Task,
        job: Arc<Job>,
        limit: Duration,
    ) -> Result<Finished, Failure> {
        let (queue, limit) = match effort {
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
