//! All that a run knows about one student, and the report that they get.

use super::assessment::{Assessment, Standing};
use super::batch::Reviewed;
use super::edits::{Edits, Merged};
use super::matching::Holding;
use super::roll::Person;
use super::rubric::Rubric;
use super::text;
use crate::course::lists::grades_file::GradeRow;
use crate::dialogue::{Lang, Text};
use crate::gradebook::Origin;
use crate::strings::{is_unprintable, join};
use crate::tasks::Task;

pub struct Dossier<'a> {
    pub person: &'a Person,
    pub hand_in: Option<(Holding<'a>, &'a Reviewed)>,
    /// There is one for each task that has a row.
    pub rows: Vec<Merged>,
}

impl<'a> Dossier<'a> {
    pub fn new(
        person: &'a Person,
        hand_in: Option<(Holding<'a>, &'a Reviewed)>,
        rubric: &Rubric,
        edits: &mut Edits,
    ) -> Self {
        let missing = Assessment::new(Standing::Missing, text::missing().get(rubric.lang));
        let reviewed = hand_in.map(|(_, reviewed)| reviewed);
        let content = reviewed.and_then(|reviewed| reviewed.content.as_ref());
        let content = content.map(ToString::to_string).unwrap_or_default();
        let row = |(index, task)| {
            let assessment =
                reviewed.map_or(&missing, |reviewed| &reviewed.review.assessments[index]);
            edits.apply(suggestion(&person.id, &person.name, task, assessment).sealed(&content))
        };
        Self {
            person,
            hand_in,
            rows: rubric.rows().into_iter().enumerate().map(row).collect(),
        }
    }

    /// The tutor's decisions, and then what the checks have found. Without either there is none.
    pub fn report(&self, rubric: &Rubric) -> Option<String> {
        let parts = [self.decisions(rubric.lang), self.findings(rubric)];
        let report = join(parts.into_iter().flatten(), "\n");
        (!report.is_empty()).then_some(report)
    }

    pub fn findings(&self, rubric: &Rubric) -> Option<String> {
        let (_, Reviewed { review, .. }) = self.hand_in?;
        let mut paragraphs = vec![text::findings().get(rubric.lang).to_owned()];
        for (task, assessment) in rubric.rows().iter().zip(&review.assessments) {
            let task = task.spelling();
            paragraphs.push(format!(
                "== {} ==\n{}",
                task.get(rubric.lang),
                assessment.report
            ));
        }
        if !review.appendix.is_empty() {
            let heading = text::other_files();
            paragraphs.push(format!(
                "== {} ==\n{}",
                heading.get(rubric.lang),
                review.appendix
            ));
        }
        Some(paragraphs.join("\n\n") + "\n")
    }

    fn decisions(&self, lang: Lang) -> Option<String> {
        let lines = self
            .rows
            .iter()
            .filter_map(|merged| decision(&merged.row, lang));
        let lines = join(lines, "\n");
        (!lines.is_empty()).then(|| format!("{}\n{lines}\n", text::decisions().get(lang)))
    }
}

/// A row as a check would have it, before it is sealed.
pub fn suggestion(id: &str, name: &str, task: Task, assessment: &Assessment) -> GradeRow {
    GradeRow {
        id: id.to_owned(),
        name: name.to_owned(),
        task: task.name().to_owned(),
        verdict: assessment.standing.word().to_owned(),
        points: assessment
            .points
            .map(|points| points.to_string())
            .unwrap_or_default(),
        comment: Some(assessment.comment.clone()),
        file: assessment.file.clone(),
        ..GradeRow::default()
    }
}

/// What the tutor has typed into the row. Points that they have left as they
/// were are not named, because the gradebook may scale them to the task's.
fn decision(row: &GradeRow, lang: Lang) -> Option<String> {
    let has_own_points = matches!(row.origin(), Origin::EditedPoints | Origin::Tutor);
    let points = row.points().ok().flatten().filter(|_| has_own_points);
    let points = points.map(|points| {
        text::points(Text::decimal(&points.to_string()))
            .get(lang)
            .to_owned()
    });
    let comment = row
        .comment
        .as_ref()
        .filter(|comment| !comment.is_empty() && row.has_tutors_comment());
    let comment = comment.map(|comment| comment.replace(is_unprintable, " "));
    let typed = join(points.into_iter().chain(comment), " ");
    (!typed.is_empty()).then(|| format!("  {}: {typed}", row.task))
}
