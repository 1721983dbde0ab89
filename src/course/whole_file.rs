//! A file that appears whole, or not at all.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// A file's content that is not yet under the file's name.
/// Only its owner can read it, and dropping it deletes it.
pub struct Draft {
    file: NamedTempFile,
    target: PathBuf,
}

impl Draft {
    /// A draft for another writer to fill, through its [`Self::path`].
    pub fn empty(target: &Path) -> io::Result<Self> {
        Ok(Self {
            file: NamedTempFile::with_prefix_in(".unfinished-", folder_of(target))?,
            target: target.to_owned(),
        })
    }

    pub fn write(target: &Path, bytes: &[u8]) -> io::Result<Self> {
        let draft = Self::empty(target)?;
        draft.file.as_file().write_all(bytes)?;
        draft.sync()?;
        Ok(draft)
    }

    pub fn path(&self) -> &Path {
        self.file.path()
    }

    pub fn sync(&self) -> io::Result<()> {
        self.file.as_file().sync_all()
    }

    /// Gives the file its name, in place of any file that has it.
    pub fn replace(self) -> io::Result<()> {
        self.file.persist(&self.target)?;
        sync_name(&self.target)
    }

    /// Gives the file its name, unless another file has it.
    pub fn publish(self) -> io::Result<()> {
        self.file.persist_noclobber(&self.target)?;
        sync_name(&self.target)
    }
}

/// A file's name is part of its folder, which must reach the disk too.
fn sync_name(path: &Path) -> io::Result<()> {
    File::open(folder_of(path))?.sync_all()
}

fn folder_of(path: &Path) -> PathBuf {
    Path::new(".").join(path).with_file_name(".")
}
