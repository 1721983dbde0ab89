//! A program is judged only for the task that it is seen to attempt.

use tempfile::TempDir;

use super::Expected::Unjudged;
use super::{assert_check, compile};
use crate::{CC, SHELL};

const TASKS: [&str; 4] = ["bits-programm", "bits", "bits-ersatz", "muenzen-programm"];

pub fn trials() -> Vec<libtest_mimic::Trial> {
    trials![
        a_program_for_one_task_attempts_no_other: CC,
        a_program_that_cannot_start_attempts_nothing: SHELL,
        only_a_kill_from_outside_is_an_accident: SHELL,
    ]
}

#[track_caller]
fn assert_not_attempted(task: &str, program: &[&str]) {
    let verdict = assert_check(task, program, Unjudged(""));
    assert_eq!(verdict["attempted"], false, "{task} {program:?}: {verdict}");
}

fn a_program_for_one_task_attempts_no_other() {
    for (own_task, source, variants) in [
        (
            "bits-programm",
            "tests/tools/programs/bits.c",
            &["", "spins-on-x"][..],
        ),
        ("bits", "examples/strategy.c", &[""]),
        (
            "bits-ersatz",
            "tests/tools/programs/fallback.c",
            &["mixes", "asks-how-many", "prompts"],
        ),
        (
            "muenzen-programm",
            "tests/tools/programs/coins.c",
            &["spins-silently"],
        ),
    ] {
        let folder = TempDir::new().unwrap();
        let program = compile(source, &folder);
        for task in TASKS.into_iter().filter(|&task| task != own_task) {
            for variant in variants {
                assert_not_attempted(task, &[&program, variant]);
            }
        }
    }
}

fn a_program_that_cannot_start_attempts_nothing() {
    for script in [
        "echo 'No module named numpy' >&2; exit 1",
        "kill -SEGV $$",
        "echo 42",
        "seq 0 255",
    ] {
        for task in TASKS {
            assert_not_attempted(task, &["sh", "-c", script]);
        }
    }
}

fn only_a_kill_from_outside_is_an_accident() {
    for (signal, is_accident) in [("KILL", true), ("SEGV", false)] {
        for task in TASKS {
            let script = format!("kill -{signal} $$");
            let verdict = assert_check(task, &["sh", "-c", &script], Unjudged(""));
            assert_eq!(verdict["accident"], is_accident, "{task}: {verdict}");
        }
    }
}
