//! `spield show` and `spield roster remove`: one student's record, in words for their tutor.

use super::output::{print, remark};
use crate::cli::Error;
use crate::gradebook::{ExamResult, Gradebook, Mark, Member, StoredAutomaton, StudentRecord};
use crate::strings::{join, quote};

/// A message names no more students than this.
const MOST_LISTED: usize = 20;

pub fn show(gradebook: &Gradebook, typed: &str) -> Result<(), Error> {
    match &gradebook.search(typed)?[..] {
        [] => Err(Error::Failed(format!(
            "there is no student with the id or the name {}",
            quote(typed)
        ))),
        [member] => {
            let record = gradebook.student_record(&member.id)?;
            print(describe(&record).join("\n") + "\n")
        }
        several => Err(Error::Failed(ambiguity(typed, several))),
    }
}

fn ambiguity(typed: &str, members: &[Member]) -> String {
    let listed = members.iter().take(MOST_LISTED);
    let listed = listed.map(|member| format!("{} ({})", member.id, member.name));
    let more = if members.len() > MOST_LISTED {
        ", ..."
    } else {
        ""
    };
    format!(
        "{} fits {} students: {}{more}; give the id, or more of the name",
        quote(typed),
        members.len(),
        join(listed, ", ")
    )
}

fn describe(record: &StudentRecord) -> Vec<String> {
    let card = &record.card;
    let mut lines = vec![format!(
        "{} ({}): {} points",
        card.id,
        card.name,
        card.total()
    )];
    for mark in &card.marks {
        lines.push(task_line(mark));
        if let Some(comment) = mark.comment() {
            lines.extend(indented(comment.as_str()));
        }
    }
    for exam in &record.exams {
        lines.push(exam_line(&exam.result));
        if let Some(report) = &exam.last_report {
            lines.extend(indented(report));
        }
    }
    for automaton in &record.automata {
        lines.push(automaton_heading(record, automaton));
        lines.extend(indented(&automaton.lines));
    }
    lines
}

/// Sets other people's text off from the program's own lines.
fn indented(text: &str) -> impl Iterator<Item = String> {
    text.lines().map(|line| format!("  | {line}"))
}

/// Removes a student, and says what went and how to enter their points again.
pub fn remove(gradebook: &Gradebook, id: &str) -> Result<(), Error> {
    let record = gradebook.remove(id)?;
    let card = &record.card;
    remark(&format!(
        "removed {} ({}) and their results",
        card.id, card.name
    ));
    for exam in &record.exams {
        remark(&exam_line(&exam.result));
    }
    for mark in &card.marks {
        let line = task_line(mark);
        match grade_command(&card.id, mark) {
            Some(command) => remark(&format!("{line}; to enter it again: {command}")),
            None if mark.extension.is_some() => remark(&line),
            None => {}
        }
    }
    Ok(())
}

fn grade_command(id: &str, mark: &Mark) -> Option<String> {
    let task = mark.assignment.task;
    let mut command = format!("spield grade {} {task} {}", shell_word(id), mark.points()?);
    if let Some(comment) = mark.comment() {
        command += &format!(" --comment {}", shell_word(comment.as_str()));
    }
    Some(command)
}

/// Quotes `text` if a shell would not take it as it is.
fn shell_word(text: &str) -> String {
    let is_plain = |character: char| character.is_alphanumeric() || "-_.@/+".contains(character);
    if text.chars().all(is_plain) {
        text.to_owned()
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}

fn task_line(mark: &Mark) -> String {
    let points = mark
        .points()
        .map_or("-".into(), |points| points.to_string());
    let assignment = &mark.assignment;
    let mut line = format!(
        "task {}: {points} of {}",
        assignment.task, assignment.points
    );
    if mark.decision.is_some() {
        line += ", your grade";
    } else if mark.rests_on_a_suggestion() {
        line += ", suggested by a check";
    } else if mark.has_passed_late() {
        line += ", passed late";
    }
    if let Some(extension) = mark.extension {
        line += &format!(", extended to {}", extension.local());
    }
    line
}

fn exam_line(result: &ExamResult) -> String {
    let mut line = format!("exam {}: attempts {}", result.exam, result.attempts);
    if let Some(last) = result.last_attempt {
        line += &format!(", the last on {}", last.local());
    }
    if let Some(pass) = result.first_pass {
        line += &format!(", passed on {}", pass.local());
    }
    if let Some(best) = result.best {
        line += &format!(", total {}, maximum {}", best.total, best.maximum);
    }
    line
}

pub fn automaton_heading(record: &StudentRecord, automaton: &StoredAutomaton) -> String {
    let verdict = if automaton.passed {
        "passed"
    } else {
        "did not pass"
    };
    let lateness = if record.is_late(automaton) {
        ", after the deadline"
    } else {
        ""
    };
    format!(
        "automaton of {}{lateness}: {verdict}",
        automaton.handed_in.local()
    )
}
