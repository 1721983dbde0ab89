//! `bits-programm`.

use std::process::Command;

use tempfile::TempDir;

use super::Expected::{Failed, Passed, Unjudged};
use super::{assert_check, check_variants};
use crate::support::{SPIEL, run};
use crate::{CC, NODE, PYTHON, SHELL};

const TASK: &str = "bits-programm";
const STATIC_CC: &str = "test -f \"$(cc -print-file-name=libc.a)\"";

pub fn trials() -> Vec<libtest_mimic::Trial> {
    trials![
        a_right_bits_program_passes_whatever_its_habits: CC,
        each_mistake_in_a_bits_program_costs_its_own_points: CC,
        a_bits_program_that_gets_nowhere_is_shown_where: CC,
        starts_that_share_a_file_do_not_fail_each_other: CC,
        a_static_bits_program_is_checked_by_the_real_clock: STATIC_CC,
        one_small_fault_in_a_bits_program_costs_one_point: CC,
        the_answers_before_a_game_can_be_given: CC,
        a_bits_program_in_python_passes_in_its_own_words: PYTHON,
        a_bits_program_in_node_may_pause_while_it_listens: NODE,
        spiels_own_bits_passes_without_a_remark: SHELL,
    ]
}

fn a_right_bits_program_passes_whatever_its_habits() {
    let habits = [
        "clock varied misses-too exits-139",
        "clock name ready menu go-on numbered",
        "clock easy-first stars",
    ];
    for verdict in check_variants(TASK, "bits.c", &habits.map(|habit| (habit, Passed))) {
        let report = verdict["report"].as_str().unwrap();
        assert!(report.contains("zufällig aus 0 bis 255"), "{report}");
    }
}

fn each_mistake_in_a_bits_program_costs_its_own_points() {
    let mistakes = [
        ("slow no-srand", "number", "Fehlt zu Beginn ein srand", 5.0),
        ("clock hundred", "number", "im Bereich von 128 bis 255", 6.0),
        ("clock mod-255", "number", "ist nie 255", 6.0),
        ("clock from-1", "number", "", 6.0),
        ("clock out-of-range", "number", "liegt hier über 255", 6.0),
        ("clock no-xor", "operation", "es fehlt: XOR", 6.0),
        ("clock new-op", "hints", "", 5.0),
        ("reseeds", "hints", "", 5.0),
        ("clock logical-or logical-and", "hints", "|| oder &&", 4.0),
        ("clock seven-bits", "hints", "nur 7 der 8 Bits", 5.0),
        ("clock no-hint", "hints", "muss ein Hinweis folgen", 4.0),
        ("clock refuses-0", "hints", "Versuch 0 muss", 5.0),
        ("clock gives-up", "ending", "nicht erraten ist", 5.5),
        (
            "clock skips-0",
            "ending",
            "auch wenn die geheime Zahl 0",
            5.5,
        ),
        ("clock no-break", "ending", "Das Spiel geht weiter", 5.5),
        ("clock numbered one-more", "count", "zählt mit", 6.0),
        ("clock tells", "secrecy", "verrät", 6.5),
    ];
    let variants = mistakes.map(|(variant, name, says, _)| (variant, Failed(name, says)));
    for (verdict, (.., points)) in check_variants(TASK, "bits.c", &variants)
        .iter()
        .zip(mistakes)
    {
        assert_eq!(verdict["points"].as_f64(), Some(points), "{verdict}");
    }
}

fn a_bits_program_that_gets_nowhere_is_shown_where() {
    check_variants(
        TASK,
        "bits.c",
        &[
            ("crashes", Failed("hints", "SIGFPE")),
            ("floods", Failed("hints", "schreibt endlos")),
            ("reads-ahead", Failed("hints", "scanf(\"%d\\n\")")),
            ("no-address", Failed("hints", "fehlt das &")),
            ("one-try", Failed("ending", "endeten so früh")),
            ("clock letters", Unjudged("findet den Hinweis nicht")),
            ("password", Unjudged("\n  Programm < Kennwort:\n")),
            ("hangs", Unjudged("kommt nicht weiter")),
        ],
    );
}

fn starts_that_share_a_file_do_not_fail_each_other() {
    let folder = TempDir::new().unwrap();
    // The pause makes the check start it several times side by side.
    let variant = format!(
        "clock really-slow hundred on-disk {}/secret",
        folder.path().display()
    );
    let verdicts = check_variants(TASK, "bits.c", &[(&variant, Failed("number", ""))]);
    assert_eq!(verdicts[0]["points"], 6, "{}", verdicts[0]);
}

fn a_static_bits_program_is_checked_by_the_real_clock() {
    let folder = TempDir::new().unwrap();
    let program = format!("{}/program", folder.path().display());
    let source = "tests/tools/programs/bits.c";
    let built = run(
        Command::new("cc").args(["-static", "-o", &program, source]),
        "",
    );
    assert_eq!(built.code, Some(0), "{built:?}");
    assert_check(TASK, &[&program, "clock"], Passed);
}

fn one_small_fault_in_a_bits_program_costs_one_point() {
    let verdicts = check_variants(
        TASK,
        "bits.c",
        &[(
            "clock one-less spins-on-x",
            Failed("count", "\nAnmerkung: Auf die Eingabe x"),
        )],
    );
    assert_eq!(verdicts[0]["points"], 6);
    assert_eq!(verdicts[0]["maximum"], 7);
    assert_eq!(verdicts[0]["task"], TASK);
}

fn the_answers_before_a_game_can_be_given() {
    check_variants(
        "bits-program --vorab 4711 --first Testkonto",
        "bits.c",
        &[("clock password name", Passed)],
    );
}

fn a_bits_program_in_python_passes_in_its_own_words() {
    for wording in ["counter", "praise", "binary"] {
        assert_check(
            TASK,
            &["python3", "tests/tools/programs/bits.py", wording],
            Passed,
        );
    }
}

fn a_bits_program_in_node_may_pause_while_it_listens() {
    assert_check(TASK, &["node", "tests/tools/programs/bits.js"], Passed);
}

fn spiels_own_bits_passes_without_a_remark() {
    let verdict = assert_check(TASK, &[SPIEL], Passed);
    assert!(!verdict.to_string().contains("Anmerkung"), "{verdict}");
}
