//! What a hand-in sees of the machine: its compilers and libraries, and nothing of the tutor's.

use std::env;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use rustix::fs::Mode;

/// The folders with the machine's compilers and libraries.
const SYSTEM: [&str; 8] = [
    "/usr", "/opt", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/libx32",
];
/// How the names start of what they need from /etc.
const SETTINGS: [&str; 7] = [
    "alternatives",
    "crypto-policies",
    "fpc",
    "java",
    "ld.so",
    "localtime",
    "terminfo",
];
const SEARCH_PATH: [&str; 3] = ["/usr/local/bin", "/usr/bin", "/bin"];
/// Either of these would play a game for a hand-in that only starts it.
const OUR_PROGRAMS: [&str; 2] = ["spiel", "spield"];

pub struct Sight {
    /// The tutor's own paths, and our programs. They need not exist yet.
    private: Vec<PathBuf>,
    settings: Vec<PathBuf>,
    search_path: Vec<PathBuf>,
    /// Whether the sandbox runs under another account than the tutor's.
    is_strangers: bool,
}

impl Sight {
    pub fn new(tutors: &[&Path], checker: &Path, is_strangers: bool) -> Self {
        let mut search_path =
            Vec::from_iter(env::split_paths(&env::var_os("PATH").unwrap_or_default()));
        search_path.retain(|folder| is_within_system(folder));
        search_path.extend(SEARCH_PATH.map(PathBuf::from));

        let mut private = Vec::from_iter(tutors.iter().map(PathBuf::from));
        private.extend(env::home_dir());
        private.extend([env::temp_dir(), ".".into(), checker.into()]);
        let folders = search_path.iter().cloned().chain(places_to_install());
        for folder in folders.chain(checker.parent().map(PathBuf::from)) {
            let programs = OUR_PROGRAMS.map(|name| folder.join(name));
            private.extend(programs.into_iter().filter(|path| path.is_file()));
        }

        let is_a_setting = |path: &PathBuf| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            SETTINGS.iter().any(|start| name.starts_with(start))
        };
        Self {
            private,
            settings: children("/etc").filter(is_a_setting).collect(),
            search_path,
            is_strangers,
        }
    }

    /// Adds the flags that show and hide the paths.
    pub fn restrict(&self, bwrap: &mut Command) {
        let search_path = env::join_paths(&self.search_path).unwrap_or_default();
        bwrap.args(["--setenv", "PATH"]).arg(search_path);
        for folder in SYSTEM {
            // A second mount of /usr/bin at /bin would show what is hidden in the first.
            let is_alias = fs::canonicalize(folder).is_ok_and(|real| is_within_system(&real));
            match fs::read_link(folder) {
                Ok(target) if is_alias => bwrap.arg("--symlink").arg(target).arg(folder),
                _ => bwrap.args(["--ro-bind-try", folder, folder]),
            };
        }
        for path in &self.settings {
            bwrap.arg("--ro-bind-try").args([path, path]);
        }
        for path in self.hidden() {
            if path.is_dir() {
                bwrap.arg("--tmpfs").arg(&path);
                bwrap.arg("--remount-ro").arg(&path);
            } else {
                bwrap.args(["--ro-bind", "/dev/null"]).arg(&path);
            }
        }
    }

    /// The private paths that would be seen. They are looked up anew for
    /// each sandbox, because a run creates its output folder after it has begun.
    fn hidden(&self) -> Vec<PathBuf> {
        let real = self.private.iter().flat_map(fs::canonicalize);
        let mut hidden = Vec::from_iter(real.filter(|path| is_within_system(path)));
        if self.is_strangers {
            // Bubblewrap cannot mount anything within a folder that it may not enter.
            let around = hidden.iter().flat_map(|path| path.ancestors().skip(1));
            let closed = around.filter(|folder| is_closed_to_strangers(folder));
            hidden.extend(Vec::from_iter(closed.map(PathBuf::from)));
        }
        hidden.sort();
        hidden.dedup_by(|inner, outer| inner.starts_with(outer));
        hidden
    }
}

fn is_within_system(path: &Path) -> bool {
    let mut folders = SYSTEM.iter().map(Path::new);
    folders.any(|folder| path != folder && path.starts_with(folder))
}

fn is_closed_to_strangers(folder: &Path) -> bool {
    let metadata = folder.metadata();
    metadata.is_ok_and(|metadata| !Mode::from(metadata.mode()).contains(Mode::XOTH))
}

/// Where a program may be installed without being in the tutor's `PATH`.
fn places_to_install() -> impl Iterator<Item = PathBuf> {
    let prefixes = ["/usr", "/usr/local", "/opt"].into_iter();
    let folders = prefixes.flat_map(|prefix| children(prefix).chain([prefix.into()]));
    folders.flat_map(|folder| [folder.join("bin"), folder])
}

fn children(folder: &str) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.path())
}
