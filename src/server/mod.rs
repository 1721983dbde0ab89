//! The daemon: the only async code. One thread serves all connections, each as
//! a task; whatever takes longer than a line runs on other threads.

mod connection;
mod link;
pub mod listener;
pub mod log;
mod scheduler;
mod seats;
mod socket;
pub mod systemd;
mod text;

use std::io;
use std::sync::Arc;
use std::time::Duration;

use rustix::process::{Resource, getrlimit, setrlimit};
use sd_notify::NotifyState;
use tokio::signal::unix::{SignalKind, signal};
use tokio::sync::Mutex;
use tokio::task::{JoinSet, spawn_blocking};
use tokio::time::timeout;
use tokio_util::task::TaskTracker;
use tracing::{info, warn};
use tracing_appender::non_blocking::WorkerGuard;

use crate::dialogue::Style;
use crate::lobby::Catalogue;
use listener::Port;
use scheduler::{MOST_JOBS, Scheduler};
use seats::Seats;

/// How long a shutdown waits for connections to say goodbye.
const GRACE: Duration = Duration::from_secs(3);
/// How many connections without a seat may take their time to close.
const MOST_LEAVING: usize = 64;
/// Descriptors beside the players': those who are leaving, listeners, the gradebook.
const SPARE_DESCRIPTORS: u64 = 2 * MOST_LEAVING as u64;

pub struct Limits {
    pub connections: usize,
    pub idle: Duration,
    pub write: Duration,
    pub workers: usize,
    pub computation: Duration,
    pub time_slice: Duration,
}

/// What all listeners and connections share.
pub struct Server {
    catalogue: Arc<Catalogue>,
    style: Style,
    limits: Limits,
    seats: Seats,
    scheduler: Scheduler,
    /// The queue for the disk: SQLite takes one writer at a time.
    storage: Mutex<()>,
    connections: TaskTracker,
}

impl Server {
    /// It lives as long as the process, so every task and thread can simply borrow it.
    pub fn new(catalogue: Catalogue, style: Style, mut limits: Limits) -> &'static Self {
        limits.connections = within_descriptor_limit(limits.connections);
        Box::leak(Box::new(Self {
            catalogue: Arc::new(catalogue),
            style,
            seats: Seats::default(),
            scheduler: Scheduler::new(limits.workers, limits.computation),
            limits,
            storage: Mutex::default(),
            connections: TaskTracker::new(),
        }))
    }

    /// Serves `ports` until SIGTERM or SIGINT.
    pub fn run(&'static self, ports: Vec<Port>, log: WorkerGuard) -> io::Result<()> {
        // A line takes microseconds, so one thread serves them all. It measured
        // faster than several, and leaves a shared machine's other cores alone.
        let runtime = tokio::runtime::Builder::new_current_thread()
            // One for each job, and some for the disk and for `dispose`.
            .max_blocking_threads(MOST_JOBS + 8)
            .enable_all()
            .build()?;
        let served = runtime.block_on(async {
            let mut terminate = signal(SignalKind::terminate())?;
            let mut interrupt = signal(SignalKind::interrupt())?;
            let listeners = ports.into_iter().map(|port| port.open(self));
            let listeners: JoinSet<_> = listeners.collect::<io::Result<_>>()?;
            systemd::notify(NotifyState::Ready);
            tokio::select! {
                _ = terminate.recv() => {}
                _ = interrupt.recv() => {}
                () = self.seats.dismiss_idle(self.limits.idle) => {}
            }
            drop(listeners);
            self.stop().await;
            // Dropping the guard writes the last lines. The log may be blocked, so they get a second.
            spawn_blocking(|| drop(log));
            Ok(())
        });
        runtime.shutdown_timeout(Duration::from_secs(1));
        served
    }

    async fn stop(&self) {
        systemd::notify(NotifyState::Stopping);
        info!("shutting down");
        self.seats.dismiss(text::shutting_down(), |_| true);
        // The queue is fair, so every finished exam is ahead of us.
        drop(self.storage.lock().await);
        self.connections.close();
        if timeout(GRACE, self.connections.wait()).await.is_err() {
            info!(open = self.connections.len(), "not waiting any longer");
        }
    }
}

/// Drops something large on another thread. Only for use while the server runs.
pub fn dispose(large: Box<dyn Send>) {
    spawn_blocking(|| drop(large));
}

/// Raises the soft limit on open files. If the hard one is too low, fewer
/// `players` are let in, so that the rest can still be told that the server is full.
fn within_descriptor_limit(players: usize) -> usize {
    let wanted = players as u64 + SPARE_DESCRIPTORS;
    let granted = raise_descriptor_limit(wanted);
    let room = granted.saturating_sub(SPARE_DESCRIPTORS).max(granted / 2) as usize;
    if room < players {
        warn!("the hard limit of {granted} open files allows only {room} connections");
    }
    players.min(room)
}

/// Raises the soft limit on open files towards `wanted`, and returns the limit then in force.
fn raise_descriptor_limit(wanted: u64) -> u64 {
    let mut limit = getrlimit(Resource::Nofile);
    let soft = limit.current.unwrap_or(u64::MAX);
    let hard = limit.maximum.unwrap_or(u64::MAX);
    let raised = wanted.clamp(soft, hard);
    limit.current = Some(raised);
    match setrlimit(Resource::Nofile, limit) {
        Ok(()) => raised,
        Err(error) => {
            warn!("cannot raise the limit on open files: {error}");
            soft
        }
    }
}

#[cfg(test)]
mod tests;
