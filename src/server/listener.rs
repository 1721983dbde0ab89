//! Listening sockets, each with a task that accepts its connections.

use std::io;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener};
use std::sync::Arc;
use std::time::{Duration, Instant};

use socket2::{Domain, Type};
use tracing::{Instrument, debug_span, info, warn};

use super::socket::Socket;
use super::{Server, connection};

/// The start line of a port that has none of its own.
const MENU: &str = "menue";
/// The kernel lowers this to `net.core.somaxconn`.
const BACKLOG: i32 = 4096;
/// An `accept` that fails, say for lack of descriptors, would fail again at once.
const PAUSE_AFTER_ERROR: Duration = Duration::from_millis(100);

pub struct Port {
    pub listener: TcpListener,
    /// The game of a direct port.
    pub start_line: Option<String>,
}

pub fn bind(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = socket2::Socket::new(Domain::for_address(address), Type::STREAM, None)?;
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
    /// The future accepts this port's connections until it is dropped.
    pub(super) fn open(self, server: Arc<Server>) -> io::Result<impl Future<Output = ()>> {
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
        let listener = Socket::listening(self.listener)?;
        Ok(accept(server, listener, start_line))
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

async fn accept(server: Arc<Server>, listener: Socket, start_line: Arc<str>) {
    loop {
        match listener.accept().await {
            Ok((socket, peer)) => {
                let seat = server.seats.admit(Instant::now());
                let served = connection::serve(
                    Arc::clone(&server),
                    socket,
                    peer,
                    seat,
                    Arc::clone(&start_line),
                );
                server
                    .connections
                    .spawn(served.instrument(debug_span!("connection", %peer)));
            }
            // The client gave up while it was queued; that must not delay the next.
            Err(error) if error.kind() == io::ErrorKind::ConnectionAborted => {}
            Err(error) => {
                warn!("cannot accept a connection: {error}");
                tokio::time::sleep(PAUSE_AFTER_ERROR).await;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
