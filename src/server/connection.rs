//! Drives one conversation over one link.
//!
//! Rare waits are boxed, here and in the link, so that they do not enlarge each player's task.

use std::future::poll_fn;
use std::io::{self, ErrorKind};
use std::net::SocketAddr;
use std::os::fd::AsRawFd;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use tokio::{select, task, time};
use tracing::{Instrument, debug, debug_span, info};

use super::link::Link;
use super::scheduler::Outcome;
use super::seats::{Notice, Seat};
use super::{MOST_LEAVING, Server, socket::Socket, text};
use crate::codec::Event;
use crate::dialogue::{Kind, Refusal};
use crate::job::{Cancelled, Job, Status};
use crate::lobby::{Conversation, Errand, Need};

/// How often a computation shows its progress.
const PROGRESS: Duration = Duration::from_secs(1);

/// Seats a newcomer, if there is room, and serves them on a task of their own.
pub fn spawn(server: &'static Server, socket: Socket, peer: SocketAddr, start_line: &'static str) {
    let capacity = server.limits.connections;
    let (seat, notice) = server.seats.admit(socket.as_raw_fd(), peer, capacity);
    let mut connection = Connection {
        server,
        seat,
        link: Link::new(socket, &server.limits),
        conversation: Conversation::new(Arc::clone(&server.catalogue), server.style),
    };
    let task = async move { connection.serve(peer, start_line, notice).await };
    let span = debug_span!("connection", %peer);
    server.connections.spawn(task.instrument(span));
}

struct Connection {
    server: &'static Server,
    /// Before the link, so that it is dropped first.
    seat: Seat<'static>,
    link: Link,
    conversation: Conversation,
}

struct CancelOnDrop<'a>(&'a Status);

impl Drop for CancelOnDrop<'_> {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl Connection {
    async fn serve(&mut self, peer: SocketAddr, start_line: &str, mut notice: Notice) {
        debug!("opened");
        match self.converse(start_line, &mut notice).await {
            Ok(()) => debug!("closed"),
            Err(error) if error.kind() == ErrorKind::TimedOut => {
                return info!(%peer, "closed, because the client does not read (--write-timeout)");
            }
            Err(error) => return debug!("lost: {error}"),
        }
        // Whoever was sent away has no seat, so nothing else bounds their number.
        let (sent_away, open) = (notice.is_terminated(), self.server.connections.len());
        if !sent_away || open <= self.server.limits.connections + MOST_LEAVING {
            Box::pin(self.link.linger()).await;
        }
    }

    async fn converse(&mut self, start_line: &str, notice: &mut Notice) -> io::Result<()> {
        // Whoever found the server full gets no greeting.
        if notice.is_empty()
            && let Err(Refusal(reason)) = self.conversation.open(start_line)
        {
            self.conversation.dismiss(reason);
        }
        // Every round restarts the idle clock, unless the one before only repeated a hint or prompt.
        let mut stays_silent = false;
        let dismissal = loop {
            self.link.queue(&self.conversation.screen().take());
            let need = self.conversation.take_need();
            if !std::mem::take(&mut stays_silent) {
                let waits = matches!(need, Need::Errand(..)) || self.conversation.awaits_opponent();
                self.seat.restart_silence(waits);
            }
            match need {
                Need::Event => select! {
                    biased;
                    Ok(reason) = &mut *notice => break reason,
                    () = poll_fn(|context| self.conversation.poll_news(context.waker())) => {}
                    event = self.link.next() => {
                        stays_silent = matches!(event, Ok(Event::Stalled | Event::Attention));
                        self.conversation.handle(event?);
                    }
                },
                Need::Errand(Kind::Computation { memory }, errand) => select! {
                    biased;
                    Ok(reason) = &mut *notice => break reason,
                    computed = Box::pin(self.compute(memory, errand)) => computed?,
                },
                // Nothing may come between a result and the disk, not even a failed write.
                Need::Errand(Kind::Storage, errand) => Box::pin(self.store(errand)).await,
                Need::Close { .. } => return self.link.flush().await,
            }
        };
        self.conversation.dismiss(dismissal);
        self.link.queue(&self.conversation.screen().take());
        self.link.try_flush().map(drop)
    }

    /// Has the scheduler run `errand`, shows its progress, and listens for Ctrl-C.
    async fn compute(&mut self, memory: u64, errand: Box<Errand>) -> io::Result<()> {
        let status = Arc::<Status>::default();
        // However this connection ends, its job ends too.
        let _cancel = CancelOnDrop(&status);
        let mut job = pin!(self.server.scheduler.run(*errand, memory, status.clone()));
        let progress = || status.percent().map_or_else(text::queued, text::progress);
        let outcome = loop {
            // Outside the `select!`, where each progress line would restart the write timeout.
            self.link.queue(&self.conversation.screen().take());
            self.link.flush().await?;
            select! {
                biased;
                outcome = &mut job => break outcome,
                // We go on waiting for the job to stop, so that no connection ever has two.
                interrupt = self.link.interrupt() => interrupt.map(|()| status.cancel())?,
                () = time::sleep(PROGRESS) => self.conversation.screen().say(progress()),
            }
        };
        match outcome {
            Ok(_) if status.is_cancelled() => self.conversation.handle(Event::Interrupt),
            outcome => self.conclude(outcome),
        }
        Ok(())
    }

    async fn store(&mut self, errand: Box<Errand>) {
        let _turn = self.server.storage.lock().await;
        self.conclude(task::spawn_blocking(|| errand.run(&Job::default())).await);
    }

    fn conclude(&mut self, outcome: Outcome) {
        match outcome {
            Ok(Ok(returned)) => self.conversation.resume(returned),
            Ok(Err(Cancelled)) => {
                info!("a computation was stopped (--time-limit)");
                let limit = self.server.limits.computation.as_secs();
                self.conversation.abandon(text::time_limit(limit));
            }
            // The panic hook has logged it.
            Err(_) => self.conversation.dismiss(text::internal_error()),
        }
    }
}
