//! The output folder. It also remembers what is done, so that a second run can go on from there.

use std::fs::{self, File, Permissions};
use std::io::{self, ErrorKind, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use super::archive::Files;
use super::assessment::Review;
use super::feedback::Feedback;
use super::fingerprint::Fingerprint;
use super::{RoundError, first_release};
use crate::course::lists::grades_file::{self, GradeRow};
use crate::course::whole_file::Draft;
use crate::tasks::Scope;

const GRADES: &str = "grades.csv";
/// The folder with a file for each review, and for each student's `sources/`.
const PROGRESS: &str = "progress";

pub struct OutputFolder {
    folder: PathBuf,
    /// Keeps a second run out of the folder, as long as it is open.
    _lock: File,
}

impl OutputFolder {
    /// A folder that holds the grades of a task may go on to hold those of its whole sheet.
    pub fn open(folder: &Path, scope: Scope) -> Result<Self, RoundError> {
        let at_folder = RoundError::at(folder);
        fs::create_dir_all(folder.join(PROGRESS)).map_err(&at_folder)?;
        let scope_file = folder.join(PROGRESS).join("task");
        let lock = File::options().create(true).append(true).open(&scope_file);
        let mut lock = lock.map_err(&at_folder)?;
        if let Err(fs::TryLockError::WouldBlock) = lock.try_lock() {
            return Err(RoundError::Busy(folder.to_owned()));
        }
        let earlier = fs::read_to_string(scope_file).map_err(&at_folder)?;
        if let Ok(earlier) = Scope::find(&earlier)
            && !covers(scope, earlier)
        {
            return Err(RoundError::OtherScope(folder.to_owned(), earlier.name()));
        }
        let rewritten = lock
            .set_len(0)
            .and_then(|()| lock.write_all(scope.name().as_bytes()));
        rewritten.map_err(&at_folder)?;
        Ok(Self {
            folder: folder.to_owned(),
            _lock: lock,
        })
    }

    pub fn recall(&self, case: &Fingerprint) -> Option<Review> {
        let bytes = fs::read(self.folder.join(review_name(case))).ok()?;
        serde_json::from_slice(&bytes).ok()
    }

    pub fn remember(&self, case: &Fingerprint, review: &Review) -> Result<(), RoundError> {
        let json = serde_json::to_vec(review).expect("a review is plain data");
        self.write(&review_name(case), &json)
    }

    /// The rows that an earlier run has left, as the tutor may have edited them.
    pub fn earlier_rows(&self) -> Result<Vec<GradeRow>, RoundError> {
        let path = self.folder.join(GRADES);
        let bytes = match fs::read(&path) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            read => read.map_err(RoundError::at(&path))?,
        };
        let table =
            grades_file::read_rows(&bytes[..]).map_err(|cause| RoundError::Grades(path, cause))?;
        let mut rows = Vec::from_iter(table.rows.into_iter().map(|(_, row)| row));
        first_release::drop_suggestions(&mut rows, &bytes, &self.folder.join(PROGRESS));
        Ok(rows)
    }

    pub fn write_rows<'a>(
        &self,
        rows: impl Iterator<Item = &'a GradeRow> + Clone,
    ) -> Result<(), RoundError> {
        let bytes = grades_file::write_rows(rows).map_err(RoundError::at(&self.folder))?;
        self.write(GRADES, &bytes)
    }

    pub fn write_feedback(&self, feedback: &Feedback) -> Result<(), RoundError> {
        let bytes = feedback.zip().map_err(RoundError::at(&self.folder))?;
        self.write("feedback.zip", &bytes)
    }

    /// A student without a report loses that of an earlier run, which may be another's.
    pub fn write_report(&self, id: &str, report: Option<&str>) -> Result<(), RoundError> {
        let name = format!("reports/{}.txt", path_component(id));
        match report {
            Some(report) => self.write(&name, report.as_bytes()),
            None => remove(&self.folder.join(name), |path| fs::remove_file(path)),
        }
    }

    /// The tutor may have made notes in the files, so they stay until the hand-in changes.
    pub fn write_sources(&self, id: &str, files: &Files) -> Result<(), RoundError> {
        let folder = self.sources_of(id);
        let stamp_name = format!("{PROGRESS}/{}.sources", path_component(id));
        let stamp = Fingerprint::of_files(files).to_string();
        let earlier_stamp = fs::read_to_string(self.folder.join(&stamp_name));
        if folder.exists() && earlier_stamp.is_ok_and(|earlier| earlier == stamp) {
            return Ok(());
        }
        self.remove_sources(id)?;
        write_folder(&folder, files).map_err(RoundError::at(&folder))?;
        self.write(&stamp_name, stamp.as_bytes())
    }

    pub fn remove_sources(&self, id: &str) -> Result<(), RoundError> {
        remove(&self.sources_of(id), |path| fs::remove_dir_all(path))
    }

    /// Writes a file whole or not at all, and only for its owner to read.
    fn write(&self, name: &str, bytes: &[u8]) -> Result<(), RoundError> {
        let path = self.folder.join(name);
        // A later run finds most files as they are, and need not wait for the disk.
        if fs::read(&path).is_ok_and(|present| present == bytes) {
            return Ok(());
        }
        let written = fs::create_dir_all(path.parent().unwrap_or(&self.folder))
            .and_then(|()| Draft::write(&path, bytes)?.replace());
        written.map_err(RoundError::at(&path))
    }

    fn sources_of(&self, id: &str) -> PathBuf {
        self.folder.join("sources").join(path_component(id))
    }
}

fn covers(scope: Scope, other: Scope) -> bool {
    let tasks = scope.tasks();
    other.tasks().iter().all(|task| tasks.contains(task))
}

/// Writes a folder whole or not at all, and only for its owner to read.
fn write_folder(folder: &Path, files: &Files) -> io::Result<()> {
    let parent = folder.parent().unwrap_or(folder);
    fs::create_dir_all(parent)?;
    let draft = tempfile::Builder::new()
        .prefix(".unfinished-")
        .permissions(Permissions::from_mode(0o700))
        .tempdir_in(parent)?;
    for (name, bytes) in files {
        let path = draft.path().join(name);
        fs::create_dir_all(path.parent().unwrap_or(draft.path()))?;
        fs::write(path, bytes)?;
    }
    fs::rename(draft.keep(), folder)
}

fn remove(path: &Path, how: fn(&Path) -> io::Result<()>) -> Result<(), RoundError> {
    match how(path) {
        Err(cause) if cause.kind() != ErrorKind::NotFound => Err(RoundError::at(path)(cause)),
        _ => Ok(()),
    }
}

fn review_name(case: &Fingerprint) -> String {
    format!("{PROGRESS}/{case}.review")
}

/// A name or an id as one part of a path.
pub fn path_component(text: &str) -> String {
    const LONGEST: usize = 200;
    let text = &text[..text.floor_char_boundary(LONGEST)];
    text.replace(['/', '\\'], "-")
}
