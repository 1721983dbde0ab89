//! Two people at one table.

use crate::support::{Client, Daemon, MENU, eventually};

const MOVE: &str = "Wieviele Münzen nehmen Sie? ";

fn opener(daemon: &Daemon, keys: &str) -> Client {
    let mut opener = daemon.play(&format!("muenzen tisch=Tür {keys}"));
    opener.expect("Warte auf einen Gegner. Zum Mitspielen tippt man: muenzen tisch=Tür\r\n");
    opener
}

/// Two players, and it is the opener's turn.
fn pair(daemon: &Daemon) -> (Client, Client) {
    let mut opener = opener(daemon, "anzahl=9");
    let mut guest = daemon.play("muenzen tisch=TUER");
    opener.until(MOVE);
    guest.until("Ihr Gegner beginnt.\r\n");
    (opener, guest)
}

/// Opening the same name again shows that nothing was left behind.
fn assert_name_is_free(daemon: &Daemon) {
    eventually(|| {
        daemon
            .play("muenzen tisch=tuer anzahl=1")
            .until("\n")
            .starts_with("Warte ")
    });
}

#[test]
fn two_people_play_in_two_languages() {
    let daemon = Daemon::start(&[]);
    let mut opener = opener(&daemon, "anzahl=6 ton=ja");
    let mut guest = daemon.play("tische");
    assert!(
        guest
            .until(MENU)
            .contains("  Tür                  6 Münzen\r\n")
    );
    guest.ask(
        "coins table=tuer lang=en",
        "On the table: 6 coins\r\nYour opponent begins.\r\n",
    );
    opener.expect("Ihr Gegner ist da. Sie beginnen.\x07\r\n");
    opener.until(MOVE);
    assert_eq!(
        opener.ask("2", "\n"),
        "Noch 4 Münzen. Ihr Gegner ist am Zug.\r\n"
    );
    guest.expect("Your opponent takes 2 coins.\r\n");
    guest.until("How many coins do you take? ");
    guest.ask("1", "\n");
    opener.expect("Ihr Gegner nimmt 1 Münze.\x07\r\n");
    opener.until(MOVE);
    assert_eq!(
        opener.ask("3", MENU),
        "Sie haben gewonnen!\x07\r\nAuswahl? "
    );
    guest.expect("Your opponent takes 3 coins.\r\nYou have lost.\r\nAuswahl? ");
    assert_name_is_free(&daemon);
}

#[test]
fn newcomers_are_told_why_they_cannot_sit_down() {
    let daemon = Daemon::start(&[]);
    let _players = pair(&daemon);
    for (start_line, cause) in [
        ("muenzen tisch=tor", "keinen Tisch tor"),
        ("muenzen tisch=tuer anzahl=3", "schon vergeben"),
        ("muenzen tisch=tuer", "spielen schon zwei"),
        ("muenzen tisch=123456789012345678901 anzahl=3", "1 bis 20"),
        ("muenzen tisch=$(ls) anzahl=3", "Buchstaben"),
        ("tische", "Kein Tisch wartet"),
    ] {
        let reply = daemon.play(start_line).until(MENU);
        assert!(
            reply.contains(cause) && reply.lines().count() == 2,
            "{reply}"
        );
    }
}

#[test]
fn input_out_of_turn_is_refused_and_not_kept_for_later() {
    let daemon = Daemon::start(&[]);
    let (mut opener, mut guest) = pair(&daemon);
    assert!(
        guest
            .ask("3", "\n")
            .starts_with("Ungültige Eingabe: Ihr Gegner ist am Zug")
    );
    opener.line("1");
    guest.until(MOVE);
    assert!(guest.ask("2", "\n").starts_with("Noch 6 Münzen."));
}

#[test]
fn an_opener_who_leaves_takes_the_table_along() {
    let daemon = Daemon::start(&[]);
    let mut waiting = opener(&daemon, "anzahl=9");
    assert!(waiting.ask("1", "\n").contains("noch ist kein Gegner da"));
    drop(waiting);
    assert_name_is_free(&daemon);
}

#[test]
fn whoever_stays_is_told_at_once_however_the_other_leaves() {
    let daemon = Daemon::start(&[]);
    for farewell in [&b"ende\n"[..], b"menue\n", b"\xff\xf4\xff\xfd\x06", b"\x04"] {
        let (mut opener, mut guest) = pair(&daemon);
        guest.send(farewell);
        opener.expect("\r\nIhr Gegner hat den Tisch verlassen.\r\nAuswahl? ");
    }
    let (opener, mut guest) = pair(&daemon);
    drop(opener);
    guest.expect("Ihr Gegner hat den Tisch verlassen.\r\nAuswahl? ");
}

#[test]
fn only_the_player_whose_turn_it_is_can_be_idle() {
    let daemon = Daemon::start(&["--idle-timeout", "2"]);
    let (mut opener, mut guest) = pair(&daemon);
    opener.line("1");
    assert!(guest.rest().ends_with("Die Verbindung wird getrennt.\r\n"));
    opener.until("Ihr Gegner hat den Tisch verlassen.\r\nAuswahl? ");
    assert_name_is_free(&daemon);
}
