//! Reads one hand-in into memory, zip files within it included, or refuses it.

use std::collections::BTreeMap;
use std::io::{self, Cursor};

use unicode_normalization::UnicodeNormalization;
use zip::ZipArchive;

use super::layout::HandIn;
use super::source::{self, Entry, MOST_DEPTH, Source};
use crate::course::hand_ins::text;
use crate::dialogue::Text;

const MOST_MEBIBYTES: u64 = 64;
const MOST_FILES: usize = 2000;
/// A zip file with more entries is not even listed, though most may be folders or clutter.
const MOST_ENTRIES: usize = 20 * MOST_FILES;
/// How many zip files may lie within each other in a hand-in.
const MOST_NESTING: usize = 3;
/// File systems take no more bytes for one name.
pub const LONGEST_NAME: usize = 255;
const LONGEST_PATH: usize = 900;

/// A hand-in's files by their paths, which are relative and free of `..`.
pub type Files = BTreeMap<String, Vec<u8>>;

pub enum Failure {
    /// The hand-in breaks a limit, or is damaged. The text names the entry.
    Refused(Text),
    /// The tutor's own folder cannot be read.
    Unreadable(io::Error),
}

pub fn unpack(source: &Source, hand_in: &HandIn) -> Result<Files, Failure> {
    let mut budget = Budget::default();
    for item in &hand_in.items {
        budget.admit(item.entry).map_err(Failure::Refused)?;
    }
    let mut files = Files::new();
    for item in &hand_in.items {
        let bytes = source.read(item.entry).map_err(|cause| {
            if source.is_folder() {
                Failure::Unreadable(io::Error::other(format!("{}: {cause}", item.path)))
            } else {
                Failure::Refused(text::damaged(&item.path, cause))
            }
        })?;
        add(&mut files, &item.path, bytes, &mut budget, 0).map_err(Failure::Refused)?;
    }
    Ok(without_common_folder(files))
}

/// What a hand-in has used so far. An entry is charged before any of it is read.
#[derive(Default)]
struct Budget {
    bytes: u64,
    files: usize,
}

impl Budget {
    fn admit(&mut self, entry: &Entry) -> Result<(), Text> {
        self.bytes = self.bytes.saturating_add(entry.size);
        self.files += 1;
        let path = entry.path.join("/");
        let has_long_name = entry.path.iter().any(|name| name.len() > LONGEST_NAME);
        let reason = if entry.escapes() {
            text::escapes()
        } else if !entry.is_file {
            text::is_a_link()
        } else if entry.path.len() > MOST_DEPTH {
            text::too_deep(MOST_DEPTH)
        } else if has_long_name || path.len() > LONGEST_PATH {
            text::too_long()
        } else if self.bytes > MOST_MEBIBYTES << 20 {
            text::too_large(MOST_MEBIBYTES)
        } else if self.files > MOST_FILES {
            text::too_many_files(MOST_FILES)
        } else {
            return Ok(());
        };
        Err(text::refused(&text::shortened(&path), reason))
    }
}

/// Adds a file, or in place of a zip file what it holds. It lies within `nesting` zip files.
fn add(
    files: &mut Files,
    path: &str,
    bytes: Vec<u8>,
    budget: &mut Budget,
    nesting: usize,
) -> Result<(), Text> {
    if !path.to_lowercase().ends_with(".zip") {
        insert(files, path.nfc().collect(), bytes);
        return Ok(());
    }
    if nesting == MOST_NESTING {
        return Err(text::refused(path, text::nested_too_often(MOST_NESTING)));
    }
    let damaged = |cause: io::Error| text::damaged(path, cause);
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(|cause| damaged(cause.into()))?;
    if zip.len() > MOST_ENTRIES {
        return Err(text::refused(path, text::too_many_files(MOST_FILES)));
    }
    let entries = source::list_zip(&zip).map_err(damaged)?;
    entries.iter().try_for_each(|entry| budget.admit(entry))?;
    let mut held = Files::new();
    for entry in &entries {
        let bytes = source::read_zip(&mut zip, entry).map_err(damaged)?;
        add(&mut held, &entry.path.join("/"), bytes, budget, nesting + 1)?;
    }
    let folder = &path[..path.rfind('/').map_or(0, |slash| slash + 1)];
    for (name, bytes) in without_common_folder(held) {
        insert(files, format!("{folder}{name}").nfc().collect(), bytes);
    }
    Ok(())
}

/// Keeps a second file of the same name too, in a numbered folder, unless it is a copy.
fn insert(files: &mut Files, path: String, bytes: Vec<u8>) {
    if files.get(&path) == Some(&bytes) {
        return;
    }
    let mut free = path.clone();
    let mut number = 1;
    while is_taken(files, &free) {
        number += 1;
        free = format!("{number}/{path}");
    }
    files.insert(free, bytes);
}

/// Whether a file or a folder has this path, or a file stands where it needs a folder.
pub fn is_taken(files: &Files, path: &str) -> bool {
    let as_folder = format!("{path}/");
    let mut folders = as_folder.match_indices('/').map(|(end, _)| &path[..end]);
    let first_within = files.range(as_folder.clone()..).next();
    folders.any(|folder| files.contains_key(folder))
        || first_within.is_some_and(|(other, _)| other.starts_with(&as_folder))
}

/// Moves the files out of the folders that hold them all, so that commands run beside them.
fn without_common_folder(files: Files) -> Files {
    let first = files.keys().next().cloned().unwrap_or_default();
    let mut folders = first.rmatch_indices('/').map(|(end, _)| &first[..=end]);
    let holds_all = |folder: &&str| files.keys().all(|path| path.starts_with(folder));
    let common = folders.find(holds_all).map_or(0, str::len);
    files
        .into_iter()
        .map(|(path, bytes)| (path[common..].to_owned(), bytes))
        .collect()
}
