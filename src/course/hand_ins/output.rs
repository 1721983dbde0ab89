//! The output folder. It also remembers what is done, so that a second run can go on from there.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;

use super::archive::Files;
use super::grade::Grade;
use super::grader::Rubric;
use crate::tasks::Task;

pub const GRADES: &str = "grades.csv";
/// The folder with a file for each hand-in that has been graded.
const PROGRESS: &str = "progress";

/// A hash of a hand-in's files and of the rubric. Equal ones get the same grade.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Fingerprint(String);

impl Fingerprint {
    pub fn of(rubric: &Rubric, files: &Files) -> Self {
        let rubric = format!("{} {rubric:?}", env!("CARGO_PKG_VERSION"));
        let files = files
            .iter()
            .flat_map(|(path, bytes)| [path.as_bytes(), bytes]);
        Self(hash([rubric.as_bytes()].into_iter().chain(files)))
    }

    fn path(&self) -> String {
        format!("{PROGRESS}/{}.json", self.0)
    }
}

pub struct Output {
    folder: PathBuf,
    /// Keeps a second run out of the folder, as long as it is open.
    _lock: File,
}

impl Output {
    pub fn open(folder: &Path, task: Task) -> io::Result<Self> {
        fs::create_dir_all(folder.join(PROGRESS))?;
        let task_file = folder.join(PROGRESS).join("task");
        let mut lock = File::options().create(true).append(true).open(&task_file)?;
        if let Err(fs::TryLockError::WouldBlock) = lock.try_lock() {
            return Err(io::Error::other("another run is writing to this folder"));
        }
        match fs::read_to_string(task_file)?.as_str() {
            "" => lock.write_all(task.name().as_bytes())?,
            known if known == task.name() => {}
            other => {
                let mistake =
                    format!("this folder holds the grades for {other}; give each task its own");
                return Err(io::Error::other(mistake));
            }
        }
        Ok(Self {
            folder: folder.to_owned(),
            _lock: lock,
        })
    }

    pub fn recall(&self, fingerprint: &Fingerprint) -> Option<Grade> {
        let bytes = fs::read(self.folder.join(fingerprint.path())).ok()?;
        Grade::from_json(&serde_json::from_slice(&bytes).ok()?)
    }

    pub fn remember(&self, fingerprint: &Fingerprint, grade: &Grade) -> io::Result<()> {
        self.write(&fingerprint.path(), grade.to_json().to_string().as_bytes())
    }

    /// Writes `grades.csv`, unless the one that is there is not as a run has written it.
    /// Then it writes `grades-2.csv`, by the same rule. Returns the name that it took.
    pub fn write_grades(&self, bytes: &[u8]) -> io::Result<String> {
        let mark = |bytes: &[u8]| format!("{PROGRESS}/{}.written", hash([bytes]));
        let mut name = GRADES.to_owned();
        for number in 2.. {
            match fs::read(self.folder.join(&name)) {
                Ok(present) if self.folder.join(mark(&present)).exists() => break,
                Ok(_) => name = format!("grades-{number}.csv"),
                Err(error) if error.kind() == io::ErrorKind::NotFound => break,
                Err(error) => return Err(error),
            }
        }
        self.write(&mark(bytes), b"")?;
        self.write(&name, bytes)?;
        Ok(name)
    }

    /// Writes a file whole or not at all, and only for its owner to read.
    pub fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let path = self.folder.join(name);
        let folder = path.parent().unwrap_or(&self.folder);
        fs::create_dir_all(folder)?;
        let mut file = NamedTempFile::new_in(folder)?;
        file.write_all(bytes)?;
        file.persist(path)?;
        Ok(())
    }
}

fn hash<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> String {
    let mut hash = Sha256::new();
    for part in parts {
        hash.update((part.len() as u64).to_le_bytes());
        hash.update(part);
    }
    hash.finalize()
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}
