//! One socket: events in, text out, and a close that loses nothing.

use std::collections::VecDeque;
use std::io;
use std::time::{Duration, Instant};

use tokio::task::yield_now;
use tokio::time::{timeout, timeout_at};

use super::Limits;
use super::socket::Socket;
use crate::codec::{Codec, Event, STALL};

/// How many events may pile up during a computation before reading pauses.
const MOST_HELD_BACK: usize = 32;
/// Telnet discards all text until its timing mark is answered, so that is worth a wait.
const TIMING_MARK_PATIENCE: Duration = Duration::from_millis(200);
/// How long unread input is drained before a close.
const LINGER: Duration = Duration::from_secs(2);

pub struct Link<'a> {
    socket: Socket,
    limits: &'a Limits,
    codec: Codec,
    events: VecDeque<Event>,
    /// Whether the last read left nothing in the socket.
    drained: bool,
    /// Whether the client has shut down its sending side.
    ended: bool,
    /// A reply and its prompt gather here, to leave in one write.
    outbox: Vec<u8>,
    /// Since when the client has left no room for the outbox.
    stuck_since: Option<Instant>,
    /// Since when it has been ahead of the others without a wait.
    slice_began: Option<Instant>,
}

impl<'a> Link<'a> {
    pub fn new(socket: Socket, limits: &'a Limits) -> Self {
        Self {
            socket,
            limits,
            codec: Codec::telnet(),
            events: VecDeque::new(),
            drained: true,
            ended: false,
            outbox: Vec::new(),
            stuck_since: None,
            slice_began: None,
        }
    }

    pub fn queue(&mut self, text: String) {
        if self.outbox.is_empty() {
            self.outbox = text.into_bytes();
        } else {
            self.outbox.extend(text.as_bytes());
        }
    }

    /// The next event; what is queued goes out before any wait. While the game is
    /// `busy`, only Ctrl-C gets through, and drops what was typed before it.
    /// Safe to cancel.
    pub async fn next(&mut self, busy: bool) -> io::Result<Event> {
        loop {
            // However much a client sends ahead, the others get their turn.
            let is_ahead = !self.drained || self.events.len() > 1;
            if is_ahead
                && self.slice_began.get_or_insert_with(Instant::now).elapsed()
                    > self.limits.time_slice
            {
                self.flush().await?;
                yield_now().await;
                self.slice_began = None;
            }
            let due = |event: &Event| !busy || *event == Event::Interrupt;
            if self.events.iter().any(due) {
                let mut events = std::iter::from_fn(|| self.events.pop_front());
                return Ok(events.find(due).expect("it was just found"));
            }
            self.flush().await?;
            if self.ended || self.events.len() >= MOST_HELD_BACK {
                // A client that has left answers our next write with a reset. One
                // that has only finished sending does not, and still gets its result.
                return Err(self.socket.broken().await);
            }
            if busy || !self.codec.may_stall() {
                self.read().await?;
            } else if let Ok(read) = Box::pin(timeout(STALL, self.read())).await {
                read?;
            } else {
                return Ok(self.codec.stalled());
            }
            if self.codec.awaits_timing_mark() {
                Box::pin(timeout(TIMING_MARK_PATIENCE, self.read()))
                    .await
                    .unwrap_or(Ok(()))?;
            }
        }
    }

    /// The one place that reads.
    async fn read(&mut self) -> io::Result<()> {
        // A burst must not leave a large queue behind.
        self.events.shrink_to(4);
        let take = |bytes: &[u8]| {
            self.ended = bytes.is_empty();
            self.codec.decode(bytes, |event| match event {
                Event::Negotiation(reply) => self.outbox.extend(reply),
                event => self.events.push_back(event),
            });
        };
        let drained = self.socket.read(take).await?;
        // After a read that drained the socket, this one had to wait for the others.
        if std::mem::replace(&mut self.drained, drained) {
            self.slice_began = None;
        }
        Ok(())
    }

    /// Fails with `TimedOut` if the client does not read. Safe to cancel.
    pub async fn flush(&mut self) -> io::Result<()> {
        while !self.try_flush()? {
            let deadline = *self.stuck_since.get_or_insert_with(Instant::now) + self.limits.write;
            // Boxed, like every rare wait here, so that it does not enlarge each player's task.
            let sent =
                Box::pin(timeout_at(deadline.into(), self.socket.write(&self.outbox))).await??;
            self.outbox.drain(..sent);
        }
        self.stuck_since = None;
        Ok(())
    }

    /// Sends what the socket takes without waiting. Returns whether that was all.
    pub fn try_flush(&mut self) -> io::Result<bool> {
        if !self.outbox.is_empty() {
            let sent = self.socket.try_write(&self.outbox)?;
            self.outbox = self.outbox[sent..].to_vec();
        }
        Ok(self.outbox.is_empty())
    }

    /// Closing with unread input would send a reset, and the client might lose
    /// our last lines. So say that we are done, and read until it agrees.
    pub async fn linger(&mut self) {
        let drain = async {
            self.flush().await?;
            self.socket.finish_writing()?;
            while !self.ended {
                self.read().await?;
                self.events.clear();
                self.outbox.clear();
                yield_now().await;
            }
            io::Result::Ok(())
        };
        let _ = timeout(LINGER, drain).await;
    }
}
