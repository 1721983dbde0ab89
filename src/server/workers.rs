//! Threads for long work, away from the async runtime.

use std::sync::Arc;
use std::thread;
use std::time::Duration;

use tokio::sync::{Semaphore, oneshot};
use tokio::time::timeout;
use tracing::{Span, error, info};

use crate::dialogue::{Effort, Job};
use crate::lobby::{Finished, Task};

#[derive(Debug)]
pub enum Failure {
    TimeLimit,
    /// The work panicked, or got no thread. The log says which.
    Broken,
}

/// One first-come queue per kind of effort.
pub struct Workers {
    light: Arc<Semaphore>,
    heavy: Arc<Semaphore>,
    storage: Arc<Semaphore>,
}

impl Workers {
    pub fn new(count: usize) -> Self {
        Self {
            light: Arc::new(Semaphore::new(count)),
            heavy: Arc::new(Semaphore::new(count)),
            // SQLite takes one writer at a time.
            storage: Arc::new(Semaphore::new(1)),
        }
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
        let worker = Arc::clone(queue).acquire_owned().await;
        let _cancel = CancelOnDrop(Arc::clone(&job));
        job.plan(1);
        let (sender, result) = oneshot::channel();
        let span = Span::current();
        // A thread of its own, because a lowered priority cannot be raised again.
        let spawned = thread::Builder::new().name("work".into()).spawn(move || {
            let _entered = span.enter();
            if effort == Effort::Heavy {
                yield_to_players();
            }
            if let Ok(finished) = task.run(&job) {
                let _ = sender.send(finished);
            }
            drop(worker);
        });
        if let Err(cause) = spawned {
            error!("cannot start a thread: {cause}");
        }
        match timeout(limit, result).await {
            Ok(finished) => finished.map_err(|_| Failure::Broken),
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
