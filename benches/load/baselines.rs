//! The two servers to compare with. Each is this program, started again.

use std::net::TcpListener;
use std::os::fd::OwnedFd;
use std::process::{Child, Command};

use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};

use crate::BITS;
use crate::support::{Daemon, SPIEL};

pub const ECHO: &str = "serve-echo";
pub const INETD: &str = "serve-inetd";

pub fn start(baseline: &str) -> Daemon {
    Daemon::spawn(Command::new(std::env::current_exe().unwrap()).arg(baseline))
}

fn listen() -> TcpListener {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    socket2::SockRef::from(&listener).listen(4096).unwrap();
    eprintln!("listening on {} ", listener.local_addr().unwrap());
    listener
}

/// The best simple server that sends each line back: one thread, and small buffers.
#[tokio::main(flavor = "current_thread")]
pub async fn echo() {
    let listener = listen();
    listener.set_nonblocking(true).unwrap();
    let listener = tokio::net::TcpListener::from_std(listener).unwrap();
    let accepting = tokio::spawn(async move {
        while let Ok((stream, _)) = listener.accept().await {
            tokio::spawn(async move {
                stream.set_nodelay(true)?;
                let mut stream = BufReader::with_capacity(128, stream);
                let mut line = Vec::new();
                while stream.read_until(b'\n', &mut line).await? > 0 {
                    stream.write_all(&line).await?;
                    line.clear();
                }
                std::io::Result::Ok(())
            });
        }
    });
    accepting.await.unwrap();
}

/// One `spiel` per connection, as inetd would start it.
pub fn inetd() {
    let mut children: Vec<Child> = Vec::new();
    for stream in listen().incoming().map_while(Result::ok) {
        let _ = stream.set_nodelay(true);
        let stdin = OwnedFd::from(stream.try_clone().unwrap());
        let stdout = OwnedFd::from(stream);
        children.push(
            Command::new(SPIEL)
                .arg(BITS)
                .stdin(stdin)
                .stdout(stdout)
                .stderr(std::process::Stdio::null())
                .spawn()
                .unwrap(),
        );
        children.retain_mut(|child| child.try_wait().unwrap().is_none());
    }
}
