//! The command line of `spield`.

use std::net::{SocketAddr, ToSocketAddrs};
use std::path::PathBuf;

use clap::{Parser, ValueEnum, value_parser};

use super::MOST_MEBIBYTES;
use super::tutor::TutorCommand;

/// The largest value of a flag for time: a year. Anything longer is a typing error.
const MOST_SECONDS: u64 = 366 * 24 * 3600;

/// Serve Viele Bits, the Danube puzzle, a coin game and Mastermind over TCP
///
/// Players connect with telnet or nc. RUST_LOG sets the log level. The
/// subcommands keep the gradebook, also while the daemon runs.
#[derive(Debug, Parser)]
#[command(name = "spield", version, term_width = 80)]
pub struct Spield {
    /// Serve the menu here, or with a start line one game; repeatable
    /// [default: 127.0.0.1:2323, unless systemd passes sockets]
    #[arg(long, value_name = "ADDR[=START LINE]", value_parser = parse_listen)]
    pub listen: Vec<Listen>,

    /// The language that players start in
    #[arg(long, value_enum, ignore_case = true, default_value_t = Language::De)]
    pub lang: Language,

    /// Switch these games off
    #[arg(long, value_name = "GAME,...", value_delimiter = ',')]
    pub without: Vec<String>,

    /// Always hide what solves a task of the sheets, such as bitknacker; without
    /// this flag it is hidden while the task's deadline lies ahead
    #[arg(long)]
    pub no_spoilers: bool,

    /// Keep the gradebook in this directory; without it the daemon stores nothing
    /// [default for the subcommands: /var/lib/spield]
    #[arg(long, value_name = "DIR", global = true)]
    pub state_dir: Option<PathBuf>,

    #[command(flatten)]
    pub limits: LimitArgs,

    #[command(subcommand)]
    pub command: Option<TutorCommand>,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct LimitArgs {
    /// Players at a time; a newcomer displaces one who has been silent for 10 seconds
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = value_parser!(u32).range(1..=1_000_000))]
    pub max_connections: u32,

    /// Close a connection that sends no line for this long
    #[arg(long, value_name = "SECONDS", default_value_t = 1800, value_parser = value_parser!(u64).range(1..=MOST_SECONDS))]
    pub idle_timeout: u64,

    /// Close a connection that does not read its output for this long
    #[arg(long, value_name = "SECONDS", default_value_t = 30, value_parser = value_parser!(u64).range(1..=MOST_SECONDS))]
    pub write_timeout: u64,

    /// Memory for all players' strike tables; one player gets half
    #[arg(long, value_name = "MIB", default_value_t = 1024, value_parser = value_parser!(u64).range(1..=MOST_MEBIBYTES))]
    pub table_memory: u64,

    /// Computations that run at a time; the others are paused, and all take turns
    /// [default: the number of cores, at most 4]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    pub workers: Option<u16>,

    /// Stop a computation after this much CPU time
    #[arg(long, value_name = "SECONDS", default_value_t = 120, value_parser = value_parser!(u64).range(1..=MOST_SECONDS))]
    pub time_limit: u64,

    /// Let all others go first after this much work for a client that sends ahead
    #[arg(long, value_name = "MICROSECONDS", default_value_t = 100, value_parser = value_parser!(u64).range(1..=100_000))]
    pub time_slice: u64,

    /// Log the same kind of message at most this often a minute
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = value_parser!(u32).range(1..))]
    pub log_rate: u32,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Language {
    De,
    En,
}

#[derive(Clone, Debug)]
pub struct Listen {
    pub address: SocketAddr,
    pub start_line: Option<String>,
}

#[derive(Debug, thiserror::Error)]
#[error("expected an address and a port, such as 127.0.0.1:2323 or [::1]:2323")]
struct NotAnAddress;

fn parse_listen(value: &str) -> Result<Listen, NotAnAddress> {
    let (address, start_line) = match value.split_once('=') {
        Some((address, start_line)) => (address, Some(start_line.to_owned())),
        None => (value, None),
    };
    let resolved = address.trim().to_socket_addrs().ok();
    let address = resolved
        .and_then(|mut addresses| addresses.next())
        .ok_or(NotAnAddress)?;
    Ok(Listen {
        address,
        start_line,
    })
}
