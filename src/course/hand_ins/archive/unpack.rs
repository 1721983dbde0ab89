//! Reads one hand-in into memory, with what its archives hold.
//! An entry that breaks a limit or cannot be read is skipped, and costs no other.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek};
use std::os::unix::fs::FileExt;

use flate2::read::GzDecoder;
use unicode_normalization::UnicodeNormalization;

use super::files::{self, Files, LONGEST_NAME, extension, folder, without_common_folder};
use super::layout::HandIn;
use super::renaming;
use super::source::{MOST_DEPTH, Source, SourceEntry, Unreadable};
use super::tag::System;
use crate::course::hand_ins::text;
use crate::dialogue::Text;

/// The limit for a hand-in's files, which are kept in memory.
const MOST_MEBIBYTES: u64 = 64;
/// The limit for its archives, which pass through the temporary folder.
const MOST_ARCHIVED_MEBIBYTES: u64 = 256;
const MOST_FILES: usize = 2000;
/// How many archives may lie within each other.
const MOST_NESTING: usize = 3;
const LONGEST_PATH: usize = 900;
/// Further entries are skipped without being named.
const MOST_NAMED: usize = 20;

/// A file with one of these extensions is an archive, and its first bytes tell of which kind.
const ARCHIVES: [&str; 9] = ["zip", "tar", "tgz", "gz", "7z", "rar", "bz2", "xz", "zst"];
const GZIP: &[u8] = b"\x1f\x8b";
const NOT_UNPACKED: [(&[u8], &str); 5] = [
    (b"7z\xbc\xaf", "7z"),
    (b"Rar!", "rar"),
    (b"BZh", "bzip2"),
    (b"\xfd7zXZ", "xz"),
    (b"\x28\xb5\x2f\xfd", "zstd"),
];

#[derive(Default)]
pub struct Unpacked {
    pub files: Files,
    pub skipped: Vec<Skipped>,
}

/// An entry that was not unpacked.
#[derive(Debug)]
pub struct Skipped {
    pub path: String,
    /// The sentence names the entry, and says why.
    pub sentence: Text,
}

/// An error is the temporary folder's.
pub fn unpack(source: &Source, hand_in: &HandIn) -> io::Result<Unpacked> {
    let mut unpacker = Unpacker::default();
    let uploads = hand_in.uploads.iter();
    let uploads = uploads.map(|upload| (upload.path.clone(), upload.entry));
    let mut files = unpacker.read_all(source, uploads.collect(), &[])?;
    if hand_in.system() == System::Canvas {
        renaming::undo_canvas(&mut files);
    }
    Ok(Unpacked {
        files,
        skipped: unpacker.skipped,
    })
}

/// Counts what a hand-in has used so far. An entry is charged before any of it is read.
#[derive(Default)]
struct Unpacker {
    bytes: u64,
    archived_bytes: u64,
    files: usize,
    skipped: Vec<Skipped>,
}

/// Why an entry yields no files.
enum Setback {
    Skipped(Text),
    TemporaryFolder(io::Error),
}

impl From<Unreadable> for Setback {
    fn from(cause: Unreadable) -> Self {
        match cause {
            Unreadable::Locked => Self::Skipped(text::locked()),
            Unreadable::Compression(method) => Self::Skipped(text::other_compression(method)),
            Unreadable::Io(cause) if is_lack_of_space(&cause) => Self::TemporaryFolder(cause),
            cause => Self::Skipped(text::damaged(&text::shortened(&cause.to_string()))),
        }
    }
}

impl From<io::Error> for Setback {
    fn from(cause: io::Error) -> Self {
        Unreadable::Io(cause).into()
    }
}

impl Unpacker {
    /// `around` are the paths of the archives in which the entries lie, the outermost first.
    fn read_all(
        &mut self,
        source: &Source,
        mut entries: Vec<(String, &SourceEntry)>,
        around: &[&str],
    ) -> io::Result<Files> {
        // In this order, a limit hits a video or a deep library before it hits a source.
        entries.sort_by_key(|(path, entry)| (is_archive(path), entry.path.len(), entry.size));
        let mut all = Files::new();
        for (path, entry) in entries {
            let within = [around, &[&path]].concat();
            match self.read(source, &path, entry, &within) {
                Ok(read) => {
                    for (path, bytes) in read {
                        files::insert(&mut all, path.nfc().collect(), bytes);
                    }
                }
                Err(Setback::Skipped(reason)) => self.skip(&within.join("/"), reason),
                Err(Setback::TemporaryFolder(cause)) => return Err(cause),
            }
        }
        Ok(without_common_folder(all))
    }

