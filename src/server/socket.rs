//! A TCP socket that can be awaited.
//!
//! Tokio's own takes a short read to mean that nothing is left. But a read also
//! stops short at urgent data, such as telnet's "synch", and what follows would
//! wait for the next packet. This one asks to be told of urgent data.

use std::future::poll_fn;
use std::io::{self, ErrorKind};
use std::net::{Shutdown, SocketAddr, TcpListener};

use rustix::net::{RecvFlags, SendFlags, recv, send};
use tokio::io::Interest;
use tokio::io::unix::AsyncFd;

/// Elsewhere, every read counts as one that may have met urgent data.
#[cfg(target_os = "linux")]
const URGENT: Interest = Interest::PRIORITY;
#[cfg(not(target_os = "linux"))]
const URGENT: Interest = Interest::READABLE;

const READ_SIZE: usize = 512;
/// Left alone, the kernel would queue megabytes for a client that does not read.
const KERNEL_BUFFER: usize = 64 * 1024;

pub struct Socket(AsyncFd<socket2::Socket>);

impl Socket {
    pub fn listening(listener: TcpListener) -> io::Result<Self> {
        let socket = socket2::Socket::from(listener);
        // Its connections inherit these.
        socket.set_send_buffer_size(KERNEL_BUFFER)?;
        socket.set_recv_buffer_size(KERNEL_BUFFER)?;
        Self::register(socket)
    }

    #[expect(
        deprecated,
        reason = "it is unsound only for a descriptor that is not owned"
    )]
    fn register(socket: socket2::Socket) -> io::Result<Self> {
        socket.set_nonblocking(true)?;
        AsyncFd::with_interest(socket, Interest::READABLE | Interest::WRITABLE | URGENT).map(Self)
    }

    pub async fn accept(&self) -> io::Result<(Self, SocketAddr)> {
        let (socket, peer) = self
            .0
            .async_io(Interest::READABLE, socket2::Socket::accept)
            .await?;
        // Not inherited: under systemd, a connection may be older than the daemon.
        socket.set_tcp_nodelay(true)?;
        // Otherwise the urgent byte would be missing from its command.
        socket.set_out_of_band_inline(true)?;
        Ok((
            Self::register(socket)?,
            peer.as_socket().ok_or(ErrorKind::InvalidData)?,
        ))
    }

    /// Waits for bytes, and shows them to `take`; none at the end of the input.
    /// Returns whether that drained the socket. Safe to cancel.
    pub async fn read(&self, take: impl FnOnce(&[u8])) -> io::Result<bool> {
        loop {
            let mut readiness = poll_fn(|context| self.0.poll_read_ready(context)).await?;
            let mut bytes = [0; READ_SIZE];
            let receive = |socket: &_| Ok(recv(socket, &mut bytes, RecvFlags::empty())?.0);
            if let Ok(count) = readiness.try_io(receive) {
                let count = count?;
                // A second read to make sure would cost a fifth of the speed, so only
                // a client that has ever sent urgent data gets one.
                let drained = count < READ_SIZE && self.0.try_io(URGENT, |_| Ok(())).is_err();
                if drained {
                    readiness.clear_ready();
                }
                take(&bytes[..count]);
                return Ok(drained);
            }
        }
    }

    /// Sends as many bytes as there is room for, and returns how many.
    pub fn try_write(&self, bytes: &[u8]) -> io::Result<usize> {
        match send(&self.0, bytes, SendFlags::empty()).map_err(io::Error::from) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => Ok(0),
            sent => sent,
        }
    }

    /// Waits for room, and sends as many bytes as fit. Safe to cancel.
    pub async fn write(&self, bytes: &[u8]) -> io::Result<usize> {
        self.0
            .async_io(Interest::WRITABLE, |socket| socket.send(bytes))
            .await
    }

    /// Waits until the connection breaks.
    pub async fn broken(&self) -> io::Error {
        self.0
            .ready(Interest::ERROR)
            .await
            .err()
            .unwrap_or(ErrorKind::ConnectionReset.into())
    }

    pub fn finish_writing(&self) -> io::Result<()> {
        self.0.get_ref().shutdown(Shutdown::Write)
    }
}
