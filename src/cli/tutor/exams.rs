//! `spield results`, `tree` and `same-trees`: what the students did in the exams.

use super::output::{print, print_with, remark};
use super::student::automaton_heading;
use crate::cli::Error;
use crate::course::lists::export::{self, Format};
use crate::gradebook::Gradebook;
use crate::tasks::{Kind, Task};

pub fn results(gradebook: &Gradebook, exam: Option<&str>, format: Format) -> Result<(), Error> {
    let exams = match exam {
        Some(typed) => vec![Task::among(typed, Task::exams())?],
        // Scripts count on two rows for each student, so the automaton's exam must be asked for.
        None => Task::strategies().collect(),
    };
    let results = gradebook.results(&exams)?;
    print_with(|out| format.results(&results, out))
}

pub fn tree(gradebook: &Gradebook, id: &str, exam: &str) -> Result<(), Error> {
    let exam = Task::among(exam, Task::exams())?;
    if exam.kind() == Kind::Automaton {
        return print_automaton(gradebook, id);
    }
    match gradebook.tree(id, exam)? {
        Some(tree) => print(tree),
        None => Err(Error::Failed(format!(
            "{id} has not passed the exam {exam}"
        ))),
    }
}

fn print_automaton(gradebook: &Gradebook, id: &str) -> Result<(), Error> {
    let record = gradebook.student_record(id)?;
    let Some(automaton) = record.decisive_automaton() else {
        return Err(Error::Failed(format!("no automaton of {id} is stored")));
    };
    remark(&automaton_heading(&record, automaton));
    print(&automaton.lines)
}

pub fn same_trees(gradebook: &Gradebook, exam: &str) -> Result<(), Error> {
    let exam = Task::among(exam, Task::strategies())?;
    let groups = gradebook.same_trees(exam)?;
    remark("the same tree is a reason to talk, not proof: the simplest strategy is a common one");
    print_with(|out| export::same_trees(&groups, out))
}
