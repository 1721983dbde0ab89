//! What the tutor reads after a run: how many rows have which verdict, and what needs a person.

use std::collections::BTreeMap;

use super::assessment::Standing;
use super::dossier::Dossier;
use super::rubric::Rubric;
use crate::course::lists::grades_file::GradeRow;
use crate::course::lists::roster::HandInStage;
use crate::strings::{is_unprintable, join};

/// A word for the kind of concern, and the concern.
type Concern = (&'static str, String);

/// `unmatched` has a row for each hand-in of nobody, and `notes` are further concerns.
pub fn summary(
    dossiers: &[Dossier],
    unmatched: &[GradeRow],
    notes: &[String],
    rubric: &Rubric,
) -> String {
    let mut concerns = open_rows(dossiers);
    for row in unmatched {
        let comment = row.comment.as_deref().unwrap_or_default();
        concerns.push(("unmatched", format!("{}: {comment}", row.name)));
    }
    concerns.extend(students_by_mark(dossiers));
    concerns.extend(identical(dossiers));
    concerns.extend(dossiers.iter().flat_map(remarks));
    concerns.extend(notes.iter().map(|note| ("note", note.clone())));

    let mut summary = counts(dossiers, unmatched.len(), rubric);
    if !concerns.is_empty() {
        summary += "\nFor you to look at:\n";
    }
    for (kind, concern) in concerns {
        summary += &format!("  {kind:<9}  {}\n", concern.replace(is_unprintable, "?"));
    }
    summary
}

fn counts(dossiers: &[Dossier], unmatched: usize, rubric: &Rubric) -> String {
    let mut lines = String::new();
    for (index, task) in rubric.rows().into_iter().enumerate() {
        let rows = dossiers.iter().map(|dossier| &dossier.rows[index].row);
        let count = |standing: Standing| {
            let count = match standing {
                Standing::Unmatched => unmatched,
                _ => rows
                    .clone()
                    .filter(|row| row.verdict == standing.word())
                    .count(),
            };
            format!("{count} {}", standing.word())
        };
        lines += &format!("{task}: {}", join(Standing::ALL.map(count), ", "));
        lines += &match rows.filter(|row| row.is_edited()).count() {
            0 => "\n".into(),
            edited => format!("; {edited} edited by you\n"),
        };
    }
    lines
}

/// The rows that wait for the tutor's decision.
fn open_rows(dossiers: &[Dossier]) -> Vec<Concern> {
    let mut concerns = Vec::new();
    for word in [Standing::Unjudged, Standing::Unbuilt].map(Standing::word) {
        for dossier in dossiers {
            let rows = dossier.rows.iter().map(|merged| &merged.row);
            let open = Vec::from_iter(rows.filter(|row| row.verdict == word && !row.is_edited()));
            for alike in open.chunk_by(|one, other| one.comment == other.comment) {
                let tasks = join(alike.iter().map(|row| &row.task), " and ");
                let comment = alike[0].comment.as_deref().unwrap_or_default();
                concerns.push((
                    word,
                    format!("{}, {tasks}: {comment}", dossier.person.shown()),
                ));
            }
        }
    }
    concerns
}

fn students_by_mark(dossiers: &[Dossier]) -> impl Iterator<Item = Concern> {
    let marks: [(_, _, fn(&Dossier) -> bool); 4] = [
        ("missing", "", |dossier| {
            dossier.hand_in.is_none() && !is_submitted(dossier)
        }),
        (
            "missing",
            ", though the list says that they have handed in",
            |dossier| dossier.hand_in.is_none() && is_submitted(dossier),
        ),
        ("late", "", |dossier| {
            dossier.person.status.is_late
                || dossier
                    .hand_in
                    .is_some_and(|(holding, _)| holding.hand_in.is_late)
        }),
        ("draft", "", |dossier| {
            dossier.person.status.stage == Some(HandInStage::Draft)
        }),
    ];
    marks.into_iter().filter_map(|(kind, addition, is_marked)| {
        let marked = dossiers.iter().filter(|dossier| is_marked(dossier));
        let students = join(marked.map(|dossier| dossier.person.shown()), "; ");
        (!students.is_empty()).then(|| (kind, students + addition))
    })
}

fn is_submitted(dossier: &Dossier) -> bool {
    dossier.person.status.stage == Some(HandInStage::Submitted)
}

/// Hand-ins whose files have the same content. The members of a team share one.
fn identical(dossiers: &[Dossier]) -> Vec<Concern> {
    let mut by_content: BTreeMap<_, BTreeMap<usize, Vec<&str>>> = BTreeMap::new();
    for dossier in dossiers {
        if let Some((holding, reviewed)) = dossier.hand_in
            && let Some(content) = &reviewed.content
        {
            let hand_ins = by_content.entry(content).or_default();
            hand_ins
                .entry(holding.place)
                .or_default()
                .push(&dossier.person.id);
        }
    }
    let copied = by_content
        .into_values()
        .filter(|hand_ins| hand_ins.len() > 1);
    let concern = |hand_ins: BTreeMap<usize, Vec<&str>>| {
        (
            "identical",
            join(hand_ins.values().map(|ids| ids.join("+")), ", "),
        )
    };
    copied.map(concern).collect()
}

fn remarks(dossier: &Dossier) -> Vec<Concern> {
    let student = dossier.person.shown();
    let news = dossier
        .rows
        .iter()
        .filter_map(|merged| merged.news.as_ref());
    let mut concerns = Vec::from_iter(news.map(|news| ("edited", format!("{student}, {news}"))));
    if let Some((holding, reviewed)) = dossier.hand_in {
        let replaced = holding.hand_in.replaced.iter();
        let replaced =
            replaced.map(|name| format!("of several uploads of {name}, the newest counts"));
        let advice = reviewed.review.advice.iter().cloned().chain(replaced);
        concerns.extend(advice.map(|advice| ("note", format!("{student}: {advice}"))));
    }
    concerns
}
