//! Flags, wiring and exit codes of the two programs.

mod args;
mod daemon;
mod hand_ins;
mod player;
mod tutor;

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::Arc;

use clap::error::ContextKind;
use clap::{CommandFactory, Parser};
use signal_hook::consts::SIGXFSZ;

use crate::strings::{is_unprintable, join};
use crate::tasks::UnknownTask;

/// Why a program stops early, in one line for standard error.
#[derive(Debug, thiserror::Error)]
enum Error {
    /// The command line is wrong: exit code 2.
    #[error("{0}")]
    Usage(String),
    /// The command could not be carried out: exit code 1.
    #[error("{0}")]
    Failed(String),
}

impl From<UnknownTask> for Error {
    fn from(error: UnknownTask) -> Self {
        Self::Usage(error.to_string())
    }
}

impl Error {
    fn failed(cause: impl Display) -> Self {
        Self::Failed(cause.to_string())
    }

    fn report(self, program: &str) -> ExitCode {
        // The cause may quote a file name or an argument.
        let line = self.to_string().replace(is_unprintable, "?");
        let _ = writeln!(io::stderr(), "{program}: {line}");
        ExitCode::from(match self {
            Self::Usage(_) => 2,
            Self::Failed(_) => 1,
        })
    }
}

/// Runs the `spield` program with this process's arguments.
pub fn spield() -> ExitCode {
    // By default a write past `ulimit -f` kills the process. With a handler for that
    // signal the write only fails, as it does on a full disk, and the failure is reported.
    let _ = signal_hook::flag::register(SIGXFSZ, Arc::default());
    let outcome = parse::<args::daemon::Spield>().and_then(|mut args| match args.command.take() {
        Some(command) => tutor::run(command, args.state_dir),
        None => daemon::run(args),
    });
    outcome.map_or_else(|error| error.report("spield"), |()| ExitCode::SUCCESS)
}

/// Runs the `spiel` program with this process's arguments.
pub fn spiel() -> ExitCode {
    let outcome = parse::<args::player::Spiel>()
        .map_err(player::reconsider)
        .and_then(|args| match &args.command {
            Some(args::player::SpielCommand::HandIns(args)) => hand_ins::run(args),
            None => player::run(args),
        });
    outcome.unwrap_or_else(|error| error.report("spiel"))
}

/// The flags of both programs, from which the man pages and completions are written.
pub fn command_lines() -> [clap::Command; 2] {
    [
        args::daemon::Spield::command(),
        args::player::Spiel::command(),
    ]
}

/// Like `T::parse`, but a mistake gets one line instead of a usage text.
fn parse<T: Parser>() -> Result<T, Error> {
    T::try_parse().map_err(|mut error| {
        if !error.use_stderr() {
            error.exit();
        }
        error.remove(ContextKind::Usage);
        Error::Usage(join(error.to_string().split_whitespace(), " "))
    })
}
