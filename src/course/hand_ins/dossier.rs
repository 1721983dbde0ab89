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
use crate::strings::{is_unprintable, join};
use crate::tasks::{Kind, Task};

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

    pub fn grade_rows(&self) -> impl Iterator<Item = &GradeRow> + Clone {
        self.rows.iter().map(|merged| &merged.row)
    }

    /// The tutor's decisions, and then what the checks have found. Without either there is none.
    pub fn report(&self, rubric: &Rubric) -> Option<String> {
        let parts = [self.decisions(rubric.lang), self.findings(rubric)];
        let report = join(parts.into_iter().flatten(), "\n");
        (!report.is_empty()).then_some(report)
    }

    pub fn findings(&self, rubric: &Rubric) -> Option<String> {
        let (_, Reviewed { review, .. }) = self.hand_in?;
        let section = |heading: Text, body| format!("== {} ==\n{body}", heading.get(rubric.lang));
        let mut paragraphs = vec![text::findings().get(rubric.lang).to_owned()];
        for (task, assessment) in rubric.rows().iter().zip(&review.assessments) {
            paragraphs.push(section(task.spelling(), &assessment.report));
            // The gradebook is not at hand here, and may hold a pass that outranks these findings.
            if task.kind() != Kind::Program && assessment.standing != Standing::Passed {
                paragraphs.push(text::exam_stands().get(rubric.lang).to_owned());
            }
        }
        if !review.appendix.is_empty() {
            paragraphs.push(section(text::other_files(), &review.appendix));
        }
        Some(paragraphs.join("\n\n") + "\n")
    }

    fn decisions(&self, lang: Lang) -> Option<String> {
        let lines = self.grade_rows().filter_map(|row| decision(row, lang));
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
    let mut typed = Vec::new();
    if row.has_tutors_points()
        && let Ok(Some(points)) = row.points()
    {
        let sentence = text::points(Text::decimal(&points.to_string()));
        typed.push(sentence.get(lang).to_owned());
    }
    if row.has_tutors_comment()
        && let Some(comment) = &row.comment
        && !comment.is_empty()
    {
        typed.push(comment.replace(is_unprintable, " "));
    }
    (!typed.is_empty()).then(|| format!("  {}: {}", row.task, typed.join(" ")))
}
