//! A pass is a proof.

use crate::support::players::{History, possible_minimax, sit_exam, smallest_possible};
use crate::support::{Client, Daemon, GUESS, MENU};

#[test]
fn a_strategy_passes_bits_in_spiel() {
    let (mut client, mut spiel) = Client::spiel("pruefung bits");
    assert_eq!(sit_exam(&mut client, smallest_possible), "Bestanden: ");
    assert_eq!(
        client.rest(),
        "768 Spiele, Summe 4941, Maximum 9 (bestmöglich: 3878 und 7)\n"
    );
    assert_eq!(spiel.wait().unwrap().code(), Some(0));
}

#[test]
fn a_strategy_passes_geheimcode() {
    let daemon = Daemon::start(&[]);
    let mut client = daemon.play("pruefung geheimcode");
    assert_eq!(sit_exam(&mut client, possible_minimax()), "Bestanden: ");
    let verdict = client.until(MENU);
    assert!(
        verdict.starts_with("1296 Spiele, ")
            && verdict.contains("Maximum 6 (bestmöglich: 5625 und 5)"),
        "{verdict}"
    );
}

#[test]
fn a_player_who_changes_a_single_guess_fails_and_is_told_why() {
    let daemon = Daemon::start(&[]);
    let mut client = daemon.play("pruefung bits");
    // Each game's latest guess, which in the end is its secret.
    let mut games = Vec::new();
    let fickle = |history: &History| {
        games.truncate(games.len() - usize::from(!history.is_empty()));
        games.push(match games.len() {
            767 => "1".to_owned(),
            _ => smallest_possible(history),
        });
        games[games.len() - 1].clone()
    };
    assert_eq!(sit_exam(&mut client, fickle), "Nicht bestanden: ");
    client.expect("In Spiel 768 war Versuch 1 der Vorschlag 1, in Spiel 1 nach denselben Hinweisen aber 0.\r\nEine Strategie");
    client.until(&format!(
        "Zum Vergleich Spiel 1 (bits zahl={} op=",
        games[0]
    ));
    client.until("):\r\n  Versuch  1:    0  <- hier ein anderer Vorschlag\r\nZum Nachspielen: ");
}

#[test]
fn a_failure_can_be_replayed() {
    let daemon = Daemon::start(&[]);
    let mut client = daemon.play("pruefung geheimcode");
    assert_eq!(
        sit_exam(&mut client, |_| "ABCD".to_owned()),
        "Nicht bestanden: "
    );
    client.until("Versuch  6: ABCD  ");
    let hint = client.until("\r\n");
    client.expect("Zum Nachspielen: ");
    let start_line = client.until("\r\n");
    client.ask(start_line.trim(), "Ihr Vorschlag? ");
    assert_eq!(
        client.ask("ABCD", "\r\n"),
        format!("Hinweis für ABCD: {hint}")
    );
}

#[test]
fn lines_that_never_reach_the_game_count_as_invalid_too() {
    let daemon = Daemon::direct("pruefung bits");
    let mut client = daemon.connect();
    client.send(b"\xc3a\n".repeat(5));
    assert!(
        client
            .rest()
            .contains("Nicht bestanden: In Spiel 1 kamen 5 ungültige Eingaben in Folge.")
    );
}

#[test]
fn the_order_of_the_games_is_new_each_time() {
    let daemon = Daemon::direct("pruefung geheimcode");
    let first_secret = || {
        let mut client = daemon.connect();
        client.send("x\n".repeat(5));
        client.rest()
    };
    let first = first_secret();
    assert!((0..5).any(|_| first_secret() != first));
}

#[test]
fn empty_lines_neither_count_nor_bring_a_second_prompt() {
    let daemon = Daemon::start(&[]);
    let mut client = daemon.play("pruefung bits");
    let sloppy = |history: &History| format!("\n\n\n\n\n {}\r\r\n", smallest_possible(history));
    let tidy = |history: &History| {
        Vec::from_iter(
            history
                .iter()
                .map(|(guess, hint)| (guess.trim().to_owned(), hint.clone())),
        )
    };
    assert_eq!(
        sit_exam(&mut client, |history| sloppy(&tidy(history))),
        "Bestanden: "
    );
    assert!(client.until(MENU).contains("\nDas war nur eine Übung"));
}

#[test]
fn a_guess_without_a_line_break_gets_a_hint_and_still_counts() {
    let daemon = Daemon::direct("pruefung bits seed=1");
    let (in_spiel, mut spiel) = Client::spiel("pruefung bits seed=1");
    let other_exam = Daemon::direct("pruefung donau");
    let mut drawing = other_exam.connect();
    drawing.send("start: q0");
    let mut clients = [daemon.connect(), in_spiel];
    for client in &mut clients {
        client.until(GUESS);
        client.send("17");
    }
    for client in &mut clients {
        client.until("\nIhre Eingabe hat noch kein Zeilenende.");
        client.until("\n");
        assert!(client.ask("", GUESS).starts_with("Hinweis fuer 17: "));
        client.finish();
    }
    spiel.wait().unwrap();
    drawing.until("\nIhre Eingabe hat noch kein Zeilenende.");
}
