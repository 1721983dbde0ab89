//! Why a check has no verdict at all.

use std::io;
use std::path::{Path, PathBuf};

use super::program::Command;
use crate::dialogue::Refusal;

#[derive(Debug, thiserror::Error)]
pub enum Obstacle {
    #[error("cannot start {name}: {cause}")]
    CannotStart { name: String, cause: String },
    #[error("{0}: {1}")]
    CannotOpen(PathBuf, io::Error),
    #[error("the start line was refused")]
    Refused(Refusal),
    #[error("no exam at {0}: {1}")]
    NoExam(String, io::Error),
    #[error("the exam was broken off: {0}")]
    BrokenOff(io::Error),
}

impl Obstacle {
    pub fn cannot_start(command: Command, error: &io::Error) -> Self {
        let name = command.words[0].to_string_lossy().into_owned();
        let mut cause = error.to_string();
        // A name without a slash is looked up in PATH only.
        if error.kind() == io::ErrorKind::NotFound
            && !name.contains('/')
            && Path::new(&name).exists()
        {
            cause.push_str(&format!("; try ./{name}"));
        }
        Self::CannotStart { name, cause }
    }
}
