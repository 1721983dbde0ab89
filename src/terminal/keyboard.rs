//! Reads events from standard input, with the same codec as the server.

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use signal_hook::consts::SIGINT;
use tokio_util::bytes::BytesMut;
use tokio_util::codec::Decoder;

use crate::codec::{Event, Frame, LineCodec};

/// A signal ends a wait for input by itself, unless it came just before the wait began.
/// So each wait is only this long, and then Ctrl-C and the clock are looked at again.
const POLL_INTERVAL: Timespec = Timespec {
    tv_sec: 0,
    tv_nsec: 500_000_000,
};

#[derive(Default)]
pub struct Keyboard {
    codec: LineCodec,
    /// These bytes were read and are not decoded yet.
    input: BytesMut,
    input_has_ended: bool,
    /// The handler for SIGINT sets this flag.
    ctrl_c: Arc<AtomicBool>,
    catches_ctrl_c: bool,
}

impl Keyboard {
    /// From now on, Ctrl-C on a terminal is an event and no longer ends the process.
    pub fn catch_ctrl_c(&mut self) -> io::Result<()> {
        if !self.catches_ctrl_c && io::stdin().is_terminal() {
            signal_hook::flag::register(SIGINT, Arc::clone(&self.ctrl_c))?;
            self.catches_ctrl_c = true;
        }
        Ok(())
    }

    pub fn catches_ctrl_c(&self) -> bool {
        self.catches_ctrl_c
    }

    pub fn has_pending_ctrl_c(&self) -> bool {
        self.ctrl_c.load(Relaxed)
    }

    pub fn next_event(&mut self) -> io::Result<Event> {
        let mut last_read = Instant::now();
        loop {
            if self.ctrl_c.swap(false, Relaxed) {
                self.input.clear();
                return Ok(Event::Interrupt);
            }
            let frame = if self.input_has_ended {
                self.codec.decode_eof(&mut self.input)?
            } else {
                self.codec.decode(&mut self.input)?
            };
            match frame {
                Some(Frame::Event(event)) => return Ok(event),
                Some(_) => continue,
                None if self.input_has_ended => return Ok(Event::End),
                None => {}
            }
            let timeout = self.codec.timeout();
            if timeout.is_some_and(|timeout| last_read.elapsed() > timeout) {
                return Ok(self.codec.time_out());
            }
            let may_block = timeout.is_none() && !self.catches_ctrl_c;
            if may_block || input_arrives_soon() {
                self.read()?;
                last_read = Instant::now();
            }
        }
    }

    /// This bypasses the standard library's buffer, in which `poll` would not see the input.
    fn read(&mut self) -> io::Result<()> {
        let mut bytes = [0; 4096];
        let count = rustix::io::read(io::stdin(), &mut bytes)?;
        self.input.extend_from_slice(&bytes[..count]);
        self.input_has_ended = count == 0;
        Ok(())
    }
}

fn input_arrives_soon() -> bool {
    let stdin = io::stdin();
    let mut watched = [PollFd::new(&stdin, PollFlags::IN)];
    poll(&mut watched, Some(&POLL_INTERVAL)) == Ok(1)
}
