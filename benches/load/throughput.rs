//! Round trips and connections per second. Two servers take many short turns, so
//! that a machine whose speed drifts treats them alike.

use std::net::SocketAddr;
use std::time::Instant;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::task::JoinSet;

use crate::support::{Daemon, median};
use crate::{BITS, baselines};

const CLIENTS: usize = 64;

#[derive(Clone, Copy)]
pub struct Target {
    address: SocketAddr,
    /// How the reply to a line ends.
    reply_end: &'static [u8],
}

impl Target {
    pub fn game(server: &Daemon) -> Self {
        Self {
            address: server.address(0),
            reply_end: b"\nBitte eine Zahl (0-255) raten: ",
        }
    }

    /// Connects and makes a first move. Dropping the stream resets it, so that
    /// closed connections do not use up the ports.
    async fn connect(self) -> TcpStream {
        let stream = TcpStream::connect(self.address).await.unwrap();
        stream.set_nodelay(true).unwrap();
        stream.set_zero_linger().unwrap();
        self.play(stream, 1).await
    }

    async fn play(self, mut stream: TcpStream, moves: usize) -> TcpStream {
        let mut reply = Vec::with_capacity(256);
        for _ in 0..moves {
            stream.write_all(b"17\n").await.unwrap();
            reply.clear();
            while !reply.ends_with(self.reply_end) {
                assert!(stream.read_buf(&mut reply).await.unwrap() > 0);
            }
        }
        stream
    }
}

pub fn report() {
    let servers = [
        Daemon::direct(BITS),
        baselines::start(baselines::ECHO),
        baselines::start(baselines::INETD),
    ];
    let echo = Target {
        address: servers[1].address(0),
        reply_end: b"\n",
    };
    let ours = Target::game(&servers[0]);
    let process = Target::game(&servers[2]);
    for (name, baseline, rounds) in [("echo", echo, 301), ("process", process, 11)] {
        let compare = |measure, rate: fn(Target) -> f64| {
            let rates: Vec<_> = (0..rounds).map(|_| (rate(ours), rate(baseline))).collect();
            println!(
                "{measure} a second: spield {:.0}, {name} {:.0} ({:.2}×)",
                median(rates.iter().map(|(ours, _)| *ours)),
                median(rates.iter().map(|(_, theirs)| *theirs)),
                median(rates.iter().map(|(ours, theirs)| ours / theirs))
            );
        };
        compare("round trips", round_trips);
        compare("connections", |target| connect_and_leave(target, 1280));
    }
}

/// Round trips a second, on connections that are open already.
#[tokio::main(flavor = "current_thread")]
async fn round_trips(target: Target) -> f64 {
    const MOVES: usize = 200;
    let streams = all((0..CLIENTS).map(|_| target.connect())).await;
    let start = Instant::now();
    let _open = all(streams.into_iter().map(|stream| target.play(stream, MOVES))).await;
    (CLIENTS * MOVES) as f64 / start.elapsed().as_secs_f64()
}

/// Makes at least `connections`, with one move each, and returns how many a second.
#[tokio::main(flavor = "current_thread")]
pub async fn connect_and_leave(target: Target, connections: usize) -> f64 {
    let each = connections.div_ceil(CLIENTS);
    let start = Instant::now();
    let client = |_| async move {
        for _ in 0..each {
            target.connect().await;
        }
    };
    all((0..CLIENTS).map(client)).await;
    (CLIENTS * each) as f64 / start.elapsed().as_secs_f64()
}

async fn all<T: Send + 'static>(
    clients: impl Iterator<Item = impl Future<Output = T> + Send + 'static>,
) -> Vec<T> {
    clients.collect::<JoinSet<_>>().join_all().await
}
