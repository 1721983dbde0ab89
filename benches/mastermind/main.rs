//! Times the strike table and the solver, each beside its baseline or peers.
//!
//! `cargo bench --bench mastermind -- [--widman FILE] [--mikemag DIR]`

#[path = "../../tests/support/mod.rs"]
mod support;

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
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() {
    let args = Args::parse();
    table::report();
    trees::report(&args);
}
