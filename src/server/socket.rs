//! Tokio's `TcpStream`, adjusted for telnet's urgent data and for slow readers.

use std::io::{self, ErrorKind};
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use socket2::SockRef;
use tokio::io::{AsyncRead, AsyncWriteExt, Interest, ReadBuf};
use tokio::net::TcpStream;
use tokio::time::{Instant, timeout};

/// A write that finds no room is tried again this often.
const WRITE_RETRY: Duration = Duration::from_millis(500);

pub struct Socket(TcpStream);

impl Socket {
    /// The options are set here and not on the listener, because under systemd
    /// a connection may be older than the daemon.
    pub fn new(stream: TcpStream) -> io::Result<Self> {
        stream.set_nodelay(true)?;
        // Telnet's "synch" sends one byte of its command as urgent data. Without
        // this option that byte would be missing, and the other would land in the line.
        SockRef::from(&stream).set_out_of_band_inline(true)?;
        Ok(Self(stream))
    }

    /// Writes some of `bytes`, and returns how many. Fails with `TimedOut` if the
    /// client takes none for `limit`. Nothing has been written if this is cancelled.
    pub async fn write(&mut self, bytes: &[u8], limit: Duration) -> io::Result<usize> {
        let started = Instant::now();
        loop {
            // Tokio hears of room only once a third of the kernel's buffer is free, and
            // a slow reader takes long to free that much. So the kernel is asked directly.
            match SockRef::from(&self.0).send(bytes) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                written => return written,
            }
            if started.elapsed() >= limit {
                return Err(ErrorKind::TimedOut.into());
            }
            if let Ok(written) = Box::pin(timeout(WRITE_RETRY, self.0.write(bytes))).await {
                return written;
            }
        }
    }

    /// Tells the client that we will write no more.
    pub async fn shut_down(&mut self) -> io::Result<()> {
        self.0.shutdown().await
    }

    /// Waits until the connection breaks, and returns the error.
    pub async fn broken(&self) -> io::Error {
        match self.0.ready(Interest::ERROR).await {
            Ok(_) => ErrorKind::ConnectionReset.into(),
            Err(error) => error,
        }
    }
}

/// `TcpStream`'s own `AsyncRead` takes a short read to mean that nothing is left.
/// But a read also stops short at urgent data, and what follows would then wait for
/// the next packet. `try_read_buf` believes only the kernel's `WouldBlock`.
impl AsyncRead for Socket {
    fn poll_read(
        self: Pin<&mut Self>,
        context: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        loop {
            ready!(self.0.poll_read_ready(context))?;
            match self.0.try_read_buf(buffer) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                Err(error) => return Poll::Ready(Err(error)),
                Ok(_) => return Poll::Ready(Ok(())),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use tokio::io::AsyncReadExt;
    use tokio::net::TcpListener;

    use super::*;

    /// Both ends of a new connection: the client's and ours.
    async fn connect() -> (TcpStream, Socket) {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = listener.local_addr().unwrap();
        let client = TcpStream::connect(address).await.unwrap();
        let (stream, _) = listener.accept().await.unwrap();
        (client, Socket::new(stream).unwrap())
    }

    /// Our end of a connection that the client has reset.
    async fn reset_connection() -> Socket {
        let (client, socket) = connect().await;
        client.set_zero_linger().unwrap();
        drop(client);
        socket.broken().await;
        socket
    }

    #[tokio::test]
    async fn a_reset_is_not_read_as_the_end_of_the_input() {
        let mut socket = reset_connection().await;
        let error = socket.read_u8().await.unwrap_err();
        assert_eq!(error.kind(), ErrorKind::ConnectionReset);
    }

    #[tokio::test]
    async fn a_reset_is_not_taken_for_a_client_that_does_not_read() {
        let mut socket = reset_connection().await;
        let error = socket.write(b"?", Duration::ZERO).await.unwrap_err();
        assert_eq!(error.kind(), ErrorKind::ConnectionReset);
    }

    #[tokio::test]
    async fn a_client_sees_the_end_of_our_text_while_we_still_read_theirs() {
        let (mut client, mut socket) = connect().await;

        socket.shut_down().await.unwrap();
        let end = timeout(Duration::from_secs(60), client.read_u8()).await;
        assert_eq!(end.unwrap().unwrap_err().kind(), ErrorKind::UnexpectedEof);

        client.write_u8(17).await.unwrap();
        assert_eq!(socket.read_u8().await.unwrap(), 17);
    }
}
