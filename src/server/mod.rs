//! The daemon, and the only async code.
//!
//! A `listener` accepts connections and spawns a task for each. The task, in
//! `connection`, reads framed lines through its `link` and feeds them to a
//! conversation. One thread runs all tasks. Whatever takes longer than a line moves
//! to other threads: computations to the `scheduler`, the gradebook to `storage`.

mod connection;
pub mod deadlines;
mod descriptors;
mod link;
pub mod listener;
pub mod log;
mod scheduler;
mod seats;
mod signals;
mod socket;
mod storage;
pub mod systemd;
mod text;

use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use sd_notify::NotifyState;
use tokio::task::{JoinError, JoinSet, spawn_blocking};
use tokio_util::task::TaskTracker;
use tracing::info;
use tracing_appender::non_blocking::WorkerGuard;

use crate::dialogue::Style;
use crate::job::Cancelled;
use crate::lobby::{Catalogue, FinishedWork, Load};
use listener::{Listener, Port};
use scheduler::{MOST_JOBS, Scheduler};
use seats::Seats;
use signals::StopSignals;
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
    pub fn new(mut catalogue: Catalogue, style: Style, mut limits: Limits) -> Arc<Self> {
        limits.most_connections = descriptors::make_room_for(limits.most_connections);
        let seats = Arc::new(Seats::new(limits.most_connections));
        let scheduler = Arc::new(Scheduler::new(limits.workers, limits.time_limit));
        let load_meter = load_meter(Arc::clone(&seats), Arc::clone(&scheduler));
        catalogue.measure_load = Some(Box::new(load_meter));
        Arc::new(Self {
            catalogue: Arc::new(catalogue),
            style,
            limits,
            seats,
            scheduler,
            storage: StorageQueue::default(),
            connections: TaskTracker::new(),
        })
    }

    /// Serves `ports` until a signal stops it.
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
        let mut stop_signals = StopSignals::catch()?;
        let mut listeners = JoinSet::new();
        for port in ports {
            let listener = Listener::new(port)?;
            listeners.spawn(listener.run(Arc::clone(&self)));
        }
        systemd::notify(NotifyState::Ready);

        tokio::select! {
            signal = stop_signals.next() => info!("shutting down on {signal}; {}", self.gist()),
            () = systemd::keep_reporting(|| self.gist()) => {}
            () = self.seats.keep_dismissing_idle(self.limits.idle_timeout) => {}
        }

        systemd::notify(NotifyState::Stopping);
        listeners.shutdown().await;
        self.seats.dismiss_all(&text::shutting_down());
        // A dismissed connection ends within seconds, once its exam's result is stored.
        self.connections.close();
        self.connections.wait().await;
        Ok(())
    }

    /// What a restart would interrupt, in one line.
    fn gist(&self) -> String {
        let players = self.seats.taken();
        let exams = self.catalogue.exams_in_progress();
        let computations = self.scheduler.jobs();
        format!("players: {players}, exams: {exams}, computations: {computations}")
    }
}

/// A function that tells the load at the moment of its call.
fn load_meter(seats: Arc<Seats>, scheduler: Arc<Scheduler>) -> impl Fn() -> Load {
    let started = Instant::now();
    move || {
        let running_jobs = scheduler.running_jobs();
        Load {
            uptime: started.elapsed(),
            players: seats.taken(),
            running_jobs,
            waiting_jobs: scheduler.jobs().saturating_sub(running_jobs),
            job_memory: scheduler.memory().clone(),
        }
    }
}

/// Drops something large on another thread. It may be called only while the server runs.
pub fn dispose(large: Box<dyn Send>) {
    spawn_blocking(|| drop(large));
}

#[cfg(test)]
mod tests;
