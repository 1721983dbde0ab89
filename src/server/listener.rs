//! Listening sockets, and the decision whether a newcomer may come in.

use std::io;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use socket2::{Domain, SockRef, Socket, Type};
use tokio::net::TcpStream;
use tracing::{Instrument, info, info_span, warn};

use super::link::Link;
use super::{Server, connection, text};
use crate::dialogue::Screen;

/// The start line of a port that has none of its own.
const MENU: &str = "menue";
/// The kernel lowers this to `net.core.somaxconn`.
const BACKLOG: i32 = 4096;
/// Left alone, the kernel would queue megabytes for a client that does not read.
const SOCKET_BUFFER: usize = 64 * 1024;
/// An `accept` that fails, say for lack of descriptors, would fail again at once.
const PAUSE_AFTER_ERROR: Duration = Duration::from_millis(100);

pub struct Port {
    pub listener: TcpListener,
    /// The game of a direct port.
    pub start_line: Option<String>,
}

pub fn bind(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    socket.set_reuse_address(true)?;
    if address.is_ipv6() {
        // Otherwise `[::]:2323` would collide with `0.0.0.0:2323`.
        socket.set_only_v6(true)?;
    }
    socket.bind(&address.into())?;
    socket.listen(BACKLOG)?;
    Ok(socket.into())
}

impl Port {
    /// Starts the task that accepts this port's connections.
    pub(super) fn serve(self, server: &Arc<Server>) -> io::Result<()> {
        let socket = SockRef::from(&self.listener);
        // A socket inherited from systemd is blocking.
        socket.set_nonblocking(true)?;
        socket.set_send_buffer_size(SOCKET_BUFFER)?;
        socket.set_recv_buffer_size(SOCKET_BUFFER)?;
        let address = self.listener.local_addr()?;
        let start_line: Arc<str> = self.start_line.as_deref().unwrap_or(MENU).into();
        let game = self
            .start_line
            .as_deref()
            .and_then(|line| line.split_whitespace().next());
        info!(
            "listening on {address} for {}; connect with: {}",
            game.unwrap_or("the menu"),
            telnet_command(address)
        );
        let listener = tokio::net::TcpListener::from_std(self.listener)?;
        let accepting = accept(Arc::clone(server), listener, start_line);
        let shutdown = server.shutdown.clone();
        server
            .tasks
            .spawn(shutdown.run_until_cancelled_owned(accepting));
        Ok(())
    }
}

fn telnet_command(address: SocketAddr) -> String {
    let host = match address {
        _ if !address.ip().is_unspecified() => address.ip(),
        SocketAddr::V4(_) => Ipv4Addr::LOCALHOST.into(),
        SocketAddr::V6(_) => Ipv6Addr::LOCALHOST.into(),
    };
    format!("telnet {host} {}", address.port())
}

async fn accept(server: Arc<Server>, listener: tokio::net::TcpListener, start_line: Arc<str>) {
    loop {
        match listener.accept().await {
            Ok((stream, peer)) => admit(&server, stream, peer, &start_line),
            // The client gave up while it was queued; that must not delay the next.
            Err(error) if error.kind() == io::ErrorKind::ConnectionAborted => {}
            Err(error) => {
                warn!("cannot accept a connection: {error}");
                tokio::time::sleep(PAUSE_AFTER_ERROR).await;
            }
        }
    }
}

fn admit(server: &Arc<Server>, stream: TcpStream, peer: SocketAddr, start_line: &Arc<str>) {
    let link = Link::new(stream, server.limits.write);
    let Ok(seat) = Arc::clone(&server.seats).try_acquire_owned() else {
        warn!(%peer, "the server is full (--max-connections)");
        return turn_away(server, link);
    };
    let served = connection::serve(Arc::clone(server), link, Arc::clone(start_line), seat);
    server
        .tasks
        .spawn(served.instrument(info_span!("connection", %peer)));
}

fn turn_away(server: &Server, mut link: Link) {
    let mut screen = Screen::new(server.style);
    screen.say(text::full());
    let _ = link.try_send(screen.take().as_bytes());
    if let Ok(place) = Arc::clone(&server.doorstep).try_acquire_owned() {
        server.tasks.spawn(async move {
            link.close().await;
            drop(place);
        });
    }
}
