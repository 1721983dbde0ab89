//! Whole games, against players who know only the rules.

use crate::support::players::{bits_hint, classic_codes, code_hint};
use crate::support::{Client, Daemon, GUESS, MENU, eventually, spiel};

fn word_after<'a>(text: &'a str, before: &str) -> &'a str {
    text.rsplit_once(before)
        .unwrap()
        .1
        .split_whitespace()
        .next()
        .unwrap()
}

#[test]
fn bitknacker_finds_all_768_secrets_in_3878_guesses() {
    let daemon = Daemon::start(&[]);
    let mut client = daemon.connect();
    client.until(MENU);
    let mut lengths: Vec<u32> = Vec::new();
    for (number, operation) in (0..768).map(|case| (case / 3, case as usize % 3)) {
        let mut line = "bitknacker".to_owned();
        loop {
            let guess = word_after(&client.ask(&line, "Hinweis? "), "Mein Vorschlag: ")
                .parse()
                .unwrap();
            if guess == number {
                break;
            }
            line = bits_hint(number, operation, guess).to_string();
        }
        lengths.push(
            word_after(&client.ask("richtig", MENU), " nach ")
                .parse()
                .unwrap(),
        );
    }
    assert_eq!(
        (lengths.iter().sum::<u32>(), lengths.iter().max()),
        (3878, Some(&7))
    );
}

/// Answers the breaker truthfully, and returns how many guesses it took, the right one included.
pub fn answer_breaker(client: &mut Client, start_line: &str, secret: &str, whites: bool) -> u32 {
    let mut line = start_line.to_owned();
    let mut wrong = 0;
    loop {
        client.line(&line);
        let text = client.until_any(&["vor? ", "überein? ", "Einverstanden? "]);
        if text.ends_with("Einverstanden? ") {
            assert_eq!(word_after(&text, "Sie lautet: "), secret);
            client.ask("", MENU);
            return wrong + 1;
        }
        let guess = word_after(&text, "Mein Vorschlag: ");
        wrong += u32::from(guess != secret);
        let hint = code_hint(guess, secret);
        if whites {
            client.ask(&hint[0].to_string(), "überein? ");
        }
        line = hint[1].to_string();
    }
}

#[test]
fn real_play_adds_up_to_the_totals_of_the_analysis() {
    let daemon = Daemon::start(&[]);
    for (strategy, total) in [("minimax", 5801), ("optimal", 5625), ("erster", 7471)] {
        let mut client = daemon.connect();
        client.until(MENU);
        let start_line =
            format!("mastermind farben=6 stellen=4 wiederholung=j weiss=j strategie={strategy}");
        let games = classic_codes()
            .into_iter()
            .map(|secret| answer_breaker(&mut client, &start_line, &secret, true));
        assert_eq!(games.sum::<u32>(), total, "{strategy}");
    }
}

#[test]
fn every_strategy_solves_every_kind_of_board() {
    let daemon = Daemon::start(&[]);
    let mut client = daemon.connect();
    client.until(MENU);
    for strategy in [
        "zufall",
        "erster",
        "minimax",
        "teile",
        "erwartung",
        "entropie",
        "optimal",
    ] {
        for (repeats, whites, secret) in [
            ("j", "j", "DDA"),
            ("j", "n", "EBE"),
            ("n", "j", "CEA"),
            ("n", "n", "EDC"),
        ] {
            let start_line = format!(
                "mastermind farben=5 stellen=3 wiederholung={repeats} weiss={whites} strategie={strategy} seed=1"
            );
            assert!(
                answer_breaker(&mut client, &start_line, secret, whites == "j") <= 10,
                "{start_line}"
            );
        }
    }
}

