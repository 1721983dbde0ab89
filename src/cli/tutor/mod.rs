//! The tutor's commands. Data goes to standard output, remarks to standard error.

mod dossier;

use std::fs::{self, File};
use std::io::{self, Write, stdout};
use std::path::{Path, PathBuf};

use jiff::tz::TimeZone;

use super::Error;
use super::args::tutor::{PointsArgs, RosterCommand, TaskCommand, TutorCommand};
use crate::dialogue::input::{self, Word, is_unprintable, quote};
use crate::dialogue::join;
use crate::exam::SUBJECTS;
use crate::gradebook::export::Format;
use crate::gradebook::{self, Card, Gradebook, Issued, Moment, Points, TASKS, roster};

/// Where the systemd unit keeps its state.
const DEFAULT_STATE_DIR: &str = "/var/lib/spield";
/// In place of a grade or a deadline, this takes it back.
const NONE: Word = &["none", "keine", "-"];
const CSV: Format = Format { excel: false };

impl From<gradebook::Error> for Error {
    fn from(error: gradebook::Error) -> Self {
        Self::failed(error)
    }
}

pub fn run(command: TutorCommand, state_dir: Option<PathBuf>) -> Result<(), Error> {
    let gradebook = Gradebook::new(&state_dir.unwrap_or_else(|| DEFAULT_STATE_DIR.into()));
    match command {
        TutorCommand::Roster(command) => keep_roster(&gradebook, command),
        TutorCommand::Task(TaskCommand::List) => printed(CSV.tasks(&gradebook.tasks()?, stdout())),
        TutorCommand::Task(TaskCommand::Set {
            task,
            points,
            deadline,
        }) => {
            let points = points.as_deref().map(parse_points).transpose()?;
            let deadline = deadline
                .as_deref()
                .map(|typed| unless_none(typed, parse_deadline))
                .transpose()?;
            let task = gradebook.set_task(named("task", &task, &TASKS)?, points, deadline)?;
            let deadline = task.deadline.map_or("none".into(), Moment::local);
            remark(&format!(
                "{}: {} points, deadline {deadline}",
                task.names[0], task.points
            ));
            Ok(())
        }
        TutorCommand::Grade { id, task, points } => {
            let (task, grade) = (
                named("task", &task, &TASKS)?,
                unless_none(&points, parse_points)?,
            );
            let before = gradebook.grade(&id, task, grade)?;
            let was = before
                .marks
                .iter()
                .find(|mark| mark.task.names == task)
                .and_then(|mark| mark.grade);
            let [was, now] =
                [was, grade].map(|grade| grade.map_or("none".into(), |points| points.to_string()));
            remark(&format!(
                "{id} ({}), {}: the grade was {was} and is {now}",
                before.name, task[0]
            ));
            Ok(())
        }
        TutorCommand::Points(args) => points(&gradebook, args),
        TutorCommand::Results { exam, excel } => {
            let exams = match exam {
                Some(typed) => vec![named("exam", &typed, &SUBJECTS)?[0]],
                None => vec![SUBJECTS[0][0], SUBJECTS[1][0]],
            };
            printed(Format { excel }.results(&gradebook.standings(&exams)?, stdout()))
        }
        TutorCommand::Show { id } => printed(writeln!(
            stdout(),
            "{}",
            dossier::describe(&gradebook.dossier(&id)?).join("\n")
        )),
        TutorCommand::Tree { id, exam } => {
            let exam = named("exam with a tree", &exam, &SUBJECTS[..2])?[0];
            let tree = gradebook.tree(&id, exam)?;
            let tree =
                tree.ok_or_else(|| Error::Failed(format!("{id} has not passed the exam {exam}")))?;
            printed(stdout().write_all(tree.as_bytes()))
        }
        TutorCommand::SameTrees { exam } => {
            let groups =
                gradebook.same_trees(named("exam with a tree", &exam, &SUBJECTS[..2])?[0])?;
            remark(
                "the same tree is a reason to talk, not proof: the simplest strategy is a common one",
            );
            printed(CSV.same_trees(&groups, stdout()))
        }
        TutorCommand::Backup { file } => Ok(gradebook.back_up(&file)?),
    }
}

