//! Drives one conversation over one link.

use std::future::poll_fn;
use std::io;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::OwnedSemaphorePermit;
use tokio::time::{Instant, Sleep, interval_at, sleep};
use tracing::{debug, info};

use super::link::{Link, REST};
use super::workers::{Allowance, Failure};
use super::{Server, text};
use crate::codec::Event;
use crate::dialogue::{Effort, Job, Refusal, Text};
use crate::lobby::{Conversation, Finished, Need};

/// How often a computation shows its progress.
const PROGRESS: Duration = Duration::from_secs(1);

pub async fn serve(
    server: Arc<Server>,
    link: Link,
    start_line: Arc<str>,
    _seat: OwnedSemaphorePermit,
) {
    debug!("opened");
    let now = Instant::now();
    let mut connection = Connection {
        conversation: Conversation::new(Arc::clone(&server.services), server.style),
        server: &server,
        link,
        outbox: Vec::new(),
        busy_since: now,
        heard_at: now,
        allowance: Allowance::new(now),
    };
    match connection.run(&start_line).await {
        Ok(()) => debug!("closed"),
        Err(error) if error.kind() == io::ErrorKind::TimedOut => {
            info!("closed, because the client does not read (--write-timeout)");
        }
        Err(error) => debug!("lost: {error}"),
    }
}

struct Connection<'a> {
    server: &'a Server,
    link: Link,
    conversation: Conversation,
    /// Text and negotiation in their order, to leave in one write.
    outbox: Vec<u8>,
    /// When the client last had to wait for us, or we for it.
    busy_since: Instant,
    /// When the last line, move of an opponent or result of work came.
    heard_at: Instant,
    allowance: Allowance,
}

