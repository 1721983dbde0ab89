//! One socket: events in, text out, and a close that loses nothing.

use std::collections::VecDeque;
use std::io;
use std::time::Duration;

use bytes::BytesMut;
use socket2::SockRef;
use tokio::io::{AsyncReadExt, AsyncWriteExt, Interest};
use tokio::net::TcpStream;
use tokio::time::{sleep, timeout};
use tokio_util::codec::Decoder;

use crate::codec::{Codec, Event};

/// Small, because ten thousand waiting players hold one each.
const READ_SIZE: usize = 512;
/// How many events are held back during a computation before reading pauses.
const MOST_HELD_BACK: usize = 32;
/// How long unread input is drained before a close.
const LINGER: Duration = Duration::from_secs(2);
/// The pause of a client that has used up its time slice: the timer's shortest.
pub const REST: Duration = Duration::from_millis(1);

pub struct Link {
    stream: TcpStream,
    codec: Codec,
    unread: BytesMut,
    held_back: VecDeque<Event>,
    ended: bool,
    write_timeout: Duration,
}

impl Link {
    pub fn new(stream: TcpStream, write_timeout: Duration) -> Self {
        // Both can fail only on a broken connection, which the first read reports.
        let _ = stream.set_nodelay(true);
        // Telnet's "synch" is urgent data, which would otherwise split its command.
        let _ = SockRef::from(&stream).set_out_of_band_inline(true);
        Self {
            stream,
            codec: Codec::telnet(),
            unread: BytesMut::new(),
            held_back: VecDeque::new(),
            ended: false,
            write_timeout,
        }
    }

    /// The next event that has arrived, in order.
    pub fn next(&mut self) -> io::Result<Option<Event>> {
        match self.held_back.pop_front() {
            None if self.ended => Ok(self
                .codec
                .decode_eof(&mut self.unread)?
                .or(Some(Event::End))),
            None => self.codec.decode(&mut self.unread),
            held_back => Ok(held_back),
        }
    }

    /// Whether [`Self::next`] has more to look at without a read.
    pub fn has_backlog(&self) -> bool {
        !self.held_back.is_empty() || !self.unread.is_empty()
    }

    /// Whether the client has shut down its sending side.
    pub fn has_ended(&self) -> bool {
        self.ended
    }

    /// Waits for more bytes. True means that still more are probably waiting.
    pub async fn read(&mut self) -> io::Result<bool> {
        self.unread.reserve(READ_SIZE);
        let count = self.stream.read_buf(&mut self.unread).await?;
        self.ended = count == 0;
        Ok(count >= READ_SIZE)
    }

    /// Waits for an event that cannot wait for a computation to end, and holds
    /// the others back. Fails once the connection is broken. Safe to cancel.
    pub async fn next_urgent(&mut self) -> io::Result<Event> {
        while self.held_back.len() < MOST_HELD_BACK && !self.ended {
            match self.codec.decode(&mut self.unread)? {
                Some(urgent @ (Event::Interrupt | Event::Negotiation(_))) => return Ok(urgent),
                Some(event) => self.held_back.push_back(event),
                None => {
                    sleep(REST).await;
                    self.read().await?;
                }
            }
        }
        // A client that has left answers our next write with a reset. One that
        // has only finished sending does not, and still gets its result.
        self.stream.ready(Interest::ERROR).await?;
        Err(io::ErrorKind::ConnectionReset.into())
    }

    /// Forgets what was typed ahead, as a terminal does on Ctrl-C.
    pub fn discard_held_back(&mut self) {
        self.held_back.clear();
    }

    /// The answer to the timing mark that telnet sends behind a signal. Telnet
    /// discards all text until it has this answer, so it is worth a short wait.
    pub async fn timing_mark(&mut self) -> io::Result<Option<[u8; 3]>> {
        const PATIENCE: Duration = Duration::from_millis(200);
        let next = async {
            loop {
                match self.next()? {
                    Some(event) => return io::Result::Ok(event),
                    None => sleep(REST).await,
                }
                self.read().await?;
            }
        };
        match timeout(PATIENCE, next).await.ok().transpose()? {
            Some(Event::Negotiation(reply)) => return Ok(Some(reply)),
            Some(other) => self.held_back.push_front(other),
            None => {}
        }
        Ok(None)
    }

    /// Fails with `TimedOut` if the client does not read.
    pub async fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        let sent = self.try_send(bytes)?;
        if sent < bytes.len() {
            let rest = timeout(self.write_timeout, self.stream.write_all(&bytes[sent..]));
            // Boxed, so that this rare case does not enlarge every connection's task.
            Box::pin(rest).await??;
        }
        Ok(())
    }

    /// Sends as many bytes as the socket takes without waiting, and returns how many.
    pub fn try_send(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match SockRef::from(&self.stream).send(bytes) {
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => Ok(0),
            sent => sent,
        }
    }

    /// Closing with unread input would send a reset, and the client might lose
    /// our last lines. So say that we are done, and read until it agrees.
    pub async fn close(&mut self) {
        if self.ended || self.stream.shutdown().await.is_err() {
            return;
        }
        let drain = async {
            while !self.ended {
                self.unread.clear();
                self.unread.reserve(16 * READ_SIZE);
                if self.read().await? {
                    sleep(REST).await;
                }
            }
            io::Result::Ok(())
        };
        let _ = timeout(LINGER, drain).await;
    }
}
