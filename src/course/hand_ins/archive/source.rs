//! A zip file or a folder, as one list of entries.

use std::fs::{self, File};
use std::io::{self, BufReader, Read, Seek};
use std::path::{Path, PathBuf};

use parking_lot::Mutex;
use zip::ZipArchive;

use crate::strings::is_unprintable;

/// The most parts that an entry's path may have.
pub const MOST_DEPTH: usize = 32;

/// What file managers, editors and build tools leave among a student's files.
const CLUTTER: [&str; 12] = [
    "__MACOSX",
    ".DS_Store",
    "Thumbs.db",
    "desktop.ini",
    ".git",
    ".idea",
    ".vs",
    ".vscode",
    ".venv",
    "venv",
    "__pycache__",
    "CMakeFiles",
];

/// Anything in a source but a folder.
pub struct Entry {
    /// The parts of its path, which hold only printable characters and may be `..`.
    /// An absolute path starts with an empty part.
    pub path: Vec<String>,
    /// False for a link, a device and the like.
    pub is_file: bool,
    /// The unpacked size that it claims.
    pub size: u64,
    /// Its place in the zip file, or among the folder's paths.
    pub index: usize,
}

impl Entry {
    /// Whether its path points out of the folder that it stands in.
    pub fn escapes(&self) -> bool {
        self.path.iter().any(|part| part.is_empty() || part == "..")
    }
}

pub struct Source {
    pub entries: Vec<Entry>,
    store: Store,
}

enum Store {
    Zip(Mutex<ZipArchive<BufReader<File>>>),
    Folder(Vec<PathBuf>),
}

impl Source {
    /// Lists a zip file or a folder. `output` is left out if it lies in that folder.
    pub fn open(path: &Path, output: &Path) -> io::Result<Self> {
        if path.is_dir() {
            let mut walk = Walk {
                skipped: fs::canonicalize(output).ok(),
                ..Walk::default()
            };
            walk.descend(&fs::canonicalize(path)?, &[])?;
            return Ok(Self {
                entries: walk.entries,
                store: Store::Folder(walk.paths),
            });
        }
        let zip = ZipArchive::new(BufReader::new(File::open(path)?)).map_err(|cause| {
            io::Error::other(format!("neither a folder nor a whole zip file ({cause})"))
        })?;
        Ok(Self {
            entries: list_zip(&zip)?,
            store: Store::Zip(Mutex::new(zip)),
        })
    }

    pub fn is_folder(&self) -> bool {
        matches!(self.store, Store::Folder(_))
    }

    /// Reads no more than the size that the entry claims.
    pub fn read(&self, entry: &Entry) -> io::Result<Vec<u8>> {
        match &self.store {
            Store::Zip(zip) => read_zip(&mut zip.lock(), entry),
            Store::Folder(paths) => read_claimed(File::open(&paths[entry.index])?, entry),
        }
    }
}

pub fn list_zip(zip: &ZipArchive<impl Read + Seek>) -> io::Result<Vec<Entry>> {
    let mut entries = Vec::new();
    for index in 0..zip.len() {
        let listed = zip.by_index_data(index)?;
        // Many packers write UTF-8 without setting the flag that says so.
        let name = match str::from_utf8(listed.name_raw()) {
            Ok(name) => name.into(),
            Err(_) => listed.name()?,
        };
        let entry = Entry {
            path: split(&name),
            is_file: !listed.is_symlink(),
            size: listed.size(),
            index,
        };
        let is_folder = entry.path.is_empty() || name.ends_with(['/', '\\']);
        let is_clutter = entry.path.iter().any(|part| is_clutter(part));
        if entry.escapes() || !(is_folder || is_clutter) {
            entries.push(entry);
        }
    }
    Ok(entries)
}

pub fn read_zip(zip: &mut ZipArchive<impl Read + Seek>, entry: &Entry) -> io::Result<Vec<u8>> {
    read_claimed(zip.by_index(entry.index)?, entry)
}

fn read_claimed(file: impl Read, entry: &Entry) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(entry.size + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > entry.size {
        return Err(io::Error::other("it is larger than it claims"));
    }
    Ok(bytes)
}

/// The parts of a name in a zip file. Some packers on Windows write `\` between them.
fn split(name: &str) -> Vec<String> {
    let root = name.starts_with(['/', '\\']).then(String::new);
    let parts = name
        .split(['/', '\\'])
        .filter(|part| !matches!(*part, "" | "."));
    // One part too many is enough to refuse the entry.
    let parts = root.into_iter().chain(parts.map(printable));
    parts.take(MOST_DEPTH + 1).collect()
}

fn printable(name: &str) -> String {
    name.replace(is_unprintable, "?")
}

fn is_clutter(name: &str) -> bool {
    CLUTTER.contains(&name) || name.starts_with("._")
}

/// Lists a folder without following a link.
#[derive(Default)]
struct Walk {
    skipped: Option<PathBuf>,
    entries: Vec<Entry>,
    paths: Vec<PathBuf>,
}

impl Walk {
    fn descend(&mut self, folder: &Path, above: &[String]) -> io::Result<()> {
        let mut children = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
        children.sort_by_key(fs::DirEntry::file_name);
        for child in children {
            let name = printable(&child.file_name().to_string_lossy());
            if is_clutter(&name) || self.skipped == Some(child.path()) {
                continue;
            }
            let path = [above, &[name]].concat();
            let kind = child.file_type()?;
            // A folder that is too deep or unreadable stays an entry, and so costs one hand-in.
            let may_descend = kind.is_dir() && path.len() <= MOST_DEPTH;
            if may_descend && self.descend(&child.path(), &path).is_ok() {
                continue;
            }
            self.entries.push(Entry {
                path,
                is_file: kind.is_file() || kind.is_dir(),
                size: child.metadata().map_or(0, |metadata| metadata.len()),
                index: self.paths.len(),
            });
            self.paths.push(child.path());
        }
        Ok(())
    }
}
