//! Hashes that stand for a hand-in.

use std::fmt::{self, Display};

use sha2::{Digest, Sha256};

use super::archive::{Files, Unpacked};
use super::rubric::Rubric;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fingerprint([u8; 32]);

impl Fingerprint {
    pub fn of<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> Self {
        let mut hash = Sha256::new();
        for part in parts {
            hash.update((part.len() as u64).to_le_bytes());
            hash.update(part);
        }
        Self(hash.finalize().into())
    }

    pub fn of_files(files: &Files) -> Self {
        Self::of(
            files
                .iter()
                .flat_map(|(path, bytes)| [path.as_bytes(), bytes]),
        )
    }

    /// A renamed copy has the same one. Without files there is nothing to compare.
    pub fn of_content(files: &Files) -> Option<Self> {
        let mut contents = Vec::from_iter(files.values().map(Vec::as_slice));
        contents.sort();
        (!files.is_empty()).then(|| Self::of(contents))
    }

    /// Equal ones get the same review.
    pub fn of_case(rubric: &Rubric, Unpacked { files, skipped }: &Unpacked) -> Self {
        let (version, files) = (env!("CARGO_PKG_VERSION"), Self::of_files(files));
        Self::of([format!("{version} {rubric:?} {files} {skipped:?}").as_bytes()])
    }
}

impl Display for Fingerprint {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|byte| write!(out, "{byte:02x}"))
    }
}
