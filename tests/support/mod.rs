//! The real binaries, and a client to talk to them. The benchmarks use this too.

#![allow(
    dead_code,
    unused_imports,
    reason = "each test program needs a different part"
)]

mod client;
mod daemon;
pub mod players;

use std::io::Write;
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

pub use client::Client;
pub use daemon::Daemon;

pub const SPIELD: &str = env!("CARGO_BIN_EXE_spield");
pub const SPIEL: &str = env!("CARGO_BIN_EXE_spiel");

/// Only a hang takes this long; no test measures speed.
pub const PATIENCE: Duration = Duration::from_secs(90);

pub const MENU: &str = "Auswahl? ";
pub const GUESS: &str = "Bitte eine Zahl (0-255) raten: ";

#[derive(Debug)]
pub struct Outcome {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

/// Runs a program to its end.
pub fn run(command: &mut Command, input: impl AsRef<[u8]>) -> Outcome {
    let piped = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = piped.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let input = input.as_ref().to_vec();
    thread::spawn(move || stdin.write_all(&input));
    let output = child.wait_with_output().unwrap();
    Outcome {
        code: output.status.code(),
        out: String::from_utf8_lossy(&output.stdout).into_owned(),
        err: String::from_utf8_lossy(&output.stderr).into_owned(),
    }
}

pub fn spiel(start_line: &str, input: impl AsRef<[u8]>) -> Outcome {
    run(
        Command::new(SPIEL).args(start_line.split_whitespace()),
        input,
    )
}

pub fn spield(arguments: &[&str]) -> Outcome {
    run(Command::new(SPIELD).args(arguments), "")
}

/// Waits for something that happens on another thread or in another process.
#[track_caller]
pub fn eventually(mut happened: impl FnMut() -> bool) {
    let start = Instant::now();
    while !happened() {
        assert!(start.elapsed() < PATIENCE, "it never happened");
        thread::sleep(Duration::from_millis(10));
    }
}

/// A number from a process's status file, such as `VmRSS` in KiB.
pub fn status_of(process: u32, field: &str) -> u64 {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).unwrap();
    let line = status
        .lines()
        .find_map(|line| line.strip_prefix(field)?.strip_prefix(':'));
    line.unwrap()
        .split_whitespace()
        .next()
        .unwrap()
        .parse()
        .unwrap()
}

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    percentile(values, 50)
}

pub fn percentile(values: impl IntoIterator<Item = f64>, percent: usize) -> f64 {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    values[values.len() * percent / 100]
}

/// Imports a class of so many `students`, and returns their tokens.
pub fn enrol(state_dir: &str, students: usize) -> Vec<String> {
    let list = format!("{state_dir}/list.csv");
    let rows = String::from_iter((1..=students).map(|id| format!("{id},Testkonto {id}\n")));
    std::fs::write(&list, format!("id,name\n{rows}")).unwrap();
    let issued = spield(&["roster", "import", &list, "--state-dir", state_dir]).out;
    let token = |row: &str| row.rsplit(',').next().unwrap().to_owned();
    issued.lines().skip(1).map(token).collect()
}
