//! The zip file of reports, with the names by which each course system takes them back.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::archive::{HandIn, Label, System};
use super::class::{Class, Student};
use super::table::Row;
use crate::tasks::Task;

pub fn zip(rows: &[Row], class: &Class, task: &Task) -> io::Result<Vec<u8>> {
    let mut reports = BTreeMap::new();
    for row in rows {
        if let (Some(student), Some(hand_in)) = (row.student, row.hand_in) {
            for prefix in prefixes(student, hand_in, class) {
                reports.insert(
                    format!("{prefix}feedback-{}.txt", task.names[0]),
                    &row.grade.report,
                );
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
    let own = hand_in
        .labels
        .iter()
        .find(|label| sender(label) == Some(&student.id));
    let label = own.unwrap_or(&hand_in.labels[0]);
    let is_a_partners = own.is_none() && sender(label).is_some();
    let name = file_name(&student.name).replace('_', " ");
    match label.system {
        System::Moodle => match &student.keys.moodle {
            Some(number) if is_a_partners => {
                vec![format!("{name}_{number}_assignsubmission_file/")]
            }
            _ => vec![label.prefix.clone()],
        },
        // Canvas ties a comment to an uploaded file, so a team has one.
        System::Canvas => vec![label.prefix.clone()],
        // ILIAS wants one folder around all, and reads only the end of each name within it.
        System::Ilias => {
            let numbered = student
                .keys
                .ilias
                .as_ref()
                .map(|number| format!("{name}_{}/", file_name(number)));
            let personal = own.map(|label| label.prefix.clone()).or(numbered);
            let team = hand_in
                .team
                .as_ref()
                .map(|number| format!("Team_t{number}/"));
            let assignment = hand_in
                .path
                .split_once('/')
                .map_or("", |(folder, _)| folder);
            let title = assignment
                .trim_start_matches("multi_feedback_")
                .replace(' ', "_");
            let folders = personal.into_iter().chain(team);
            folders
                .map(|folder| format!("multi_feedback_{title}/{folder}"))
                .collect()
        }
        System::Plain => vec![format!("{}/", file_name(&student.id))],
    }
}

/// A name or an id as one part of a path.
pub fn file_name(text: &str) -> String {
    const LONGEST: usize = 200;
    let text = &text[..text.floor_char_boundary(LONGEST)];
    text.replace(['/', '\\'], "-")
}
