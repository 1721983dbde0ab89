//! Boards past the table, and strategies to take home.

use serde_json::Value;

use crate::games::answer_breaker;
use crate::support::players::code_hint;
use crate::support::{Daemon, MENU, spiel};

#[test]
fn the_breaker_finds_codes_on_boards_of_any_size_and_repeats_its_seed() {
    let daemon = Daemon::start(&[]);
    let mut client = daemon.connect();
    client.until(MENU);
    for (keys, secret, most) in [
        (
            "farben=16 stellen=16 wiederholung=j weiss=j",
            "PAPBCODEFFGHIJAK",
            25,
        ),
        (
            "farben=26 stellen=10 wiederholung=n weiss=j strategie=erster",
            "ZEBRAFISCH",
            25,
        ),
        (
            "farben=10 stellen=12 wiederholung=j weiss=n",
            "JABBCDEFGHIA",
            35,
        ),
        (
            "farben=10 stellen=7 wiederholung=j weiss=j strategie=erwartung",
            "JABBHCA",
            9,
        ),
        (
            "farben=12 stellen=10 wiederholung=j weiss=j strategie=entropie",
            "LABBHCAKKD",
            12,
        ),
        (
            "farben=8 stellen=4 wiederholung=n vorschlaege=frei weiss=j strategie=minimax",
            "HCAB",
            6,
        ),
    ] {
        let [first, again] = [(); 2].map(|()| {
            answer_breaker(
                &mut client,
                &format!("mastermind {keys} seed=3"),
                secret,
                keys.contains("weiss=j"),
            )
        });
        assert!(first <= most && first == again, "{keys}: {first}, {again}");
    }
}

#[test]
fn number_mind_has_one_solution_and_a_wrong_move_is_suspected() {
    let lines = format!(
        "{}1=5\nzurueck\nstreiche 22\nliste\n",
        include_str!("../fixtures/number-mind.txt")
    );
    let said = spiel(
        "assistent symbole=0123456789 stellen=16 wiederholung=j weiss=n seed=1",
        lines,
    )
    .out;
    assert!(
        said.starts_with("Noch möglich: 10000000000000000\n")
            && said.contains("Noch möglich: etwa ")
    );
    assert_eq!(
        said.matches("Noch möglich: 1\nSie lautet: 4640261571849533\n")
            .count(),
        2,
        "{said}"
    );
    assert!(
        said.lines()
            .any(|line| line.starts_with("Verdächtig: ") && line.ends_with(" 23"))
    );
    assert!(
        said.rsplit("Befehl? ")
            .nth(1)
            .unwrap()
            .contains("4640261571849533")
    );
}

/// The total and the maximum of an exported tree against every secret, by the plain rules.
fn replay(keys: &str, colours: usize, places: u32) -> (usize, usize) {
    let tree: Value = serde_json::from_str(
        &spiel(
            &format!("analyse farben={colours} stellen={places} {keys} zeige=json"),
            "",
        )
        .out,
    )
    .unwrap();
    let secret = |rank: usize| {
        String::from_iter(
            (0..places).map(|place| char::from(b'A' + (rank / colours.pow(place) % colours) as u8)),
        )
    };
    let is_distinct = |secret: &String| secret.chars().all(|peg| secret.matches(peg).count() == 1);
    let secrets = (0..colours.pow(places))
        .map(secret)
        .filter(|secret| !keys.contains("wiederholung=n") || is_distinct(secret));
    let games = secrets.map(|secret| {
        let nodes = std::iter::successors(Some(&tree), |node| {
            let guess = node["guess"].as_str().unwrap();
            let hint = code_hint(guess, &secret);
            let key = if keys.contains("weiss=n") {
                hint[1].to_string()
            } else {
                format!("{} {}", hint[0], hint[1])
            };
            (guess != secret).then(|| &node["next"][key])
        });
        nodes.count()
    });
    games.fold((0, 0), |(total, most), guesses| {
        (total + guesses, most.max(guesses))
    })
}

#[test]
fn an_exported_tree_plays_to_the_totals_of_its_analysis() {
    for keys in [
        "strategie=zufall seed=1",
        "strategie=erster zuege=AAAA,AAAA",
        "strategie=minimax weiss=n",
        "strategie=teile wiederholung=n",
        "strategie=erwartung zuege=ABCD",
        "strategie=entropie wiederholung=n vorschlaege=frei",
        "strategie=vorausschau",
        "strategie=optimal tiefe=5",
    ] {
        let (total, most) = replay(keys, 6, 4);
        assert!(
            spiel(&format!("analyse {keys}"), "")
                .out
                .contains(&format!("Summe: {total}\nMaximum: {most}\n")),
            "{keys}"
        );
    }
    assert_eq!(replay("strategie=optimal", 6, 4), (5625, 6));
    assert_eq!(replay("", 1, 1), (1, 1));
}

/// The figures of docs/mastermind.md: `cargo test --release --test daemon -- --ignored`
#[test]
#[ignore = "it takes minutes"]
fn the_documented_totals_are_played_by_their_trees() {
    let page = std::fs::read_to_string("docs/mastermind.md").unwrap();
    let rows = Vec::from_iter(
        page.lines()
            .filter_map(|line| line.strip_prefix("| `farben=")),
    );
    assert!(!rows.is_empty());
    for row in rows {
        let (colours, rest) = row.split_once(" stellen=").unwrap();
        let (places, rest) = rest.split_once(' ').unwrap();
        let cells = Vec::from_iter(row.split(" | "));
        let (total, most) = replay(
            rest.split('`').next().unwrap(),
            colours.parse().unwrap(),
            places.parse().unwrap(),
        );
        assert_eq!(format!("{total} / {most}"), cells[1], "{row}");
    }
}

#[test]
fn the_lookahead_beats_every_heuristic_on_super_mastermind() {
    assert!(replay("strategie=vorausschau breite=1", 8, 5).0 < 180_000);
}

#[test]
fn a_random_analysis_names_the_seed_that_repeats_it() {
    let first = spiel("analyse strategie=zufall", "");
    let seed = first.err.split_whitespace().last().unwrap();
    let again = spiel(&format!("analyse strategie=zufall {seed}"), "");
    assert_eq!((first.out, again.err), (again.out, String::new()));
}

#[test]
fn the_whole_list_is_printed_up_to_its_limit() {
    let list = |board| spiel(&format!("assistent brett={board}"), "liste alle\n").out;
    assert_eq!(
        list("klassisch")
            .split_whitespace()
            .filter(|word| word.len() == 4 && word.chars().all(char::is_uppercase))
            .count(),
        1296
    );
    assert!(list("super stellen=6").ends_with("... und 212144 weitere\nBefehl? "));
}

#[test]
fn an_exam_gives_no_tip_and_no_review() {
    let said = spiel("pruefung geheimcode", "tipp\nauswertung\n").out;
    assert_eq!(said.matches("Ungültige Eingabe: ").count(), 2);
}
