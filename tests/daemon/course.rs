//! A gradebook with two students, and their tutor.

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;

use crate::support::{Client, Daemon, MENU, Outcome, spield};

pub const LIST: &str = "Matrikelnummer;Name\n007;Testkonto Ä\n8;=1+1\n";

pub struct Course {
    folder: TempDir,
    /// Of the student 007.
    pub token: String,
}

impl Course {
    pub fn new() -> Self {
        let mut course = Self {
            folder: TempDir::new().unwrap(),
            token: String::new(),
        };
        let tokens = course.import(LIST).out;
        assert!(
            tokens.starts_with("id,name,token\n007,Testkonto Ä,") && tokens.contains("\n8,'=1+1,"),
            "{tokens}"
        );
        course.token = first_token(&tokens);
        course
    }

    pub fn state_dir(&self) -> &str {
        self.folder.path().to_str().unwrap()
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn database(&self) -> PathBuf {
        self.file("gradebook.sqlite3")
    }

    pub fn tutor(&self, command: &[&str]) -> Outcome {
        spield(&[command, &["--state-dir", self.state_dir()]].concat())
    }

    pub fn import(&self, list: &str) -> Outcome {
        fs::write(self.file("list.csv"), list).unwrap();
        self.tutor(&["roster", "import", self.file("list.csv").to_str().unwrap()])
    }

    /// The rows without their times.
    pub fn results(&self) -> Vec<String> {
        let without_times = |row: &str| row.split(',').take(7).collect::<Vec<_>>().join(",");
        self.tutor(&["results"])
            .out
            .lines()
            .skip(1)
            .map(without_times)
            .collect()
    }

    pub fn daemon(&self) -> Daemon {
        Daemon::start(&["--state-dir", self.state_dir()])
    }

    pub fn begin(&self, daemon: &Daemon) -> Client {
        daemon.play(&format!("pruefung bits token={}", self.token))
    }

    /// Fails an exam, and returns all that the daemon said.
    pub fn fail(&self, daemon: &Daemon) -> String {
        self.begin(daemon).ask("x\nx\nx\nx\nx", MENU)
    }
}

pub fn first_token(csv: &str) -> String {
    csv.lines()
        .nth(1)
        .unwrap()
        .rsplit(',')
        .next()
        .unwrap()
        .to_owned()
}
