//! No client can disturb another. These tests watch the order of events, never the clock.

use std::io::{ErrorKind, Write};
use std::time::Duration;

use nix::sys::signal::Signal;

use crate::support::{Client, Daemon, GUESS, MENU, status_of};

/// Takes most of a minute, so it never ends by itself within a test.
pub const ENDLESS: &str = "analyse farben=3 stellen=11 strategie=entropie";
const WAITING: &str = "Ich warte auf einen freien Rechenplatz ...\r\n";

pub fn computing(daemon: &Daemon) -> Client {
    let mut client = daemon.play(ENDLESS);
    client.until("Ich rechne ... ");
    client.until(" %\r\n");
    client
}

#[test]
fn a_line_overtakes_what_another_client_has_sent_ahead() {
    const TABLE: &str = "muenzen tisch=a anzahl=3";
    // What fits into one read, and what does not.
    for lines in [150, 500] {
        let daemon = Daemon::start(&["--time-slice", "1"]);
        let mut flooder = daemon.play("bits zahl=199 op=und");
        let mut player = daemon.connect();
        flooder.until(GUESS);
        player.until(MENU);
        daemon.await_idleness();
        // Both want the same table, and the daemon finds the flood first.
        daemon.while_stopped(|| {
            flooder.send(format!("{}199\n{TABLE}\n", "17\n".repeat(lines)));
            player.line(TABLE);
        });
        player.expect("Warte auf einen Gegner.");
        flooder.until(&format!("199 wurde nach {} Versuchen erraten", lines + 1));
        flooder.until("schon vergeben");
    }
}

#[test]
fn what_is_sent_ahead_of_a_computation_stays_in_the_socket() {
    let daemon = Daemon::start(&[]);
    let mut socket = computing(&daemon).socket;
    socket
        .set_write_timeout(Some(Duration::from_secs(1)))
        .unwrap();
    let lines = format!("{}\n", "x".repeat(999)).repeat(32_000);
    assert_eq!(
        socket.write_all(lines.as_bytes()).unwrap_err().kind(),
        ErrorKind::WouldBlock
    );
}

#[test]
fn short_and_long_work_both_get_past_endless_work() {
    let daemon = Daemon::start(&["--workers", "1"]);
    let mut hogs = [(); 3].map(|()| computing(&daemon));
    daemon.play("analyse").until("Summe: 5801");
    daemon
        .play("analyse farben=7 stellen=4 strategie=teile")
        .until("Summe: 11388");
    for hog in &mut hogs {
        assert!(!hog.ask("\x03", "Abgebrochen.").contains("Summe"));
    }
}

#[test]
fn large_work_waits_for_memory_but_leaves_room_for_small_work() {
    let daemon = Daemon::start(&["--workers", "1"]);
    let mut hogs: Vec<_> = (0..20).map(|_| daemon.play(ENDLESS)).collect();
    let mut waiting = Vec::new();
    hogs.retain_mut(|hog| {
        let waits = hog.until("\n") == WAITING && hog.until("\n") == WAITING;
        waiting.extend(waits.then(|| Client::over(hog.socket.try_clone().unwrap())));
        !waits
    });
    waiting.pop().unwrap().ask("\x03", "Abgebrochen.");
    daemon.play("analyse").until("Summe: 5801");
    let mut last = waiting.pop().unwrap();
    drop((hogs, waiting));
    last.until("Ich rechne ... ");
}

#[test]
fn brief_work_never_waits_for_the_memory_of_long_work() {
    let daemon = Daemon::start(&[]);
    // Each size of job fills what the larger ones have left.
    let jobs = [
        (ENDLESS, 12),
        (
            "analyse farben=7 stellen=4 strategie=vorausschau breite=1000",
            16,
        ),
    ];
    let mut hogs = Vec::new();
    for (start_line, count) in jobs {
        let first = hogs.len();
        hogs.extend((0..count).map(|_| daemon.play(start_line)));
        hogs[first..].iter_mut().for_each(|hog| _ = hog.until("\n"));
    }
    hogs.last_mut().unwrap().until(WAITING);
    daemon
        .play("pruefung donau\nstart: a\nziel: b\nfertig")
        .until("Nicht bestanden: ");
    daemon
        .play("mastermind brett=super strategie=minimax")
        .until("Mein Vorschlag: ");
    hogs.last_mut().unwrap().until(WAITING);
}

#[test]
fn long_replies_that_nobody_reads_stay_within_the_budget() {
    // A list has 50,000 codes of 12 names, each of 78 bytes: 47 MB.
    let names = ["a", "b", "c"].map(|first| format!("{first}{}", "𝔞".repeat(19)));
    let lines = format!(
        "assistent brett=klassisch symbole={} stellen=12\nliste alle",
        names.join(",")
    );
    let daemon = Daemon::start(&[]);
    let mut deaf: Vec<_> = (0..16).map(|_| daemon.play(&lines)).collect();
    for client in &mut deaf {
        client.until("Befehl? ");
        client.until_any(&[WAITING, &names[0]]);
    }
    daemon.await_idleness();
    assert!(
        status_of(daemon.id(), "VmHWM") < 400 << 10,
        "16 lists take 720 MiB"
    );
    daemon.play("analyse").until("Summe: 5801");
}

#[test]
fn ctrl_c_stops_a_computation_and_drops_what_was_typed_before_it() {
    let daemon = Daemon::start(&[]);
    let mut client = computing(&daemon);
    client.send(b"typed ahead\r\n\xff\xf4\xff\xfd\x06bits\r\n");
    client.until("\x06Abgebrochen.\r\nAuswahl? ");
    client.expect(GUESS);
    daemon.await_idleness();
}

#[test]
fn a_computation_stops_when_its_client_has_left() {
    let mut daemon = Daemon::start(&[]);
    drop(computing(&daemon));
    daemon.await_idleness();

    // The log must not blame the write timeout for a client that has simply gone.
    daemon.stop(Signal::SIGTERM);
    daemon.await_log("shutting down");
    assert!(!daemon.log().contains("does not read"));
}

#[test]
fn a_half_closed_client_is_still_served_until_the_time_limit() {
    let daemon = Daemon::start(&["--time-limit", "3"]);
    let text = daemon.play(ENDLESS).finish();
    assert!(
        text.matches("Ich rechne").count() >= 2 && text.contains("höchstens 3 s"),
        "{text}"
    );
}

#[test]
fn whoever_waits_for_a_computation_is_not_idle() {
    let mut daemon = Daemon::start(&["--idle-timeout", "2"]);
    let mut busy = computing(&daemon);
    assert!(daemon.connect().rest().contains("Keine Eingabe seit 2 s"));
    daemon.stop(Signal::SIGTERM);
    assert!(busy.rest().contains("Der Server wird beendet."));
}
