//! What the daemon tells its administrator.

use std::io::{BufRead, BufReader, PipeReader, Write};
use std::net::SocketAddr;
use std::process::{Child, Command};
use std::thread;
use std::time::Duration;

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::support::{Client, Daemon, MENU, SPIELD, eventually};

fn logging(levels: &str) -> Command {
    let mut command = Command::new(SPIELD);
    command
        .args(["--listen", "127.0.0.1:0"])
        .env("RUST_LOG", levels);
    command
}

#[test]
fn the_log_names_the_connection_but_never_what_was_typed() {
    let daemon = Daemon::spawn(&mut logging("trace"));
    let mut client = daemon.play("pruefung bits token=geheim");
    let peer = client.socket.local_addr().unwrap().as_socket().unwrap();
    client.finish();
    daemon.await_log(&format!("connection{{peer={peer}}}: closed"));
    assert!(!daemon.log().contains("geheim") && !daemon.log().contains(['\x1b', '<']));
}

#[test]
fn the_journal_gets_each_lines_priority_and_no_second_timestamp() {
    let script = "JOURNAL_STREAM=$(stat -Lc %d:%i /proc/self/fd/2) exec \"$0\" --listen 127.0.0.1:0 --max-connections 1 --state-dir /dev/null";
    let daemon = Daemon::spawn(Command::new("sh").args(["-c", script, SPIELD]));
    let _players = [daemon.play("bits"), daemon.connect()];
    daemon.await_log("\n<4> WARN ");
    assert!(daemon.log().contains("\n<3>ERROR results cannot be stored"));
    assert!(daemon.log().contains("\n<6> INFO listening on "));
}

#[test]
fn a_misspelt_level_is_named_and_silences_nothing() {
    for levels in ["warning", "spield=loud"] {
        let daemon = Daemon::spawn(&mut logging(levels));
        daemon.address(0);
        assert!(
            daemon
                .log()
                .contains(&format!("RUST_LOG=\"{levels}\" is ignored"))
        );
    }
    let daemon = Daemon::spawn(&mut logging("spield=debug"));
    daemon.connect();
    daemon.await_log("opened");
}

/// A daemon that logs everything to a pipe that is full, and the other end of that.
fn with_a_blocked_log() -> (Child, SocketAddr, PipeReader) {
    let (reader, writer) = std::io::pipe().unwrap();
    let daemon = logging("debug")
        .stderr(writer.try_clone().unwrap())
        .spawn()
        .unwrap();
    let second_line = BufReader::new(&reader).lines().nth(1).unwrap().unwrap();
    let (_, rest) = second_line.split_once("listening on ").unwrap();
    let address = rest.split(' ').next().unwrap().parse().unwrap();
    // One page more than fits would block us, so fill the pipe exactly.
    rustix::io::ioctl_fionbio(&writer, true).unwrap();
    while (&writer).write(b"x").is_ok() {}
    rustix::io::ioctl_fionbio(&writer, false).unwrap();
    (daemon, address, reader)
}

#[test]
fn lines_that_a_blocked_log_has_no_room_for_are_counted() {
    let (mut daemon, address, log) = with_a_blocked_log();
    // Two lines each, and 16,384 are held back.
    for _ in 0..8300 {
        let mut client = Client::connect(address);
        client.until(MENU);
        // A reset leaves no port waiting.
        client.socket.set_linger(Some(Duration::ZERO)).unwrap();
    }
    let mut lines = BufReader::new(log).lines().map(Result::unwrap);
    let reader = thread::spawn(move || lines.any(|line| line.contains("lines are lost so far")));
    eventually(|| reader.is_finished());
    daemon.kill().unwrap();
    daemon.wait().unwrap();
    assert!(reader.join().unwrap());
}

#[test]
fn a_log_that_nobody_reads_blocks_neither_players_nor_sigterm() {
    let (mut daemon, address, _log) = with_a_blocked_log();
    for _ in 0..3 {
        Client::connect(address).until(MENU);
    }
    kill(Pid::from_raw(daemon.id() as i32), Signal::SIGTERM).unwrap();
    eventually(|| daemon.try_wait().unwrap().is_some());
    assert_eq!(daemon.wait().unwrap().code(), Some(0));
}
