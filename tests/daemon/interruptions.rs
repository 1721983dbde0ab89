//! A file that a tutor's command creates appears whole, or not at all.

use std::fs;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use rusqlite::Connection;
use sha2::{Digest, Sha256};

use crate::course::{Course, first_token};
use crate::programs::assert_refused;
use crate::support::SPIELD;

const MOMENTS: u32 = 20;

/// Runs `command` with the path of a new file behind it, and sends it `signal` at one moment
/// after another. Where the file has appeared, `check` gets its content.
fn interrupt(course: &Course, command: &[&str], signal: Signal, check: impl Fn(&[u8])) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("file");
    let start = || {
        let mut spield = Command::new(SPIELD);
        spield.args(["--state-dir", course.state_dir()]);
        let spield = spield.args(command).arg(&file).stderr(Stdio::null());
        spield.spawn().unwrap()
    };
    let began = Instant::now();
    assert!(start().wait().unwrap().success());
    let duration = began.elapsed().min(Duration::from_millis(100));
    for moment in 0..MOMENTS {
        if let Ok(content) = fs::read(&file) {
            check(&content);
            fs::remove_file(&file).unwrap();
        }
        if signal != Signal::SIGKILL {
            assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
        }
        let mut child = start();
        std::thread::sleep(duration * moment / MOMENTS);
        kill(Pid::from_raw(child.id() as i32), signal).unwrap();
        child.wait().unwrap();
    }
}

#[test]
fn an_interrupted_backup_leaves_the_whole_class_or_no_file() {
    let course = Course::new();
    let restored = Course::new();
    for signal in [Signal::SIGINT, Signal::SIGKILL] {
        interrupt(&course, &["backup"], signal, |backup| {
            fs::write(restored.database(), backup).unwrap();
            assert_eq!(restored.results(), course.results());
        });
    }
}

#[test]
fn an_interrupted_issue_leaves_valid_tokens_or_no_file() {
    let course = Course::new();
    let command = ["roster", "reissue", "--all", "--output"];
    for signal in [Signal::SIGINT, Signal::SIGKILL] {
        interrupt(&course, &command, signal, |tokens| {
            let token = first_token(str::from_utf8(tokens).unwrap());
            let database = Connection::open(course.database()).unwrap();
            let query = "SELECT token_hash FROM student WHERE id = '007'";
            let stored: Vec<u8> = database.query_row(query, [], |row| row.get(0)).unwrap();
            assert_eq!(stored, Sha256::digest(token).to_vec());
        });
    }
}

#[test]
fn tokens_that_could_not_be_stored_leave_no_file() {
    let course = Course::new();
    let lock = Connection::open(course.database()).unwrap();
    lock.execute_batch("BEGIN IMMEDIATE").unwrap();
    let file = course.file("tokens.csv");
    let output = file.to_str().unwrap();
    let reissued = course.tutor(&["roster", "reissue", "--all", "--output", output]);
    assert_refused(&reissued, 1, "Nothing was changed");
    assert!(!file.exists());
}