#[test]
fn the_default_limits_hold_2_to_the_32_entries_and_a_contradiction_among_them() {
    let daemon = Daemon::start(&[]);
    let mut client = daemon.play("assistent farben=16 stellen=8 wiederholung=j weiss=j");
    client.expect("Noch möglich: 4294967296\r\nBefehl? ");
    // Eight other colours in each of eight places.
    assert!(
        client
            .ask("ABCDEFGH 0 0", "Befehl? ")
            .contains("Noch möglich: 16777216\r\n")
    );
    assert!(
        client
            .ask("1=P\n+A", "Verdächtig: 1 3\r\n")
            .contains("Noch möglich: 2097152\r\n")
    );
}

#[test]
fn lists_and_histories_are_bounded() {
    let hints = "1!=A\n".repeat(201);
    let assistant = spiel(
        "assistent farben=9 stellen=4 wiederholung=j weiss=j",
        hints + "liste\n",
    )
    .out;
    assert_eq!(assistant.matches("höchstens 200 Einträge").count(), 1);
    assert!(assistant.ends_with("... und 5512 weitere\nBefehl? "));
    let cracker = spiel("bitknacker", "0 8\n".repeat(101)).out;
    assert_eq!(cracker.matches("höchstens 100 Hinweise").count(), 1);
}

#[test]
fn the_bell_rings_only_on_request() {
    for (sound, bells) in [("", 0), ("ton=ja", 3)] {
        let text = spiel(&format!("muenzen anzahl=5 beginn=computer {sound}"), "1\n").out;
        assert_eq!(text.matches('\x07').count(), bells);
    }
}

#[test]
fn the_dot_output_has_16_nodes_and_20_edges() {
    let dot = spiel("donau zeige=dot", "").out;
    assert_eq!(
        (dot.matches("];").count(), dot.matches(" -> ").count()),
        (36, 20)
    );
}

#[test]
fn the_mean_mode_says_whether_ten_guesses_were_kept() {
    // A repeated guess tells nothing new, so it only makes the game longer.
    let play = |repeats: usize| {
        let daemon = Daemon::start(&[]);
        let mut client = daemon.play("bits modus=gemein");
        let mut left = Vec::from_iter((0..768).map(|case| (case / 3, case as usize % 3)));
        client.until(GUESS);
        let mut guesses = [15].repeat(repeats);
        loop {
            let guess = guesses.pop().unwrap_or(left[0].0);
            client.line(&guess.to_string());
            let said = client.until_any(&[GUESS, MENU]);
            if said.ends_with(MENU) {
                return (word_after(&said, " nach ").parse::<usize>().unwrap(), said);
            }
            let hint: u32 = word_after(&said, &format!("fuer {guess}: "))
                .parse()
                .unwrap();
            left.retain(|&(number, op)| number != guess && bits_hint(number, op, guess) == hint);
        }
    };
    let (fewest, _) = play(1);
    for (guesses, remark) in [(10, "eingehalten"), (11, "überschritten")] {
        let (counted, said) = play(1 + guesses - fewest);
        assert_eq!(counted, guesses);
        assert!(said.ends_with(&format!("{remark}.\r\n{MENU}")), "{said}");
    }
}

#[test]
fn the_history_of_bits_is_bounded_and_no_part_of_an_exam() {
    let said = spiel("bits zahl=1", "0\n".repeat(103) + "verlauf\n").out;
    assert!(said.contains("\n100. 00000000") && said.contains("\n... und 3 weitere\n"));
    assert!(
        spiel("pruefung bits", "verlauf\n")
            .out
            .contains("Ungültige Eingabe: ")
    );
}

#[test]
fn a_game_that_waits_for_its_review_holds_no_strike_table() {
    let daemon = Daemon::start(&[]);
    let mut client = daemon.play("geheimcode farben=7 stellen=7 code=AAAAAAB\nAAAAAAA\ntipp");
    client.until("Noch möglich: 42\r\n");
    let holds_none = |client: &mut Client| client.ask("status", MENU).contains("tabellen: 0 von");
    let mut admin = daemon.connect();
    admin.until(MENU);
    assert!(!holds_none(&mut admin));
    client.ask("AAAAAAB", MENU);
    eventually(|| holds_none(&mut admin));
}
