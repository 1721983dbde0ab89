//! The files of one language, and as much reading of them as it takes to find a `main`.

use encoding_rs::{Encoding, WINDOWS_1252};

use super::LANGUAGES;
use crate::course::hand_ins::archive::{Files, LONGEST_NAME, is_taken};

/// Of more files in one language, the deepest are not looked at. They are some library's.
const MOST_SOURCES: usize = 100;

pub const HEADERS: [&str; 2] = ["h", "hpp"];

pub struct Sources<'a> {
    pub files: &'a mut Files,
    /// The paths of those files that are in the language.
    pub paths: Vec<String>,
}

impl<'a> Sources<'a> {
    pub fn new(files: &'a mut Files, extensions: &[&str]) -> Self {
        let paths = with_extensions(files, extensions);
        Self { files, paths }
    }

    pub fn text(&self, path: &str) -> String {
        String::from_utf8_lossy(&self.files[path]).into_owned()
    }

    /// Returns the file's path afterwards, which is the old one if the new one is taken or too long.
    pub fn rename(&mut self, path: &str, new_path: String) -> String {
        rename(self.files, path, new_path)
    }

    /// Reads a file that is not UTF-8 as Windows-1252, and stores it as UTF-8.
    pub fn recode(&mut self, path: &str) {
        if let Some(bytes) = self
            .files
            .get_mut(path)
            .filter(|bytes| str::from_utf8(bytes).is_err())
        {
            *bytes = WINDOWS_1252.decode(bytes).0.into_owned().into();
        }
    }
}

pub fn with_extensions(files: &Files, extensions: &[&str]) -> Vec<String> {
    let has_one = |path: &&String| extensions.contains(&extension(path).as_str());
    let mut paths = Vec::from_iter(files.keys().filter(has_one).cloned());
    paths.sort_by_key(|path| path.matches('/').count());
    paths.truncate(MOST_SOURCES);
    paths
}

/// Removes what the student has compiled, which `make` would take for up to date.
pub fn remove_built(files: &mut Files) {
    let is_object = |path: &str| ["o", "class", "ppu"].contains(&extension(path).as_str());
    files.retain(|path, bytes| !is_object(path) && !bytes.starts_with(b"\x7fELF"));
}

/// Gives each source the extension that its compiler expects, and turns one
/// with a byte order mark into UTF-8 without it.
pub fn tidy(files: &mut Files) {
    let mut renamings = Vec::new();
    for (path, bytes) in files.iter_mut() {
        let Some(proper) = proper_path(path, bytes) else {
            continue;
        };
        if let Some((encoding, _)) = Encoding::for_bom(bytes) {
            *bytes = encoding.decode(bytes).0.into_owned().into();
        }
        renamings.push((path.clone(), proper));
    }
    for (path, proper) in renamings {
        rename(files, &path, proper);
    }
}

fn rename(files: &mut Files, path: &str, new_path: String) -> String {
    if is_taken(files, &new_path) || file_name(&new_path).len() > LONGEST_NAME {
        return path.to_owned();
    }
    let bytes = files.remove(path).unwrap_or_default();
    files.insert(new_path.clone(), bytes);
    new_path
}

/// `bits.c` for `bits.c.txt` and for `bits.C`; none for a file that is no source.
fn proper_path(path: &str, bytes: &[u8]) -> Option<String> {
    let path = match extension(path).as_str() {
        "txt" => path.rsplit_once('.')?.0,
        _ => path,
    };
    let mut extension = extension(path);
    let mut known = LANGUAGES
        .iter()
        .flat_map(|language| language.extensions)
        .chain(&HEADERS);
    known.find(|known| **known == extension)?;
    // `.C` is C++ on Unix, and C to a student on Windows.
    if path.ends_with(".C") && String::from_utf8_lossy(bytes).contains("<iostream") {
        extension = "cpp".into();
    }
    Some(format!("{}.{extension}", path.rsplit_once('.')?.0))
}

pub fn file_name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

/// The file's name without its extension.
pub fn stem(path: &str) -> &str {
    let name = file_name(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// In lower case, and empty if there is none.
pub fn extension(path: &str) -> String {
    let split = file_name(path).rsplit_once('.');
    split.map_or("", |(_, extension)| extension).to_lowercase()
}

/// With its `/`, and empty at the top.
pub fn folder(path: &str) -> &str {
    &path[..path.len() - file_name(path).len()]
}

/// The names and single signs of C, C++ or Java, without comments and quoted text.
pub fn tokens(mut source: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        loop {
            source = source.trim_start();
            let first = source.chars().next()?;
            if let Some(comment) = source.strip_prefix("//") {
                source = comment.split_once(['\r', '\n'])?.1;
            } else if let Some(comment) = source.strip_prefix("/*") {
                source = comment.split_once("*/")?.1;
            } else if first == '"' || first == '\'' {
                source = behind_quotation(&source[1..], first);
            } else {
                let is_in_name = |letter: char| letter.is_alphanumeric() || "_$".contains(letter);
                let name = source
                    .find(|letter| !is_in_name(letter))
                    .unwrap_or(source.len());
                let (token, rest) = source.split_at(name.max(first.len_utf8()));
                source = rest;
                return Some(token);
            }
        }
    })
}

/// A quotation ends with its mark, or at the latest with its line.
fn behind_quotation(text: &str, mark: char) -> &str {
    let mut letters = text.chars();
    while let Some(letter) = letters
        .next()
        .filter(|&letter| letter != mark && letter != '\n')
    {
        if letter == '\\' {
            letters.next();
        }
    }
    letters.as_str()
}
