//! Runs a shell script on a hand-in, inside bubblewrap or, on request, without it.

mod bubblewrap;
mod usage;
mod watch;

use std::env;
use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::os::unix::fs::{PermissionsExt, chown};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;

use tempfile::TempDir;

use super::archive::Files;
use super::schedule::Slot;
use crate::strings::is_unprintable;
use bubblewrap::Bubblewrap;

pub use watch::Cut;

/// How much of a script's standard error is kept, from its start.
const KEPT_MESSAGES: u64 = 8 << 10;

pub struct Sandbox {
    /// None for `--no-sandbox`.
    bubblewrap: Option<Bubblewrap>,
    /// This program's own file, which also checks each hand-in.
    checker: PathBuf,
}

/// A temporary folder that holds one hand-in. A script in the sandbox can only read it.
pub struct Workspace {
    folder: TempDir,
    /// The account that must be able to read it, if that is not this process's own.
    reader: Option<u32>,
}

/// A script starts in an empty folder. `$1` is the workspace, `$2` is `spiel`
/// if the script needs it, and the `arguments` follow.
pub struct Script<'a> {
    pub text: &'a str,
    pub arguments: &'a [String],
    pub needs_checker: bool,
    pub time: Duration,
}

pub struct Ended {
    pub status: Result<ExitStatus, Cut>,
    /// The start of its standard error, fit to be shown.
    pub messages: String,
}

impl Sandbox {
    /// `private` are the tutor's own paths, which stay hidden even within a system folder.
    pub fn bubblewrap(private: &[&Path]) -> io::Result<Self> {
        Ok(Self {
            bubblewrap: Some(Bubblewrap::new(private)),
            checker: env::current_exe()?,
        })
    }

    pub fn none() -> io::Result<Self> {
        Ok(Self {
            bubblewrap: None,
            checker: env::current_exe()?,
        })
    }

    /// A workspace with the files in its folder `source`.
    pub fn workspace(&self, files: &Files) -> io::Result<Workspace> {
        let reader = self.bubblewrap.as_ref().and_then(Bubblewrap::account);
        // Another account may not be able to reach the tutor's own temporary folder.
        let parent = reader.map_or_else(env::temp_dir, |_| "/tmp".into());
        let folder = tempfile::Builder::new()
            .prefix("spiel-")
            .permissions(PermissionsExt::from_mode(0o700))
            .tempdir_in(parent)?;
        let workspace = Workspace { folder, reader };
        for (path, bytes) in files {
            let mut file = workspace.create(&format!("source/{path}"))?;
            file.write_all(bytes)?;
            if bytes.starts_with(b"#!") || bytes.starts_with(b"\x7fELF") {
                file.set_permissions(PermissionsExt::from_mode(0o700))?;
            }
        }
        Ok(workspace)
    }

    /// Runs the script until it ends or is cut short. Its standard output goes to `output`.
    pub fn run(
        &self,
        script: &Script,
        workspace: &Workspace,
        output: &File,
        slot: &Slot,
    ) -> io::Result<Ended> {
        let mut messages = tempfile::tempfile()?;
        let shell = ["sh", "-c", script.text, "sh"];
        let own_folder;
        let mut command = match &self.bubblewrap {
            Some(bubblewrap) => {
                let checker = script.needs_checker.then_some(self.checker.as_path());
                bubblewrap.command(&shell, workspace, checker)?
            }
            None => {
                own_folder = tempfile::tempdir_in(&workspace.folder)?;
                let mut command = Command::new(shell[0]);
                command
                    .args(&shell[1..])
                    .arg(fs::canonicalize(&workspace.folder)?)
                    .arg(&self.checker);
                command.current_dir(&own_folder).stdin(Stdio::null());
                command
            }
        };
        command.args(script.arguments);
        command
            .stdout(output.try_clone()?)
            .stderr(messages.try_clone()?);
        // Ctrl-C must not reach the script, or its end would look like a failed build.
        command.process_group(0);
        let child = command.spawn().map_err(|cause| {
            let program = command.get_program().display();
            io::Error::new(cause.kind(), format!("cannot start {program}: {cause}"))
        })?;
        Ok(Ended {
            status: watch::watch(child, script.time, slot)?,
            messages: read_messages(&mut messages)?,
        })
    }
}

impl Workspace {
    /// Creates a file, with the folders above it.
    pub fn create(&self, path: &str) -> io::Result<File> {
        let path = self.folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap_or(&path))?;
        let file = File::create(&path)?;
        if self.reader.is_some() {
            for made in path
                .ancestors()
                .take_while(|made| made.starts_with(&self.folder))
            {
                chown(made, self.reader, self.reader)?;
            }
        }
        Ok(file)
    }
}

fn read_messages(file: &mut File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(KEPT_MESSAGES).read_to_end(&mut bytes)?;
    let text = String::from_utf8_lossy(&bytes)
        .replace('\r', "")
        .replace('\t', " ");
    Ok(text
        .trim_end()
        .replace(|letter| letter != '\n' && is_unprintable(letter), "?"))
}
