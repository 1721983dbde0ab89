//! Both programs' command lines. The program that writes the man pages and
//! completions reads this file too, so it may use nothing else of the crate.

use std::ffi::OsString;
use std::net::{SocketAddr, ToSocketAddrs};
use std::path::PathBuf;

use clap::{Parser, Subcommand, ValueEnum, value_parser};

/// A year; anything longer is a typing error.
const MOST_SECONDS: u64 = 366 * 24 * 3600;
/// A tebibyte.
const MOST_MEBIBYTES: u64 = 1 << 20;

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

    /// Serve nothing that solves a task of the sheets: bitknacker, and the
    /// tips and solutions of donau and muenzen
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

#[derive(Debug, Subcommand)]
pub enum TutorCommand {
    /// Manage the class list and its tokens
    #[command(subcommand, arg_required_else_help = false)]
    Roster(RosterCommand),
    /// Set and list the tasks' points and deadlines
    #[command(subcommand, arg_required_else_help = false)]
    Task(TaskCommand),
    /// Enter your own grade for a task; it outranks an exam's
    Grade {
        /// The student's id
        id: String,
        /// bits-programm, bits, donau or muenzen-programm
        task: String,
        /// Whole or half points, or "none" to take the grade back
        #[arg(allow_negative_numbers = true)]
        points: String,
    },
    /// Print every student's points as CSV, or fill them into a course system's list
    Points(PointsArgs),
    /// Print one student's points and attempts, and why their last attempt failed
    Show {
        /// The student's id
        id: String,
    },
    /// Print the groups of students whose programs played the same decision tree
    SameTrees {
        /// The exam: bits or geheimcode
        #[arg(default_value = "bits")]
        exam: String,
    },
    /// Print every student's exam results as CSV
    Results {
        /// Only this exam: bits, geheimcode or donau [default: the first two]
        #[arg(long, value_name = "NAME")]
        exam: Option<String>,
        /// Write for a German Excel: semicolons and a byte order mark
        #[arg(long)]
        excel: bool,
    },
    /// Print the decision tree that a student's best passing program played
    Tree {
        /// The student's id
        id: String,
        /// The exam: bits or geheimcode
        #[arg(default_value = "bits")]
        exam: String,
    },
    /// Copy the gradebook to a new file, safely while the daemon runs
    Backup {
        /// The file to create
        file: PathBuf,
    },
}

#[derive(Debug, Subcommand)]
pub enum TaskCommand {
    /// Change a task's points or its deadline; the students' points follow
    Set {
        /// bits-programm, bits, donau or muenzen-programm
        task: String,
        /// Whole or half points
        #[arg(
            long,
            value_name = "N",
            required_unless_present = "deadline",
            allow_negative_numbers = true
        )]
        points: Option<String>,
        /// In local time, such as '2027-01-12 23:59', or "none"
        #[arg(long, value_name = "TIME")]
        deadline: Option<String>,
    },
    /// Print the tasks as CSV
    List,
}

#[derive(Debug, clap::Args)]
pub struct PointsArgs {
    /// Write for a German Excel: semicolons, decimal commas and a byte order mark
    #[arg(long, conflicts_with = "into")]
    pub excel: bool,
    /// Print this CSV file with the points filled in, and otherwise unchanged
    #[arg(long, value_name = "FILE", requires = "column")]
    pub into: Option<PathBuf>,
    /// The heading of the column to fill in
    #[arg(long, value_name = "NAME", requires = "into")]
    pub column: Option<String>,
    /// Fill in this task's points instead of the total
    #[arg(long, requires = "into")]
    pub task: Option<String>,
    /// Find the students by the column with this heading
    #[arg(long, value_name = "NAME", requires = "into")]
    pub id_column: Option<String>,
}

#[derive(Debug, Subcommand)]
pub enum RosterCommand {
    /// Add the new students of a class list, and print their tokens as CSV
    Import {
        /// The course system's list: CSV, xlsx, xls or ods
        file: PathBuf,
        /// Take the ids from the column with this heading
        #[arg(long, value_name = "NAME")]
        id_column: Option<String>,
        /// Write the tokens to this new file, which only its owner can read
        #[arg(long, value_name = "FILE")]
        output: Option<PathBuf>,
    },
    /// Print the class as CSV
    List {
        /// Write for a German Excel
        #[arg(long)]
        excel: bool,
    },
    /// Replace a student's token, and print the new one as CSV
    Reissue {
        /// The student's id
        #[arg(required_unless_present = "all")]
        id: Option<String>,
        /// Replace every student's token
        #[arg(long, conflicts_with = "id")]
        all: bool,
        /// Write the tokens to this new file, which only its owner can read
        #[arg(long, value_name = "FILE")]
        output: Option<PathBuf>,
    },
    /// Delete a student, and say which results and points go with them
    Remove {
        /// The student's id
        id: String,
    },
}

/// Play Viele Bits, the Danube puzzle, a coin game and Mastermind in the terminal
///
/// Without arguments this is Viele Bits; "spiel menue" lists all games, and
/// "spiel hilfe GAME" explains one. "spiel pruefung TASK -- PROGRAM" checks your
/// own solution. The exit status is 1 after a failed exam, 2 for a start line
/// that is refused or a check that cannot be carried out, and otherwise 0.
#[derive(Debug, Parser)]
#[command(name = "spiel", version, term_width = 80)]
pub struct Spiel {
    /// Memory for the strike table
    #[arg(long, value_name = "MIB", default_value_t = 512, value_parser = value_parser!(u64).range(1..=MOST_MEBIBYTES))]
    pub table_memory: u64,

    /// A game and its options, such as: muenzen anzahl=10 sprache=en
    #[arg(value_name = "START LINE")]
    pub start_line: Vec<String>,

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

fn parse_listen(value: &str) -> Result<Listen, &'static str> {
    let (address, start_line) = match value.split_once('=') {
        Some((address, start_line)) => (address, Some(start_line.to_owned())),
        None => (value, None),
    };
    let resolved = address.trim().to_socket_addrs().ok();
    let address = resolved
        .and_then(|mut addresses| addresses.next())
        .ok_or("expected an address and a port, such as 127.0.0.1:2323 or [::1]:2323")?;
    Ok(Listen {
        address,
        start_line,
    })
}
