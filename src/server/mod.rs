//! The daemon, and the only async code.
//!
//! A `listener` accepts connections and spawns a task for each. The task, in
//! `connection`, reads framed lines through its `link` and feeds them to a
//! conversation. One thread runs all tasks. Whatever takes longer than a line moves
//! to other threads: computations to the `scheduler`, the gradebook to `storage`.

mod connection;
mod descriptors;
mod link;
pub mod listener;
pub mod log;
mod scheduler;
mod seats;
mod socket;
mod storage;
pub mod systemd;
mod text;

use std::io;
use std::sync::Arc;
use std::time::Duration;

use sd_notify::NotifyState;
use tokio::signal::unix::{SignalKind, signal};
use tokio::task::{JoinError, JoinSet, spawn_blocking};
use tokio_util::task::TaskTracker;
use tracing::info;
use tracing_appender::non_blocking::WorkerGuard;

use crate::dialogue::Style;
use crate::job::Cancelled;
use crate::lobby::{Catalogue, FinishedWork};
use listener::{Listener, Port};
use scheduler::{MOST_JOBS, Scheduler};
use seats::Seats;
use storage::StorageQueue;

/// Beside the scheduler's threads, the gradebook and [`dispose`] need a few.
const SPARE_THREADS: usize = 8;
/// Standard error may be blocked, so the log gets only this long for its last lines.
const LAST_LOG_LINES: Duration = Duration::from_secs(1);

/// How work on another thread ended. The outer error is a panic, and the inner one is
/// a cancellation or the time limit.
type ThreadResult = Result<Result<FinishedWork, Cancelled>, JoinError>;

/// The limits that the administrator sets with flags.
#[derive(Clone, Copy)]
pub struct Limits {
    pub most_connections: usize,
    pub idle_timeout: Duration,
    pub write_timeout: Duration,
    /// How many computations run at a time.
    pub workers: usize,
    /// How much CPU time one computation may take.
    pub time_limit: Duration,
    /// How long a connection may keep the thread before the others get their turn.
    pub time_slice: Duration,
}

/// What all listeners and connections share.
pub struct Server {
    catalogue: Arc<Catalogue>,
    /// Every conversation begins in this style.
    style: Style,
    limits: Limits,
    seats: Arc<Seats>,
    scheduler: Arc<Scheduler>,
    storage: StorageQueue,
    connections: TaskTracker,
}

impl Server {
    pub fn new(catalogue: Catalogue, style: Style, mut limits: Limits) -> Arc<Self> {
        limits.most_connections = descriptors::make_room_for(limits.most_connections);
        Arc::new(Self {
            catalogue: Arc::new(catalogue),
            style,
            limits,
            seats: Arc::new(Seats::new(limits.most_connections)),
            scheduler: Arc::new(Scheduler::new(limits.workers, limits.time_limit)),
            storage: StorageQueue::default(),
            connections: TaskTracker::new(),
        })
    }

    /// Serves `ports` until SIGTERM or SIGINT.
    pub fn run(self: Arc<Self>, ports: Vec<Port>, log: WorkerGuard) -> io::Result<()> {
        // A line takes microseconds, so one thread serves them all. It measured
        // faster than several, and leaves a shared machine's other cores alone.
        let runtime = tokio::runtime::Builder::new_current_thread()
            .max_blocking_threads(MOST_JOBS + SPARE_THREADS)
            .enable_all()
            .build()?;
        let served = runtime.block_on(self.serve(ports));
        // Dropping the log's guard writes its last lines.
        runtime.spawn_blocking(|| drop(log));
        runtime.shutdown_timeout(LAST_LOG_LINES);
        served
    }

    async fn serve(self: Arc<Self>, ports: Vec<Port>) -> io::Result<()> {
        let mut terminate = signal(SignalKind::terminate())?;
        let mut interrupt = signal(SignalKind::interrupt())?;
        let mut listeners = JoinSet::new();
        for port in ports {
            let listener = Listener::new(port)?;
            listeners.spawn(listener.run(Arc::clone(&self)));
        }
        systemd::notify(NotifyState::Ready);

        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
            () = self.seats.keep_dismissing_idle(self.limits.idle_timeout) => {}
        }

        systemd::notify(NotifyState::Stopping);
        info!("shutting down");
        listeners.shutdown().await;
        self.seats.dismiss_all(&text::shutting_down());
        // A dismissed connection ends within seconds, once its exam's result is stored.
        self.connections.close();
        self.connections.wait().await;
        Ok(())
    }
}

/// Drops something large on another thread. It may be called only while the server runs.
pub fn dispose(large: Box<dyn Send>) {
    spawn_blocking(|| drop(large));
}

#[cfg(test)]
mod tests;
