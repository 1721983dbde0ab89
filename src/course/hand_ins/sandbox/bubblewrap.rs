//! The command line of bubblewrap.
//!
//! The checker runs inside, so a hand-in's hundreds of starts cost no more than
//! outside, and get different process ids. Three things keep it from the program
//! beside it. It is process 1, which nothing inside can kill or stop. Its file may
//! be executed but not read, which closes its memory, its descriptors and its
//! `/proc/1/exe` to processes of the same user. And that file has no name, so that
//! no hand-in can start `spiel` in place of a program of its own.

use std::fs::File;
use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};

use rustix::process::{Resource, getrlimit, getuid};

use super::Workspace;
use super::sight::Sight;
use super::watch::{MOST_MEBIBYTES, MOST_THREADS};

/// Leaves the checker's file open as standard input, and takes away its name.
const UNNAME_CHECKER: &str =
    "exec < /tmp/spiel && chmod 111 /tmp/spiel && rm -f /tmp/spiel || exit 2";

const ENVIRONMENT: [[&str; 2]; 4] = [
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
    sight: Sight,
    /// The account to run as in place of root, whose processes Linux would not limit.
    pub account: Option<u32>,
}

impl Bubblewrap {
    pub fn new(private: &[&Path], checker: &Path) -> Self {
        let account = getuid().is_root().then_some(NOBODY);
        Self {
            sight: Sight::new(private, checker, account.is_some()),
            account,
        }
    }

    /// Runs `script` inside, with the paths of the workspace and the checker as its arguments.
    pub fn command(
        &self,
        script: &str,
        workspace: &Workspace,
        checker: Option<&Path>,
    ) -> io::Result<Command> {
        let mut bwrap = Command::new("bwrap");
        if let Some(account) = self.account {
            bwrap.uid(account).gid(account).current_dir("/");
        }
        bwrap.args(["--unshare-all", "--unshare-user", "--disable-userns"]);
        bwrap.args(["--as-pid-1", "--die-with-parent", "--new-session"]);
        bwrap.args(["--uid", "1000", "--gid", "1000", "--hostname", "sandbox"]);
        bwrap.arg("--clearenv");
        for variable in ENVIRONMENT {
            bwrap.arg("--setenv").args(variable);
        }

        self.sight.restrict(&mut bwrap);
        let input = workspace.folder.path();
        workspace.create("passwd")?.write_all(PASSWD.as_bytes())?;
        let passwd = input.join("passwd");
        bwrap.arg("--ro-bind").arg(passwd).arg("/etc/passwd");
        bwrap.arg("--ro-bind").arg(input).arg("/input");
        bwrap.args(["--proc", "/proc", "--dev", "/dev"]);
        let checker_bytes = checker.map_or(Ok(0), |path| path.metadata().map(|file| file.len()))?;
        let disk_bytes = DISK_BYTES + checker_bytes;
        for (folder, bytes) in [("/dev/shm", SHARED_MEMORY_BYTES), ("/tmp", disk_bytes)] {
            bwrap.args(["--size", &bytes.to_string(), "--tmpfs", folder]);
        }
        let script = match checker {
            Some(checker) => {
                // Bubblewrap copies the file from its standard input.
                bwrap.stdin(File::open(checker)?);
                bwrap.args(["--file", "0", "/tmp/spiel"]);
                format!("{UNNAME_CHECKER}\n{script}")
            }
            None => {
                bwrap.stdin(Stdio::null());
                script.to_owned()
            }
        };
        bwrap.args(["--dir", "/tmp/hand-in", "--chdir", "/tmp/hand-in"]);
        bwrap.args(["--remount-ro", "/dev", "--remount-ro", "/"]);

        bwrap.args(["--", "prlimit"]).args(hard_limits());
        bwrap.args(["sh", "-c", &script, "sh", "/input", "/proc/self/fd/0"]);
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
