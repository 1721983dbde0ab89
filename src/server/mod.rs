//! The daemon: the only async code. One task per listener, one per connection.

mod connection;
mod link;
pub mod listener;
pub mod log;
pub mod systemd;
mod text;
mod workers;

use std::io;
use std::sync::Arc;
use std::time::Duration;

use tokio::signal::unix::{SignalKind, signal};
use tokio::sync::{Mutex, Semaphore};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use tracing::{info, warn};

use crate::dialogue::Style;
use crate::lobby::Services;
use listener::Port;
use workers::Workers;

/// How long a shutdown waits for connections to say goodbye.
const GRACE: Duration = Duration::from_secs(3);
/// How many newcomers at a time a full server sees off with an orderly close.
const TURNED_AWAY_AT_ONCE: usize = 64;
/// Descriptors beside the players': those turned away, listeners, the gradebook.
const SPARE_DESCRIPTORS: u64 = 2 * TURNED_AWAY_AT_ONCE as u64;

#[derive(Clone, Copy, Debug)]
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
    services: Arc<Services>,
    style: Style,
    limits: Limits,
    seats: Arc<Semaphore>,
    doorstep: Arc<Semaphore>,
    workers: Workers,
    /// See [`Self::give_way`].
    turnstile: Mutex<()>,
    shutdown: CancellationToken,
    tasks: TaskTracker,
}

impl Server {
    pub fn new(services: Services, style: Style, limits: Limits) -> io::Result<Arc<Self>> {
        Ok(Arc::new(Self {
            services: Arc::new(services),
            style,
            limits,
            seats: Arc::new(Semaphore::new(limits.connections)),
            doorstep: Arc::new(Semaphore::new(TURNED_AWAY_AT_ONCE)),
            workers: Workers::new(limits.workers)?,
            turnstile: Mutex::default(),
            shutdown: CancellationToken::new(),
            tasks: TaskTracker::new(),
        }))
    }

    /// Serves `ports` until SIGTERM or SIGINT.
    pub fn run(self: Arc<Self>, ports: Vec<Port>) -> io::Result<()> {
        // A line takes microseconds, so one thread serves them all. It measured
        // faster than several, and leaves a shared machine's other cores alone.
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?;
        let served = runtime.block_on(async {
            let mut terminate = signal(SignalKind::terminate())?;
            let mut interrupt = signal(SignalKind::interrupt())?;
            for port in ports {
                port.serve(&self)?;
            }
            self.fit_descriptor_limit();
            systemd::notify_ready();
            tokio::select! {
                _ = terminate.recv() => {}
                _ = interrupt.recv() => {}
            }
            self.stop().await;
            Ok(())
        });
        runtime.shutdown_background();
        served
    }

    /// For bulk clients. They pass one at a time, and all sockets are polled in
    /// between, so that a person waits for one of them at most, not for all.
    async fn give_way(&self) {
        let _turn = self.turnstile.lock().await;
        tokio::task::yield_now().await;
    }

    async fn stop(&self) {
        systemd::notify_stopping();
        info!("shutting down");
        self.shutdown.cancel();
        self.tasks.close();
        if tokio::time::timeout(GRACE, self.tasks.wait())
            .await
            .is_err()
        {
            info!(connections = self.tasks.len(), "not waiting any longer");
        }
    }

    /// Raises the soft limit. If the hard one is too low, fewer players are let
    /// in, so that the rest can still be told that the server is full.
    fn fit_descriptor_limit(&self) {
        let wanted = self.limits.connections as u64 + SPARE_DESCRIPTORS;
        match rlimit::increase_nofile_limit(wanted) {
            Ok(granted) if granted < wanted => {
                let players = granted.saturating_sub(SPARE_DESCRIPTORS).max(granted / 2) as usize;
                let surplus = self.limits.connections.saturating_sub(players);
                self.seats.forget_permits(surplus);
                if surplus > 0 {
                    warn!(
                        "the hard limit of {granted} open files allows only {players} connections"
                    );
                }
            }
            Ok(_) => {}
            Err(error) => warn!("cannot raise the limit on open files: {error}"),
        }
    }
}

#[cfg(test)]
mod tests;
