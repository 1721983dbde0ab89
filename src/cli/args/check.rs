//! The flags that go with `spiel pruefung`.

use std::ffi::OsString;
use std::path::PathBuf;

use super::first_lines::FirstLines;

#[derive(Debug, clap::Args)]
pub struct CheckArgs {
    /// With pruefung: the daemon there holds the exam, and records it under
    /// the token in SPIELD_TOKEN
    #[arg(long, value_name = "HOST:PORT")]
    pub server: Option<String>,

    /// With pruefung donau: the automaton, as text or saved by JFLAP
    #[arg(long = "datei", visible_alias = "file", value_name = "FILE")]
    pub file: Option<PathBuf>,

    #[command(flatten)]
    pub first: FirstLines,

    /// With pruefung: print the verdict as one JSON object
    #[arg(long)]
    pub json: bool,

    /// Makes this process the warden of a check
    #[arg(long, hide = true)]
    pub warden: Option<String>,

    /// With pruefung: your program and its arguments; "spiel hilfe pruefung"
    /// lists the tasks
    #[arg(last = true, value_name = "PROGRAM")]
    pub program: Vec<OsString>,
}

impl CheckArgs {
    /// Whether a flag is given that makes sense only for a check.
    pub fn has_flags(&self) -> bool {
        self.server.is_some() || self.file.is_some() || !self.first.lines.is_empty() || self.json
    }
}
