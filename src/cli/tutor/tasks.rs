//! `spield task`: points, deadlines and extensions.

use super::output::{print_with, remark};
use super::typed;
use crate::cli::Error;
use crate::course::lists::export;
use crate::gradebook::{Card, Gradebook, Mark, Moment, Update};
use crate::strings::join;
use crate::tasks::Scope;

pub fn set(
    gradebook: &Gradebook,
    task: &str,
    points: Option<&str>,
    deadline: Option<&str>,
) -> Result<(), Error> {
    let points = points.map(typed::points).transpose()?;
    let deadline = match deadline {
        Some(deadline) => Update::Set(typed::deadline(deadline)?),
        None => Update::Keep,
    };
    let tasks = Scope::to_grade(task)?;
    if points.is_some() && tasks.len() > 1 {
        let tasks = join(tasks, " and ");
        let mistake = format!("--points goes with one task, and this sheet has {tasks}");
        return Err(Error::Usage(mistake));
    }
    for assignment in gradebook.assign(&tasks, points, deadline)? {
        remark(&format!(
            "{}: {} points, deadline {}",
            assignment.task,
            assignment.points,
            local_or_none(assignment.deadline)
        ));
    }
    Ok(())
}

pub fn extend(gradebook: &Gradebook, task: &str, id: &str, deadline: &str) -> Result<(), Error> {
    let tasks = Scope::to_grade(task)?;
    let card = gradebook.extend(id, &tasks, typed::deadline(deadline)?)?;
    for task in tasks {
        remark(&describe_extension(&card, card.mark(task)));
    }
    Ok(())
}

pub fn list(gradebook: &Gradebook) -> Result<(), Error> {
    let assignments = gradebook.assignments()?;
    print_with(|out| export::assignments(&assignments, out))?;
    for card in gradebook.cards()? {
        for mark in card.marks.iter().filter(|mark| mark.extension.is_some()) {
            remark(&describe_extension(&card, mark));
        }
    }
    Ok(())
}

fn describe_extension(card: &Card, mark: &Mark) -> String {
    let extension = match mark.extension {
        None => "no extension".to_owned(),
        Some(deadline) if mark.is_extended() => format!("extended to {}", deadline.local()),
        Some(deadline) => format!("extended to {}, which gives no more time", deadline.local()),
    };
    format!(
        "{} ({}), {}: {extension}; the class's deadline is {}",
        card.id,
        card.name,
        mark.assignment.task,
        local_or_none(mark.assignment.deadline)
    )
}

fn local_or_none(deadline: Option<Moment>) -> String {
    deadline.map_or("none".into(), Moment::local)
}
