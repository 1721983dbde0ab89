//! The zip file of reports, with the names by which each course system takes them back.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::archive::{HandIn, Label, System};
use super::class::{Class, Student};
use super::table::Row;
use crate::tasks::Task;

pub fn zip(rows: &[Row], class: &Class, task: Task) -> io::Result<Vec<u8>> {
    let mut reports = BTreeMap::new();
    for row in rows {
        if let (Some(student), Some(hand_in)) = (row.student, row.hand_in) {
            for prefix in prefixes(student, hand_in, class) {
                let name = format!("{prefix}feedback-{}.txt", task.name());
                reports.insert(name, &row.grade.report);
            }
        }
    }
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, report) in reports {
        zip.start_file(name, SimpleFileOptions::default())?;
        zip.write_all(report.as_bytes())?;
    }
    Ok(zip.finish()?.into_inner())
}

/// What must stand before a file's name so that it reaches this student.
fn prefixes(student: &Student, hand_in: &HandIn, class: &Class) -> Vec<String> {
    let sender = |label: &Label| class.find(label).map(|place| &class.students[place].id);
    let is_own = |label: &&Label| sender(label) == Some(&student.id);
    let own = hand_in.labels.iter().find(is_own);
    let label = own.unwrap_or(&hand_in.labels[0]);
    let is_a_partners = own.is_none() && sender(label).is_some();
    match (label.system, &student.keys.moodle) {
        (System::Moodle, Some(number)) if is_a_partners => {
            vec![format!("{}_{number}_assignsubmission_file/", name(student))]
        }
        // Moodle passes a team's file on to its members, and Canvas knows only uploaded files.
        (System::Moodle | System::Canvas, _) => vec![label.prefix.clone()],
        (System::Ilias, _) => ilias_folders(student, hand_in, own),
        (System::Plain, _) => vec![format!("{}/", path_component(&student.id))],
    }
}

/// ILIAS wants one folder around all, and reads only the end of each name within it.
/// That is a student's number, or in an assignment for teams `t` and the team's.
fn ilias_folders(student: &Student, hand_in: &HandIn, own: Option<&Label>) -> Vec<String> {
    let (assignment, _) = hand_in.path.split_once('/').unwrap_or_default();
    let title = assignment.trim_start_matches("multi_feedback_");
    let around = format!("multi_feedback_{}", title.replace(' ', "_"));
    let mut folders = Vec::new();
    if let Some(label) = own {
        folders.push(format!("{around}/{}", label.prefix));
    } else if let Some(number) = &student.keys.ilias {
        folders.push(format!(
            "{around}/{}_{}/",
            name(student),
            path_component(number)
        ));
    }
    if let Some(number) = &hand_in.team {
        folders.push(format!("{around}/Team_t{number}/"));
    }
    folders
}

/// Moodle takes the first underscore for the end of the name.
fn name(student: &Student) -> String {
    path_component(&student.name).replace('_', " ")
}

/// A name or an id as one part of a path.
pub fn path_component(text: &str) -> String {
    const LONGEST: usize = 200;
    let text = &text[..text.floor_char_boundary(LONGEST)];
    text.replace(['/', '\\'], "-")
}
