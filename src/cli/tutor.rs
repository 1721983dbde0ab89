//! The tutor's commands. Data goes to standard output, remarks to standard error.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::Error;
use super::args::{RosterCommand, TutorCommand};
use crate::dialogue::input::{self, quote};
use crate::exam::SUBJECTS;
use crate::gradebook::{self, Gradebook, Issued, export, roster};

/// Where the systemd unit keeps its state.
const DEFAULT_STATE_DIR: &str = "/var/lib/spield";

impl From<gradebook::Error> for Error {
    fn from(error: gradebook::Error) -> Self {
        Self::failed(error)
    }
}

pub fn run(command: TutorCommand, state_dir: Option<PathBuf>) -> Result<(), Error> {
    let gradebook = Gradebook::new(&state_dir.unwrap_or_else(|| DEFAULT_STATE_DIR.into()));
    match command {
        TutorCommand::Roster(RosterCommand::Import { file }) => import(&gradebook, &file)?,
        TutorCommand::Roster(RosterCommand::Reissue { id }) => {
            gradebook.reissue(&id, print_tokens)?
        }
        TutorCommand::Roster(RosterCommand::Remove { id }) => {
            let name = gradebook.remove(&id)?;
            remark(&format!("removed {id} ({name}) and their results"));
        }
        TutorCommand::Results { exam, excel } => {
            let exams = match exam {
                Some(typed) => vec![exam_named(&typed)?],
                None => vec![SUBJECTS[0][0], SUBJECTS[1][0]],
            };
            let standings = gradebook.standings(&exams)?;
            printed(export::results(&standings, excel, io::stdout()))?;
        }
        TutorCommand::Tree { id, exam } => {
            let exam = exam_named(&exam)?;
            let tree = gradebook.tree(&id, exam)?;
            let tree =
                tree.ok_or_else(|| Error::Failed(format!("{id} has not passed the exam {exam}")))?;
            printed(io::stdout().write_all(tree.as_bytes()))?;
        }
        TutorCommand::Backup { file } => gradebook.back_up(&file)?,
    }
    Ok(())
}

fn exam_named(typed: &str) -> Result<&'static str, Error> {
    let known = SUBJECTS.iter().find(|names| input::is(typed, names));
    let unknown = || {
        Error::Usage(format!(
            "there is no exam {}; expected bits, geheimcode or donau",
            quote(typed)
        ))
    };
    known.map(|names| names[0]).ok_or_else(unknown)
}

fn import(gradebook: &Gradebook, path: &Path) -> Result<(), Error> {
    let read = File::open(path)
        .map_err(roster::Error::from)
        .and_then(roster::read);
    let students = read.map_err(|cause| {
        Error::Failed(format!("{}: {cause}. Nothing was imported", path.display()))
    })?;
    let new = gradebook.import(&students, print_tokens)?;
    remark(&format!(
        "{new} new, {} already known and left as they were",
        students.len() - new
    ));
    Ok(())
}

fn print_tokens(issued: &[Issued]) -> io::Result<()> {
    export::tokens(issued, io::stdout())
}

/// A reader that has seen enough, such as `head`, is no error.
fn printed(result: io::Result<()>) -> Result<(), Error> {
    match result {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::Failed(format!("cannot print: {error}")))
        }
        _ => Ok(()),
    }
}

fn remark(line: &str) {
    let _ = writeln!(io::stderr(), "spield: {line}");
}
