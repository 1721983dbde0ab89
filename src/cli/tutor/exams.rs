//! `spield results`, `tree` and `same-trees`: what the students did in the exams.

use super::output::{print, print_with, remark};
use super::student::automaton_heading;
use crate::cli::Error;
use crate::dialogue::input::{self, Word, quote};
use crate::dialogue::join;
use crate::exam::{SUBJECTS, automaton};
use crate::gradebook::Gradebook;
use crate::gradebook::export::{self, Format};

pub fn results(gradebook: &Gradebook, exam: Option<&str>, format: Format) -> Result<(), Error> {
    let exams = match exam {
        Some(typed) => vec![exam_named(typed, "exam", &SUBJECTS)?],
        // Scripts count on two rows for each student, so the automaton's exam must be asked for.
        None => strategy_exams(),
    };
    let names = Vec::from_iter(exams.iter().map(|exam| exam[0]));
    let results = gradebook.results(&names)?;
    print_with(|out| format.results(&results, out))
}

pub fn tree(gradebook: &Gradebook, id: &str, exam: &str) -> Result<(), Error> {
    let exam = exam_named(exam, "exam", &SUBJECTS)?;
    if exam == automaton::NAMES {
        return print_automaton(gradebook, id);
    }
    let exam = exam[0];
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
    let exam = exam_named(exam, "exam with a tree", &strategy_exams())?;
    let groups = gradebook.same_trees(exam[0])?;
    remark("the same tree is a reason to talk, not proof: the simplest strategy is a common one");
    print_with(|out| export::same_trees(&groups, out))
}

/// The exams in which a program plays, and so leaves a decision tree.
fn strategy_exams() -> Vec<Word> {
    let exams = SUBJECTS.into_iter();
    exams.filter(|&exam| exam != automaton::NAMES).collect()
}

/// `what` describes the `known` exams, for the message.
fn exam_named(typed: &str, what: &str, known: &[Word]) -> Result<Word, Error> {
    let found = known.iter().find(|exam| input::is(typed, exam));
    found.copied().ok_or_else(|| {
        let names = join(known.iter().map(|exam| exam[0]), ", ");
        let typed = quote(typed);
        Error::Usage(format!(
            "there is no {what} {typed}; expected one of {names}"
        ))
    })
}
