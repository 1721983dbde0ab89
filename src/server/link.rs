//! The way to and from one client: framed events come in, and text goes out.

use std::collections::VecDeque;
use std::io;
use std::time::Duration;

use futures_util::StreamExt;
use tokio::task::yield_now;
use tokio::time::{Instant, timeout};
use tokio_util::bytes::Buf;
use tokio_util::codec::FramedRead;

use super::Limits;
use super::socket::Socket;
use crate::codec::{Event, Frame, LineCodec};

/// Every connection has a read buffer, and lines are short, so it is far smaller than the default.
const READ_BUFFER: usize = 256;
/// Once so many events are typed ahead of a computation, further input stays in the socket.
const MOST_TYPED_AHEAD: usize = 32;
/// A close waits this long for the client to read our last lines and to close its own side.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(2);

/// All of its waits may be cancelled, as `select!` does, without losing input or output.
pub struct Link {
    frames: FramedRead<Socket, LineCodec>,
    /// These events were read during a computation, in search of a Ctrl-C.
    typed_ahead: VecDeque<Event>,
    input_has_ended: bool,
    /// These bytes are still to be written.
    outbox: VecDeque<u8>,
    write_timeout: Duration,
    time_slice: Duration,
    last_yield: Instant,
}

impl Link {
    pub fn new(socket: Socket, limits: &Limits) -> Self {
        Self {
            frames: FramedRead::with_capacity(socket, LineCodec::telnet(), READ_BUFFER),
            typed_ahead: VecDeque::new(),
            input_has_ended: false,
            outbox: VecDeque::new(),
            write_timeout: limits.write_timeout,
            time_slice: limits.time_slice,
            last_yield: Instant::now(),
        }
    }

    /// Adds `text` to what the next flush sends.
    pub fn queue(&mut self, text: String) {
        if self.outbox.is_empty() {
            // Taking the text's own buffer spares a copy of what may be megabytes.
            self.outbox = text.into_bytes().into();
        } else {
            self.outbox.extend(text.as_bytes());
        }
    }

    /// Sends all that is queued. Fails with `TimedOut` if the client stops reading.
    pub async fn flush(&mut self) -> io::Result<()> {
        let socket = self.frames.get_mut();
        while self.outbox.has_remaining() {
            let bytes = self.outbox.chunk();
            let written = socket.write(bytes, self.write_timeout).await?;
            self.outbox.advance(written);
        }
        self.outbox.shrink_to_fit();
        Ok(())
    }

    /// Sends all that is queued, and then waits for what the player does next.
    pub async fn next_event(&mut self) -> io::Result<Event> {
        if self.typed_ahead.is_empty() {
            return self.read_event().await;
        }
        self.flush_and_yield().await?;
        Ok(self.typed_ahead.pop_front().expect("it is not empty"))
    }

    /// Waits for Ctrl-C, and drops what was typed before it. Until then, other
    /// events are kept for [`Self::next_event`].
    pub async fn next_interrupt(&mut self) -> io::Result<()> {
        while !self.input_has_ended && self.typed_ahead.len() < MOST_TYPED_AHEAD {
            let event = self.read_event().await?;
            if event == Event::Interrupt {
                self.typed_ahead.clear();
                return Ok(());
            }
            self.typed_ahead.push_back(event);
        }
        // A client that has left answers our next progress line with a reset. One
        // that has only finished sending does not, and still gets its result.
        Err(self.frames.get_ref().broken().await)
    }

    /// Sends all that is queued, and waits a moment for the client to close as well.
    /// Closing over unread input would send a reset, and the client might lose our last lines.
    pub async fn close_gracefully(&mut self) {
        let close = async {
            self.flush().await?;
            self.frames.get_mut().shut_down().await?;
            while self.frames.next().await.transpose()?.is_some() {
                self.yield_after_time_slice().await;
            }
            io::Result::Ok(())
        };
        // The connection ends here in any case, so a failure changes nothing.
        let _ = timeout(CLOSE_TIMEOUT, close).await;
    }

    /// Reads frames until one is an event, and answers telnet negotiations on the way.
    async fn read_event(&mut self) -> io::Result<Event> {
        loop {
            self.flush_and_yield().await?;
            match self.read_frame().await? {
                Some(Frame::Event(event)) => return Ok(event),
                Some(Frame::TelnetReply(reply)) => self.outbox.extend(reply),
                Some(Frame::Incomplete) => {}
                None => {
                    self.input_has_ended = true;
                    return Ok(Event::End);
                }
            }
        }
    }

    /// Returns `None` at the end of the input.
    async fn read_frame(&mut self) -> io::Result<Option<Frame>> {
        let Some(limit) = self.frames.decoder().timeout() else {
            return self.frames.next().await.transpose();
        };
        match Box::pin(timeout(limit, self.frames.next())).await {
            Ok(frame) => frame.transpose(),
            Err(_elapsed) => {
                let event = self.frames.decoder_mut().time_out();
                Ok(Some(Frame::Event(event)))
            }
        }
    }

    async fn flush_and_yield(&mut self) -> io::Result<()> {
        self.flush().await?;
        self.yield_after_time_slice().await;
        Ok(())
    }

    /// A client that sends ahead never makes its task wait, so the task has to
    /// give the thread to the other connections by itself.
    async fn yield_after_time_slice(&mut self) {
        if self.last_yield.elapsed() >= self.time_slice {
            yield_now().await;
            self.last_yield = Instant::now();
        }
    }
}
