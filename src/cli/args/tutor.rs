//! The subcommands of `spield`, with which a tutor keeps the gradebook.

use std::fmt::Display;
use std::path::PathBuf;

use clap::Subcommand;
use clap::builder::NonEmptyStringValueParser;

use crate::strings::join;
use crate::tasks::{Scope, Task};

#[derive(Debug, Subcommand)]
pub enum TutorCommand {
    /// Manage the class list and its tokens
    #[command(subcommand, arg_required_else_help = false)]
    Roster(RosterCommand),
    /// Set and list the tasks' points and deadlines
    #[command(subcommand, arg_required_else_help = false)]
    Task(TaskCommand),
    /// Enter your own grade for a task, or a whole file of grades; your grade outranks an exam and a suggestion
    #[command(
        override_usage = "spield grade <ID> <TASK> <POINTS> [--comment <TEXT>]\n       spield grade --from <FILE>"
    )]
    Grade(GradeArgs),
    /// Print every student's points as CSV, or fill them into a course system's list
    Points(PointsArgs),
    /// Print one student's points, attempts and automata, and why their last attempt failed
    Show {
        /// The student's id, or a part of their name
        #[arg(required = true, value_name = "STUDENT")]
        words: Vec<String>,
    },
    /// Print the groups of students whose programs played the same decision tree
    SameTrees {
        #[arg(default_value = Task::Bits.name(), help = one_of(Task::strategies()))]
        exam: String,
    },
    /// Print every student's exam results as CSV
    Results {
        #[arg(long, value_name = "NAME", help = exam_help())]
        exam: Option<String>,
        /// Write for a German Excel: semicolons and a byte order mark
        #[arg(long)]
        excel: bool,
    },
    /// Print the decision tree that a student's best passing program played, or their automaton
    Tree {
        /// The student's id
        id: String,
        #[arg(default_value = Task::Bits.name(), help = one_of(Task::exams()))]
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
    /// Change a task's points, or the deadline of a task or a sheet; the students' points follow
    Set {
        #[arg(help = one_of(Scope::graded_names()))]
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
    /// Give one student a later deadline than the class
    Extend {
        #[arg(help = one_of(Scope::graded_names()))]
        task: String,
        /// The student's id
        id: String,
        /// In local time, such as '2027-01-19 23:59', or "none" to take the extension back
        #[arg(long, value_name = "TIME")]
        deadline: String,
    },
    /// Print the tasks as CSV, and name the students who have an extension
    List,
}

#[derive(Debug, clap::Args)]
pub struct GradeArgs {
    /// The student's id
    #[arg(required_unless_present = "from")]
    pub id: Option<String>,
    #[arg(required_unless_present = "from", help = one_of(Task::graded()))]
    pub task: Option<String>,
    /// Whole or half points, or "none" to take the grade back
    #[arg(required_unless_present = "from", allow_negative_numbers = true)]
    pub points: Option<String>,
    /// A line that the student reads beside the points; '' removes it
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub comment: Option<String>,
    /// Store every row of this grades.csv that has points, or none if a row is refused
    #[arg(long, value_name = "FILE", conflicts_with_all = ["id", "comment"])]
    pub from: Option<PathBuf>,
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
    /// Add up only this sheet or task; repeat it for several [default: all tasks]
    #[arg(long = "task", value_name = "TASK", requires = "into")]
    pub tasks: Vec<String>,
    /// Also fill those tasks' comments into the column with this heading
    #[arg(long, value_name = "NAME", requires = "into")]
    pub comment_column: Option<String>,
    /// Find the students by the column with this heading
    #[arg(long, value_name = "NAME", requires = "into")]
    pub id_column: Option<String>,
}

#[derive(Debug, Subcommand)]
pub enum RosterCommand {
    /// Add the new students of a class list, and print their tokens as CSV
    Import(ImportArgs),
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

#[derive(Debug, clap::Args)]
pub struct ImportArgs {
    /// The course system's list: CSV, xlsx, xls or ods
    pub file: PathBuf,
    /// Take the ids from the column with this heading
    #[arg(long, value_name = "NAME")]
    pub id_column: Option<String>,
    /// Write the tokens to this new file, which only its owner can read
    #[arg(long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Make the output a copy of the list, with the tokens in this column; it is added if need be
    #[arg(long, value_name = "COLUMN", requires = "output", value_parser = NonEmptyStringValueParser::new())]
    pub tokens_into: Option<String>,
}

fn one_of(names: impl Iterator<Item = impl Display>) -> String {
    format!("One of {}", join(names, ", "))
}

fn exam_help() -> String {
    let exams = join(Task::exams(), ", ");
    let default = join(Task::strategies(), " and ");
    format!("Only this exam, one of {exams} [default: {default}]")
}
