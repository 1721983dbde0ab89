//! A gradebook with two students, and their tutor.

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;

use crate::automata::right_lines;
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

    /// Runs a command that must work.
    #[track_caller]
    pub fn succeed(&self, command: &[&str]) -> Outcome {
        let outcome = self.tutor(command);
        assert_eq!(outcome.code, Some(0), "{outcome:?}");
        outcome
    }

    /// Writes a file, and returns its path.
    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> String {
        fs::write(self.file(name), content).unwrap();
        self.file(name).to_str().unwrap().to_owned()
    }

    /// The points of the student 007 in each task, and their total.
    pub fn points(&self) -> String {
        let table = self.tutor(&["points"]).out;
        let row = table.lines().nth(1).unwrap();
        row.strip_prefix("007,Testkonto Ä,").unwrap().to_owned()
    }

    /// What `punkte` tells the holder of the token.
    pub fn standing(&self, daemon: &Daemon) -> String {
        daemon
            .play(&format!("punkte token={}", self.token))
            .until(MENU)
    }

    pub fn pass_donau(&self, daemon: &Daemon) -> String {
        let mut client = daemon.play(&format!("pruefung donau token={}", self.token));
        client.ask(&(right_lines() + "fertig"), MENU)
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
