//! Why a check has no verdict at all.

use std::io;
use std::path::PathBuf;

use super::program::Invocation;
use crate::dialogue::Refusal;

#[derive(Debug, thiserror::Error)]
pub enum Obstacle {
    #[error("cannot start {name}: {cause}")]
    CannotStart { name: String, cause: io::Error },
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
    pub fn cannot_start(command: Invocation, cause: io::Error) -> Self {
        let name = command.words[0].to_string_lossy().into_owned();
        Self::CannotStart { name, cause }
    }
}
