//! What a hand-in sees of the machine.
//!
//! The checker runs inside, so a hand-in's hundreds of starts cost no more than
//! outside, and get different process ids. Two rules of Linux keep it safe from
//! the program beside it. It is process 1, which nothing inside can kill or stop.
//! And its file may be executed but not read, which closes its memory and its
//! descriptors, the one for the verdict among them, to processes of the same user.

use std::env;
use std::fs::{self, File};
use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use rustix::process::{Resource, getrlimit, getuid};

use super::Workspace;
use super::watch::{MOST_MEBIBYTES, MOST_THREADS};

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
const ENVIRONMENT: [[&str; 2]; 5] = [
    ["PATH", "/usr/local/bin:/usr/bin:/bin"],
    ["LANG", "C.UTF-8"],
    ["HOME", "/tmp"],
    ["USER", "student"],
    ["LOGNAME", "student"],
];
/// Some programs greet the player by the name of their account.
const PASSWD: &str = "student:x:1000:1000:Student:/tmp:/bin/sh\n";
const NOBODY: u32 = 65534;
/// The size of /tmp, which holds all that a hand-in writes.
const DISK_BYTES: u64 = 256 << 20;
const SHARED_MEMORY_BYTES: u64 = 16 << 20;

pub struct Bubblewrap {
    visible: Vec<PathBuf>,
    /// The tutor's paths within the visible ones.
    hidden: Vec<PathBuf>,
}

impl Bubblewrap {
    pub fn new(private: &[&Path]) -> Self {
        let settings = fs::read_dir("/etc")
            .into_iter()
            .flatten()
            .flatten()
            .filter(|entry| {
                let name = entry.file_name();
                SETTINGS
                    .iter()
                    .any(|start| name.to_string_lossy().starts_with(start))
            });
        let system = SYSTEM.iter().map(PathBuf::from);
        let visible = Vec::from_iter(system.chain(settings.map(|entry| entry.path())));

        let own = env::home_dir()
            .into_iter()
            .chain([env::temp_dir(), ".".into()]);
        let own = own.chain(private.iter().map(PathBuf::from));
        let mut hidden = Vec::from_iter(own.filter_map(|path| fs::canonicalize(path).ok()));
        hidden.retain(|path| {
            visible
                .iter()
                .any(|folder| path != folder && path.starts_with(folder))
        });
        hidden.sort();
        hidden.dedup_by(|inner, outer| inner.starts_with(outer));
        Self { visible, hidden }
    }

    /// The account to run as in place of root, whose processes Linux would not limit.
    pub fn account(&self) -> Option<u32> {
        getuid().is_root().then_some(NOBODY)
    }

    /// Runs `shell` inside, with the paths of the workspace and the checker as its arguments.
    pub fn command(
        &self,
        shell: &[&str],
        workspace: &Workspace,
        checker: Option<&Path>,
    ) -> io::Result<Command> {
        let mut bwrap = Command::new("bwrap");
        if let Some(account) = self.account() {
            bwrap.uid(account).gid(account).current_dir("/");
        }
        bwrap.args(["--unshare-all", "--unshare-user", "--disable-userns"]);
        bwrap.args(["--as-pid-1", "--die-with-parent", "--new-session"]);
        bwrap.args(["--uid", "1000", "--gid", "1000", "--hostname", "sandbox"]);
        bwrap.arg("--clearenv");
        for variable in ENVIRONMENT {
            bwrap.arg("--setenv").args(variable);
        }

        for path in &self.visible {
            bwrap.arg("--ro-bind-try").args([path, path]);
        }
        for path in &self.hidden {
            match path.is_dir() {
                true => bwrap.arg("--tmpfs").arg(path).arg("--remount-ro").arg(path),
                false => bwrap.args(["--ro-bind", "/dev/null"]).arg(path),
            };
        }
        let input = workspace.folder.path();
        workspace.create("passwd")?.write_all(PASSWD.as_bytes())?;
        let passwd = input.join("passwd");
        bwrap.arg("--ro-bind").arg(passwd).arg("/etc/passwd");
        bwrap.arg("--ro-bind").arg(input).arg("/input");
        bwrap.stdin(Stdio::null());
        if let Some(checker) = checker {
            // Bubblewrap copies the file from its standard input, and so can give it another mode.
            bwrap.stdin(File::open(checker)?);
            bwrap.args(["--perms", "0111", "--file", "0", "/spiel"]);
        }
        bwrap.args(["--proc", "/proc", "--dev", "/dev"]);
        for (folder, bytes) in [("/dev/shm", SHARED_MEMORY_BYTES), ("/tmp", DISK_BYTES)] {
            bwrap.args(["--size", &bytes.to_string(), "--tmpfs", folder]);
        }
        bwrap.args(["--dir", "/tmp/hand-in", "--chdir", "/tmp/hand-in"]);
        bwrap.args(["--remount-ro", "/dev", "--remount-ro", "/"]);

        bwrap.args(["--", "prlimit"]).args(hard_limits());
        bwrap.args(shell).args(["/input", "/spiel"]);
        Ok(bwrap)
    }
}

/// The flags of `prlimit`. They lie above the limits that `watch` keeps, and hold between
/// two of its looks. So a hand-in that wants more is cut short, not failed for a crash.
fn hard_limits() -> [String; 5] {
    let flag = |name: &str, resource, wanted: u64| {
        let allowed = getrlimit(resource).maximum.unwrap_or(u64::MAX);
        format!("--{name}={}", wanted.min(allowed))
    };
    [
        flag("nproc", Resource::Nproc, MOST_THREADS * 5 / 4),
        flag("data", Resource::Data, (4 * MOST_MEBIBYTES) << 20),
        flag("fsize", Resource::Fsize, DISK_BYTES + (1 << 20)),
        flag("nofile", Resource::Nofile, 1024),
        flag("core", Resource::Core, 0),
    ]
}
