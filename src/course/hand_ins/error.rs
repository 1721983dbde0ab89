//! What stops a whole run. Nothing that a student has handed in does.

use std::path::{Path, PathBuf};
use std::{env, io};

use super::workshop::Mishap;
use crate::course::lists::roster;

#[derive(Debug, thiserror::Error)]
pub enum RoundError {
    #[error("{0}: {1}")]
    File(PathBuf, io::Error),
    #[error("{0}: neither a folder nor a whole zip file ({1})")]
    NoArchive(PathBuf, io::Error),
    #[error("{0}: it holds no hand-in")]
    NoHandIn(PathBuf),
    #[error("no hand-in counts for the id {0}")]
    NoHandInOf(String),
    #[error("{0}: another run is writing to this folder")]
    Busy(PathBuf),
    #[error("{0}: this folder holds the grades for {1}; give each sheet or task its own")]
    OtherScope(PathBuf, &'static str),
    #[error("{0}: {1}. It may hold your edits, so it stays as it is; mend it, or move it away")]
    Grades(PathBuf, roster::Error),
    #[error("cannot write to the temporary folder {folder}: {0}", folder = env::temp_dir().display())]
    TemporaryFolder(io::Error),
    #[error(transparent)]
    Sandbox(Mishap),
    #[error("interrupted; the same command goes on from here")]
    Interrupted,
}

impl RoundError {
    pub(super) fn at(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::File(path.to_owned(), cause)
    }
}
