//! Flags, wiring and exit codes of the two programs.

mod args;
mod daemon;
mod tutor;

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::Arc;

use clap::Parser;
use clap::error::ContextKind;

use crate::dialogue::input::is_unprintable;
use crate::dialogue::{Keys, Refusal, Style, join};
use crate::games::Shared;
use crate::lobby::{Catalogue, Conversation, GAMES};
use crate::memory::MEBIBYTE;
use crate::terminal;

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
    let outcome = parse::<args::Spield>().and_then(|mut args| match args.command.take() {
        Some(command) => tutor::run(command, args.state_dir),
        None => daemon::run(args),
    });
    outcome.map_or_else(|error| error.report("spield"), |()| ExitCode::SUCCESS)
}

/// Runs the `spiel` program with this process's arguments.
pub fn spiel() -> ExitCode {
    parse()
        .and_then(play)
        .unwrap_or_else(|error| error.report("spiel"))
}

fn play(args: args::Spiel) -> Result<ExitCode, Error> {
    let catalogue = Catalogue::new(GAMES, Shared::alone(args.table_memory * MEBIBYTE));
    let mut conversation = Conversation::new(Arc::new(catalogue), Style::default());
    let mut start_line = args.start_line.join(" ");
    if Keys::split(&start_line).0.is_empty() {
        start_line.insert_str(0, "bits ");
    }
    if let Err(Refusal(reason)) = conversation.open(&start_line) {
        conversation.screen().say(reason);
        return Err(Error::Usage(conversation.screen().take().trim_end().into()));
    }
    match terminal::play(conversation) {
        Ok(exam_failed) => Ok(ExitCode::from(u8::from(exam_failed))),
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(ExitCode::SUCCESS),
        Err(error) => Err(Error::failed(error)),
    }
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
