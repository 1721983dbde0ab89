//! The command line of `spiel hand-ins`.

use std::path::PathBuf;

use super::first_lines::FirstLines;

#[derive(Debug, clap::Args)]
pub struct HandInsArgs {
    /// Any task of "spiel pruefung", such as bits-programm
    pub task: String,

    /// The zip file from Moodle, Canvas or ILIAS, or a folder laid out the
    /// same way, or one with a folder or file per id
    pub source: PathBuf,

    /// The folder for grades.csv, feedback.zip and the reports
    #[arg(long, value_name = "DIR")]
    pub output: PathBuf,

    /// The class list that "spield roster import" takes; it says whose each
    /// hand-in is
    #[arg(long, value_name = "FILE")]
    pub list: Option<PathBuf>,

    /// The list's column with the ids, if the import was given one
    #[arg(long, value_name = "NAME", requires = "list")]
    pub id_column: Option<String>,

    /// A shell command that builds a hand-in, in its folder
    #[arg(long, value_name = "COMMAND")]
    pub build: Option<String>,

    /// A shell command that starts a hand-in's program, in its folder
    #[arg(long, value_name = "COMMAND")]
    pub run: Option<String>,

    #[command(flatten)]
    pub first: FirstLines,

    /// The language of the students' comments and reports
    #[arg(long, default_value = "de", value_parser = ["de", "en"])]
    pub lang: String,

    /// Run the students' code with all your rights and files
    #[arg(long)]
    pub no_sandbox: bool,
}
