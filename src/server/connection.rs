//! The task of one connection: it drives a conversation over a link.
//!
//! Rust compiles an async function into one value, with room for the largest future
//! that it ever awaits. The futures that are rarely awaited are therefore boxed, here
//! and in the link, so that they take no room while a player merely waits.

use std::future::poll_fn;
use std::io::{self, ErrorKind};
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use tokio::select;
use tokio::time::sleep;
use tracing::{debug, info};

use super::link::Link;
use super::seats::{Dismissal, Seat};
use super::socket::Socket;
use super::{Server, ThreadResult, descriptors, text};
use crate::codec::Event;
use crate::dialogue::{Text, WorkKind};
use crate::job::{Cancelled, Cost, Status};
use crate::lobby::{Conversation, Need, PendingWork};

/// A computation shows its progress this often.
const PROGRESS_INTERVAL: Duration = Duration::from_secs(1);

pub struct Connection {
    server: Arc<Server>,
    peer: SocketAddr,
    seat: Seat,
    link: Link,
    conversation: Conversation,
}

/// Who ended a conversation whose link still works.
enum Parting {
    /// The player or the game ended it, and all its text has been sent.
    Finished,
    /// The server took the player's seat away, for this reason.
    Dismissed(Text),
}

impl Connection {
    pub fn new(server: Arc<Server>, socket: Socket, peer: SocketAddr, seat: Seat) -> Self {
        Self {
            link: Link::new(socket, &server.limits),
            conversation: Conversation::new(Arc::clone(&server.catalogue), server.style),
            server,
            peer,
            seat,
        }
    }

    pub async fn run(&mut self, start_line: &str, mut dismissal: Dismissal) {
        debug!("opened");
        match self.converse(start_line, &mut dismissal).await {
            Ok(Parting::Finished) => {
                debug!("closed");
                Box::pin(self.link.close_gracefully()).await;
            }
            Ok(Parting::Dismissed(reason)) => {
                debug!("closed");
                Box::pin(self.send_away(reason)).await;
            }
            Err(error) if error.kind() == ErrorKind::TimedOut => {
                info!(peer = %self.peer, "closed, because the client does not read (--write-timeout)");
            }
            Err(error) => debug!("lost: {error}"),
        }
    }

    /// Meets one need of the conversation after another, until it ends.
    async fn converse(
        &mut self,
        start_line: &str,
        dismissal: &mut Dismissal,
    ) -> io::Result<Parting> {
        // A client that found the server full is dismissed already, and gets no greeting.
        if let Ok(reason) = dismissal.try_recv() {
            return Ok(Parting::Dismissed(reason));
        }
        if let Err(refusal) = self.conversation.open(start_line) {
            self.conversation.close_with(refusal.line());
        }
        loop {
            self.queue_screen();
            match self.conversation.take_need() {
                Need::Event => select! {
                    biased;
                    Ok(reason) = &mut *dismissal => return Ok(Parting::Dismissed(reason)),
                    handled = self.handle_next_event() => handled?,
                },
                Need::Work(WorkKind::Computation(cost), work) => select! {
                    biased;
                    Ok(reason) = &mut *dismissal => return Ok(Parting::Dismissed(reason)),
                    computed = Box::pin(self.compute(cost, work)) => computed?,
                },
                // These two neither watch for a dismissal nor touch the socket, so
                // that nothing can come between an exam's last line and the disk.
                Need::Work(WorkKind::Judging(cost), work) => Box::pin(self.judge(cost, work)).await,
                Need::Work(WorkKind::Storage { student }, work) => {
                    Box::pin(self.store(student, work)).await;
                }
                Need::Close(_) => select! {
                    biased;
                    flushed = self.link.flush() => return flushed.map(|()| Parting::Finished),
                    Ok(reason) = &mut *dismissal => return Ok(Parting::Dismissed(reason)),
                },
            }
        }
    }

    /// Waits until the player or their opponent does something, and passes it on.
    async fn handle_next_event(&mut self) -> io::Result<()> {
        if self.conversation.awaits_opponent() {
            self.seat.stop_idle_clock();
        }
        let event = select! {
            biased;
            () = poll_fn(|context| self.conversation.poll_news(context.waker())) => {
                self.seat.restart_idle_clock();
                return Ok(());
            }
            event = self.link.next_event() => event?,
        };
        // These two events are no move, so they must not keep an idle player's seat.
        if !matches!(event, Event::Stalled | Event::Attention) {
            self.seat.restart_idle_clock();
        }
        self.conversation.handle(event);
        Ok(())
    }

