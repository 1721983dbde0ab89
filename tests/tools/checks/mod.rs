//! `spiel pruefung TASK -- PROGRAM` on right and wrong programs.

mod attempts;
mod bits;
mod coins;
mod fallback;
mod machine;
pub mod strategies;

use std::process::Command;

use libtest_mimic::Trial;
use serde_json::Value;
use tempfile::TempDir;

use crate::support::{Outcome, SPIEL, run};

pub fn trials() -> Vec<Trial> {
    let parts = [
        attempts::trials,
        bits::trials,
        coins::trials,
        fallback::trials,
        machine::trials,
        strategies::trials,
    ];
    parts.iter().flat_map(|trials| trials()).collect()
}

fn command(task: &str, program: &[&str]) -> Command {
    let mut spiel = Command::new(SPIEL);
    spiel.arg("pruefung").args(task.split(' '));
    spiel.arg("--").args(program);
    spiel
}

fn check(task: &str, program: &[&str]) -> Outcome {
    run(&mut command(task, program), "")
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

/// The verdict that a program must get.
#[derive(Clone, Copy, Debug)]
enum Expected {
    Passed,
    /// With the requirement that it fails, and something that the report says.
    Failed(&'static str, &'static str),
    /// With something that the report says.
    Unjudged(&'static str),
}

/// Checks that the exit code, the JSON and the report all tell the `expected` verdict.
#[track_caller]
fn assert_judged(outcome: &Outcome, expected: Expected) -> Value {
    let json: Value = serde_json::from_str(&outcome.out).unwrap_or_else(|_| panic!("{outcome:?}"));
    let report = json["report"].as_str().unwrap();
    let (code, verdict, start, says) = match expected {
        Expected::Passed => (0, "passed", "Bestanden: ", ""),
        Expected::Failed(_, says) => (1, "failed", "Nicht bestanden: ", says),
        Expected::Unjudged(says) => (3, "unjudged", "Nicht beurteilt: ", says),
    };
    let verdict_lines = report
        .lines()
        .filter(|line| line.starts_with(start))
        .count();
    assert!(
        outcome.code == Some(code)
            && json["verdict"] == verdict
            && verdict_lines == 1
            && report.contains(says),
        "expected {expected:?}:\n{report}"
    );
    assert!(!report.contains(|c: char| c.is_control() && c != '\n') && report.len() < 12_000);
    assert!(json["points"].is_null() || json["attempted"] == true);
    match expected {
        Expected::Passed => assert_eq!(json["points"], json["maximum"]),
        Expected::Unjudged(_) => assert!(json["points"].is_null()),
        Expected::Failed(name, _) => {
            let mut requirements = json["requirements"].as_array().unwrap().iter();
            let is_failed = |requirement: &Value| {
                requirement["name"] == name && requirement["verdict"] == "failed"
            };
            assert!(
                requirements.any(is_failed),
                "expected {expected:?}:\n{report}"
            );
        }
    }
    json
}

#[track_caller]
fn assert_check(task: &str, program: &[&str], expected: Expected) -> Value {
    assert_judged(&check(&format!("{task} --json"), program), expected)
}

/// Checks a C program with each list of arguments. They run side by side, because they mostly wait.
fn check_variants(task: &str, source: &str, variants: &[(&str, Expected)]) -> Vec<Value> {
    let folder = TempDir::new().unwrap();
    let program = compile(&format!("tests/tools/programs/{source}"), &folder);
    let check_one = |arguments: &str, expected| {
        let command = Vec::from_iter([program.as_str()].into_iter().chain(arguments.split(' ')));
        assert_check(task, &command, expected)
    };
    std::thread::scope(|scope| {
        let start = |&(arguments, expected): &'_ (&str, Expected)| {
            let thread = std::thread::Builder::new().name(arguments.into());
            let arguments = arguments.to_owned();
            thread
                .spawn_scoped(scope, move || check_one(&arguments, expected))
                .unwrap()
        };
        let threads = Vec::from_iter(variants.iter().map(start));
        threads
            .into_iter()
            .map(|thread| thread.join().unwrap())
            .collect()
    })
}
