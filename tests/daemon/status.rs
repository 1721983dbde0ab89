//! What an administrator sees of a running daemon, and how it stops.

use std::process::Command;

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::course::Course;
use crate::fairness::computing;
use crate::programs::assert_refused;
use crate::support::{Daemon, GUESS, MENU, SPIELD, eventually, spiel};

#[test]
fn status_counts_players_exams_and_computations_and_names_nobody() {
    let course = Course::new();
    let daemon = Daemon::start(&["--workers", "1", "--state-dir", course.state_dir()]);
    let mut guessing = [
        course.begin(&daemon),
        daemon.play("pruefung"),
        daemon.play("bits"),
    ];
    guessing
        .iter_mut()
        .for_each(|client| _ = client.until(GUESS));
    let mut with_a_table = daemon.play("assistent farben=8 stellen=8 wiederholung=j weiss=j\n1=A");
    with_a_table.until("Noch möglich: 2097152");
    let busy = [(); 3].map(|()| computing(&daemon));

    let mut admin = daemon.play("status");
    let status = admin.until(MENU).replace('\r', "");
    for lines in [
        concat!("spield ", env!("CARGO_PKG_VERSION"), "\nLaufzeit: 0 d 00:"),
        "\nSpieler: 8\n  bits: 1\n  assistent: 1\n  analyse: 3\n  pruefung: 2\nPrüfungen: 2\n",
        "\nRechnungen: 1 laufend, 2 wartend\n",
        "\nSpeicher für Streichtabellen: 2 von 1024 MiB\n",
    ] {
        assert!(status.contains(lines), "{lines} {status}");
    }
    assert!(!status.contains("Rechnungen: 0 von") && !status.contains("007"));

    drop((guessing, with_a_table, busy));
    let at_rest = "Players: 1\r\nExams: 0\r\nComputations: 0 running, 0 waiting\r\n\
        Memory for computations: 0 of 512 MiB\r\nMemory for strike tables: 0 of";
    eventually(|| admin.ask("status lang=en", MENU).contains(at_rest));
}

#[test]
fn spiel_has_no_status_and_does_not_offer_one() {
    assert_refused(&spiel("status", ""), 2, "nur auf dem Server");
    assert!(!spiel("hilfe", "").out.contains("status"));
}

#[test]
fn the_logs_first_line_names_the_version_and_the_gradebook() {
    let course = Course::new();
    for (daemon, gradebook) in [
        (course.daemon(), course.database().to_str().unwrap()),
        (Daemon::start(&[]), "without a gradebook"),
    ] {
        daemon.address(0);
        let log = daemon.log();
        let first = log.lines().next().unwrap();
        assert!(
            first.contains(env!("CARGO_PKG_VERSION")) && first.contains(gradebook),
            "{log}"
        );
    }
}

/// A daemon that starts with this option of `env`, whatever the tests have inherited.
fn started_with(option: &str) -> Daemon {
    Daemon::spawn(Command::new("env").args([option, SPIELD, "--listen", "127.0.0.1:0"]))
}

#[test]
fn sighup_stops_the_daemon_with_a_word_to_players_and_log() {
    let mut daemon = started_with("--default-signal=HUP");
    let mut player = daemon.play("pruefung");
    player.until(GUESS);
    assert_eq!(daemon.stop(Signal::SIGHUP), Some(0));
    assert!(player.rest().contains("Der Server wird beendet."));
    daemon.await_log("shutting down on SIGHUP; players: 1, exams: 1");
}

#[test]
fn a_daemon_that_was_started_to_ignore_sighup_does() {
    let mut daemon = started_with("--ignore-signal=HUP");
    daemon.connect().until(MENU);
    kill(Pid::from_raw(daemon.id() as i32), Signal::SIGHUP).unwrap();
    daemon.play("analyse").until("Summe: ");
    daemon.stop(Signal::SIGTERM);
    daemon.await_log("shutting down on SIGTERM");
}
