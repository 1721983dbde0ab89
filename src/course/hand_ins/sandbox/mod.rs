//! Runs a shell script on a hand-in, inside bubblewrap or, on request, without it.

mod bubblewrap;
mod sight;
mod usage;
mod watch;

use std::env;
use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::os::unix::fs::{PermissionsExt, chown};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use tempfile::TempDir;

use super::archive::Files;
use crate::strings::is_unprintable;
use bubblewrap::Bubblewrap;
use watch::Cut;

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

/// A script starts in an empty folder. `$1` is the workspace, and the `arguments` follow `$2`.
/// If it needs the checker, it may `exec "$2"`, and must keep its standard input from all else.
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

impl Ended {
    pub fn has_succeeded(&self) -> bool {
        self.status.is_ok_and(|status| status.success())
    }
}

impl Sandbox {
    /// `private` are the tutor's own paths, which stay hidden even within a system folder.
    pub fn bubblewrap(private: &[&Path]) -> io::Result<Self> {
        let checker = env::current_exe()?;
        Ok(Self {
            bubblewrap: Some(Bubblewrap::new(private, &checker)),
            checker,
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
        let reader = self.bubblewrap.as_ref().and_then(|bwrap| bwrap.account);
        // Another account may not be able to reach the tutor's own temporary folder.
        let parent = reader.map_or_else(env::temp_dir, |_| "/tmp".into());
        let folder = tempfile::Builder::new()
            .prefix("spiel-")
            .permissions(PermissionsExt::from_mode(0o700))
            .tempdir_in(parent)?;
        let workspace = Workspace { folder, reader };
        workspace.create_folder(&workspace.folder.path().join("source"))?;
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
        interrupted: &AtomicBool,
    ) -> io::Result<Ended> {
        let mut messages = tempfile::tempfile()?;
        let own_folder;
        let mut command = match &self.bubblewrap {
            Some(bubblewrap) => {
                let checker = script.needs_checker.then_some(self.checker.as_path());
                bubblewrap.command(script.text, workspace, checker)?
            }
            None => {
                own_folder = tempfile::tempdir_in(&workspace.folder)?;
                let mut command = Command::new("sh");
                command
                    .args(["-c", script.text, "sh"])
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
        Ok(Ended {
            status: watch::watch(start(command)?, script.time, interrupted)?,
            messages: read_messages(&mut messages)?,
        })
    }

    /// Runs a script on the tutor's own terminal, for as long as they like.
    pub fn attend(
        &self,
        script: &str,
        workspace: &Workspace,
        interrupted: &AtomicBool,
    ) -> io::Result<Result<ExitStatus, Cut>> {
        let bubblewrap = self.bubblewrap.as_ref().ok_or(io::ErrorKind::Unsupported)?;
        let mut command = bubblewrap.command(script, workspace, None)?;
        command.arg(env::var_os("TERM").unwrap_or_default());
        command.stdin(Stdio::inherit());
        watch::watch(start(command)?, Duration::MAX, interrupted)
    }
}

fn start(mut command: Command) -> io::Result<Child> {
    // Ctrl-C must not reach the script, or its end would look like a failed build.
    command.process_group(0).spawn().map_err(|cause| {
        let program = command.get_program().display();
        io::Error::new(cause.kind(), format!("cannot start {program}: {cause}"))
    })
}

impl Workspace {
    /// Creates a file, with the folders above it.
    pub fn create(&self, path: &str) -> io::Result<File> {
        let path = self.folder.path().join(path);
        self.create_folder(path.parent().unwrap_or(&path))?;
        let file = File::create(&path)?;
        chown(path, self.reader, self.reader)?;
        Ok(file)
    }

    fn create_folder(&self, path: &Path) -> io::Result<()> {
        fs::create_dir_all(path)?;
        let folders = path.ancestors();
        folders
            .take_while(|folder| folder.starts_with(&self.folder))
            .try_for_each(|folder| chown(folder, self.reader, self.reader))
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
