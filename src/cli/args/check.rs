//! The flags that go with `spiel pruefung`.

use std::ffi::OsString;
use std::path::PathBuf;

#[derive(Debug, clap::Args)]
pub struct CheckArgs {
    /// With pruefung: the daemon there holds the exam, and records it under
    /// the token in SPIELD_TOKEN
    #[arg(long, value_name = "HOST:PORT")]
    pub server: Option<String>,

    /// With pruefung donau: the automaton, as text or saved by JFLAP
    #[arg(long = "datei", visible_alias = "file", value_name = "FILE")]
    pub file: Option<PathBuf>,

    /// With pruefung bits-programm, bits, bits-ersatz, muenzen-programm or
    /// geheimcode: your program and its arguments
    #[arg(last = true, value_name = "PROGRAM")]
    pub program: Vec<OsString>,
}
