//! Tries a hand-in's programs and automata against the tasks, as far as it takes.

use std::collections::HashSet;
use std::io;

use super::archive::Unpacked;
use super::assessment::Review;
use super::choice::{self, Remainder};
use super::programs::{self, Solution};
use super::sandbox::Workspace;
use super::tryout::{Checked, Hindrance, Tryout};
use super::workshop::Workshop;
use crate::tasks::Task;

/// Of more programs or automata in one hand-in, the deepest are not tried.
const MOST_TRIED: usize = 16;

/// An error is the temporary folder's.
pub fn review(
    workshop: &Workshop,
    Unpacked { mut files, skipped }: Unpacked,
) -> io::Result<Review> {
    let all = Vec::from_iter(files.keys().cloned());
    let programs = programs::find_programs(&workshop.rubric.commands, &mut files);
    let automata = programs::find_automata(&files);
    let others = files.keys().filter(|path| !programs::is_source(path));
    let remainder = Remainder {
        all,
        others: others.cloned().collect(),
        skipped,
    };
    let mut grader = Grader {
        workshop,
        workspace: workshop.sandbox.workspace(&files)?,
        passed_rows: HashSet::new(),
    };
    // The files need not stay in memory while the checks run.
    drop(files);
    let mut tryouts = grader.try_all(&programs);
    tryouts.extend(grader.try_all(&automata));
    Ok(choice::review(workshop.rubric, &tryouts, &remainder))
}

struct Grader<'a> {
    workshop: &'a Workshop<'a>,
    workspace: Workspace,
    passed_rows: HashSet<Task>,
}

impl Grader<'_> {
    /// Stops as soon as all rows are passed for which the solutions could count.
    fn try_all(&mut self, solutions: &[Solution]) -> Vec<Tryout> {
        let mut tryouts = Vec::new();
        for solution in solutions {
            let mut tasks = self.workshop.rubric.tasks_for(solution.is_automaton);
            if tasks.iter().all(|&task| self.is_passed(task)) {
                break;
            }
            // A further program is most likely for a task that is still open.
            tasks.sort_by_key(|&task| self.is_passed(task));
            let checks = if tryouts.len() < MOST_TRIED {
                self.try_one(solution, &tasks)
            } else {
                Err(Hindrance::OneTooMany)
            };
            tryouts.push(Tryout {
                file: solution.file.clone(),
                is_automaton: solution.is_automaton,
                checks,
            });
        }
        tryouts
    }

    /// Builds the solution, and checks it against one task after another until it passes.
    fn try_one(&mut self, solution: &Solution, tasks: &[Task]) -> Result<Vec<Checked>, Hindrance> {
        self.workshop.build(solution, &self.workspace)?;
        let mut checks = Vec::new();
        for &task in tasks {
            checks.push(self.workshop.check(solution, task, &self.workspace)?);
            if checks.iter().any(Checked::has_passed) {
                self.passed_rows.insert(self.workshop.rubric.row_of(task));
                break;
            }
        }
        Ok(checks)
    }

    fn is_passed(&self, task: Task) -> bool {
        let row = self.workshop.rubric.row_of(task);
        self.passed_rows.contains(&row)
    }
}
