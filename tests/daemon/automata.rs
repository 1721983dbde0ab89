//! `pruefung donau`, typed and from files.

use std::fs;
use std::process::Command;

use crate::support::{Daemon, MENU, Outcome, SPIEL, run};

/// The ten crossings, of which each works in both directions.
const CROSSINGS: [(u8, &str, u8); 10] = [
    (0, "kalle", 1),
    (1, "allein", 2),
    (2, "samantha", 3),
    (2, "golf", 4),
    (3, "kalle", 5),
    (4, "kalle", 6),
    (5, "golf", 7),
    (6, "samantha", 7),
    (7, "allein", 8),
    (8, "kalle", 9),
];

fn transitions() -> impl Iterator<Item = (u8, &'static str, u8)> {
    CROSSINGS
        .into_iter()
        .flat_map(|(a, cargo, b)| [(a, cargo, b), (b, cargo, a)])
}

pub fn right_lines() -> String {
    let lines: String = transitions()
        .map(|(from, cargo, to)| format!("q{from} {cargo} q{to}\n"))
        .collect();
    format!("# Blatt 6\n\nstart: q0\nziel: q9\n{lines}")
}

fn hand_in(content: impl AsRef<[u8]>) -> Outcome {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, content).unwrap();
    run(
        Command::new(SPIEL)
            .args(["pruefung", "donau", "--datei"])
            .arg(file.path()),
        "",
    )
}

fn jflap(extra: &str) -> String {
    let mark = |id| {
        ["<initial/>", "<final/>", ""][[0, 9].iter().position(|&marked| marked == id).unwrap_or(2)]
    };
    let states: String = (0..=10)
        .map(|id| {
            format!(
                "<state id=\"{id}\" name=\"ein Name\"><x>1.0</x>{}</state>&#13;\n",
                mark(id)
            )
        })
        .collect();
    let transitions: String = transitions()
        .map(|(from, cargo, to)| {
            format!(
                "<transition><from>{from}</from><to>{to}</to><read>{}</read></transition>\n",
                cargo[..1].to_uppercase()
            )
        })
        .collect();
    format!(
        "<?xml version=\"1.0\"?><!--x--><structure>\n<type>fa</type><automaton>\n{states}{transitions}{extra}</automaton></structure>"
    )
}

fn jflap_8(extra: &str) -> String {
    let state = |id| format!("<name>ein Name</name><id>{id}</id>");
    let transition = |(from, cargo, to): (u8, &str, u8)| {
        let ends = format!("<from>{}</from><to>{}</to>", state(from), state(to));
        format!(
            "<fsa_trans><input>{}</input>{ends}</fsa_trans>&#13;\n",
            &cargo[..1]
        )
    };
    let transitions: String = transitions().map(transition).collect();
    let start = state(0);
    let goal = state(9);
    format!(
        r#"<structure type="editor_panel"><structure mode="Default mode" type="fsa">
<structure type="start_state"><state>{start}</state></structure>
<structure type="final_states"><state>{goal}</state></structure>
<structure type="transition_set">{transitions}{extra}</structure></structure></structure>"#
    )
}

fn in_notation(line: fn(u8, &str, u8) -> String) -> String {
    let lines = transitions().map(|(from, cargo, to)| line(from, cargo, to) + "\n");
    format!("Start: q0\nEnde: q9\n{}", String::from_iter(lines))
}

#[test]
fn an_automaton_that_is_too_nondeterministic_is_not_judged() {
    // It remembers which of the last 30 moves took Kalle along.
    let memory = String::from_iter((1..30).map(|state| format!("{state} k,a,s,g {}\n", state + 1)));
    let outcome = hand_in(format!(
        "{}start: 0\n0 k,a,s,g 0\n0 k 1\n{memory}",
        right_lines()
    ));
    assert!(
        outcome.code == Some(3) && outcome.out.starts_with("Nicht beurteilt: "),
        "{outcome:?}"
    );
}