    /// Has the scheduler run `work`, shows its progress, and listens for Ctrl-C.
    async fn compute(&mut self, cost: Cost, work: Box<PendingWork>) -> io::Result<()> {
        self.seat.stop_idle_clock();
        let status = Arc::new(Status::default());
        let _cancel_if_the_connection_ends = CancelOnDrop(&status);
        let scheduler = Arc::clone(&self.server.scheduler);
        let mut job = pin!(scheduler.run(*work, cost, Arc::clone(&status)));

        let (result, reservation) = loop {
            // The flush stands outside the `select!`, where each progress line
            // would cancel it, and so restart the write timeout.
            self.queue_screen();
            self.link.flush().await?;
            select! {
                biased;
                ended = &mut job => break ended,
                interrupt = self.link.next_interrupt() => {
                    interrupt?;
                    // The loop goes on until the job has stopped, so no connection ever has two.
                    status.cancel();
                }
                () = sleep(PROGRESS_INTERVAL) => self.show_progress(&status),
            }
        };
        // Only Ctrl-C cancels the status here, and it abandons even a job that has just finished.
        let has_panicked = result.is_err();
        if status.is_cancelled() && !has_panicked {
            self.conversation.handle(Event::Interrupt);
        } else {
            self.resume(result);
        }

        // A brief job has a short reply. Any other reply may be long, and stays in memory
        // until the client has read it, so the job's reservation is kept until then.
        if !cost.is_brief {
            self.queue_screen();
            self.link.flush().await?;
        }
        drop(reservation);
        self.seat.restart_idle_clock();
        Ok(())
    }

    async fn judge(&mut self, cost: Cost, work: Box<PendingWork>) {
        self.seat.stop_idle_clock();
        let scheduler = Arc::clone(&self.server.scheduler);
        let (result, _reservation) = scheduler.run(*work, cost, Arc::default()).await;
        self.resume(result);
        self.seat.restart_idle_clock();
    }

    async fn store(&mut self, student: String, work: Box<PendingWork>) {
        self.seat.stop_idle_clock();
        let result = self.server.storage.run(student, *work).await;
        self.resume(result);
        self.seat.restart_idle_clock();
    }

    /// Gives the game back to the conversation, or tells the player why it is gone.
    fn resume(&mut self, result: ThreadResult) {
        match result {
            Ok(Ok(finished)) => self.conversation.resume(finished),
            // Ctrl-C never gets here, so the job was cancelled by the time limit.
            Ok(Err(Cancelled)) => {
                info!("a computation was stopped (--time-limit)");
                let seconds = self.server.limits.time_limit.as_secs();
                self.conversation.abandon(text::time_limit(seconds));
            }
            // The panic hook has logged the panic already.
            Err(_panic) => self.conversation.close_with(text::internal_error()),
        }
    }

    fn show_progress(&mut self, status: &Status) {
        let line = match status.percent() {
            Some(percent) => text::progress(percent),
            None => text::queued(),
        };
        self.conversation.screen().say(line);
    }

    /// A reply and its prompt are queued together, so that they leave in one write.
    fn queue_screen(&mut self) {
        self.link.queue(self.conversation.screen().take());
    }

    /// Tells a player who has lost their seat why, and closes the connection.
    async fn send_away(&mut self, reason: Text) {
        self.conversation.close_with(reason);
        self.queue_screen();
        // Connections without a seat do not count against `--max-connections`, and a
        // crowd of them could use up the descriptors. In a crowd, they close without waiting.
        let most_open = self.server.limits.most_connections + descriptors::FOR_CLOSING;
        if self.server.connections.len() <= most_open {
            self.link.close_gracefully().await;
        } else {
            let _ = self.link.flush().now_or_never();
        }
    }
}

/// Cancels a job when it goes out of scope.
struct CancelOnDrop<'a>(&'a Status);

impl Drop for CancelOnDrop<'_> {
    fn drop(&mut self) {
        self.0.cancel();
    }
}
