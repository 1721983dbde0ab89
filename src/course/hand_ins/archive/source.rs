//! A folder, a zip file or a tar file, as one list of entries.

use std::fs::{self, File};
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use parking_lot::Mutex;
use zip::result::ZipError;
use zip::{CompressionMethod, ZipArchive};

use crate::course::decoding::decode;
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

/// A zip file may be compressed with these, though few packers do that unasked.
const RARE_METHODS: [(CompressionMethod, &str); 5] = [
    (CompressionMethod::BZIP2, "bzip2"),
    (CompressionMethod::LZMA, "LZMA"),
    (CompressionMethod::PPMD, "PPMd"),
    (CompressionMethod::XZ, "xz"),
    (CompressionMethod::ZSTD, "zstd"),
];

/// Anything in a source but a folder.
pub struct SourceEntry {
    /// The parts of its path, which hold only printable characters and may be `..`.
    /// An absolute path starts with an empty part.
    pub path: Vec<String>,
    /// A link or a device is no file.
    pub is_file: bool,
    /// The unpacked size that it claims.
    pub size: u64,
    /// Its index in a zip file or among a folder's paths, or its offset in a tar file.
    place: usize,
}

impl SourceEntry {
    /// `name` is a whole path. Some packers on Windows write `\` between its parts.
    pub fn new(name: &str, is_file: bool, size: u64, place: usize) -> Self {
        let root = name.starts_with(['/', '\\']).then(String::new);
        let parts = name.split(['/', '\\']);
        let parts = parts.filter(|part| !matches!(*part, "" | "."));
        let parts = root.into_iter().chain(parts.map(printable));
        Self {
            // One part too many is enough to refuse the entry.
            path: parts.take(MOST_DEPTH + 1).collect(),
            is_file,
            size,
            place,
        }
    }

    /// Whether its path points out of the folder that it stands in.
    pub fn escapes(&self) -> bool {
        self.path.iter().any(|part| part.is_empty() || part == "..")
    }

    fn is_wanted(&self) -> bool {
        !self.path.is_empty() && !self.path.iter().any(|part| is_clutter(part))
    }
}

pub struct Source {
    pub entries: Vec<SourceEntry>,
    store: Store,
}

enum Store {
    Folder(Vec<PathBuf>),
    Zip(Mutex<ZipArchive<BufReader<File>>>),
    Tar(Mutex<File>),
}

#[derive(Debug, thiserror::Error)]
pub enum Unreadable {
    #[error("it has a password")]
    Locked,
    #[error("it is compressed with {0}")]
    Compression(&'static str),
    #[error("it is larger than it claims")]
    LargerThanClaimed,
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl From<ZipError> for Unreadable {
    fn from(error: ZipError) -> Self {
        match error {
            ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => Self::Locked,
            other => Self::Io(other.into()),
        }
    }
}

impl Source {
    /// Lists a folder. `output` is left out if it lies within.
    pub fn folder(path: &Path, output: &Path) -> io::Result<Self> {
        let mut walk = FolderWalk {
            skipped: fs::canonicalize(output).ok(),
            ..FolderWalk::default()
        };
        walk.descend(&fs::canonicalize(path)?, &[])?;
        Ok(Self {
            entries: walk.entries,
            store: Store::Folder(walk.paths),
        })
    }

    pub fn zip(file: File) -> io::Result<Self> {
        let zip = ZipArchive::new(BufReader::new(file))?;
        let mut entries = Vec::new();
        for index in 0..zip.len() {
            let listed = zip.by_index_data(index)?;
            // Many packers write UTF-8 without setting the flag that says so.
            let name = match str::from_utf8(listed.name_raw()) {
                Ok(name) => name.into(),
                Err(_) => listed.name()?,
            };
            let entry = SourceEntry::new(&name, !listed.is_symlink(), listed.size(), index);
            if entry.is_wanted() && !name.ends_with(['/', '\\']) {
                entries.push(entry);
            }
        }
        let store = Store::Zip(Mutex::new(zip));
        Ok(Self { entries, store })
    }

    pub fn tar(mut file: File) -> io::Result<Self> {
        file.rewind()?;
        let mut entries = Vec::new();
        for listed in tar::Archive::new(&file).entries_with_seek()? {
            let listed = listed?;
            let kind = listed.header().entry_type();
            let name = decode(&listed.path_bytes()).0;
            let offset = listed.raw_file_position() as usize;
            let entry = SourceEntry::new(&name, kind.is_file(), listed.size(), offset);
            if entry.is_wanted() && !kind.is_dir() && !kind.is_pax_global_extensions() {
                entries.push(entry);
            }
        }
        let store = Store::Tar(Mutex::new(file));
        Ok(Self { entries, store })
    }

    /// Copies no more than the size that the entry claims.
    pub fn copy(&self, entry: &SourceEntry, out: &mut impl Write) -> Result<(), Unreadable> {
        let mut copy = |content: &mut dyn Read| io::copy(&mut content.take(entry.size + 1), out);
        let copied = match &self.store {
            Store::Folder(paths) => copy(&mut File::open(&paths[entry.place])?)?,
            Store::Zip(zip) => {
                let mut zip = zip.lock();
                let method = zip.by_index_data(entry.place)?.compression();
                if let Some((_, name)) = RARE_METHODS.iter().find(|(rare, _)| *rare == method) {
                    return Err(Unreadable::Compression(name));
                }
                copy(&mut zip.by_index(entry.place)?)?
            }
            Store::Tar(file) => {
                let mut file = file.lock();
                file.seek(SeekFrom::Start(entry.place as u64))?;
                copy(&mut (&*file).take(entry.size))?
            }
        };
        if copied > entry.size {
            return Err(Unreadable::LargerThanClaimed);
        }
        Ok(())
    }
}

fn printable(name: &str) -> String {
    name.replace(is_unprintable, "?")
}

fn is_clutter(name: &str) -> bool {
    CLUTTER.contains(&name) || name.starts_with("._")
}

/// Lists a folder without following a link.
#[derive(Default)]
struct FolderWalk {
    skipped: Option<PathBuf>,
    entries: Vec<SourceEntry>,
    paths: Vec<PathBuf>,
}

impl FolderWalk {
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
            // A folder that is too deep or unreadable stays an entry, so that it is named.
            let may_descend = kind.is_dir() && path.len() <= MOST_DEPTH;
            if may_descend && self.descend(&child.path(), &path).is_ok() {
                continue;
            }
            self.entries.push(SourceEntry {
                path,
                is_file: kind.is_file() || kind.is_dir(),
                size: child.metadata().map_or(0, |metadata| metadata.len()),
                place: self.paths.len(),
            });
            self.paths.push(child.path());
        }
        Ok(())
    }
}
