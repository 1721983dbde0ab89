//! `spield grade` and `spield points`: grades go in, and points come out.

use std::fmt::Display;
use std::fs::File;
use std::path::Path;

use super::output::{print, print_with, remark, remarks};
use super::typed;
use crate::cli::Error;
use crate::cli::args::tutor::{GradeArgs, PointsArgs};
use crate::course::lists::grades_file;
use crate::course::lists::roster::{self, FillRequest};
use crate::gradebook::{Cause, Grade, GradeChange, Gradebook, Update};
use crate::strings::quote;
use crate::tasks::Task;

pub fn grade(gradebook: &Gradebook, args: GradeArgs) -> Result<(), Error> {
    if let Some(path) = &args.from {
        return grade_from(gradebook, path);
    }
    let (Some(id), Some(task), Some(points)) = (args.id, args.task, args.points) else {
        unreachable!("clap requires these three unless --from is given");
    };
    let task = Task::to_grade(&task)?;
    let comment = typed::comment(args.comment.as_deref())?;
    let keeps_comment = comment == Update::Keep;
    let change = if !typed::is_none(&points) {
        gradebook.grade(&id, task, typed::points(&points)?, comment)?
    } else if let Update::Set(Some(_)) = comment {
        return Err(Error::Usage(
            "a comment needs a grade; give points in place of none".into(),
        ));
    } else {
        gradebook.remove_grade(&id, task)?
    };
    remark(&describe(&change));
    let comment_now = change.after.and_then(|grade| grade.comment);
    if keeps_comment && let Some(comment) = comment_now {
        let comment = quote(comment.as_str());
        remark(&format!(
            "the comment {comment} stays; --comment replaces it, and --comment '' removes it"
        ));
    }
    Ok(())
}

fn grade_from(gradebook: &Gradebook, path: &Path) -> Result<(), Error> {
    let refused = |cause: &dyn Display| {
        Error::Failed(format!("{}: {cause}. Nothing was stored", path.display()))
    };
    let file = File::open(path).map_err(|cause| refused(&cause))?;
    let grades = grades_file::read(file).map_err(|cause| refused(&cause))?;
    let (places, entries): (Vec<_>, Vec<_>) = grades.entries.into_iter().unzip();
    let changes = gradebook
        .grade_all(&entries)
        .map_err(|error| match error.cause {
            Cause::InRow(index, cause) => refused(&format!("{}: {cause}", places[index])),
            _ => error.into(),
        })?;
    remarks(&grades.remarks);
    for change in changes.iter().filter(|change| replaces_something(change)) {
        remark(&describe(change));
    }
    remark(&format!(
        "grades stored: {}; rows skipped for having no points: {}",
        changes.len(),
        grades.rows_without_points
    ));
    Ok(())
}

/// Whether the student had other points or another comment before.
fn replaces_something(change: &GradeChange) -> bool {
    let points_now = change.after.as_ref().map(|grade| grade.points);
    let had_other_points = change.before.points().is_some() && change.before.points() != points_now;
    had_other_points || replaces_comment(change)
}

fn replaces_comment(change: &GradeChange) -> bool {
    let comment_now = change
        .after
        .as_ref()
        .and_then(|grade| grade.comment.as_ref());
    change.before.comment().is_some() && change.before.comment() != comment_now
}

fn describe(change: &GradeChange) -> String {
    let points_or_none = |grade: &Option<Grade>| match grade {
        Some(grade) => grade.points.to_string(),
        None => "none".to_owned(),
    };
    let before = &change.before;
    let mut line = format!(
        "{} ({}), {}: the grade was {} and is {}",
        change.id,
        change.name,
        before.assignment.task,
        points_or_none(&before.grade),
        points_or_none(&change.after)
    );
    let is_first_grade = before.grade.is_none() && change.after.is_some();
    if is_first_grade && let Some(earned) = before.points() {
        line += &format!("; it outranks the exam's {earned} points");
    }
    if replaces_comment(change)
        && let Some(comment) = before.comment()
    {
        line += &format!("; the comment was: {comment}");
    }
    line
}

pub fn points(gradebook: &Gradebook, args: &PointsArgs) -> Result<(), Error> {
    let tasks = chosen_tasks(&args.tasks)?;
    let cards = gradebook.cards()?;
    let (Some(path), Some(points_column)) = (&args.into, &args.column) else {
        return print_with(|out| typed::format(args.excel).points(&cards, out));
    };
    let request = FillRequest {
        tasks: &tasks,
        points_column,
        comment_column: args.comment_column.as_deref(),
        id_column: args.id_column.as_deref(),
    };
    let refused = |cause: &dyn Display| Error::Failed(format!("{}: {cause}", path.display()));
    let file = File::open(path).map_err(|cause| refused(&cause))?;
    let filled = roster::fill(file, &request, &cards).map_err(|cause| refused(&cause))?;
    remarks(&filled.remarks);
    print(&filled.bytes)
}

/// The tasks that were typed, or else all. A task that was named twice counts once.
fn chosen_tasks(names: &[String]) -> Result<Vec<Task>, Error> {
    let mut tasks = Vec::new();
    for name in names {
        let task = Task::to_grade(name)?;
        if !tasks.contains(&task) {
            tasks.push(task);
        }
    }
    Ok(if tasks.is_empty() {
        Task::graded().collect()
    } else {
        tasks
    })
}
