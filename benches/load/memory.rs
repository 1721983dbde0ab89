//! Memory per waiting player, and after many have come and gone.

use std::fs;

use rustix::process::{Resource, getrlimit, setrlimit};

use crate::support::{Client, Daemon, eventually, status_of};
use crate::throughput::{Target, connect_and_leave};
use crate::{BITS, baselines};

const PLAYERS: usize = 10_000;
/// Ten thousand processes would say nothing more, and might exhaust the machine.
const PROCESSES: usize = 200;

pub fn report() {
    let needed = PLAYERS as u64 + 200;
    let mut limit = getrlimit(Resource::Nofile);
    limit.current = Some(needed);
    setrlimit(Resource::Nofile, limit).expect("the hard limit on open files is too low");
    let ours = per_player(&Daemon::direct(BITS));
    let echo = per_player(&baselines::start(baselines::ECHO));
    println!(
        "KiB per waiting player, at {PLAYERS}: spield {ours:.2}, echo {echo:.2}, process {:.0}",
        per_process()
    );

    let daemon = Daemon::direct(BITS);
    let sizes: Vec<u64> = (0..5)
        .map(|_| {
            connect_and_leave(Target::game(&daemon), 20_000);
            status_of(daemon.id(), "VmRSS")
        })
        .collect();
    println!("KiB resident after each 20,000 of 100,000 connections: {sizes:?}");
}

/// Each player has made one move, so that every buffer has been used.
fn per_player(server: &Daemon) -> f64 {
    let address = server.address(0);
    let wait = || {
        let mut client = Client::connect(address);
        client.ask("17", "\n");
        client
    };
    let first = wait();
    let before = status_of(server.id(), "VmRSS");
    let others: Vec<Client> = (1..PLAYERS).map(|_| wait()).collect();
    let grown = status_of(server.id(), "VmRSS") - before;
    for client in others.iter().chain([&first]) {
        client.socket.set_linger(Some(Default::default())).unwrap();
    }
    grown as f64 / others.len() as f64
}

/// The proportional set size, which counts shared pages once.
fn per_process() -> f64 {
    let server = baselines::start(baselines::INETD);
    let mut clients: Vec<Client> = (0..PROCESSES).map(|_| server.connect()).collect();
    clients
        .iter_mut()
        .for_each(|client| _ = client.ask("17", "\n"));
    let children =
        || fs::read_to_string(format!("/proc/{0}/task/{0}/children", server.id())).unwrap();
    eventually(|| children().split_whitespace().count() == PROCESSES);
    let size = |child: &str| -> f64 {
        let sizes = fs::read_to_string(format!("/proc/{child}/smaps_rollup")).unwrap();
        sizes
            .split_once("\nPss:")
            .unwrap()
            .1
            .split_whitespace()
            .next()
            .unwrap()
            .parse()
            .unwrap()
    };
    children().split_whitespace().map(size).sum::<f64>() / PROCESSES as f64
}
