//! `spiel pruefung TASK -- PROGRAM` on right and wrong programs.

use std::fs;
use std::process::Command;

use tempfile::TempDir;

use crate::support::{Daemon, Outcome, SPIEL, enrol, run, spield};

pub fn check(task: &str, program: &[&str]) -> Outcome {
    run(
        Command::new(SPIEL)
            .arg("pruefung")
            .args(task.split(' '))
            .arg("--")
            .args(program),
        "",
    )
}

/// Compiles a C file, and returns the program's path.
pub fn compile(source: &str, folder: &TempDir) -> String {
    let program = format!("{}/program", folder.path().display());
    let built = run(
        Command::new("cc").args([
            "-std=c11", "-Wall", "-Wextra", "-Werror", "-o", &program, source,
        ]),
        "",
    );
    assert_eq!(built.code, Some(0), "{built:?}");
    program
}

#[track_caller]
pub fn assert_verdict(outcome: &Outcome, passed: bool, says: &str) {
    let lines = |start| {
        outcome
            .out
            .lines()
            .filter(|line| line.starts_with(start))
            .count()
    };
    let verdicts = (
        lines("Bestanden: "),
        lines("Nicht bestanden: "),
        outcome.code,
    );
    let expected = if passed {
        (1, 0, Some(0))
    } else {
        (0, 1, Some(1))
    };
    assert!(
        verdicts == expected && outcome.out.contains(says),
        "no {says:?} in:\n{}{}",
        outcome.out,
        outcome.err
    );
    assert!(
        !outcome.out.contains(|c: char| c.is_control() && c != '\n') && outcome.out.len() < 8000
    );
}

/// Each variant of a C program: its argument, whether it passes, and what the report says.
fn check_variants(task: &str, source: &str, variants: &[(&str, bool, &str)]) {
    let folder = TempDir::new().unwrap();
    let program = compile(&format!("tests/tools/programs/{source}"), &folder);
    // Most of their time is spent waiting.
    std::thread::scope(|scope| {
        for &(variant, passes, says) in variants {
            let program = &program;
            scope.spawn(move || assert_verdict(&check(task, &[program, variant]), passes, says));
        }
    });
}

pub fn a_bits_program_in_c_passes_however_it_seeds() {
    let unseen = "\nNicht geprüft: ob jede Zahl";
    check_variants(
        "bits-programm",
        "bits.c",
        &[("", true, unseen), ("clock", true, unseen)],
    );
}

pub fn each_mistake_in_a_bits_program_is_named() {
    let misfit = "Häufige Ursachen";
    check_variants(
        "bits-programm",
        "bits.c",
        &[
            ("no-srand", false, "Fehlt zu Beginn ein srand"),
            ("no-xor", false, "es fehlt: XOR"),
            ("new-op", false, misfit),
            ("reseeds", false, misfit),
            ("logical-or", false, misfit),
            ("seven-bits", false, misfit),
            (
                "five-tries",
                false,
                "Nicht bestanden: Das Spiel muss genau dann enden",
            ),
            ("off-by-one", false, "die richtige Anzahl der Versuche"),
            ("no-hint", false, "muss ein Hinweis folgen"),
            ("crashes", false, "SIGSEGV"),
            ("computes", false, "rechnet seit 5 s"),
            ("floods", false, "schreibt endlos"),
            ("sleeps", false, "liest aber auch keine Eingabe"),
        ],
    );
    // Only one game in seven shows it, and a busy machine plays only twenty a check.
    let folder = TempDir::new().unwrap();
    let program = compile("tests/tools/programs/bits.c", &folder);
    let caught = (0..9)
        .map(|_| check("bits-programm", &[&program, "out-of-range"]))
        .find(|outcome| outcome.code != Some(0));
    assert_verdict(&caught.unwrap(), false, misfit);
}

pub fn a_first_guess_that_equals_a_number_in_the_reply_misleads_no_report() {
    let folder = TempDir::new().unwrap();
    let program = compile("tests/tools/programs/bits.c", &folder);
    // The first guess is 2, and so is its hint.
    let outcome = check("bits-programm seed=101", &[&program, "five-tries", "6"]);
    assert_verdict(&outcome, false, "Das Spiel muss genau dann enden");
    // The first guess is 1, like the prompt's "eine".
    let outcome = check("bits-programm seed=162", &[&program, "no-hint"]);
    assert_verdict(&outcome, false, "muss ein Hinweis folgen");
    assert!(outcome.out.contains("Eingabe  > 1\n"));
}

