//! `spield points`: the points as a table, or filled into a course system's list.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::fs::File;

use super::output::{print, print_with, remarks};
use super::typed;
use crate::cli::Error;
use crate::cli::args::tutor::PointsArgs;
use crate::course::lists::roster::{self, FillRequest};
use crate::gradebook::Gradebook;
use crate::tasks::{Scope, Task};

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
        earlier_sums: &gradebook.filled_sums(&tasks)?,
    };
    let refused = |cause: &dyn Display| Error::Failed(format!("{}: {cause}", path.display()));
    let file = File::open(path).map_err(|cause| refused(&cause))?;
    let (filled, sums) = roster::fill(file, &request, &cards).map_err(|cause| refused(&cause))?;
    // An archived gradebook cannot take the note, and a later run is only more careful without it.
    _ = gradebook.note_filled_sums(&tasks, &sums);
    remarks(&filled.remarks);
    print(&filled.bytes)
}

/// The tasks that were named, or else all. A task that was named twice counts once.
fn chosen_tasks(names: &[String]) -> Result<Vec<Task>, Error> {
    if names.is_empty() {
        return Ok(Task::graded().collect());
    }
    let mut tasks = BTreeSet::new();
    for name in names {
        tasks.extend(Scope::to_grade(name)?);
    }
    Ok(Vec::from_iter(tasks))
}
