//! Listening sockets, each with a task that accepts its connections.

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener};
use std::time::Duration;

use socket2::{Domain, Type};
use tokio::io::Interest;
use tracing::{info, warn};

use super::socket::{self, Socket};
use super::{Server, connection};

/// The kernel lowers this to `net.core.somaxconn`.
const BACKLOG: i32 = 4096;
/// Left alone, the kernel would queue megabytes for a client that does not read.
const KERNEL_BUFFER: usize = 64 * 1024;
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
    pub(super) fn open(self, server: &'static Server) -> io::Result<impl Future<Output = ()>> {
        let address = self.listener.local_addr()?;
        let own_line = self.start_line.map(|line| &*line.leak());
        let game = own_line.and_then(|line| line.split_whitespace().next());
        let (game, command) = (game.unwrap_or("the menu"), telnet_command(address));
        let start_line = own_line.unwrap_or("menue");
        info!("listening on {address} for {game}; connect with: {command}");
        let listener = socket::register(self.listener.into())?;
        // Its connections inherit these.
        listener.get_ref().set_send_buffer_size(KERNEL_BUFFER)?;
        listener.get_ref().set_recv_buffer_size(KERNEL_BUFFER)?;
        Ok(async move {
            loop {
                match accept(&listener).await {
                    Ok((socket, peer)) => connection::spawn(server, socket, peer, start_line),
                    // The client gave up while it was queued; that must not delay the next.
                    Err(error) if error.kind() == ErrorKind::ConnectionAborted => {}
                    Err(error) => {
                        warn!("cannot accept a connection: {error}");
                        tokio::time::sleep(PAUSE_AFTER_ERROR).await;
                    }
                }
            }
        })
    }
}

async fn accept(listener: &Socket) -> io::Result<(Socket, SocketAddr)> {
    let accepted = listener.async_io(Interest::READABLE, socket2::Socket::accept);
    let (socket, peer) = accepted.await?;
    // Not inherited: under systemd, a connection may be older than the daemon.
    socket.set_tcp_nodelay(true)?;
    // Otherwise the urgent byte would be missing from its command.
    socket.set_out_of_band_inline(true)?;
    let peer = peer.as_socket().ok_or(ErrorKind::InvalidData)?;
    Ok((socket::register(socket)?, peer))
}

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
