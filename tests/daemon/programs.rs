//! Flags, exit codes and the log.

use std::net::TcpListener;
use std::process::{Command, Stdio};

use crate::support::{Client, Daemon, GUESS, MENU, Outcome, SPIEL, spiel, spield};

#[track_caller]
pub fn assert_refused(outcome: &Outcome, code: i32, cause: &str) {
    assert_eq!(
        (
            outcome.code,
            outcome.out.as_str(),
            outcome.err.lines().count()
        ),
        (Some(code), "", 1),
        "{outcome:?}"
    );
    assert!(outcome.err.contains(cause), "{outcome:?}");
}

#[test]
fn spiel_alone_is_viele_bits_and_ends_with_its_input() {
    for input in ["", "ende\n"] {
        let outcome = spiel("", input);
        assert_eq!(
            (outcome.code, outcome.out.as_str(), outcome.err.as_str()),
            (Some(0), GUESS, "")
        );
    }
}

#[test]
fn spiel_refuses_a_start_line_by_name() {
    for (start_line, cause) in [
        ("schach", "\"schach\""),
        ("bits \x1b[2J=1", "\"?[2J\""),
        ("bits 17", "\"17\""),
        ("bits seed=-1", "seed=\"-1\""),
        ("bits modus=gemein zahl=1", "modus=gemein"),
        ("muenzen tisch=a anzahl=3", "spield"),
        ("tische", "spield"),
        (
            "mastermind farben=3 stellen=4 wiederholung=n",
            "nur mit Wiederholung",
        ),
        (
            "mastermind farben=26 stellen=32 wiederholung=j weiss=j",
            "Zu groß: ",
        ),
        ("analyse tiefe=5", "strategie=optimal"),
        ("analyse strategie=alle zeige=json", "einzelnen"),
        ("assistent symbole=rot,ROT", "verschiedene"),
        (
            "mastermind farben=6 stellen=4 wiederholung=j weiss=j zuege=ABC",
            "\"ABC\"",
        ),
        (
            "analyse farben=8 stellen=5 strategie=optimal",
            "vorausschau",
        ),
        ("analyse farben=10 stellen=6", "erster"),
        ("analyse farben=26 stellen=32", "Zu groß: "),
        ("geheimcode symbole=AAB", "verschiedene"),
        ("pruefung schach", "pruefung bits"),
        ("pruefung muenzen", "muenzen-programm -- ./programm"),
        ("pruefung donau --datei /no/file", "/no/file"),
        ("pruefung donau -- true", "--datei"),
        ("pruefung bits -- ./no-such-program", "no-such-program"),
        ("pruefung bits --json", "braucht ein Programm"),
        ("bits --vorab 1", "gehören zu pruefung"),
        ("pruefung bits-ersatz --server x:1 -- true", "nur bits"),
        ("pruefung bits zahl=1", "\"zahl\""),
        ("pruefung bits token=x", "Notenbuch"),
        ("--colour", "--colour"),
    ] {
        let outcome = spiel(start_line, "");
        assert_refused(&outcome, 2, cause);
        let is_ours = !start_line.contains("--") && !start_line.contains("seed=");
        assert!(
            !is_ours
                || outcome
                    .err
                    .trim()
                    .trim_start_matches("spiel: ")
                    .chars()
                    .count()
                    <= 80,
            "{}",
            outcome.err
        );
    }
}

#[test]
fn a_closed_pipe_ends_spiel_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = Command::new(SPIEL)
        .arg("analyse")
        .stdin(Stdio::null())
        .stdout(writer)
        .output()
        .unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
fn spield_refuses_a_bad_flag_or_a_used_port_in_one_line() {
    let used = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = used.local_addr().unwrap().to_string();
    assert_refused(
        &spield(&["--listen", &address]),
        1,
        &format!("cannot listen on {address}"),
    );
    for (flags, cause) in [
        (&["--listen", "2323"][..], "127.0.0.1:2323"),
        (&["--listen", "127.0.0.1:0=bits zahl=256"], "number=\"256\""),
        (
            &["--listen", "127.0.0.1:0", "--without", "schach"],
            "\"schach\"",
        ),
        (&["--lang", "fr"], "de, en"),
        (&["--max-connections", "0"], "--max-connections"),
        (
            &["--idle-timeout", "99999999999999999999"],
            "--idle-timeout",
        ),
        (&["--colour"], "--colour"),
    ] {
        assert_refused(&spield(flags), 2, cause);
    }
}

