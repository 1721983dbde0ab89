//! A TCP socket that can be awaited.
//!
//! Tokio's own takes a short read to mean that nothing is left. But a read also
//! stops short at urgent data, such as telnet's "synch", and what follows would
//! wait for the next packet. This one asks to be told of urgent data.

use std::future::poll_fn;
use std::io;

use rustix::net::{RecvFlags, recv};
use tokio::io::Interest;
use tokio::io::unix::AsyncFd;

/// Elsewhere, every read counts as one that may have met urgent data.
const URGENT: Interest = cfg_select! {
    target_os = "linux" => Interest::PRIORITY,
    _ => Interest::READABLE,
};
const READ_SIZE: usize = 512;

pub type Socket = AsyncFd<socket2::Socket>;

pub fn register(socket: socket2::Socket) -> io::Result<Socket> {
    socket.set_nonblocking(true)?;
    #[expect(deprecated, reason = "unsound only if the descriptor is not owned")]
    AsyncFd::with_interest(socket, Interest::READABLE | Interest::WRITABLE | URGENT)
}

/// Waits for bytes, and shows them to `take`; none at the end of the input.
/// Returns whether that drained the socket. Safe to cancel.
pub async fn read(socket: &Socket, take: impl FnOnce(&[u8])) -> io::Result<bool> {
    loop {
        let mut readiness = poll_fn(|context| socket.poll_read_ready(context)).await?;
        let mut bytes = [0; READ_SIZE];
        let receive = |socket: &_| Ok(recv(socket, &mut bytes, RecvFlags::empty())?.0);
        if let Ok(count) = readiness.try_io(receive) {
            let count = count?;
            // A second read to make sure would cost a fifth of the speed, so only
            // a client that has ever sent urgent data, or has finished sending, gets one.
            let drained = count < READ_SIZE && socket.try_io(URGENT, |_| Ok(())).is_err();
            if drained {
                readiness.clear_ready();
            }
            take(&bytes[..count]);
            return Ok(drained);
        }
    }
}
