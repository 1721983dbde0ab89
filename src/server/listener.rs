//! Accepts the connections of one port, and spawns a task for each.

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use socket2::{Domain, SockRef, Type};
use tokio::net::TcpListener;
use tokio::time::sleep;
use tracing::{Instrument, debug_span, info, warn};

use super::Server;
use super::connection::Connection;
use super::socket::Socket;

/// So many clients may wait to be accepted. The kernel lowers this to `net.core.somaxconn`.
const BACKLOG: i32 = 4096;
/// Without this limit, the kernel would queue megabytes for a client that does not read.
const KERNEL_BUFFER: usize = 64 * 1024;
/// An `accept` that fails, say for lack of descriptors, would fail again at once.
const PAUSE_AFTER_ERROR: Duration = Duration::from_millis(100);

/// A listening socket from the flags or from systemd, before tokio's runtime exists.
pub struct Port {
    pub socket: std::net::TcpListener,
    /// A direct port has the start line of its game. Any other port serves the menu.
    pub start_line: Option<String>,
}

pub fn bind(address: SocketAddr) -> io::Result<std::net::TcpListener> {
    let socket = socket2::Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    socket.set_reuse_address(true)?;
    if address.is_ipv6() {
        // Without this, `[::]:2323` would collide with `0.0.0.0:2323`.
        socket.set_only_v6(true)?;
    }
    socket.bind(&address.into())?;
    socket.listen(BACKLOG)?;
    Ok(socket.into())
}

pub(super) struct Listener {
    listener: TcpListener,
    /// Every conversation on this port begins with this line.
    start_line: Arc<str>,
}

impl Listener {
    pub fn new(port: Port) -> io::Result<Self> {
        // The accepted sockets inherit the sizes of these buffers.
        let options = SockRef::from(&port.socket);
        options.set_send_buffer_size(KERNEL_BUFFER)?;
        options.set_recv_buffer_size(KERNEL_BUFFER)?;
        options.set_nonblocking(true)?;
        let listener = TcpListener::from_std(port.socket)?;

        // The log names only the game, because the rest of a start line may hold a token.
        let own_line = port.start_line.as_deref();
        let game = own_line.and_then(|line| line.split_whitespace().next());
        let game = game.unwrap_or("the menu");
        let address = listener.local_addr()?;
        let command = telnet_command(address);
        info!("listening on {address} for {game}; connect with: {command}");

        let start_line = own_line.unwrap_or("menue").into();
        Ok(Self {
            listener,
            start_line,
        })
    }

    /// Accepts connections until this future is dropped.
    pub async fn run(self, server: Arc<Server>) {
        loop {
            match self.accept(&server).await {
                Ok(()) => {}
                // This client gave up while it was queued, which must not delay the next one.
                Err(error) if error.kind() == ErrorKind::ConnectionAborted => {}
                Err(error) => {
                    warn!("cannot accept a connection: {error}");
                    sleep(PAUSE_AFTER_ERROR).await;
                }
            }
        }
    }

    async fn accept(&self, server: &Arc<Server>) -> io::Result<()> {
        let (stream, peer) = self.listener.accept().await?;
        let socket = Socket::new(stream)?;
        let (seat, dismissal) = server.seats.admit(peer);
        let mut connection = Connection::new(Arc::clone(server), socket, peer, seat);
        let start_line = Arc::clone(&self.start_line);
        let task = async move { connection.run(&start_line, dismissal).await };
        let span = debug_span!("connection", %peer);
        server.connections.spawn(task.instrument(span));
        Ok(())
    }
}

/// A command that reaches `address`, for the log.
fn telnet_command(address: SocketAddr) -> String {
    let host = match address {
        _ if !address.ip().is_unspecified() => address.ip(),
        SocketAddr::V4(_) => Ipv4Addr::LOCALHOST.into(),
        SocketAddr::V6(_) => Ipv6Addr::LOCALHOST.into(),
    };
    format!("telnet {host} {}", address.port())
}

#[cfg(test)]
mod tests {
    use tokio::net::TcpStream;

    use super::*;

    #[tokio::test]
    async fn the_kernel_holds_little_for_an_accepted_client() {
        let socket = bind((Ipv4Addr::LOCALHOST, 0).into()).unwrap();
        let address = socket.local_addr().unwrap();
        let port = Port {
            socket,
            start_line: None,
        };
        let listener = Listener::new(port).unwrap().listener;
        let _client = TcpStream::connect(address).await.unwrap();
        let (stream, _) = listener.accept().await.unwrap();

        // Linux doubles the size that it is given; see socket(7).
        let expected = 64 * 1024..=128 * 1024;
        let options = SockRef::from(&stream);
        assert!(expected.contains(&options.send_buffer_size().unwrap()));
        assert!(expected.contains(&options.recv_buffer_size().unwrap()));
    }

    #[test]
    fn the_command_names_an_address_that_can_be_reached() {
        let commands = ["0.0.0.0:23", "[::]:23", "192.0.2.1:23"]
            .map(|address| telnet_command(address.parse().unwrap()));
        assert_eq!(
            commands,
            [
                "telnet 127.0.0.1 23",
                "telnet ::1 23",
                "telnet 192.0.2.1 23"
            ]
        );
    }
}