#[test]
fn a_line_that_is_taken_back_leaves_no_trace() {
    let lines = format!(
        "{}q0 <-golf-> q9\nverboten: q3\nzurueck\nziel: q1\nq1 kalle q0\nzurueck\nzurueck\nzurueck\nfertig\n",
        right_lines()
    );
    let outcome = crate::support::spiel("pruefung donau", lines);
    assert_eq!(outcome.code, Some(0), "{outcome:?}");
}

#[test]
fn a_daemons_counterexample_without_moves_is_no_prompt() {
    let daemon = Daemon::start(&[]);
    let server = daemon.address(0).to_string();
    let outcome = crate::support::spiel(
        &format!("pruefung donau --server {server}"),
        "start: a\nziel: a\nfertig\n",
    );
    assert!(
        outcome.code == Some(1) && outcome.out.contains("nur eine Übung"),
        "{outcome:?}"
    );
}

#[test]
fn an_automaton_passes_however_it_is_drawn_and_saved() {
    let right = right_lines();
    for content in [
        right.clone().into_bytes(),
        right.replace("q9 kalle q8\n", "").into(),
        format!(
            "{right}q0 golf verboten\nverboten samantha,kalle, golf falle # Sackgasse\nfertig\n"
        )
        .into(),
        format!("{right}q8 K zweites\nZiel : zweites,q9\nq1 allein irrweg").into(),
        right
            .replace("q1", "{I,K}")
            .replace("q2", "Q3")
            .replace(' ', "\t")
            .into(),
        format!("\u{feff}{}", right.replace('\n', "\r\n"))
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect(),
        // A state counts once, however often it is named or reached.
        format!("{right}ziel: q9\nq0 kalle doppelt\ndoppelt allein q2").into(),
        // A forbidden state accepts nothing and leads nowhere.
        format!("{right}verboten: x y, z\nq0 <-golf-> x\nx kalle q9\nq0 s y\nziel: y").into(),
        in_notation(|from, cargo, to| format!("q{} <-{cargo}-> q{}", from.min(to), from.max(to)))
            .into(),
        jflap("").into(),
        jflap_8("").into(),
        jflap_8("<fsa_trans><input/><from><id>9</id></from><to><id>10</id></to></fsa_trans>")
            .into(),
        in_notation(|from, cargo, to| format!("q{from} -{cargo}-> q{to}")).into(),
        in_notation(|from, cargo, to| format!("q{from},{cargo},q{to}")).into(),
        in_notation(|from, cargo, to| format!("q{from} -> q{to}: {cargo}")).into(),
        jflap("<transition><from>9</from><to>10</to><read/></transition>").into(),
    ] {
        let outcome = hand_in(&content);
        assert!(
            outcome.code == Some(0) && outcome.out.starts_with("Bestanden: "),
            "{outcome:?}"
        );
    }
}

#[test]
fn a_wrong_automaton_gets_the_way_up_to_its_fault() {
    let right = right_lines();
    for (content, says) in [
        (
            right.replace("q2 golf q4\n", ""),
            "\nGegenbeispiel: kalle allein golf\nDiese Züge sind erlaubt",
        ),
        (
            right.replace("q1 kalle q0\n", ""),
            "\nGegenbeispiel: kalle kalle\n",
        ),
        (
            right.replace("q0 kalle", "q0 k,g"),
            "\nGegenbeispiel: golf\nVerboten: Kalle bliebe mit Samantha",
        ),
        (
            format!("{right}q1 golf q8"),
            "\nGegenbeispiel: kalle golf\nDer letzte Zug geht nicht",
        ),
        (
            format!("{right}ziel: q1"),
            "\nGegenbeispiel: kalle\nDanach ist Ihr Automat in einem Endzustand",
        ),
        (
            format!("{right}forbidden: q2"),
            "nach \"q2\", und das ist als verboten",
        ),
        (format!("{right}ziel: q0"), "\nGegenbeispiel: \n"),
        (
            right.replace("ziel: q9", "ziel: Q9"),
            "\"Q9\" kommt in keinem Übergang vor",
        ),
        (
            jflap("<transition><from>0</from><to>1</to><read/></transition>"),
            "\nGegenbeispiel: allein\n",
        ),
    ] {
        let outcome = hand_in(content);
        assert!(
            outcome.code == Some(1)
                && outcome.out.starts_with("Nicht bestanden: ")
                && outcome.out.contains(says),
            "{says} {outcome:?}"
        );
    }
}

