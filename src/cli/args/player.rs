//! The command line of `spiel`.

use clap::{Parser, Subcommand, value_parser};

use super::MOST_MEBIBYTES;
use super::check::CheckArgs;
use super::hand_ins::HandInsArgs;

/// Play Viele Bits, the Danube puzzle, a coin game and Mastermind in the terminal
///
/// Without arguments this is Viele Bits; "spiel menue" lists all games, and
/// "spiel hilfe GAME" explains one. "spiel pruefung TASK -- PROGRAM" checks your
/// own solution. The exit status of a check is 0 for passed, 1 for failed, 3 for
/// not judged, and 4 for a pass that the server could not store. It is 2 for a
/// start line that is refused or a check that cannot be carried out.
#[derive(Debug, Parser)]
#[command(name = "spiel", version, term_width = 80)]
// "spiel help" is a start line, and behind a start line "hand-ins" is one of its words.
#[command(disable_help_subcommand = true, args_conflicts_with_subcommands = true)]
pub struct Spiel {
    /// Memory for the strike table
    #[arg(long, value_name = "MIB", default_value_t = 512, value_parser = value_parser!(u64).range(1..=MOST_MEBIBYTES))]
    pub table_memory: u64,

    /// A game and its options, such as: muenzen anzahl=10 sprache=en
    #[arg(value_name = "START LINE")]
    pub start_line: Vec<String>,

    #[command(flatten)]
    pub check: CheckArgs,

    #[command(subcommand)]
    pub command: Option<SpielCommand>,
}

#[derive(Debug, Subcommand)]
pub enum SpielCommand {
    /// For tutors: build and check a whole course's hand-ins in a sandbox
    ///
    /// Writes DIR/grades.csv for "spield grade --from", and DIR/feedback.zip for
    /// the course system. After Ctrl-C the same command goes on where it stopped.
    /// The exit status is 0 when every hand-in has a row, whatever the verdicts.
    HandIns(HandInsArgs),
}