pub fn a_programs_children_end_with_it() {
    let folder = TempDir::new().unwrap();
    let program = compile("tests/tools/programs/bits.c", &folder);
    let seconds = format!("60.{}", std::process::id());
    check("muenzen-programm", &[&program, "leaves-a-child", &seconds]);
    let mut command_lines = fs::read_dir("/proc")
        .unwrap()
        .filter_map(|process| fs::read_to_string(process.ok()?.path().join("cmdline")).ok());
    assert!(!command_lines.any(|line| line.contains(&seconds)));
}

pub fn a_bits_program_in_python_passes_in_its_own_words() {
    for wording in ["counter", "praise", "binary"] {
        let outcome = check(
            "bits-programm",
            &["python3", "tests/tools/programs/bits.py", wording],
        );
        assert_verdict(
            &outcome,
            true,
            "Anmerkung: Auf dem Blatt lautet ein Hinweis",
        );
    }
}

pub fn each_mistake_in_a_coin_game_is_named_by_its_feature() {
    check_variants(
        "muenzen-programm",
        "coins.c",
        &[
            ("", true, "[ok]     Feature 3"),
            ("hides-the-count", true, "[ok]     Feature 1"),
            ("fixed-count", false, "Nicht bestanden: Feature 1"),
            ("never-asks", false, "Nicht bestanden: Feature 2"),
            ("ignores-who", false, "Nicht bestanden: Feature 2"),
            ("swaps-who", false, "Nicht bestanden: Feature 2"),
            ("allows-0", false, "Erwartet: 0 wird abgelehnt"),
            ("allows-4", false, "Erwartet: 4 wird abgelehnt"),
            ("allows-negative", false, "Erwartet: -1 wird abgelehnt"),
            ("allows-more", false, "Erwartet: 3 wird abgelehnt"),
            ("refuses-3", false, "Nicht bestanden: Feature 3"),
            ("takes-none", false, "Nicht bestanden: Der Computer muss"),
            (
                "takes-too-many",
                false,
                "Nicht bestanden: Der Computer muss",
            ),
            ("wrong-winner", false, "Nicht bestanden: Gewinnen muss"),
            ("ends-early", false, "[FEHLER] Gewinnen muss"),
        ],
    );
}

pub fn a_weak_coin_game_in_english_passes_with_a_remark() {
    let outcome = check(
        "muenzen-programm",
        &["python3", "tests/tools/programs/coins.py"],
    );
    assert_verdict(&outcome, true, "Anmerkung: Der Computer verschenkt");
}

pub fn the_fallback_fails_on_a_forgotten_hint_or_mixed_operations() {
    check_variants(
        "bits-ersatz",
        "fallback.c",
        &[
            ("", true, "mit 0 bis "),
            ("forgets-the-fifth", false, "  stderr   < read 5 lines"),
            ("mixes", false, "Mit XOR"),
        ],
    );
}

pub fn spiel_passes_its_own_checks_without_a_remark() {
    for (task, start_line) in [
        ("bits-programm", "bits"),
        ("muenzen-programm", "muenzen"),
        ("coins-program", "coins lang=en"),
    ] {
        let outcome = check(task, &[SPIEL, start_line]);
        assert_verdict(&outcome, true, "Nicht geprüft: ");
        assert!(!outcome.out.contains("Anmerkung"), "{}", outcome.out);
    }
}

pub fn a_strategy_that_does_not_answer_is_told_what_it_does_instead() {
    for (script, says) in [
        (
            "read a; read b; printf 17; read c",
            "\"17\" fehlt der Zeilenumbruch",
        ),
        ("cat >/dev/null", "wartet auf Eingabe"),
        ("echo oops >&2; exit 3", "  stderr   < oops"),
        ("kill -ABRT $$", "SIGABRT"),
        ("echo ende", "ist ein Befehl"),
        ("yes", "\n  \"y\": erlaubt ist eine ganze Zahl"),
        ("yes ''", "schreibt endlos"),
    ] {
        assert_verdict(&check("bits", &["sh", "-c", script]), false, says);
    }
    let missing = check("bits", &["./no-such-program"]);
    assert!(
        missing.code == Some(2) && missing.err.contains("no-such-program"),
        "{missing:?}"
    );
}

