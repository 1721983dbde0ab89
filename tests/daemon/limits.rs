//! Whoever meets a limit is told why.

use std::io::{Read, Write};
use std::net::Shutdown;
use std::process::Command;
use std::thread;
use std::time::Duration;

use nix::sys::signal::Signal;
use socket2::{Domain, Socket, Type};

use crate::fairness::{ENDLESS, computing};
use crate::support::{Client, Daemon, GUESS, MENU, SPIELD, eventually, status_of};

/// Far more than the socket holds, for little CPU time.
const LONG_REPLY: &str = "analyse farben=8 stellen=5 strategie=erster zeige=json";

fn with_descriptor_limit(ulimit: &str, flags: &str) -> Daemon {
    let script = format!("ulimit {ulimit}; exec \"$0\" --listen 127.0.0.1:0 {flags}");
    Daemon::spawn(Command::new("sh").args(["-c", &script, SPIELD]))
}

fn is_admitted(daemon: &Daemon) -> bool {
    daemon.connect().until("\n").starts_with("Willkommen")
}

#[test]
fn a_full_server_says_so_without_flooding_the_log() {
    let mut daemon = Daemon::start(&["--max-connections", "2", "--log-rate", "3"]);
    let players = [daemon.play("bits"), daemon.play("bits")];
    for _ in 0..20 {
        let mut newcomer = daemon.connect();
        newcomer.line("bits");
        assert_eq!(
            newcomer.rest(),
            "Der Server ist voll. Bitte versuchen Sie es später noch einmal.\r\n"
        );
    }
    drop(players);
    eventually(|| is_admitted(&daemon));
    daemon.stop(Signal::SIGTERM);
    daemon.await_log("shutting down");
    assert_eq!(daemon.log().matches("the server is full").count(), 3);
}

#[test]
fn a_newcomer_takes_the_seat_of_whoever_has_been_silent_longest() {
    let daemon = Daemon::start(&["--max-connections", "2"]);
    let [mut talker, mut silent] = [(); 2].map(|()| daemon.play("bits zahl=199 op=und"));
    silent.until(GUESS);
    eventually(|| {
        talker.ask("17", "Hinweis");
        is_admitted(&daemon)
    });
    assert_eq!(
        silent.rest(),
        "\r\nKeine Eingabe seit 10 s oder mehr, Server voll: Ihr Platz wurde neu vergeben.\r\n"
    );
    talker.ask("199", "erraten");
}

#[test]
fn the_soft_descriptor_limit_is_raised() {
    let daemon = with_descriptor_limit("-Sn 40", "--max-connections 100");
    let mut players: Vec<_> = (0..100).map(|_| daemon.play("bits")).collect();
    players.iter_mut().for_each(|player| player.expect(GUESS));
}

#[test]
fn a_low_hard_limit_leaves_128_descriptors_spare() {
    let daemon = with_descriptor_limit("-n 300", "");
    daemon.await_log("allows only 172 connections");
}

#[test]
fn running_out_of_descriptors_does_not_end_the_listener() {
    let daemon = with_descriptor_limit("-n 40", "");
    daemon.await_log("allows only 20 connections");
    let mut player = daemon.play("bits zahl=199 op=und");
    let crowd: Vec<_> = (0..60).map(|_| daemon.connect()).collect();
    daemon.await_log("cannot accept a connection");
    player.ask("17", "Hinweis fuer 17: 1");
    drop(crowd);
    eventually(|| is_admitted(&daemon));
}

#[test]
fn those_who_are_refused_and_stay_connected_do_not_use_up_the_descriptors() {
    let mut daemon = with_descriptor_limit("-n 100", "--max-connections 2");
    let _players = [daemon.play("bits"), daemon.play("bits")];
    let _crowd = [(); 200].map(|()| {
        let mut refused = daemon.connect();
        refused.expect("Der Server ist voll.");
        refused
    });
    daemon.stop(Signal::SIGTERM);
    daemon.await_log("shutting down");
    assert!(!daemon.log().contains("cannot accept a connection"));
}

/// A client at the menu that sends `byte` ten times a second, for a minute at most.
fn dripping(daemon: &Daemon, byte: u8) -> Client {
    let mut client = daemon.connect();
    client.until(MENU);
    let mut socket = client.socket.try_clone().unwrap();
    thread::spawn(move || {
        for _ in 0..600 {
            socket.write_all(&[byte])?;
            thread::sleep(Duration::from_millis(100));
        }
        socket.shutdown(Shutdown::Write)
    });
    client
}

