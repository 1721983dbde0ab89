//! One socket: events in, text out, and a close that loses nothing.

use std::io::{self, ErrorKind};
use std::net::Shutdown;

use rustix::io::Errno;
use rustix::net::{SendFlags, send};
use tokio::io::Interest;
use tokio::task::yield_now;
use tokio::time::{Duration, Instant, timeout, timeout_at};

use super::Limits;
use super::socket::{self, Socket};
use crate::codec::{Codec, Event, STALL};

/// How many events may pile up during a computation before reading pauses.
const MOST_HELD_BACK: usize = 32;
/// Telnet discards all text until its timing mark is answered, so that is worth a wait.
const TIMING_MARK_PATIENCE: Duration = Duration::from_millis(200);
/// How long unread input is drained before a close.
const LINGER: Duration = Duration::from_secs(2);

/// What is queued goes out before a wait for input. A wait that is cancelled loses nothing.
pub struct Link {
    socket: Socket,
    limits: &'static Limits,
    codec: Codec,
    /// A reply and its prompt gather here, to leave in one write.
    outbox: Vec<u8>,
    /// Since when we have been working on lines that the client sent ahead.
    slice_began: Option<Instant>,
}

impl Link {
    pub fn new(socket: Socket, limits: &'static Limits) -> Self {
        Self {
            socket,
            limits,
            codec: Codec::telnet(),
            outbox: Vec::new(),
            slice_began: None,
        }
    }

    pub fn queue(&mut self, text: &str) {
        self.outbox.extend(text.as_bytes());
    }

    /// The next event. However many a client sends ahead, the others get their turn.
    pub async fn next(&mut self) -> io::Result<Event> {
        while self.codec.events.is_empty() {
            self.receive().await?;
        }
        if self.codec.events.len() > 1
            && self.slice_began.get_or_insert_with(Instant::now).elapsed() > self.limits.time_slice
        {
            self.flush().await?;
            yield_now().await;
            self.slice_began = None;
        }
        Ok(self.codec.events.pop_front().expect("there is an event"))
    }

    /// Waits for Ctrl-C, and drops what was typed before it. Other events keep for later.
    pub async fn interrupt(&mut self) -> io::Result<()> {
        while !self.codec.take_interrupt() {
            if self.codec.has_ended() || self.codec.events.len() >= MOST_HELD_BACK {
                // A client that has left answers our next write with a reset. One
                // that has only finished sending does not, and still gets its result.
                let _broken = self.socket.ready(Interest::ERROR).await?;
                return Err(ErrorKind::ConnectionReset.into());
            }
            self.receive().await?;
        }
        Ok(())
    }

    async fn receive(&mut self) -> io::Result<()> {
        self.flush().await?;
        if !self.codec.may_stall() {
            self.read().await?;
        } else if let Ok(read) = Box::pin(timeout(STALL, self.read())).await {
            read?;
        } else {
            self.codec.stall();
        }
        if self.codec.awaits_timing_mark() {
            let read = Box::pin(timeout(TIMING_MARK_PATIENCE, self.read())).await;
            read.unwrap_or(Ok(()))?;
        }
        Ok(())
    }

    /// The one place that reads. The others have their turn between any two reads.
    async fn read(&mut self) -> io::Result<()> {
        let take = |bytes: &[u8]| self.outbox.extend(self.codec.decode(bytes));
        if !socket::read(&self.socket, take).await? {
            // There is more, so the next read would not wait.
            yield_now().await;
        }
        self.slice_began = None;
        Ok(())
    }

    /// Fails with `TimedOut` if the client does not read all of it in time.
    pub async fn flush(&mut self) -> io::Result<()> {
        let mut stuck_since = None;
        while !self.try_flush()? {
            let deadline = *stuck_since.get_or_insert_with(Instant::now) + self.limits.write;
            let room = Box::pin(timeout_at(deadline, self.socket.writable()));
            // The next round fills that room, so the next wait must be for new room.
            room.await??.clear_ready();
        }
        Ok(())
    }

    /// Sends what the socket takes without waiting. Returns whether that was all.
    pub fn try_flush(&mut self) -> io::Result<bool> {
        while !self.outbox.is_empty() {
            match send(&self.socket, &self.outbox, SendFlags::empty()) {
                Err(Errno::WOULDBLOCK) => return Ok(false),
                sent => drop(self.outbox.drain(..sent?)),
            }
        }
        // A long reply must not leave a large buffer behind.
        self.outbox.shrink_to(128);
        Ok(true)
    }

    /// Closing with unread input would send a reset, and the client might lose
    /// our last lines. So say that we are done, and read until it agrees.
    pub async fn linger(&mut self) {
        let drain = async {
            self.flush().await?;
            self.socket.get_ref().shutdown(Shutdown::Write)?;
            while !self.codec.has_ended() {
                self.read().await?;
                self.codec.events.clear();
                self.outbox.clear();
            }
            io::Result::Ok(())
        };
        let _ = timeout(LINGER, drain).await;
    }
}
