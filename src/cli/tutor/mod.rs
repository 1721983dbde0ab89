//! The tutor's commands. Data goes to standard output, and remarks go to standard error.

mod exams;
mod files;
mod grades;
mod output;
mod points;
mod roster;
mod student;
mod tasks;
mod typed;

use std::path::PathBuf;

use super::Error;
use super::args::tutor::{RosterCommand, TaskCommand, TutorCommand};
use crate::gradebook::{self, Gradebook};

/// The systemd unit keeps its state here.
const DEFAULT_STATE_DIR: &str = "/var/lib/spield";

impl From<gradebook::Error> for Error {
    fn from(error: gradebook::Error) -> Self {
        Self::failed(error)
    }
}

pub fn run(command: TutorCommand, state_dir: Option<PathBuf>) -> Result<(), Error> {
    let gradebook = &Gradebook::new(&state_dir.unwrap_or_else(|| DEFAULT_STATE_DIR.into()));
    match command {
        TutorCommand::Roster(command) => match command {
            RosterCommand::Import(args) => roster::import(gradebook, &args),
            RosterCommand::Reissue { id, output, .. } => {
                roster::reissue(gradebook, id.as_deref(), output.as_deref())
            }
            RosterCommand::List { excel } => roster::list(gradebook, typed::format(excel)),
            RosterCommand::Remove { id } => student::remove(gradebook, &id),
        },
        TutorCommand::Task(command) => match command {
            TaskCommand::Set {
                task,
                points,
                deadline,
            } => tasks::set(gradebook, &task, points.as_deref(), deadline.as_deref()),
            TaskCommand::Extend { task, id, deadline } => {
                tasks::extend(gradebook, &task, &id, &deadline)
            }
            TaskCommand::List => tasks::list(gradebook),
        },
        TutorCommand::Grade(args) => grades::grade(gradebook, args),
        TutorCommand::Points(args) => points::points(gradebook, &args),
        TutorCommand::Show { words } => student::show(gradebook, &words.join(" ")),
        TutorCommand::Results { exam, excel } => {
            exams::results(gradebook, exam.as_deref(), typed::format(excel))
        }
        TutorCommand::Tree { id, exam } => exams::tree(gradebook, &id, &exam),
        TutorCommand::SameTrees { exam } => exams::same_trees(gradebook, &exam),
        TutorCommand::Backup { file } => files::back_up(gradebook, &file),
    }
}
