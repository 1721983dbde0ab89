//! Reads an output folder of version 0.1, whose `grades.csv` has no seals.
//!
//! A row without a seal counts as the tutor's, so no decision can get lost. But it must not
//! block a new finding if the folder proves that a check wrote it.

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

/// Drops the rows of `file` that provably hold no edit.
pub fn drop_suggestions(rows: &mut Vec<GradeRow>, file: &[u8], progress: &Path) {
    // That version left a mark for each file as it wrote it.
    let mark = format!("{}.written", Fingerprint::of([file]));
    if progress.join(mark).exists() {
        rows.clear();
    }
    // A row with points may be a copy that the tutor has made of another.
    let comments = comments_without_points(progress);
    rows.retain(|row| {
        let has_checks_comment = comments.contains(row.comment.as_deref().unwrap_or_default());
        row.seal.is_some() || !row.points.is_empty() || !row.notes.is_empty() || !has_checks_comment
    });
}

/// That version wrote a further file whenever it found the last one edited.
pub fn warning(folder: &Path) -> Option<&'static str> {
    let warning =
        "grades-2.csv is no longer read; copy your edits from it into grades.csv, and delete it";
    folder.join("grades-2.csv").exists().then_some(warning)
}

fn comments_without_points(progress: &Path) -> HashSet<String> {
    let entries = fs::read_dir(progress).into_iter().flatten().flatten();
    let grades = entries.filter_map(|entry| read_grade(&entry.path()));
    let without_points = grades.filter(|grade| grade.points.is_none());
    let mut comments = HashSet::from_iter(without_points.map(|grade| grade.comment));
    // It stored no grade for these, and worded them as we still do.
    for comment in [text::missing(), text::of_nobody(), text::not_carried_out()] {
        comments.extend([Lang::German, Lang::English].map(|lang| comment.get(lang).to_owned()));
    }
    comments
}

fn read_grade(path: &Path) -> Option<OldGrade> {
    path.extension().filter(|&extension| extension == "json")?;
    serde_json::from_slice(&fs::read(path).ok()?).ok()
}
