//! Mastermind never misreads a player, and its refusals and its help show the way on.

use crate::support::{Daemon, GUESS, spiel};

const BREAKER: &str = "mastermind brett=klassisch zuege=CBDA,CACF,FBBD";
const ASSISTANT: &str = "assistent brett=klassisch";

/// The refusals in a conversation, and the history at its end.
fn play(start_line: &str, lines: &str) -> (Vec<String>, Vec<String>) {
    let said = spiel(
        &format!("{start_line} zeilen=ja"),
        format!("{lines}\nverlauf\n"),
    )
    .out;
    let refusals = said
        .lines()
        .filter_map(|line| line.strip_prefix("Ungültige Eingabe: "));
    let history = said
        .lines()
        .filter_map(|line| line.strip_prefix("  ")?.split_once(". "));
    (
        refusals.map(String::from).collect(),
        history.map(|(_, entry)| entry.to_owned()).collect(),
    )
}

#[test]
fn pegs_at_the_second_question_do_not_overwrite_the_first_answer() {
    for pegs in ["1 schwarz", "1s", "1 weiß", "1s 2w"] {
        let (refusals, history) = play(BREAKER, &format!("2\n{pegs}\n1"));
        assert!(
            refusals.len() == 1 && refusals[0].starts_with("zweideutig"),
            "{refusals:?}"
        );
        assert_eq!(history, ["CBDA: vorhanden 2, an richtiger Stelle 1"]);
    }
    let (refusals, history) = play(BREAKER, "2\n1s 1w");
    assert_eq!((refusals.len(), history.len()), (0, 1));
}

#[test]
fn the_second_half_of_an_answer_is_not_taken_for_the_next_one() {
    for halves in ["1 schwarz\n1 weiß", "1w\n1s"] {
        let (refusals, history) = play(BREAKER, halves);
        assert!(refusals[0].contains("zurueck, dann 1s 1w"), "{refusals:?}");
        assert_eq!(history.len(), 1);
    }
    // These cannot be the halves of one answer.
    for answers in ["1s\n1s", "1s\n0s 1w", "3w\n2s"] {
        assert_eq!(play(BREAKER, answers).0, [""; 0], "{answers}");
    }
}

#[test]
fn the_questions_take_words() {
    let (_, history) = play(BREAKER, "schwarz 1 weiß 1\neins\nkeine\nrichtig");
    let answers = history
        .iter()
        .map(|entry| entry.replace(|c: char| !c.is_ascii_digit(), ""));
    assert_eq!(Vec::from_iter(answers), ["21", "10", "44"]);
}

#[test]
fn two_numbers_are_read_back_in_bulls_and_cows() {
    let reply = |line| spiel("assistent brett=bulls", line).out;
    assert!(
        reply("1234 1 1\n").contains("Noch möglich: 480\nGelesen als 1A0B (Bullen 1, Kühe 0).")
    );
    assert!(!reply("1234 1A1B\n").contains("Gelesen"));
    assert!(reply("1234 1 2\n").contains("so geht es: 1234 1A2B"));
}

#[test]
fn a_command_that_is_also_a_move_is_refused_with_both_spellings() {
    let board = "assistent farben=20 stellen=6 wiederholung=j weiss=n";
    let (refusals, history) = play(
        board,
        "1=A\n2=B\ndelete 1\n/delete 1\nDELETE: an richtiger Stelle 1",
    );
    assert_eq!(
        refusals,
        ["zweideutig; tippen Sie \"/delete 1\" oder \"DELETE: an richtiger Stelle 1\"."]
    );
    assert_eq!(
        history,
        ["an Stelle 2 steht B", "DELETE: an richtiger Stelle 1"]
    );
}

#[test]
fn only_a_mistyped_command_gets_a_correction() {
    for (line, refusal) in [
        ("lsite", "\"lsite\" kenne ich nicht; meinten Sie liste?"),
        (
            "verlauf zeigen",
            "\"zeigen\" verstehe ich hier nicht. Beispiele: ",
        ),
        ("streiche", "nach streiche fehlt die Nummer"),
        ("CBDA 3", "eine Zahl fehlt. Ein Beispiel: CAAA 1s 1w"),
    ] {
        let (refusals, _) = play(ASSISTANT, line);
        assert!(refusals[0].starts_with(refusal), "{refusals:?}");
    }
}

#[test]
fn a_hint_at_a_question_is_never_an_answer() {
    let assistant = format!("{ASSISTANT} zuege=CBDA");
    for (hint, entry) in [
        ("2=C", "an Stelle 2 steht C"),
        ("1=A", "an Stelle 1 steht A"),
        ("zwei C", "C kommt genau 2-mal vor"),
        ("? C ? ?", "an Stelle 2 steht C"),
    ] {
        for lines in [format!("{hint}\n2\n1"), format!("2\n{hint}\n1")] {
            let (refusals, history) = play(&assistant, &format!("raten\n{lines}"));
            assert_eq!(refusals, [""; 0], "{lines}");
            assert_eq!(history, [entry, "CBDA: vorhanden 2, an richtiger Stelle 1"]);
        }
    }
    for line in [
        "2=C",
        "1=A",
        "ABCD 2=C",
        "2 C",
        "2C",
        "2:C",
        "kein A und kein B",
    ] {
        let (refusals, history) = play(BREAKER, line);
        assert!(refusals[0].contains("Hinweis"), "{line}: {refusals:?}");
        assert_eq!(history, [""; 0], "{line}");
    }
    let (refusals, _) = play("mastermind brett=bulls", "0x1");
    assert!(refusals[0].starts_with("zweideutig"), "{refusals:?}");
}

