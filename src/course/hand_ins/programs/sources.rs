//! A hand-in's sources, and as much reading of them as it takes to find a `main`.

use std::collections::HashMap;

use encoding_rs::Encoding;

use super::TOOLCHAINS;
use crate::course::decoding::decode;
use crate::course::hand_ins::archive::{
    Files, LONGEST_NAME, depth, extension, file_name, is_taken,
};

/// Of more files in one language, the deepest are not looked at. They are some library's.
const MOST_SOURCES: usize = 100;

/// These marks stand around Java's quotations of several lines.
const TEXT_BLOCK: &str = r#"""""#;

pub const HEADERS: [&str; 2] = ["h", "hpp"];
pub const MAKEFILES: [&str; 2] = ["Makefile", "makefile"];

pub struct Sources<'a> {
    pub files: &'a mut Files,
    /// The path that the student gave to each file that has been renamed.
    first_paths: HashMap<String, String>,
}

impl<'a> Sources<'a> {
    /// Gives each source the extension that its compiler expects, and turns one
    /// with a byte order mark into UTF-8 without it.
    pub fn tidy(files: &'a mut Files) -> Self {
        let mut sources = Self {
            files,
            first_paths: HashMap::new(),
        };
        for path in Vec::from_iter(sources.files.keys().cloned()) {
            let Some(mut proper) = proper_path(&path) else {
                continue;
            };
            if Encoding::for_bom(&sources.files[&path]).is_some() {
                sources.recode(&path);
            }
            // `.C` is C++ on Unix, and C to a student on Windows.
            if path.ends_with(".C") && sources.text(&path).contains("<iostream") {
                proper.push_str("pp");
            }
            sources.rename(&path, proper);
        }
        sources
    }

    pub fn with_extensions(&self, extensions: &[&str]) -> Vec<String> {
        let has_one = |path: &&String| extensions.contains(&extension(path).as_str());
        let mut paths = Vec::from_iter(self.files.keys().filter(has_one).cloned());
        paths.sort_by_key(|path| depth(path));
        paths.truncate(MOST_SOURCES);
        paths
    }

    pub fn text(&self, path: &str) -> String {
        decode(&self.files[path]).0
    }

    /// Stores a file as UTF-8.
    pub fn recode(&mut self, path: &str) {
        if let Some(bytes) = self.files.get_mut(path) {
            *bytes = decode(bytes).0.into();
        }
    }

    /// Returns the file's path afterwards, which is the old one if the new one is taken or too long.
    pub fn rename(&mut self, path: &str, new_path: String) -> String {
        if is_taken(self.files, &new_path) || file_name(&new_path).len() > LONGEST_NAME {
            return path.to_owned();
        }
        let bytes = self.files.remove(path).unwrap_or_default();
        self.files.insert(new_path.clone(), bytes);
        let first_path = self.first_path(path);
        self.first_paths.insert(new_path.clone(), first_path);
        new_path
    }

    pub fn first_path(&self, path: &str) -> String {
        self.first_paths
            .get(path)
            .map_or(path, |first| first)
            .into()
    }
}

/// Removes what the student has compiled, which `make` would take for up to date.
pub fn remove_built(files: &mut Files) {
    let is_object = |path: &str| ["o", "class", "ppu"].contains(&extension(path).as_str());
    files.retain(|path, bytes| !is_object(path) && !bytes.starts_with(b"\x7fELF"));
}

/// Whether the file is part of a program in one of our languages.
pub fn is_source(path: &str) -> bool {
    proper_path(path).is_some() || MAKEFILES.contains(&file_name(path))
}

/// `bits.c` for `bits.c.txt` and for `bits.C`; none for a file that is no source.
fn proper_path(path: &str) -> Option<String> {
    let path = match extension(path).as_str() {
        "txt" => path.rsplit_once('.')?.0,
        _ => path,
    };
    let extension = extension(path);
    let known = TOOLCHAINS.iter().flat_map(|toolchain| toolchain.extensions);
    known.chain(&HEADERS).find(|known| **known == extension)?;
    Some(format!("{}.{extension}", path.rsplit_once('.')?.0))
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
            } else if let Some(block) = source.strip_prefix(TEXT_BLOCK) {
                source = block.split_once(TEXT_BLOCK)?.1;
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
