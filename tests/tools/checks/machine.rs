//! What the machine does to a check must not change its verdict, or leave processes behind.

use std::fs;
use std::process::{Child, Stdio};
use std::thread::sleep;
use std::time::Duration;

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use tempfile::TempDir;

use super::Expected::{Failed, Passed, Unjudged};
use super::{assert_check, assert_judged, check, command, compile};
use crate::support::{eventually, run};
use crate::{CC, SHELL};

pub fn trials() -> Vec<libtest_mimic::Trial> {
    trials![
        a_programs_children_end_with_the_check_however_that_ends: CC,
        a_check_that_is_stopped_and_continued_still_passes: CC,
        a_program_inherits_only_its_terminal: SHELL,
        games_are_judged_where_waiting_cannot_be_seen: CC,
    ]
}

fn is_running(argument: &str) -> bool {
    let processes = fs::read_dir("/proc").unwrap().flatten();
    let mut command_lines =
        processes.flat_map(|process| fs::read_to_string(process.path().join("cmdline")));
    command_lines.any(|line| line.starts_with("sleep") && line.contains(argument))
}

fn start(program: &[&str]) -> Child {
    let mut spiel = command("bits-programm", program);
    spiel.stdout(Stdio::null()).spawn().unwrap()
}

fn a_programs_children_end_with_the_check_however_that_ends() {
    let folder = TempDir::new().unwrap();
    let program = compile("tests/tools/programs/bits.c", &folder);
    let seconds = format!("200.{}", std::process::id());
    check(
        "bits-programm",
        &[&program, "crashes", "leaves-a-child", &seconds],
    );
    assert!(!is_running(&seconds));

    let mut spiel = start(&[&program, "hangs", "leaves-a-child", &seconds]);
    eventually(|| is_running(&seconds));
    spiel.kill().unwrap();
    spiel.wait().unwrap();
    eventually(|| !is_running(&seconds));
}

fn a_check_that_is_stopped_and_continued_still_passes() {
    let folder = TempDir::new().unwrap();
    let program = compile("tests/tools/programs/bits.c", &folder);
    let mut spiel = start(&[&program, "timer"]);
    let id = Pid::from_raw(spiel.id() as i32);
    sleep(Duration::from_secs(1));
    kill(id, Signal::SIGSTOP).unwrap();
    // This is longer than any reply may take to compute.
    sleep(Duration::from_secs(6));
    kill(id, Signal::SIGCONT).unwrap();
    assert_eq!(spiel.wait().unwrap().code(), Some(0));
}

fn a_program_inherits_only_its_terminal() {
    let script =
        "echo open: $(ls /proc/self/fd) in $(readlink /proc/self/fd/0 | cut -c1-8); exit 1";
    // The fourth descriptor is the folder that `ls` is reading.
    assert_check(
        "bits-programm",
        &["sh", "-c", script],
        Unjudged("open: 0 1 2 3 in /dev/pts"),
    );
}

fn games_are_judged_where_waiting_cannot_be_seen() {
    std::thread::scope(|scope| {
        for (task, source, variant, expected) in [
            ("bits-programm", "bits.c", "timer", Passed),
            ("muenzen-programm", "coins.c", "", Passed),
            (
                "muenzen-programm",
                "coins.c",
                "allows-4",
                Failed("refusals", ""),
            ),
        ] {
            scope.spawn(move || {
                let folder = TempDir::new().unwrap();
                let program = compile(&format!("tests/tools/programs/{source}"), &folder);
                let mut spiel = command(&format!("{task} --json"), &[&program, variant]);
                assert_judged(&run(spiel.env("SPIELD_NO_PROC", "1"), ""), expected);
            });
        }
    });
}
