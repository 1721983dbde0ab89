//! `bits` with a program that makes the guesses.

use std::fs;
use std::process::Command;

use tempfile::TempDir;

use super::Expected::{Failed, Passed, Unjudged};
use super::{assert_check, check, compile};
use crate::support::{Daemon, Outcome, SPIEL, enrol, run, spield};
use crate::{CC, JAVA, PYTHON, SHELL};

pub fn trials() -> Vec<libtest_mimic::Trial> {
    trials![
        a_strategy_that_does_not_answer_is_told_what_it_does_instead: SHELL,
        a_strategys_notes_are_no_guesses: PYTHON,
        a_strategy_reads_its_own_language_whichever_the_report_has: CC,
        the_c_starter_passes_on_a_daemon_and_is_recorded: CC,
        the_python_starter_passes_once_it_has_a_strategy: PYTHON,
        the_java_starter_passes_once_it_has_a_strategy: JAVA,
    ]
}

#[track_caller]
fn assert_verdict(outcome: &Outcome, passed: bool, says: &str) {
    let code = if passed { 0 } else { 1 };
    assert!(
        outcome.code == Some(code) && outcome.out.contains(says),
        "no {says:?} in {outcome:?}"
    );
}

fn a_strategy_that_does_not_answer_is_told_what_it_does_instead() {
    let failed = |says| Failed("exam", says);
    for (script, expected) in [
        (
            "read a; read b; printf 17; read c",
            failed("\"17\" fehlt der Zeilenumbruch"),
        ),
        (
            "read a; read b; echo 1; read c; read d; echo 2; read e; echo oops >&2; exit 3",
            failed("  stderr   < oops"),
        ),
        (
            "read a; read b; echo 1; read c; read d; echo 2; read e; kill -ABRT $$",
            failed("SIGABRT"),
        ),
        ("cat >/dev/null", Unjudged("wartet auf Eingabe")),
        ("echo oops >&2; exit 3", Unjudged("  stderr   < oops")),
        ("yes", Unjudged("schreibt endlos")),
        ("yes ''", Unjudged("schreibt endlos")),
        (
            "while read a; do case $a in B*) echo 300; esac; done",
            failed("\"300\": erlaubt ist"),
        ),
        (
            "read a; read b; echo Tipp: 17; read c",
            Unjudged("Programm < Tipp: 17"),
        ),
        (
            "while read a; do case $a in B*) echo 3; echo 17; esac; done",
            Unjudged("mehr Zahlen"),
        ),
        ("kill -KILL $$", Unjudged("von außen beendet")),
    ] {
        assert_check("bits", &["sh", "-c", script], expected);
    }
}

fn a_strategys_notes_are_no_guesses() {
    let folder = TempDir::new().unwrap();
    let solved = solved("strategy.py", "```python\n", PYTHON_PLACEHOLDER, &folder);
    let guess = "print(next_guess(history))";
    let source = fs::read_to_string(&solved).unwrap();
    assert!(source.contains(guess));
    let with_notes = format!("print('so far', len(history)); {guess}; print('ende')");
    fs::write(&solved, source.replace(guess, &with_notes)).unwrap();
    assert_check("bits", &["python3", &solved], Passed);
}

fn a_strategy_reads_its_own_language_whichever_the_report_has() {
    let folder = TempDir::new().unwrap();
    let source = solved("strategy.c", "```c\n", C_PLACEHOLDER, &folder);
    let german = compile(&source, &folder);
    assert_verdict(
        &check("bits sprache=en", &[&german]),
        true,
        "Passed: 768 games, total 4941",
    );

    let english = fs::read_to_string(&source)
        .unwrap()
        .replace("\"Spiel \", 6", "\"Game \", 5")
        .replace("Hinweis fuer", "Hint for")
        .replace("Bitte eine Zahl", "Please guess a ");
    fs::write(&source, english).unwrap();
    let english = compile(&source, &folder);
    assert_verdict(&check("bits sprache=en", &[&english]), true, "Passed: ");
    assert_verdict(&check("bits", &[&english]), true, SOLVED);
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

fn the_python_starter_passes_once_it_has_a_strategy() {
    let folder = TempDir::new().unwrap();
    assert_verdict(
        &check("bits", &["python3", "examples/strategy.py"]),
        false,
        TOO_SLOW,
    );
    let solved = solved("strategy.py", "```python\n", PYTHON_PLACEHOLDER, &folder);
    assert_verdict(&check("bits", &["python3", &solved]), true, SOLVED);
}

fn the_java_starter_passes_once_it_has_a_strategy() {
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

fn the_c_starter_passes_on_a_daemon_and_is_recorded() {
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
    let broken_off = sit(0, &token, "true");
    assert!(broken_off.code == Some(3) && broken_off.out.contains("\nNicht gespeichert: "));
    let solved = compile(
        &solved("strategy.c", "```c\n", C_PLACEHOLDER, &folder),
        &folder,
    );
    assert_verdict(&sit(0, &token, &solved), true, "\nGespeichert.\n");
    // A pass that the gradebook could not take has an exit code of its own.
    let gradebook = rusqlite::Connection::open(folder.path().join("gradebook.sqlite3")).unwrap();
    gradebook.execute_batch("BEGIN IMMEDIATE").unwrap();
    let unsaved = sit(0, &token, &solved);
    assert!(
        unsaved.code == Some(4) && unsaved.out.contains("\nNicht gespeichert: "),
        "{unsaved:?}"
    );
    drop(gradebook);
    assert!(
        spield(&["results", "--state-dir", state])
            .out
            .contains(",bits,passed,1,4941,9,")
    );
}
