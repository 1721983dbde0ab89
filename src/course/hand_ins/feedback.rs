//! The zip file of reports, with the names by which each course system takes them back.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::archive::{HandIn, System, Tag, extension};
use super::dossier::Dossier;
use super::matching::{Holding, Tie};
use super::output::path_component;
use super::programs::is_source;
use super::roll::Person;
use super::rubric::Rubric;
use crate::strings::join;

pub struct Feedback {
    /// The reports by their names in the zip file.
    files: BTreeMap<String, String>,
    /// What will not arrive as the tutor expects.
    pub remarks: Vec<String>,
}

/// Why a course system would not pass a report on.
#[derive(Debug, thiserror::Error)]
enum Undeliverable {
    #[error("Canvas would give it the name of {0}, as a broken file")]
    NoTextFile(String),
    #[error("the course system knows no upload of theirs")]
    NoUpload,
}

impl Feedback {
    pub fn new(dossiers: &[Dossier], rubric: &Rubric) -> Self {
        let mut readers: BTreeMap<String, Vec<&Dossier>> = BTreeMap::new();
        let mut remarks = Vec::new();
        for dossier in dossiers {
            let Some((holding, _)) = dossier.hand_in else {
                continue;
            };
            match prefixes(dossier.person, holding) {
                Ok(prefixes) => {
                    for prefix in prefixes {
                        readers.entry(prefix).or_default().push(dossier);
                    }
                }
                Err(cause) => {
                    let student = dossier.person.shown();
                    remarks.push(format!(
                        "{student} gets no feedback file, since {cause}; send their report yourself"
                    ));
                }
            }
        }
        let in_teams = dossiers.iter().filter(|dossier| is_in_ilias_team(dossier));
        let ids = join(in_teams.map(|dossier| &dossier.person.id), ", ");
        if !ids.is_empty() {
            remarks.push(format!(
                "{ids} are in teams, for which ILIAS may offer no multi-feedback; then send their reports yourself"
            ));
        }

        let mut files = BTreeMap::new();
        for (prefix, readers) in readers {
            let mut report = readers[0].report(rubric);
            // A team shares one file, which must not show one member's grade to another.
            if readers.iter().any(|reader| reader.report(rubric) != report) {
                report = readers[0].findings(rubric);
                let ids = join(readers.iter().map(|reader| &reader.person.id), ", ");
                remarks.push(format!(
                    "{ids} share a feedback file; it leaves out your edits, which differ between them"
                ));
            }
            let name = format!("{prefix}feedback-{}.txt", rubric.scope.name());
            files.insert(name, report.unwrap_or_default());
        }
        Self { files, remarks }
    }

    pub fn zip(&self) -> io::Result<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, report) in &self.files {
            zip.start_file(name, SimpleFileOptions::default())?;
            zip.write_all(report.as_bytes())?;
        }
        Ok(zip.finish()?.into_inner())
    }
}

fn is_in_ilias_team(dossier: &Dossier) -> bool {
    let hand_in = dossier.hand_in.map(|(holding, _)| holding.hand_in);
    hand_in.is_some_and(|hand_in| hand_in.team.is_some())
}

/// What must stand before a file's name so that it reaches this student.
fn prefixes(
    person: &Person,
    Holding { hand_in, tie, .. }: Holding,
) -> Result<Vec<String>, Undeliverable> {
    let prefix = match (hand_in.system(), tie) {
        (System::Moodle, Tie::Partner) => {
            moodle_prefix(&hand_in.tags[0], &person.name, &person.keys.moodle)?
        }
        // Moodle passes a team's file on to its members.
        (System::Moodle, _) => {
            let tag = &hand_in.tags[0];
            moodle_prefix(tag, &tag.name, &tag.number)?
        }
        (System::Canvas, Tie::Partner) => return Err(Undeliverable::NoUpload),
        (System::Canvas, _) => canvas_prefix(hand_in)?,
        (System::Ilias, _) => return ilias_folders(person, hand_in, tie),
        (System::Plain, _) => format!("{}/", path_component(&person.id)),
    };
    Ok(vec![prefix])
}

/// Moodle takes the first underscore for the end of the name, though its download may have more.
fn moodle_prefix(tag: &Tag, name: &str, number: &Option<String>) -> Result<String, Undeliverable> {
    let number = number.as_ref().ok_or(Undeliverable::NoUpload)?;
    let (_, plugin) = tag
        .prefix
        .split_once("_assignsubmission_")
        .unwrap_or_default();
    let name = without_underscores(name);
    Ok(format!("{name}_{number}_assignsubmission_{plugin}"))
}

/// Canvas shows a report under the name of the upload whose number it carries.
fn canvas_prefix(hand_in: &HandIn) -> Result<String, Undeliverable> {
    let is_text = |path: &str| is_source(path) || ["txt", "md"].contains(&extension(path).as_str());
    match hand_in.uploads.iter().find(|upload| is_text(&upload.path)) {
        Some(upload) => Ok(upload.prefix.clone()),
        None => Err(match hand_in.uploads[0].path.as_str() {
            "text.html" | "link.html" => Undeliverable::NoUpload,
            other => Undeliverable::NoTextFile(other.to_owned()),
        }),
    }
}

/// ILIAS wants one folder around all, and reads only the end of each name within it.
/// That is a student's number, or in an assignment for teams `t` and the team's.
fn ilias_folders(
    person: &Person,
    hand_in: &HandIn,
    tie: Tie,
) -> Result<Vec<String>, Undeliverable> {
    let (assignment, _) = hand_in.path.split_once('/').unwrap_or_default();
    let title = assignment.trim_start_matches("multi_feedback_");
    let around = format!("multi_feedback_{}", title.replace(' ', "_"));
    let own = match (tie, &person.keys.ilias) {
        (Tie::Sender(tag), _) => Some(tag.prefix.clone()),
        (_, Some(number)) => Some(format!(
            "{}_{}/",
            without_underscores(&person.name),
            path_component(number)
        )),
        (_, None) => None,
    };
    let team = hand_in
        .team
        .as_ref()
        .map(|number| format!("Team_t{number}/"));
    let folders = Vec::from_iter(
        own.into_iter()
            .chain(team)
            .map(|folder| format!("{around}/{folder}")),
    );
    if folders.is_empty() {
        return Err(Undeliverable::NoUpload);
    }
    Ok(folders)
}

fn without_underscores(name: &str) -> String {
    path_component(name).replace('_', " ").trim().to_owned()
}