#[test]
fn only_an_automaton_that_lacks_a_detour_is_told_that_detours_count() {
    let moves = "k a s k g a k".split(' ').enumerate();
    let chain = String::from_iter(moves.map(|(at, cargo)| format!("{at} {cargo} {}\n", at + 1)));
    let is_told = |content: String| hand_in(content).out.contains("Auch Umwege zählen");
    assert!(is_told(format!("start: 0\nziel: 7\n{chain}")));
    assert!(!is_told(format!("start: 0\nziel: 8\n{chain}")));
    assert!(!is_told(right_lines().replace("q2 golf q4\n", "")));
}

#[test]
fn what_cannot_be_read_is_named_by_its_line() {
    let chain: String = (0..200)
        .map(|state| format!("{state} kalle {}\n", state + 1))
        .collect();
    for (content, says) in [
        (
            right_lines().replace("q1 allein", "q1 fahrrad"),
            "Zeile 7: \"fahrrad\" ist kein Zug",
        ),
        ("start: a\n\na -> b\x1b[2J".into(), "Zeile 3: \"b?[2J\""),
        ("start: a\na kalle".into(), "Zeile 2: erwartet"),
        ("a kalle golf b".into(), "Zeile 1: erwartet"),
        (
            format!("start: {}\nziel: {}", "a".repeat(100), "b".repeat(102)),
            "Zeile 2: \"bbb",
        ),
        (
            format!("start:{}\nstart: a a", " a".repeat(128)),
            "Zeile 2: erlaubt sind höchstens 128",
        ),
        ("start: a\na kalle b".into(), "der Endzustand fehlt"),
        (chain, "Zeile 128: erlaubt sind höchstens 128 Zustände"),
        (
            jflap("<transition><from>0</from><to>1</to><read>x</read></transition>"),
            "Zeile 34: \"x\" ist kein Zug",
        ),
        (jflap("").replace(">K<", ">!k<"), "\"!k\" ist kein Zug"),
        (
            jflap_8("").replace(">k<", ">k-&gt;x<"),
            "\"k->x\" ist kein Zug",
        ),
        (jflap("<transition>"), "Zeile 34: die JFLAP-Datei"),
        (jflap("").replace(">fa<", ">turing<"), "Finite Automaton"),
        (
            jflap_8("").replace(">k<", ">x<"),
            "Zeile 4: \"x\" ist kein Zug",
        ),
        (
            jflap_8("").replace("\"fsa\"", "\"pda\""),
            "keinen endlichen Automaten",
        ),
        ("a b".into(), "\n  q0 kalle q1\n"),
        ("#".repeat(2 << 20), "1 MiB"),
    ] {
        let outcome = hand_in(content);
        assert!(
            outcome.code == Some(3)
                && outcome.out.starts_with("Nicht beurteilt: ")
                && outcome.out.contains(says),
            "{says} {outcome:?}"
        );
    }
}

#[test]
fn a_failure_counts_the_typed_lines_that_were_refused() {
    let daemon = Daemon::start(&[]);
    let said = daemon
        .play("pruefung donau")
        .ask("start: a\nziel: a\na x b\nfertig", MENU);
    assert!(
        said.contains("Zeile 3: ") && said.contains("zum Automaten; es waren 1."),
        "{said}"
    );
}

#[test]
fn a_typed_line_that_is_refused_can_be_typed_again() {
    let daemon = Daemon::start(&[]);
    let said = daemon
        .play("pruefung donau")
        .ask(&format!("fertig\nq0 kalle\n{}fertig", right_lines()), MENU);
    assert!(
        said.contains("Ungültige Eingabe: der Startzustand")
            && said.contains("Ungültige Eingabe: Zeile 2: ")
    );
    assert!(
        said.contains("Übergang? Bestanden: ") && said.contains("nur eine Übung"),
        "{said}"
    );
}
