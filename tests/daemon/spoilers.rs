//! When a daemon hides what solves a task of the sheets.

use std::fs;

use crate::course::Course;
use crate::support::{Daemon, MENU, eventually};

const DANUBE: [&str; 4] = [
    "donau zeige=dot",
    "donau\ntipp",
    "donau\n/solution",
    "donau\nautomat",
];
const COINS: &str = "muenzen anzahl=5 beginn=s\ntipp";
const CRACKER: &str = "bitknacker";
const AHEAD: &str = "2999-01-01";
const PAST: &str = "2001-01-01";

fn hides(daemon: &Daemon, lines: &str) -> bool {
    let said = daemon.play(lines).finish();
    said.contains("abgeschaltet") && !said.contains("Tipp: ")
}

/// Waits until just these are hidden: the cracker, the bridge's solutions, the coin game's tip.
#[track_caller]
fn await_hidden(daemon: &Daemon, expected: [bool; 3]) {
    eventually(|| [CRACKER, DANUBE[0], COINS].map(|lines| hides(daemon, lines)) == expected);
}

#[test]
fn without_spoilers_nothing_solves_a_task_but_the_games_go_on() {
    let course = Course::new();
    let daemon = Daemon::start(&["--no-spoilers", "--state-dir", course.state_dir()]);
    for lines in DANUBE.into_iter().chain([COINS, CRACKER]) {
        assert!(hides(&daemon, lines), "{lines}");
    }
    daemon.play("donau\nkalle").until("Neu-Ulm: Sie, Kalle");
}

#[test]
fn help_offers_only_what_is_shown() {
    let help = |flags| {
        let lines = "menue\nhilfe donau\nhilfe muenzen\nhilfe 5";
        Daemon::start(flags).play(lines).finish()
    };
    let (shown, hidden) = (help(&[]), help(&["--no-spoilers"]));
    for offer in [
        "tipp",
        "loesung",
        "automat",
        "zeige=",
        "  5  bitknacker",
        "erklaeren",
    ] {
        assert!(shown.contains(offer) && !hidden.contains(offer), "{offer}");
    }
}

#[test]
fn the_first_player_finds_hidden_what_is_still_due() {
    let course = Course::new();
    course.succeed(&["task", "set", "donau", "--deadline", AHEAD]);
    course.succeed(&["task", "set", "blatt3", "--deadline", PAST]);
    let daemon = course.daemon();
    assert!(DANUBE.iter().all(|lines| hides(&daemon, lines)));
    assert!(!hides(&daemon, CRACKER) && !hides(&daemon, COINS));
    daemon
        .play("status")
        .until("Verborgene Lösungen: donau\r\n");
}

#[test]
fn a_deadline_or_an_extension_reaches_a_running_daemon_and_its_games() {
    let course = Course::new();
    let daemon = course.daemon();
    let mut bridge = daemon.play("donau");
    let mut cracker = daemon.play(CRACKER);
    bridge.ask("tipp", "Tipp: kalle");
    cracker.until("Hinweis? ");

    course.succeed(&["task", "set", "blatt6", "--deadline", AHEAD]);
    await_hidden(&daemon, [false, true, true]);
    bridge.ask("tipp", "abgeschaltet");

    course.succeed(&["task", "set", "blatt6", "--deadline", PAST]);
    course.succeed(&["task", "set", "bits", "--deadline", PAST]);
    course.succeed(&["task", "extend", "bits", "007", "--deadline", AHEAD]);
    await_hidden(&daemon, [true, false, false]);
    assert!(cracker.ask("3", "Hinweis? ").contains("abgeschaltet"));
}

#[test]
fn solutions_come_back_when_their_deadline_passes() {
    let course = Course::new();
    let soon = jiff::Timestamp::now() + jiff::SignedDuration::from_secs(2);
    let soon = soon.strftime("%Y-%m-%d %H:%M:%SZ").to_string();
    course.succeed(&["task", "set", "donau", "--deadline", &soon]);
    await_hidden(&course.daemon(), [false; 3]);
}

#[test]
fn a_gradebook_that_cannot_be_read_hides_everything_and_delays_nobody() {
    let course = Course::new();
    let daemon = course.daemon();
    await_hidden(&daemon, [false; 3]);

    let lock = rusqlite::Connection::open(course.database()).unwrap();
    lock.execute_batch("BEGIN EXCLUSIVE").unwrap();
    daemon.await_log("the deadlines cannot be read");
    await_hidden(&daemon, [true; 3]);
    drop(lock);
    await_hidden(&daemon, [false; 3]);

    fs::rename(course.database(), course.file("elsewhere")).unwrap();
    await_hidden(&daemon, [true; 3]);
    assert!(!daemon.connect().until(MENU).contains(CRACKER));
}