#[test]
fn a_client_that_drips_bytes_is_idle_and_is_told() {
    const FAREWELL: &str = "\r\nKeine Eingabe seit 1 s: Die Verbindung wird getrennt.\r\n";
    const CTRL_Z: u8 = 0x1a;
    let daemon = Daemon::start(&["--idle-timeout", "1"]);
    assert_eq!(dripping(&daemon, b'x').rest(), FAREWELL);

    // Ctrl-Z repeats the prompt, but it is no move.
    let text = dripping(&daemon, CTRL_Z).rest();
    assert_eq!(text.rsplit(MENU).next(), Some(FAREWELL));
}

#[test]
fn a_client_that_never_reads_loses_its_seat() {
    let daemon = Daemon::start(&["--write-timeout", "1", "--max-connections", "1"]);
    let mut deaf = daemon.connect();
    deaf.send("?\n".repeat(20_000));
    daemon.await_log("the client does not read");
    eventually(|| is_admitted(&daemon));
}

#[test]
fn a_client_that_reads_slowly_gets_all_of_a_long_reply() {
    let daemon = Daemon::start(&["--write-timeout", "4"]);
    // A small window tells the daemon of every few kilobytes that are read.
    let mut socket = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
    socket.set_recv_buffer_size(4096).unwrap();
    socket.connect(&daemon.address(0).into()).unwrap();
    socket
        .write_all(format!("{LONG_REPLY}\n").as_bytes())
        .unwrap();
    for _ in 0..70 {
        socket.read_exact(&mut [0; 800]).unwrap();
        thread::sleep(Duration::from_millis(100));
    }
    let rest = Client::over(socket).finish();
    assert!(rest.ends_with("Auf Wiedersehen!\r\n"));
    // This daemon has run long enough to look for lost log lines, and has lost none.
    assert!(!daemon.log().contains("lines are lost"));
}

#[test]
fn the_write_timeout_does_not_wait_for_a_computation() {
    let daemon = Daemon::start(&["--write-timeout", "2", "--time-limit", "5"]);
    let _deaf = daemon.play(&format!("{LONG_REPLY}\n{ENDLESS}"));
    daemon.await_log("the client does not read");
    assert!(!daemon.log().contains("--time-limit"));
}

#[test]
fn a_flood_is_answered_in_full() {
    const LINES: usize = 50_000;
    let daemon = Daemon::direct("bits zahl=199 op=und");
    let mut flooder = daemon.connect();
    let mut socket = flooder.socket.try_clone().unwrap();
    thread::spawn(move || socket.write_all(("17\n".repeat(LINES) + "199\n").as_bytes()));
    assert!(
        flooder
            .rest()
            .ends_with("199 wurde nach 50001 Versuchen erraten\r\n")
    );
}

#[test]
fn tables_share_one_budget_and_count_exactly_without_it() {
    // 7.6 MiB each, so two fit.
    let daemon = Daemon::start(&["--table-memory", "16"]);
    let _players = [(); 12].map(|()| {
        let mut player = daemon.play("assistent farben=20 stellen=6 wiederholung=j weiss=j");
        // Each place has one of the 19 other colours.
        player.ask("-A", "Noch möglich: 47045881\r\n");
        player.ask("1=B", "Noch möglich: 2476099\r\n");
        player
    });
    assert!(
        status_of(daemon.id(), "VmHWM") < 60 << 10,
        "twelve tables take 91 MiB"
    );
}

#[test]
fn on_a_signal_every_player_is_told_and_the_exit_code_is_0() {
    for signal in [Signal::SIGTERM, Signal::SIGINT] {
        let mut daemon = Daemon::start(&[]);
        let mut players = [
            daemon.play("bits"),
            daemon.play("muenzen tisch=a anzahl=3"),
            computing(&daemon),
        ];
        let mut deaf = daemon.play("?");
        deaf.send("?\n".repeat(20_000));
        assert_eq!(daemon.stop(signal), Some(0));
        for player in &mut players {
            assert!(
                player
                    .rest()
                    .ends_with("Der Server wird beendet. Bitte verbinden Sie sich später neu.\r\n")
            );
        }
    }
}
