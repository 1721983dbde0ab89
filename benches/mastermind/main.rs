//! Times the strike table and the solver, each beside its baseline or peers.
//!
//! `cargo bench --bench mastermind -- [PART …] [--widman FILE] [--mikemag DIR] [--python FILE]`

#[path = "../../tests/support/mod.rs"]
mod support;

mod plain_search;
mod search;
mod table;
mod trees;

use std::path::PathBuf;

use clap::Parser;

#[derive(Parser)]
struct Args {
    /// The program mmstrat of widmaN/mastermind-strategy
    #[arg(long, value_name = "FILE")]
    widman: Option<PathBuf>,
    /// Programs of mikemag/Mastermind, one per job, named like mastermind-8x5-minimax
    #[arg(long, value_name = "DIR")]
    mikemag: Option<PathBuf>,
    /// A Python that has the package ortools
    #[arg(long, value_name = "FILE")]
    python: Option<PathBuf>,
    /// How many games to play for the means
    #[arg(long, default_value_t = 500)]
    games: u32,
    /// Which parts to run [default: all]
    #[arg(value_parser = ["table", "trees", "games", "puzzles", "estimates", "means"])]
    parts: Vec<String>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() {
    let args = Args::parse();
    let parts: [(&str, &dyn Fn()); 6] = [
        ("table", &table::report),
        ("trees", &|| trees::report(&args)),
        ("games", &search::games),
        ("puzzles", &|| search::number_mind(&args)),
        ("estimates", &search::estimates),
        ("means", &|| search::means(args.games)),
    ];
    for (name, report) in parts {
        if args.parts.is_empty() || args.parts.iter().any(|part| part == name) {
            report();
        }
    }
}
