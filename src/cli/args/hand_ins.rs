//! The command line of `spiel hand-ins`.

use std::path::PathBuf;

use super::first_lines::FirstLines;
use crate::strings::join;
use crate::tasks::{Sheet, Task};

#[derive(Debug, clap::Args)]
pub struct HandInsArgs {
    #[arg(help = task_help())]
    pub task: String,

    /// The zip file from Moodle, Canvas or ILIAS, or a folder laid out the
    /// same way, or one with a folder or file per id
    pub source: PathBuf,

    /// The folder for grades.csv, feedback.zip, the reports and the sources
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

    /// Check nothing, and open a shell in the sandbox, in a copy of this
    /// student's files
    #[arg(long, value_name = "ID", conflicts_with = "no_sandbox")]
    pub shell: Option<String>,

    /// Run the students' code with all your rights and files
    #[arg(long)]
    pub no_sandbox: bool,
}

fn task_help() -> String {
    let sheets = join(Sheet::all().into_iter().map(Sheet::name), ", ");
    let tasks = join(Task::all(), ", ");
    format!("A whole sheet ({sheets}), or one task ({tasks})")
}
