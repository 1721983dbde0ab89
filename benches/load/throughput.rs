//! Round trips and connections per second. The servers take turns, so that a
//! machine whose speed drifts treats them alike.

use std::net::SocketAddr;
use std::time::Instant;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::task::JoinSet;

use crate::support::{Daemon, median};
use crate::{BITS, baselines};

const ROUNDS: usize = 11;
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

    /// Connects, makes `moves` round trips, and resets the connection, so that
    /// closed ones do not use up the ports.
    async fn play(self, moves: usize) {
        let mut stream = TcpStream::connect(self.address).await.unwrap();
        stream.set_nodelay(true).unwrap();
        stream.set_zero_linger().unwrap();
        let mut reply = Vec::with_capacity(256);
        for _ in 0..moves {
            stream.write_all(b"17\n").await.unwrap();
            reply.clear();
            while !reply.ends_with(self.reply_end) {
                assert!(stream.read_buf(&mut reply).await.unwrap() > 0);
            }
        }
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
    let targets = [Target::game(&servers[0]), echo, Target::game(&servers[2])];
    compare("round trips a second", |server| {
        rate(targets[server], 1, 2000)
    });
    compare("connections a second", |server| {
        connect_and_leave(targets[server], [20_000, 20_000, 1000][server])
    });
}

fn compare(measure: &str, run: impl Fn(usize) -> f64) {
    let rounds: Vec<[f64; 3]> = (0..ROUNDS).map(|_| [0, 1, 2].map(&run)).collect();
    let [ours, echo, process] =
        [0, 1, 2].map(|server| median(rounds.iter().map(|round| round[server])));
    let [to_echo, to_process] =
        [1, 2].map(|server| median(rounds.iter().map(|round| round[0] / round[server])));
    println!(
        "{measure}: spield {ours:.0}, echo {echo:.0} ({to_echo:.2}×), process {process:.0} ({to_process:.1}×)"
    );
}

/// Makes at least `connections`, with one move each, and returns how many a second.
pub fn connect_and_leave(target: Target, connections: usize) -> f64 {
    rate(target, connections.div_ceil(CLIENTS), 1)
}

/// Round trips a second, with each client making `connections` of so many `moves`.
#[tokio::main(flavor = "current_thread")]
async fn rate(target: Target, connections: usize, moves: usize) -> f64 {
    let start = Instant::now();
    let client = |_| async move {
        for _ in 0..connections {
            target.play(moves).await;
        }
    };
    (0..CLIENTS)
        .map(client)
        .collect::<JoinSet<_>>()
        .join_all()
        .await;
    (CLIENTS * connections * moves) as f64 / start.elapsed().as_secs_f64()
}
