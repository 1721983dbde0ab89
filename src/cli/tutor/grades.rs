//! `spield grade`: the tutor's decisions and the checks' suggestions go in.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::fs::File;
use std::path::Path;

use super::output::{remark, remarks};
use super::typed;
use crate::cli::Error;
use crate::cli::args::tutor::GradeArgs;
use crate::course::lists::grades_file::{self, GradeRow};
use crate::gradebook::{
    Card, Cause, Entry, GradeChange, Gradebook, Mark, Origin, Update, loose_id,
};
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
        gradebook.decide(&id, task, typed::points(&points)?, comment)?
    } else if let Update::Set(Some(_)) = comment {
        return Err(Error::Usage(
            "a comment needs a grade; give points in place of none".into(),
        ));
    } else {
        gradebook.remove_grade(&id, task)?
    };
    remark(&describe(&change));
    if keeps_comment && let Some(comment) = change.after.comment() {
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
    for change in &changes {
        if change.offered != change.after.points() {
            remark(&describe_kept(change));
        } else if replaces_something(change) {
            remark(&describe(change));
        }
    }
    name_grades_that_stay(&grades.rows_without_points, &gradebook.cards()?);
    name_rescaled_tasks(&entries, &changes);
    remark(&format!(
        "grades stored: {}; rows skipped for having no points: {}",
        changes.len(),
        grades.rows_without_points.len()
    ));
    Ok(())
}

/// A row without points takes nothing back, because a download may hold only the late hand-ins.
/// But it may also correct an earlier run, which gave the student another's hand-in.
fn name_grades_that_stay(rows_without_points: &[GradeRow], cards: &[Card]) {
    let subjects = BTreeSet::from_iter(rows_without_points.iter().map(GradeRow::subject));
    for card in cards {
        for task in Task::graded() {
            let mark = card.mark(task);
            if let Some(points) = mark.points()
                && mark.rests_on_a_suggestion()
                && subjects.contains(&(loose_id(&card.id), task.name().to_owned()))
            {
                let (id, name) = (&card.id, &card.name);
                remark(&format!(
                    "{id} ({name}), {task}: the file has no points, and an earlier suggestion of {points} stays; `spield grade {id} {task} none` removes it"
                ));
            }
        }
    }
}

/// A check knows only the sheet's points, so a tutor may have edited its rows with those in mind.
fn name_rescaled_tasks(entries: &[Entry], changes: &[GradeChange]) {
    let mut rescaled = BTreeSet::new();
    for (entry, change) in entries.iter().zip(changes) {
        let assignment = change.after.assignment;
        if entry.origin != Origin::Tutor && assignment.is_rescaled() {
            rescaled.insert((assignment.task, assignment.points));
        }
    }
    for (task, most) in rescaled {
        remark(&format!(
            "{task} has {most} points here: suggested points were scaled to that, and those that you typed were not"
        ));
    }
}

/// Whether the student had other points or another comment before.
fn replaces_something(GradeChange { before, after, .. }: &GradeChange) -> bool {
    let had_other_points = before.points().is_some() && before.points() != after.points();
    had_other_points || (before.comment().is_some() && before.comment() != after.comment())
}

fn describe(change: &GradeChange) -> String {
    let GradeChange { before, after, .. } = change;
    let points_or_none = |mark: &Mark| match mark.grade() {
        Some(grade) => grade.points.to_string(),
        None => "none".to_owned(),
    };
    let mut line = format!(
        "{}: the grade was {} and is {}",
        subject(change),
        points_or_none(before),
        points_or_none(after)
    );
    let is_first_grade = before.grade().is_none() && after.grade().is_some();
    if is_first_grade && let Some(earned) = before.points() {
        line += &format!("; it outranks the exam's {earned} points");
    }
    if let Some(comment) = before.comment()
        && Some(comment) != after.comment()
    {
        line += &format!("; the comment was: {comment}");
    }
    line
}

/// Words a row of a file that something in the gradebook outranks.
fn describe_kept(change: &GradeChange) -> String {
    let reason = match change.after.decision {
        Some(_) => "your grade",
        None => "the recorded pass",
    };
    format!(
        "{}: {reason} of {} points stays, in place of the file's {}",
        subject(change),
        change.after.points().unwrap_or_default(),
        change.offered.unwrap_or_default()
    )
}

fn subject(change: &GradeChange) -> String {
    let task = change.after.assignment.task;
    format!("{} ({}), {task}", change.id, change.name)
}