    /// Returns the entry itself, or in place of an archive what it holds.
    fn read(
        &mut self,
        source: &Source,
        path: &str,
        entry: &SourceEntry,
        within: &[&str],
    ) -> Result<Files, Setback> {
        self.admit(path, entry).map_err(Setback::Skipped)?;
        if !is_archive(path) {
            let mut bytes = Vec::new();
            source.copy(entry, &mut bytes)?;
            return Ok(Files::from([(path.to_owned(), bytes)]));
        }
        if within.len() > MOST_NESTING {
            return Err(Setback::Skipped(text::nested_too_often(MOST_NESTING)));
        }
        let mut file = temporary_file()?;
        source.copy(entry, &mut file)?;
        let archive = self.open(file)?;
        if archive.entries.is_empty() {
            return Err(Setback::Skipped(text::empty()));
        }
        let entries = archive.entries.iter();
        let entries = entries.map(|entry| (entry.path.join("/"), entry));
        let held = self.read_all(&archive, entries.collect(), within);
        let held = held.map_err(Setback::TemporaryFolder)?.into_iter();
        let beside_it = |(name, bytes)| (format!("{}{name}", folder(path)), bytes);
        Ok(held.map(beside_it).collect())
    }

    fn open(&mut self, mut file: File) -> Result<Source, Setback> {
        let mut start = [0; 8];
        if file.read_at(&mut start, 0)? == 0 {
            return Err(Setback::Skipped(text::empty()));
        }
        let mut others = NOT_UNPACKED.iter();
        if let Some((_, kind)) = others.find(|(mark, _)| start.starts_with(mark)) {
            return Err(Setback::Skipped(text::other_archive(kind)));
        }
        if start.starts_with(b"PK") {
            return Ok(Source::zip(file)?);
        }
        if start.starts_with(GZIP) {
            file.rewind()?;
            let left = (MOST_ARCHIVED_MEBIBYTES << 20) - self.archived_bytes;
            let mut inflated = GzDecoder::new(file).take(left);
            file = temporary_file()?;
            let copied = io::copy(&mut inflated, &mut file);
            self.archived_bytes += left - inflated.limit();
            if copied? == left {
                return Err(Setback::Skipped(text::too_large(MOST_ARCHIVED_MEBIBYTES)));
            }
        }
        Source::tar(file).map_err(|_| Setback::Skipped(text::no_archive()))
    }

    fn admit(&mut self, path: &str, entry: &SourceEntry) -> Result<(), Text> {
        let (used, most) = match is_archive(path) {
            true => (&mut self.archived_bytes, MOST_ARCHIVED_MEBIBYTES),
            false => (&mut self.bytes, MOST_MEBIBYTES),
        };
        let has_long_name = entry.path.iter().any(|name| name.len() > LONGEST_NAME);
        if entry.escapes() {
            Err(text::escapes())
        } else if !entry.is_file {
            Err(text::is_a_link())
        } else if entry.path.len() > MOST_DEPTH {
            Err(text::too_deep(MOST_DEPTH))
        } else if has_long_name || path.len() > LONGEST_PATH {
            Err(text::too_long())
        } else if used.saturating_add(entry.size) > most << 20 {
            Err(text::too_large(most))
        } else if self.files == MOST_FILES {
            Err(text::too_many_files(MOST_FILES))
        } else {
            *used += entry.size;
            self.files += 1;
            Ok(())
        }
    }

    fn skip(&mut self, path: &str, reason: Text) {
        if self.skipped.len() < MOST_NAMED {
            let path = text::shortened(path);
            let sentence = text::skipped(&path, reason);
            self.skipped.push(Skipped { path, sentence });
        }
    }
}

fn is_archive(path: &str) -> bool {
    ARCHIVES.contains(&extension(path).as_str())
}

fn temporary_file() -> Result<File, Setback> {
    tempfile::tempfile().map_err(Setback::TemporaryFolder)
}

fn is_lack_of_space(cause: &io::Error) -> bool {
    [ErrorKind::StorageFull, ErrorKind::QuotaExceeded].contains(&cause.kind())
}
