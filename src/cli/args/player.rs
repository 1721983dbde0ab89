//! The command line of `spiel`.

use clap::{Parser, value_parser};

use super::MOST_MEBIBYTES;
use super::check::CheckArgs;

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

    #[command(flatten)]
    pub check: CheckArgs,
}