#[test]
fn each_port_serves_its_own_game_in_the_daemons_language() {
    // Some machines have no IPv6, not even on loopback.
    let second = if TcpListener::bind("[::1]:0").is_ok() {
        "[::1]:0=bits"
    } else {
        "127.0.0.1:0=bits"
    };
    let daemon = Daemon::start(&["--listen", second, "--lang", "en"]);
    daemon.connect().expect("Welcome to spield!");
    Client::connect(daemon.address(1)).expect("Please guess a number (0-255): ");
    let connect_with = format!("telnet 127.0.0.1 {}", daemon.address(0).port());
    assert!(
        daemon
            .log()
            .lines()
            .any(|line| line.ends_with(&connect_with))
    );
}

#[test]
fn a_direct_port_whose_game_is_switched_off_says_so_while_the_others_serve() {
    let daemon = Daemon::start(&["--listen", "127.0.0.1:0=bits", "--without", "bits"]);
    assert!(
        Client::connect(daemon.address(1))
            .rest()
            .contains("abgeschaltet")
    );
    daemon.play("donau").until("Wen oder was");
    assert!(
        daemon
            .log()
            .contains("the direct port for \"bits\" cannot start")
    );
}

#[test]
fn a_game_that_is_switched_off_is_neither_listed_nor_started() {
    let daemon = Daemon::start(&["--without", "bitcracker,analyse"]);
    let mut client = daemon.connect();
    let menu = client.until(MENU);
    assert!(!menu.contains("bitknacker") && menu.contains("  6  assistent"));
    for name in ["bitknacker", "5", "analyze"] {
        assert!(client.ask(name, MENU).contains("abgeschaltet"));
    }
}

#[test]
fn the_menu_and_every_help_fit_the_screen_in_every_style() {
    let daemon = Daemon::start(&[]);
    for (style, prompt) in [
        ("sprache=de zeichensatz=ascii", MENU),
        ("sprache=en zeichensatz=ascii zeilen=ja", "Choice? \r\n"),
    ] {
        let mut client = daemon.play(&format!("menue {style}"));
        let mut screens = vec![
            client.until(prompt),
            client.ask("?", prompt),
            client.ask("analyse", prompt),
        ];
        // Only the games' rows of the menu are indented.
        let games = screens[0]
            .lines()
            .filter(|line| line.starts_with(' '))
            .count();
        screens.extend((1..=games).map(|game| client.ask(&format!("hilfe {game}"), prompt)));
        for screen in screens {
            assert!((3..=24).contains(&screen.lines().count()), "{screen}");
            assert!(screen.is_ascii() && !screen.contains("??"), "{screen}");
            assert!(screen.lines().all(|line| line.len() <= 80), "{screen}");
        }
    }
}

#[test]
fn a_game_that_is_switched_off_has_no_exam() {
    let daemon = Daemon::start(&["--without", "geheimcode"]);
    assert!(
        daemon
            .play("exam secretcode")
            .until(MENU)
            .contains("abgeschaltet")
    );
    daemon.play("pruefung bits").until(GUESS);
}

#[test]
fn two_dashes_before_a_start_line_only_end_the_flags() {
    assert_eq!(
        spiel("-- bits zahl=7", "7\n").out,
        spiel("bits zahl=7", "7\n").out
    );
    assert!(spiel("bits -- zahl=7", "7\n").out.contains("erraten"));
}

#[test]
fn the_menu_takes_titles_and_the_games_take_everyday_words() {
    for (lines, reply) in [
        ("Viele Bits zahl=7\n7", "7 wurde nach"),
        ("hilfe viele bits", "Ich wähle geheim"),
        (
            "Donaubrücke\nkalle\nniemand\nich",
            "Neu-Ulm: Sie, Kalle\nWen oder was nehmen Sie mit? ",
        ),
        ("Münzspiel anzahl=5\nich", "Auf dem Tisch: 5 Münzen"),
        ("bits\nexit\nhilfe", "raten: Auf Wiedersehen!\n"),
    ] {
        assert!(spiel("menue", lines).out.contains(reply), "{lines}");
    }
}
