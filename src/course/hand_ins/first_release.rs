//! Reads what version 0.1 has left in an output folder, whose `grades.csv` has no seals.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use serde::Deserialize;

use super::fingerprint::Fingerprint;
use super::text;
use crate::course::lists::grades_file::GradeRow;
use crate::dialogue::Lang;

/// The part of a `progress/HASH.json` that matters here.
#[derive(Deserialize)]
struct OldGrade {
    points: Option<f64>,
    comment: String,
}

/// Drops the rows that provably hold no edit. All others count as the tutor's.
pub fn drop_suggestions(rows: &mut Vec<GradeRow>, file: &[u8], progress: &Path) {
    // That version left a mark for each file as it wrote it.
    if progress
        .join(format!("{}.written", Fingerprint::of([file])))
        .exists()
    {
        return rows.clear();
    }
    let paths = fs::read_dir(progress)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path());
    let paths = paths.filter(|path| {
        path.extension()
            .is_some_and(|extension| extension == "json")
    });
    let grades =
        paths.filter_map(|path| serde_json::from_slice::<OldGrade>(&fs::read(path).ok()?).ok());
    let without_points = grades.filter(|grade| grade.points.is_none());
    let mut comments = HashSet::<String>::from_iter(without_points.map(|grade| grade.comment));
    for sentence in [text::missing(), text::of_nobody(), text::not_carried_out()] {
        comments.extend([Lang::German, Lang::English].map(|lang| sentence.get(lang).to_owned()));
    }
    rows.retain(|row| {
        let has_old_comment = row
            .comment
            .as_ref()
            .is_some_and(|comment| comments.contains(comment));
        row.seal.is_some() || !row.points.is_empty() || !row.notes.is_empty() || !has_old_comment
    });
}