impl Connection<'_> {
    async fn run(&mut self, start_line: &str) -> io::Result<()> {
        if let Err(Refusal(reason)) = self.conversation.open(start_line) {
            self.conversation.dismiss(reason);
        }
        let mut shutdown = pin!(self.server.shutdown.cancelled());
        let mut alarm = pin!(sleep(self.server.limits.idle));
        loop {
            match self.conversation.need() {
                Need::Close { .. } => break,
                // Boxed, so that a waiting player's task stays small.
                Need::Work(effort) => {
                    let start = Instant::now();
                    let favoured = effort == Effort::Light && self.allowance.is_left(start);
                    Box::pin(self.work(effort, favoured)).await?;
                    self.heard_at = Instant::now();
                    if favoured {
                        self.allowance.spend(start, self.heard_at - start);
                    }
                }
                Need::Line => match self.link.next()? {
                    Some(event) => self.handle(event).await?,
                    None => self.wait(alarm.as_mut(), shutdown.as_mut()).await?,
                },
            }
            // Resting writes, and a failed write must not keep a result from the disk.
            let storing = self.conversation.need() == Need::Work(Effort::Storage);
            let slice = self.server.limits.time_slice;
            if !storing && self.link.has_backlog() && self.busy_since.elapsed() > slice {
                Box::pin(self.rest()).await?;
            }
        }
        self.flush().await?;
        if !self.link.has_ended() {
            Box::pin(self.link.close()).await;
        }
        Ok(())
    }

    async fn handle(&mut self, event: Event) -> io::Result<()> {
        match event {
            Event::Line(line) => {
                // Exact to within a time slice, without asking the clock again.
                self.heard_at = self.heard_at.max(self.busy_since);
                if self.conversation.is_batch() {
                    Box::pin(self.server.give_way()).await;
                }
                self.conversation.line(line);
            }
            Event::Negotiation(reply) => self.queue(&reply),
            Event::Interrupt => {
                Box::pin(self.answer_timing_mark()).await?;
                self.conversation.interrupt();
            }
            Event::Attention => {
                Box::pin(self.answer_timing_mark()).await?;
                self.conversation.prompt();
            }
            Event::End => self.conversation.hang_up(),
            Event::Browser => self.conversation.dismiss(text::not_a_web_server()),
        }
        Ok(())
    }

    /// Sends what is due, then waits for input, an opponent, or the end.
    async fn wait(
        &mut self,
        mut alarm: Pin<&mut Sleep>,
        shutdown: Pin<&mut impl Future<Output = ()>>,
    ) -> io::Result<()> {
        self.flush().await?;
        let may_idle = self.conversation.awaits_opponent();
        let news = poll_fn(|context| self.conversation.poll_news(context.waker()));
        tokio::select! {
            biased;
            () = news => self.heard_at = Instant::now(),
            more = self.link.read() => if more? {
                // A flood goes on in the same time slice.
                return Ok(());
            },
            () = shutdown => self.check_leave(),
            // Moving the alarm only when it rings is cheaper than moving it for each line.
            () = &mut alarm, if !may_idle => {
                alarm.reset(self.heard_at + self.server.limits.idle);
                self.check_leave();
            }
        }
        self.busy_since = Instant::now();
        Ok(())
    }

    /// Lets everyone else go first, however much this client has sent ahead.
    async fn rest(&mut self) -> io::Result<()> {
        self.flush().await?;
        sleep(REST).await;
        self.server.give_way().await;
        self.busy_since = Instant::now();
        // A flood never waits for input, which is where this is otherwise noticed.
        if self.conversation.need() == Need::Line {
            self.check_leave();
        }
        Ok(())
    }

    /// Dismisses the player if the server is stopping or they have been idle.
    fn check_leave(&mut self) {
        let limit = self.server.limits.idle;
        if self.server.shutdown.is_cancelled() {
            self.conversation.dismiss(text::shutting_down());
        } else if self.heard_at.elapsed() >= limit && !self.conversation.awaits_opponent() {
            self.conversation.dismiss(text::idle(limit.as_secs()));
        }
    }

    /// Has a worker run the game's task, and keeps listening meanwhile.
    async fn work(&mut self, effort: Effort, favoured: bool) -> io::Result<()> {
        // Nothing may come between a result and the disk, not even a failed write.
        let computing = effort != Effort::Storage;
        if computing {
            self.flush().await?;
        }
        let Server {
            workers,
            limits,
            shutdown,
            ..
        } = self.server;
        let job = Arc::new(Job::default());
        let task = self.conversation.take_task();
        // Every way out of this function drops `running`, which cancels the job.
        let mut running =
            pin!(workers.run(effort, favoured, task, Arc::clone(&job), limits.computation));
        let mut progress = interval_at(Instant::now() + PROGRESS, PROGRESS);
        loop {
            tokio::select! {
                outcome = &mut running => {
                    self.conclude(outcome);
                    return Ok(());
                }
                () = shutdown.cancelled(), if computing => {
                    self.conversation.dismiss(text::shutting_down());
                    return Ok(());
                }
                _ = progress.tick(), if computing => if self.outbox.is_empty() {
                    self.conversation.screen().say(progress_line(&job));
                },
                urgent = self.link.next_urgent(), if computing && self.outbox.is_empty() => {
                    let urgent = urgent?;
                    if urgent == Event::Interrupt {
                        self.link.discard_held_back();
                        return self.handle(urgent).await;
                    }
                    self.handle(urgent).await?;
                    sleep(REST).await;
                }
            }
            // Waiting for a client that does not read would leave its worker waiting too.
            self.queue(&[]);
            let sent = self.link.try_send(&self.outbox)?;
            self.outbox.drain(..sent);
        }
    }

    fn conclude(&mut self, outcome: Result<Finished, Failure>) {
        let limit = self.server.limits.computation.as_secs();
        match outcome {
            Ok(finished) => self.conversation.finish(finished),
            Err(Failure::TimeLimit) => self.conversation.abandon(text::time_limit(limit)),
            Err(Failure::Panicked) => self.conversation.dismiss(text::internal_error()),
        }
    }

    async fn answer_timing_mark(&mut self) -> io::Result<()> {
        if let Some(reply) = self.link.timing_mark().await? {
            self.queue(&reply);
        }
        Ok(())
    }

    /// Adds `bytes` to the outbox, behind the text written so far.
    fn queue(&mut self, bytes: &[u8]) {
        let text = self.conversation.screen().take().into_bytes();
        if self.outbox.is_empty() {
            self.outbox = text;
        } else {
            self.outbox.extend(text);
        }
        self.outbox.extend(bytes);
    }

    async fn flush(&mut self) -> io::Result<()> {
        self.queue(&[]);
        let bytes = std::mem::take(&mut self.outbox);
        if bytes.is_empty() {
            return Ok(());
        }
        self.link.send(&bytes).await
    }
}

fn progress_line(job: &Job) -> Text {
    job.percent().map_or_else(text::queued, text::progress)
}