fn keep_roster(gradebook: &Gradebook, command: RosterCommand) -> Result<(), Error> {
    match command {
        RosterCommand::Import {
            file,
            id_column,
            output,
        } => {
            let list = File::open(&file)
                .map_err(roster::Error::from)
                .and_then(|list| roster::read(list, id_column.as_deref()));
            let list = list.map_err(|cause| {
                Error::Failed(format!("{}: {cause}. Nothing was imported", file.display()))
            })?;
            let new = with_tokens_to(output.as_deref(), |deliver| {
                gradebook.import(&list.students, deliver)
            })?;
            list.remarks.iter().for_each(|line| remark(line));
            remark(&format!(
                "{new} new, {} already known and left as they were",
                list.students.len() - new
            ));
        }
        RosterCommand::Reissue { id, output, .. } => {
            with_tokens_to(output.as_deref(), |deliver| {
                gradebook.reissue(id.as_deref(), deliver)
            })?
        }
        RosterCommand::List { excel } => {
            printed(Format { excel }.class(&gradebook.class()?, stdout()))?
        }
        RosterCommand::Remove { id } => dossier::obituary(&gradebook.remove(&id)?)
            .iter()
            .for_each(|line| remark(line)),
    }
    Ok(())
}

/// Runs `issue` with a way to deliver tokens: to a new file, or to standard output.
fn with_tokens_to<T>(
    output: Option<&Path>,
    issue: impl FnOnce(&dyn Fn(&[Issued]) -> io::Result<()>) -> Result<T, gradebook::Error>,
) -> Result<T, Error> {
    let Some(path) = output else {
        return Ok(issue(&|issued| CSV.tokens(issued, stdout()))?);
    };
    let file = gradebook::create_private(path).map_err(|cause| {
        Error::Failed(format!(
            "{}: {cause}; --output writes only a new file. Nothing was changed",
            path.display()
        ))
    })?;
    let deliver = |issued: &[Issued]| {
        CSV.tokens(issued, &file)?;
        file.sync_all()?;
        // The file's name must be on disk too.
        File::open(Path::new(".").join(path).with_file_name("."))?.sync_all()
    };
    Ok(issue(&deliver).inspect_err(|_| _ = fs::remove_file(path))?)
}

fn points(gradebook: &Gradebook, args: PointsArgs) -> Result<(), Error> {
    let task = args
        .task
        .map(|typed| named("task", &typed, &TASKS))
        .transpose()?;
    let cards = gradebook.cards()?;
    let Some((path, column)) = args.into.zip(args.column) else {
        return printed(Format { excel: args.excel }.points(&cards, stdout()));
    };
    let points = |card: &Card| match task {
        Some(task) => card
            .marks
            .iter()
            .find(|mark| mark.task.names == task)?
            .points(),
        None => card.total(),
    };
    let filled = File::open(&path)
        .map_err(roster::Error::from)
        .and_then(|file| roster::fill(file, &column, args.id_column.as_deref(), &cards, points));
    let filled = filled.map_err(|cause| Error::Failed(format!("{}: {cause}", path.display())))?;
    filled.remarks.iter().for_each(|line| remark(line));
    printed(
        stdout()
            .write_all(&filled.bytes)
            .and_then(|()| stdout().flush()),
    )
}

fn named(kind: &str, typed: &str, known: &[Word]) -> Result<Word, Error> {
    known
        .iter()
        .copied()
        .find(|names| input::is(typed, names))
        .ok_or_else(|| {
            Error::Usage(format!(
                "there is no {kind} {}; expected one of {}",
                quote(typed),
                join(known.iter().map(|names| names[0]), ", ")
            ))
        })
}

fn unless_none<T>(typed: &str, parse: fn(&str) -> Result<T, Error>) -> Result<Option<T>, Error> {
    (!input::is(typed, NONE)).then(|| parse(typed)).transpose()
}

fn parse_points(typed: &str) -> Result<Points, Error> {
    typed
        .parse()
        .map_err(|cause| Error::Usage(format!("{}: {cause}", quote(typed))))
}

fn parse_deadline(typed: &str) -> Result<Moment, Error> {
    // Like the C library, take a machine without any time zone to be on UTC.
    let zone = match TimeZone::try_system() {
        Err(cause) if std::env::var_os("TZ").is_some() => {
            return Err(Error::Usage(format!("TZ: {cause}")));
        }
        zone => zone.unwrap_or(TimeZone::UTC),
    };
    Moment::parse(typed, &zone)
        .map_err(|cause| Error::Usage(format!("--deadline {}: {cause}", quote(typed))))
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
    let _ = io::stderr()
        .write_all(format!("spield: {}\n", line.replace(is_unprintable, "?")).as_bytes());
}
