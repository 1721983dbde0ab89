//! A hand-in's files in memory, and the parts of their paths.

use std::collections::BTreeMap;

use crate::course::decoding::decode;

/// File systems take no more bytes for one name.
pub const LONGEST_NAME: usize = 255;

/// The files by their paths, which are relative and free of `..`.
pub type Files = BTreeMap<String, Vec<u8>>;

/// Keeps a second file of the same name too, in a numbered folder, unless it is a copy.
pub fn insert(files: &mut Files, path: String, bytes: Vec<u8>) {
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
pub fn without_common_folder(files: Files) -> Files {
    let first = files.keys().next().cloned().unwrap_or_default();
    let mut folders = first.rmatch_indices('/').map(|(end, _)| &first[..=end]);
    let holds_all = |folder: &&str| files.keys().all(|path| path.starts_with(folder));
    let common = folders.find(holds_all).map_or(0, str::len);
    files
        .into_iter()
        .map(|(path, bytes)| (path[common..].to_owned(), bytes))
        .collect()
}

pub fn file_name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

/// The file's name without its extension.
pub fn stem(path: &str) -> &str {
    let name = file_name(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// The extension in lower case, which is empty if there is none.
pub fn extension(path: &str) -> String {
    let split = file_name(path).rsplit_once('.');
    split.map_or("", |(_, extension)| extension).to_lowercase()
}

/// The folder with its `/`, which is empty at the top.
pub fn folder(path: &str) -> &str {
    &path[..path.len() - file_name(path).len()]
}

/// How many folders stand around the file.
pub fn depth(path: &str) -> usize {
    path.matches('/').count()
}

/// The start of a file shows whether it is a text.
pub fn is_text(bytes: &[u8]) -> bool {
    let (start, _) = decode(&bytes[..bytes.len().min(1024)]);
    !start.starts_with("%PDF") && !start.contains('\0')
}