#[test]
fn both_games_take_the_same_commands_at_a_question() {
    let keys = "brett=klassisch zuege=CBDA,CACF zeilen=ja";
    let reply = |game: &str, lines: String| {
        let said = spiel(&format!("{game} {keys}"), lines).out;
        let (_, reply) = said.split_once("Mein Vorschlag: CACF").unwrap();
        reply.to_owned()
    };
    for command in ["verlauf", "liste", "liste alle", "bewerte ABCD"] {
        let of_breaker = reply("mastermind", format!("sw\n{command}\n"));
        let of_assistant = reply("assistent", format!("raten\nsw\nraten\n{command}\n"));
        assert!(!of_breaker.contains("Ungültige"), "{of_breaker}");
        assert_eq!(of_breaker, of_assistant);
    }
    for (game, start) in [("mastermind", "sw"), ("assistent", "raten\nsw\nraten")] {
        let history_after = |lines| {
            play(
                &format!("{game} brett=klassisch zuege=CBDA,CACF"),
                &format!("{start}\n{lines}"),
            )
        };
        assert_eq!(
            history_after("korrigiere 1\nww").1,
            ["CBDA: vorhanden 2, an richtiger Stelle 0"]
        );
        assert_eq!(history_after("streiche 1"), (vec![], vec![]));
    }
}

#[test]
fn a_row_of_pegs_is_a_whole_answer() {
    let (refusals, history) = play(BREAKER, "s\nw");
    assert_eq!((refusals.len(), history.len()), (0, 2));
}

#[test]
fn a_colours_name_points_to_the_symbols() {
    for (start_line, line) in [
        ("mastermind", "rot, grün, blau"),
        (BREAKER, "rot"),
        (ASSISTANT, "Vorne steht Rot"),
        ("geheimcode", "red green blue blue"),
    ] {
        let (refusals, _) = play(start_line, line);
        assert!(refusals[0].contains("symbole="), "{refusals:?}");
    }
}

#[test]
fn help_is_short_at_each_prompt_and_whole_on_request() {
    let help = |start_line: &str, lines: &str| {
        let said = spiel(&format!("{start_line} zeilen=ja"), format!("{lines}\n")).out;
        let replies: Vec<&str> = said.split(" \n").collect();
        // The last reply ends with the prompt again.
        Vec::from_iter(replies[replies.len() - 2].lines().map(String::from))
    };
    for (start_line, topic) in [
        ("mastermind", "Zustände"),
        (BREAKER, "BEBA"),
        (ASSISTANT, "Zug"),
        ("geheimcode", "ABCDEF"),
    ] {
        let lines = help(start_line, "hilfe");
        assert!(
            lines.len() <= 6 && lines.concat().contains(topic),
            "{lines:?}"
        );
        assert!(
            lines.iter().all(|line| line.chars().count() <= 80),
            "{lines:?}"
        );
    }
    let on_rate = help(ASSISTANT, "hilfe bewerte");
    assert!(
        on_rate.len() == 2 && on_rate[0].contains("bewerte CBDA"),
        "{on_rate:?}"
    );
    assert!(
        help(ASSISTANT, "hilfe assistent")
            .concat()
            .contains("strategie=")
    );
}

#[test]
fn the_secret_code_has_a_history_on_any_board() {
    let (_, history) = play("geheimcode code=BEBA", "CBDA");
    assert_eq!(history, ["CBDA: vorhanden 2, an richtiger Stelle 1"]);
    assert_eq!(
        play("geheimcode farben=26 stellen=32", &"A".repeat(32))
            .1
            .len(),
        1
    );
}

#[test]
fn the_parts_of_a_guess_are_counted_even_where_a_sample_misses_most() {
    // Every pair of counts can come up, except that all occur and all but one match.
    let said = spiel(
        "assistent brett=klassisch farben=26 stellen=10",
        "bewerte ABCDEFGHIJ\n",
    )
    .out;
    assert!(said.contains("\nTeile: 65\n"), "{said}");
}

#[test]
fn a_strategy_that_is_too_slow_is_refused_or_announced() {
    assert!(
        spiel("analyse brett=super strategie=optimal", "")
            .err
            .contains("vorausschau")
    );
    let slow = spiel("assistent brett=klassisch farben=11 strategie=optimal", "");
    assert!(slow.err.contains("kann auf diesem Brett Stunden rechnen"));
}

#[test]
fn the_exams_number_says_what_it_has_started() {
    let daemon = Daemon::start(&[]);
    assert!(
        daemon
            .play("10")
            .until(GUESS)
            .starts_with("Dies ist pruefung bits")
    );
    assert!(
        daemon
            .play("pruefung")
            .until(GUESS)
            .starts_with("Spiel 1 von 768")
    );
}
