//! What a hand-in sees of the machine: its compilers and libraries, and nothing of the tutor's.

use std::env;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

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
}

impl Sight {
    pub fn new(tutors: &[&Path], checker: &Path) -> Self {
        let mut search_path =
            Vec::from_iter(env::split_paths(&env::var_os("PATH").unwrap_or_default()));
        search_path.retain(|folder| is_within_system(folder));
        search_path.extend(SEARCH_PATH.map(PathBuf::from));

        let mut private = Vec::from_iter(tutors.iter().map(PathBuf::from));
        private.extend(env::home_dir());
        private.extend([env::temp_dir(), ".".into(), checker.into()]);
        let installed = search_path.iter().cloned().chain(places_to_install());
        for folder in installed.chain(checker.parent().map(PathBuf::from)) {
            private.extend(
                OUR_PROGRAMS
                    .map(|name| folder.join(name))
                    .into_iter()
                    .filter(|path| path.is_file()),
            );
        }

        let is_a_setting = |path: &PathBuf| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            SETTINGS.iter().any(|start| name.starts_with(start))
        };
        Self {
            private,
            settings: children("/etc").filter(is_a_setting).collect(),
            search_path,
        }
    }

    /// Adds the flags that show and hide the paths.
    pub fn restrict(&self, bwrap: &mut Command) {
        let search_path = env::join_paths(&self.search_path).unwrap_or_default();
        bwrap.args(["--setenv", "PATH"]).arg(search_path);
        for folder in SYSTEM {
            // A second mount of /usr/bin at /bin would show what is hidden in the first.
            match fs::read_link(folder) {
                Ok(target)
                    if fs::canonicalize(folder).is_ok_and(|real| is_within_system(&real)) =>
                {
                    bwrap.arg("--symlink").arg(target).arg(folder)
                }
                _ => bwrap.args(["--ro-bind-try", folder, folder]),
            };
        }
        for path in &self.settings {
            bwrap.arg("--ro-bind-try").args([path, path]);
        }
        for path in self.hidden() {
            match path.is_dir() {
                true => bwrap
                    .arg("--tmpfs")
                    .arg(&path)
                    .arg("--remount-ro")
                    .arg(&path),
                false => bwrap.args(["--ro-bind", "/dev/null"]).arg(&path),
            };
        }
    }

    /// The private paths that would be seen. They are looked up anew for
    /// each sandbox, because a run creates its output folder after it has begun.
    fn hidden(&self) -> Vec<PathBuf> {
        let real = self
            .private
            .iter()
            .filter_map(|path| fs::canonicalize(path).ok());
        let mut hidden = Vec::from_iter(real.filter(|path| is_within_system(path)));
        hidden.sort();
        hidden.dedup_by(|inner, outer| inner.starts_with(outer));
        hidden
    }
}

fn is_within_system(path: &Path) -> bool {
    let mut folders = SYSTEM.iter().map(Path::new);
    folders.any(|folder| path != folder && path.starts_with(folder))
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