/// A starter with its placeholder, which runs from `from` to `to`, replaced by the tutors' solution.
pub fn solved(file: &str, fence: &str, [from, to]: [&str; 2], folder: &TempDir) -> String {
    let starter = fs::read_to_string(format!("examples/{file}")).unwrap();
    let page = fs::read_to_string("docs/solutions/bits.md").unwrap();
    let strategy = page
        .split_once(fence)
        .unwrap()
        .1
        .split_once("```")
        .unwrap()
        .0;
    let (before, rest) = starter.split_once(from).unwrap();
    let path = format!("{}/{file}", folder.path().display());
    fs::write(
        &path,
        [before, strategy, rest.split_once(to).unwrap().1].concat(),
    )
    .unwrap();
    path
}

pub const C_PLACEHOLDER: [&str; 2] = ["static int next_guess", "\n}\n"];
pub const PYTHON_PLACEHOLDER: [&str; 2] = ["def next_guess", "\n\n\n"];
const TOO_SLOW: &str = "10 Versuche nicht gereicht";
const SOLVED: &str = "Bestanden: 768 Spiele, Summe 4941";

pub fn the_python_starter_passes_once_it_has_a_strategy() {
    let folder = TempDir::new().unwrap();
    assert_verdict(
        &check("bits", &["python3", "examples/strategy.py"]),
        false,
        TOO_SLOW,
    );
    let solved = solved("strategy.py", "```python\n", PYTHON_PLACEHOLDER, &folder);
    assert_verdict(&check("bits", &["python3", &solved]), true, SOLVED);
}

pub fn the_java_starter_passes_once_it_has_a_strategy() {
    let folder = TempDir::new().unwrap();
    assert_verdict(
        &check("bits", &["java", "examples/Strategy.java"]),
        false,
        TOO_SLOW,
    );
    let solved = solved(
        "Strategy.java",
        "```java\n",
        ["static int nextGuess", "\n    }\n"],
        &folder,
    );
    assert_verdict(&check("bits", &["java", &solved]), true, SOLVED);
}

pub fn the_c_starter_passes_on_a_daemon_and_is_recorded() {
    let folder = TempDir::new().unwrap();
    let state = folder.path().to_str().unwrap();
    let token = enrol(state, 1).remove(0);
    let daemon = Daemon::start(&[
        "--state-dir",
        state,
        "--lang",
        "en",
        "--listen",
        "127.0.0.1:0=donau",
    ]);
    let sit = |port, token: &str, program: &str| {
        let server = daemon.address(port).to_string();
        run(
            Command::new(SPIEL)
                .args(["pruefung", "bits", "--server", &server, "--", program])
                .env("SPIELD_TOKEN", token),
            "",
        )
    };
    let starter = compile("examples/strategy.c", &folder);
    assert_verdict(&sit(1, "", &starter), false, "nur eine Übung");
    assert_eq!(sit(0, "wrong", &starter).code, Some(2));
    assert_verdict(&sit(0, &token, "true"), false, "\nNicht gespeichert: ");
    let solved = compile(
        &solved("strategy.c", "```c\n", C_PLACEHOLDER, &folder),
        &folder,
    );
    assert_verdict(&sit(0, &token, &solved), true, "\nGespeichert.\n");
    assert!(
        spield(&["results", "--state-dir", state])
            .out
            .contains(",bits,passed,1,4941,9,")
    );
}

pub fn trials() -> Vec<libtest_mimic::Trial> {
    use crate::{CC, JAVA, PYTHON, SHELL};
    trials![
        a_bits_program_in_c_passes_however_it_seeds: CC,
        each_mistake_in_a_bits_program_is_named: CC,
        a_first_guess_that_equals_a_number_in_the_reply_misleads_no_report: CC,
        a_programs_children_end_with_it: CC,
        a_bits_program_in_python_passes_in_its_own_words: PYTHON,
        each_mistake_in_a_coin_game_is_named_by_its_feature: CC,
        a_weak_coin_game_in_english_passes_with_a_remark: PYTHON,
        the_fallback_fails_on_a_forgotten_hint_or_mixed_operations: CC,
        spiel_passes_its_own_checks_without_a_remark: SHELL,
        a_strategy_that_does_not_answer_is_told_what_it_does_instead: SHELL,
        the_c_starter_passes_on_a_daemon_and_is_recorded: CC,
        the_python_starter_passes_once_it_has_a_strategy: PYTHON,
        the_java_starter_passes_once_it_has_a_strategy: JAVA,
    ]
}
