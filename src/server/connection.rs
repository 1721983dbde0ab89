//! Drives one conversation over one link.

use std::future::poll_fn;
use std::io;
use std::net::SocketAddr;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};
use std::time::{Duration, Instant};

use tokio::time::{Interval, MissedTickBehavior, interval_at};
use tracing::{debug, info, warn};

use super::link::Link;
use super::scheduler::Outcome;
use super::seats::{Dismissal, Seat};
use super::socket::Socket;
use super::{Server, text};
use crate::codec::Event;
use crate::dialogue::{Kind, Refusal};
use crate::job::{Cancelled, Status};
use crate::lobby::{Conversation, Errand, Need, Returned};

/// How often a computation shows its progress.
const PROGRESS: Duration = Duration::from_secs(1);

pub async fn serve(
    server: Arc<Server>,
    socket: Socket,
    peer: SocketAddr,
    seat: Seat,
    start_line: Arc<str>,
) {
    debug!("opened");
    let mut connection = Connection {
        link: Link::new(socket, &server.limits),
        conversation: Conversation::new(Arc::clone(&server.catalogue), server.style),
        server: &server,
        seat,
        computation: None,
    };
    match connection.run(&start_line).await {
        Ok(Some(Dismissal::Full)) => warn!(%peer, "the server is full (--max-connections)"),
        Ok(Some(Dismissal::Displaced)) => {
            warn!(%peer, "silent, and displaced by a newcomer (--max-connections)")
        }
        Ok(_) => debug!("closed"),
        Err(error) if error.kind() == io::ErrorKind::TimedOut => {
            return info!(%peer, "closed, because the client does not read (--write-timeout)");
        }
        Err(error) => return debug!("lost: {error}"),
    }
    if connection.seat.may_linger() {
        Box::pin(connection.link.linger()).await;
    }
}

struct Connection<'a> {
    server: &'a Server,
    link: Link<'a>,
    seat: Seat,
    conversation: Conversation,
    computation: Option<Box<Computation<'a>>>,
}

/// Whatever can happen that does not come from the client.
enum News {
    Dismissed(Dismissal),
    Progress(Option<u64>),
    Computed(Box<Outcome<Returned>>),
    /// The conversation has dealt with it already.
    OpponentActed,
}

impl<'a> Connection<'a> {
    /// Returns why the player was sent away, if they were.
    async fn run(&mut self, start_line: &str) -> io::Result<Option<Dismissal>> {
        if let Poll::Ready(reason) = self
            .seat
            .poll_dismissal(&mut Context::from_waker(Waker::noop()))
        {
            return self.dismiss(reason);
        }
        if let Err(Refusal(reason)) = self.conversation.open(start_line) {
            self.conversation.dismiss(reason);
        }
        let mut restarts_idle_clock = true;
        loop {
            self.link.queue(self.conversation.screen().take());
            match self.conversation.take_need() {
                Need::Event => {}
                Need::Errand(Kind::Computation { memory }, errand) => {
                    self.computation = Some(Computation::start(self.server, memory, *errand));
                }
                // Nothing may come between a result and the disk, not even a failed write.
                Need::Errand(Kind::Storage, errand) => {
                    self.seat.set_silent_since(None);
                    let outcome = Box::pin(self.server.store(errand)).await;
                    self.conclude(outcome);
                    continue;
                }
                Need::Close { .. } => return self.link.flush().await.map(|()| None),
            }
            let busy = self.computation.is_some();
            let waits = busy || self.conversation.awaits_opponent();
            if std::mem::replace(&mut restarts_idle_clock, true) {
                self.seat.set_silent_since((!waits).then(Instant::now));
            }
            let news = poll_fn(|context| {
                poll_news(
                    &mut self.seat,
                    &mut self.computation,
                    &mut self.conversation,
                    context,
                )
            });
            tokio::select! {
                biased;
                news = news => match news {
                    News::Dismissed(reason) => return self.dismiss(reason),
                    News::Progress(percent) => self.conversation.screen().say(percent.map_or_else(text::queued, text::progress)),
                    News::Computed(outcome) => self.conclude(*outcome),
                    News::OpponentActed => {}
                },
                event = self.link.next(busy) => {
                    let event = event?;
                    restarts_idle_clock = !matches!(event, Event::Stalled | Event::Attention);
                    self.handle(event);
                }
            }
        }
    }

    fn handle(&mut self, event: Event) {
        match (event, &self.computation) {
            // Ctrl-C. We wait for the job to stop, so that no connection ever has two.
            (_, Some(computation)) => computation.status.cancel(),
            (Event::Browser, _) => self.conversation.dismiss(text::not_a_web_server()),
            (event, _) => self.conversation.handle(event),
        }
    }

    fn conclude(&mut self, outcome: Outcome<Returned>) {
        let interrupted = self
            .computation
            .take()
            .is_some_and(|computation| computation.status.is_cancelled());
        match outcome {
            Ok(_) if interrupted => self.conversation.handle(Event::Interrupt),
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

    fn dismiss(&mut self, reason: Dismissal) -> io::Result<Option<Dismissal>> {
        self.computation = None;
        self.conversation.dismiss(match reason {
            Dismissal::Full => text::full(),
            Dismissal::Displaced => text::displaced(),
            Dismissal::Idle => text::idle(self.server.limits.idle.as_secs()),
            Dismissal::Shutdown => text::shutting_down(),
        });
        self.link.queue(self.conversation.screen().take());
        self.link.try_flush().map(|_| Some(reason))
    }
}

fn poll_news(
    seat: &mut Seat,
    computation: &mut Option<Box<Computation>>,
    conversation: &mut Conversation,
    context: &mut Context,
) -> Poll<News> {
    if let Poll::Ready(reason) = seat.poll_dismissal(context) {
        return Poll::Ready(News::Dismissed(reason));
    }
    match computation {
        Some(computation) => computation.poll(context),
        None => conversation
            .poll_news(context.waker())
            .map(|()| News::OpponentActed),
    }
}

/// A game that is away on the scheduler. Dropping this cancels its job.
struct Computation<'a> {
    outcome: Pin<Box<dyn Future<Output = Outcome<Returned>> + Send + 'a>>,
    status: Arc<Status>,
    progress: Interval,
}

impl<'a> Computation<'a> {
    fn start(server: &'a Server, memory: u64, errand: Errand) -> Box<Self> {
        let status = Arc::<Status>::default();
        let outcome = server
            .scheduler
            .run(memory, Arc::clone(&status), |job| errand.run(job));
        let mut progress = interval_at((Instant::now() + PROGRESS).into(), PROGRESS);
        progress.set_missed_tick_behavior(MissedTickBehavior::Skip);
        Box::new(Self {
            outcome: Box::pin(outcome),
            status,
            progress,
        })
    }

    fn poll(&mut self, context: &mut Context) -> Poll<News> {
        match self.outcome.as_mut().poll(context) {
            Poll::Ready(outcome) => Poll::Ready(News::Computed(Box::new(outcome))),
            Poll::Pending => self
                .progress
                .poll_tick(context)
                .map(|_| News::Progress(self.status.percent())),
        }
    }
}

impl Drop for Computation<'_> {
    fn drop(&mut self) {
        self.status.cancel();
    }
}
