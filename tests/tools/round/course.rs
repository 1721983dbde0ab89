//! A tutor's folder with a download and a list, and what `spiel hand-ins` makes of them.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{Cursor, Write};
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::support::{Outcome, SPIEL, run};

/// A right Viele Bits whose secret depends on nothing but its process id.
pub const GAME: &str = include_str!("game.c");
/// A right strategy, which its check starts only once.
pub const STRATEGY: &str = include_str!("strategy.c");

pub struct Course {
    pub folder: TempDir,
}

#[derive(Debug, PartialEq)]
pub struct Row {
    pub id: String,
    pub name: String,
    pub verdict: String,
    pub points: String,
    pub comment: String,
}

pub fn zip(entries: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        zip.start_file(name.as_ref(), SimpleFileOptions::default())
            .unwrap();
        zip.write_all(bytes.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

impl Course {
    pub fn empty() -> Self {
        Self {
            folder: TempDir::new().unwrap(),
        }
    }

    pub fn with(entries: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Self {
        let course = Self::empty();
        course.write("download", zip(entries));
        course
    }

    pub fn listing(self, list: &str) -> Self {
        self.write("list.csv", list);
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, task: &str, flags: &[&str]) -> Command {
        let mut command = Command::new(SPIEL);
        command.current_dir(&self.folder);
        command
            .args(["hand-ins", task, "download", "--output", "sheet3"])
            .args(flags);
        if self.path("list.csv").exists() {
            command.args(["--list", "list.csv"]);
        }
        command
    }

    #[track_caller]
    pub fn check(&self, task: &str, flags: &[&str]) -> Outcome {
        let outcome = run(&mut self.command(task, flags), "");
        assert_eq!(outcome.code, Some(0), "{outcome:?}");
        outcome
    }

    pub fn rows(&self) -> Vec<Row> {
        let mut reader = csv::Reader::from_path(self.path("sheet3/grades.csv")).unwrap();
        let header = ["id", "name", "task", "verdict", "points", "comment"];
        assert_eq!(reader.headers().unwrap(), &header[..]);
        let row = |cells: csv::StringRecord| Row {
            id: cells[0].into(),
            name: cells[1].into(),
            verdict: cells[3].into(),
            points: cells[4].into(),
            comment: cells[5].into(),
        };
        reader.records().map(|cells| row(cells.unwrap())).collect()
    }

    pub fn report(&self, id: &str) -> String {
        self.read(&format!("sheet3/reports/{id}.txt"))
    }

    /// Expects this verdict for the student, with these words in their report.
    #[track_caller]
    pub fn expect(&self, id: &str, verdict: &str, words: &str) {
        let row = self.rows().into_iter().find(|row| row.id == id).unwrap();
        let report = self.report(id);
        assert!(
            row.verdict == verdict && report.contains(words),
            "{row:?}\n{report}"
        );
        assert_eq!(
            row.points.is_empty(),
            !["passed", "failed"].contains(&verdict)
        );
    }

    /// The files in feedback.zip.
    pub fn feedback(&self) -> BTreeMap<String, String> {
        let mut zip =
            ZipArchive::new(File::open(self.path("sheet3/feedback.zip")).unwrap()).unwrap();
        let count = zip.len();
        let file = |index| {
            let file = zip.by_index(index).unwrap();
            (
                file.name().unwrap().into_owned(),
                std::io::read_to_string(file).unwrap(),
            )
        };
        (0..count).map(file).collect()
    }
}
