//! A tutor's folder with a download and a list, and what `spiel hand-ins` makes of them.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{Cursor, Write};
use std::os::unix::fs::PermissionsExt;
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

/// A strategy that makes the same guess ten times, so that its check is over at once.
pub fn stubborn(guess: u8) -> String {
    STRATEGY.replace(r#"printf("%d\n", i / 3)"#, &format!(r#"puts("{guess}")"#))
}

pub struct Course {
    pub folder: TempDir,
}

#[derive(Debug, PartialEq)]
pub struct Row {
    pub id: String,
    pub name: String,
    pub task: String,
    pub verdict: String,
    pub points: String,
    pub comment: String,
    pub file: String,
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

    /// Puts a shell script in front of the real `command`, and returns the `PATH` for that.
    pub fn path_with(&self, command: &str, script: &str) -> String {
        let file = format!("bin/{command}");
        self.write(&file, format!("#!/bin/sh\n{script}\n"));
        for path in ["", "bin", &file] {
            fs::set_permissions(self.path(path), PermissionsExt::from_mode(0o755)).unwrap();
        }
        format!("{}:/usr/bin:/bin", self.path("bin").display())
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
        let header = ["id", "name", "task", "verdict", "points", "comment", "file"];
        let headings = Vec::from_iter(reader.headers().unwrap());
        assert!(headings.starts_with(&header), "{headings:?}");
        let row = |cells: csv::StringRecord| Row {
            id: cells[0].into(),
            name: cells[1].into(),
            task: cells[2].into(),
            verdict: cells[3].into(),
            points: cells[4].into(),
            comment: cells[5].into(),
            file: cells[6].into(),
        };
        reader.records().map(|cells| row(cells.unwrap())).collect()
    }

    /// Each row's id, task, verdict, points and file, as far as they are not empty.
    pub fn table(&self) -> Vec<String> {
        let line = |row: Row| {
            let mut cells = vec![row.id, row.task, row.verdict, row.points, row.file];
            cells.retain(|cell| !cell.is_empty());
            cells.join(" ")
        };
        self.rows().into_iter().map(line).collect()
    }

    /// Types points and a comment into the first row of this student, as a tutor would.
    pub fn edit(&self, id: &str, points: &str, comment: Option<&str>) {
        let path = self.path("sheet3/grades.csv");
        let mut reader = csv::ReaderBuilder::new()
            .has_headers(false)
            .from_path(&path)
            .unwrap();
        let records = Vec::from_iter(reader.records().map(Result::unwrap));
        let mut rows = Vec::from_iter(records.iter().map(Vec::from_iter));
        let row = rows.iter_mut().find(|row| row[0] == id).unwrap();
        row[4] = points;
        row[5] = comment.unwrap_or(row[5]);
        let mut writer = csv::Writer::from_path(path).unwrap();
        for row in rows {
            writer.write_record(row).unwrap();
        }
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

/// Expects a line of this kind in a summary, with these words in it.
#[track_caller]
pub fn expect_concern(summary: &str, kind: &str, words: &str) {
    let is_it = |line: &str| line.trim_start().starts_with(kind) && line.contains(words);
    assert!(summary.lines().any(is_it), "{summary}");
}
