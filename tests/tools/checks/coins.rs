//! `muenzen-programm`.

use std::process::Command;

use tempfile::TempDir;

use super::Expected::{Failed, Passed, Unjudged};
use super::{assert_check, check_variants};
use crate::support::{SPIEL, run};
use crate::{CC, JAVA, PASCAL, PYTHON, SHELL};

const TASK: &str = "muenzen-programm";

pub fn trials() -> Vec<libtest_mimic::Trial> {
    trials![
        a_right_coin_game_is_followed_whatever_it_says: CC,
        each_mistake_in_a_coin_game_costs_its_own_point: CC,
        a_fixed_game_earns_what_it_can_show: CC,
        a_weak_coin_game_in_python_passes_with_remarks: PYTHON,
        a_coin_game_in_java_needs_no_umlauts: JAVA,
        a_coin_game_in_pascal_may_use_crt: PASCAL,
        spiels_own_coin_game_passes_without_a_remark: SHELL,
    ]
}

fn a_right_coin_game_is_followed_whatever_it_says() {
    check_variants(
        TASK,
        "coins.c",
        &[
            ("verbs hides-the-count zero-one", Passed),
            ("numbered words who-first", Passed),
            ("draws hides-the-take", Passed),
            ("at-least-12 last-forced timid", Passed),
            ("opens hides-the-count lot score", Passed),
            ("menu", Passed),
            ("screen hides-the-take", Passed),
            ("vague brackets", Passed),
            ("at-least-12 strangers pauses", Passed),
            ("one-prompt zero-one", Passed),
            ("no-prompt hides-the-count varied", Passed),
            ("latin", Unjudged("wer gewonnen hat")),
        ],
    );
}

fn each_mistake_in_a_coin_game_costs_its_own_point() {
    let verdicts = check_variants(
        TASK,
        "coins.c",
        &[
            ("fixed-count", Failed("pile", "liegen jetzt")),
            (
                "never-asks-coins",
                Failed("pile", "vor dem Spiel eine Frage"),
            ),
            ("never-asks", Failed("first", "immer derselbe")),
            ("ignores-who", Failed("first", "immer derselbe")),
            ("swaps-who", Failed("first", "Der Spieler zieht zuerst")),
            ("by-lot", Failed("first", "mal der eine")),
            (
                "at-least-12 careless allows-more",
                Failed("refusals", "wird abgelehnt"),
            ),
            ("loses-one", Failed("refusals", "liegen jetzt")),
            ("throws", Failed("moves", "Programm < Exception in thread")),
            ("allows-0", Failed("refusals", "Erwartet: 0 wird abgelehnt")),
            ("allows-4", Failed("refusals", "Erwartet: 4 wird abgelehnt")),
            (
                "allows-negative",
                Failed("refusals", "Erwartet: -1 wird abgelehnt"),
            ),
            ("allows-more", Failed("refusals", "wird abgelehnt")),
            (
                "checks-once",
                Failed("refusals", "Erwartet: 4 wird abgelehnt"),
            ),
            ("refuses-3", Failed("refusals", "zu nehmen ist erlaubt")),
            ("spins-on-x", Failed("refusals", "Buchstaben ungelesen")),
            ("spins-silently", Failed("refusals", "Buchstaben ungelesen")),
            ("takes-none", Failed("moves", "nicht 0")),
            ("takes-too-many", Failed("moves", "nicht 3")),
            ("cheats", Failed("moves", "liegen jetzt")),
            ("wrong-winner", Failed("winner", "letzte Münze geht an")),
            ("always-wins", Failed("winner", "geht an den Spieler")),
            ("no-winner", Failed("winner", "letzte Münze geht an")),
            ("ends-early", Failed("winner", "letzte Münze geht an")),
        ],
    );
    for verdict in verdicts {
        assert_eq!(
            verdict["points"],
            4,
            "{}",
            verdict["report"].as_str().unwrap()
        );
    }
}

fn a_fixed_game_earns_what_it_can_show() {
    let fixed = "never-asks never-asks-coins twelve";
    let misere = format!("{fixed} wrong-winner");
    let variants = [(fixed, Failed("pile", "")), (&misere, Failed("winner", ""))];
    let verdicts = check_variants(TASK, "coins.c", &variants);
    assert_eq!(
        [&verdicts[0]["points"], &verdicts[1]["points"]],
        [3, 2],
        "{verdicts:?}"
    );
}

fn a_weak_coin_game_in_python_passes_with_remarks() {
    let verdict = assert_check(TASK, &["python3", "tests/tools/programs/coins.py"], Passed);
    let report = verdict["report"].as_str().unwrap();
    assert!(
        report.contains("\nAnmerkung: Der Computer verschenkt"),
        "{report}"
    );
    assert!(
        report.contains("\nAnmerkung: Auf die Eingabe x"),
        "{report}"
    );
}

fn build(compiler: &str, arguments: &[&str]) {
    let built = run(Command::new(compiler).args(arguments), "");
    assert_eq!(built.code, Some(0), "{built:?}");
}

fn a_coin_game_in_java_needs_no_umlauts() {
    let folder = TempDir::new().unwrap();
    let classes = folder.path().to_str().unwrap();
    build("javac", &["-d", classes, "tests/tools/programs/Coins.java"]);
    assert_check(
        TASK,
        &["env", "LC_ALL=C", "java", "-cp", classes, "Coins"],
        Passed,
    );
}

fn a_coin_game_in_pascal_may_use_crt() {
    let folder = TempDir::new().unwrap();
    let output = folder.path().display();
    build(
        "fpc",
        &[&format!("-FE{output}"), "tests/tools/programs/coins.pas"],
    );
    let program = format!("{output}/coins");
    assert_check(TASK, &[&program], Passed);
    assert_check(TASK, &[&program, "wrong"], Failed("winner", ""));
}

fn spiels_own_coin_game_passes_without_a_remark() {
    for start_line in ["muenzen", "coins lang=en"] {
        let verdict = assert_check(TASK, &[SPIEL, start_line], Passed);
        assert!(!verdict.to_string().contains("Anmerkung"), "{verdict}");
    }
}
