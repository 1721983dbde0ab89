//! What the tutor reads after a run: how many rows have which verdict, and what needs a person.

use std::collections::{BTreeMap, HashMap};
use std::fmt::{self, Display};

use super::archive::HandIn;
use super::assessment::Standing;
use super::dossier::Dossier;
use super::rubric::Rubric;
use crate::course::lists::grades_file::GradeRow;
use crate::course::lists::roster::HandInStage;
use crate::dialogue::Text;
use crate::strings::{is_unprintable, join};
use crate::tasks::Task;

pub struct Summary<'a> {
    dossiers: &'a [Dossier<'a>],
    tasks: Vec<Task>,
    unmatched: usize,
    /// Each has a word for its kind.
    concerns: Vec<(&'static str, String)>,
}

impl<'a> Summary<'a> {
    pub fn new(dossiers: &'a [Dossier], unmatched: &[(&HandIn, Text)], rubric: &Rubric) -> Self {
        let mut summary = Self {
            dossiers,
            tasks: rubric.rows(),
            unmatched: unmatched.len(),
            concerns: Vec::new(),
        };
        for standing in [Standing::Unjudged, Standing::Unbuilt] {
            summary.name_students(standing.word(), |dossier| open_rows(dossier, standing));
        }
        for (hand_in, reason) in unmatched {
            let concern = format!("{}: {}", hand_in.path, reason.get(rubric.lang));
            summary.concerns.push(("unmatched", concern));
        }
        summary.name_students("missing", absence);
        summary.name_students("late", |dossier| is_late(dossier).then(String::new));
        summary.name_students("draft", |dossier| is_draft(dossier).then(String::new));
        summary.name_identical();
        summary.name_students("edited", news);
        summary.name_students("note", advice);
        summary
    }

    /// Names the tutor's rows that are for no student and task of this run.
    pub fn name_unlisted(&mut self, rows: &[GradeRow]) {
        for GradeRow { id, name, task, .. } in rows {
            let subject = format!("{id} {name}");
            let remark = "your row stands for none of this run, and stays at the file's end";
            let concern = format!("{}: {task}: {remark}", subject.trim());
            self.concerns.push(("edited", concern));
        }
    }

    pub fn add_notes(&mut self, notes: impl IntoIterator<Item = impl Display>) {
        let concerns = notes.into_iter().map(|note| ("note", note.to_string()));
        self.concerns.extend(concerns);
    }

    /// Students share a line if `remarks_on` says the same of them. A remark may be empty.
    fn name_students<R>(&mut self, kind: &'static str, remarks_on: impl Fn(&Dossier) -> R)
    where
        R: IntoIterator<Item = String>,
    {
        let mut students_by_remark: HashMap<String, Vec<usize>> = HashMap::new();
        for (place, dossier) in self.dossiers.iter().enumerate() {
            for remark in remarks_on(dossier) {
                students_by_remark.entry(remark).or_default().push(place);
            }
        }
        let lines = students_by_remark.into_iter();
        let mut lines = Vec::from_iter(lines.map(|(remark, places)| (places, remark)));
        lines.sort();
        for (places, remark) in lines {
            let students = places
                .iter()
                .map(|&place| self.dossiers[place].person.shown());
            let mut line = join(students, "; ");
            if !remark.is_empty() {
                line = format!("{line}: {remark}");
            }
            self.concerns.push((kind, line));
        }
    }

    /// Names the hand-ins whose files have the same content. The members of a team share one.
    fn name_identical(&mut self) {
        let mut by_content: BTreeMap<_, BTreeMap<usize, Vec<&str>>> = BTreeMap::new();
        for dossier in self.dossiers {
            if let Some((holding, reviewed)) = dossier.hand_in
                && let Some(content) = &reviewed.content
            {
                let hand_ins = by_content.entry(content).or_default();
                let holders = hand_ins.entry(holding.place).or_default();
                holders.push(&dossier.person.id);
            }
        }
        for hand_ins in by_content.values().filter(|hand_ins| hand_ins.len() > 1) {
            let holders = hand_ins.values().map(|ids| ids.join("+"));
            self.concerns.push(("identical", join(holders, ", ")));
        }
    }

    fn write_counts(&self, out: &mut fmt::Formatter, index: usize) -> fmt::Result {
        let rows = self.dossiers.iter().map(|dossier| &dossier.rows[index].row);
        let rows = Vec::from_iter(rows);
        let counts = Standing::ALL.map(|standing| {
            let word = standing.word();
            let count = match standing {
                Standing::Unmatched => self.unmatched,
                _ => rows.iter().filter(|row| row.verdict == word).count(),
            };
            format!("{count} {word}")
        });
        write!(out, "{}: {}", self.tasks[index], counts.join(", "))?;
        match rows.iter().filter(|row| row.is_edited()).count() {
            0 => writeln!(out),
            edited => writeln!(out, "; {edited} edited by you"),
        }
    }
}

impl Display for Summary<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for index in 0..self.tasks.len() {
            self.write_counts(out, index)?;
        }
        if !self.concerns.is_empty() {
            writeln!(out, "\nFor you to look at:")?;
        }
        for (kind, concern) in &self.concerns {
            writeln!(out, "  {kind:<9}  {}", concern.replace(is_unprintable, "?"))?;
        }
        Ok(())
    }
}

/// The rows with this standing that wait for the tutor's decision.
fn open_rows(dossier: &Dossier, standing: Standing) -> Vec<String> {
    let rows = dossier.grade_rows();
    let open = rows.filter(|row| row.verdict == standing.word() && !row.is_edited());
    let remark = |row: &GradeRow| {
        let comment = row.comment.as_deref().unwrap_or_default();
        format!("{}: {comment}", row.task)
    };
    open.map(remark).collect()
}

fn absence(dossier: &Dossier) -> Option<String> {
    let remark = match dossier.person.status.stage {
        Some(HandInStage::Submitted) => "the list says that they have handed in",
        _ => "",
    };
    dossier.hand_in.is_none().then(|| remark.to_owned())
}

/// Moodle says so in the list, and Canvas and ILIAS in a file's name.
fn is_late(dossier: &Dossier) -> bool {
    let hand_in = dossier.hand_in.map(|(holding, _)| holding.hand_in);
    dossier.person.status.is_late || hand_in.is_some_and(|hand_in| hand_in.is_late)
}

fn is_draft(dossier: &Dossier) -> bool {
    dossier.person.status.stage == Some(HandInStage::Draft)
}

fn news(dossier: &Dossier) -> Vec<String> {
    let rows = dossier.rows.iter();
    rows.filter_map(|merged| merged.news.clone()).collect()
}

fn advice(dossier: &Dossier) -> Vec<String> {
    let Some((holding, reviewed)) = dossier.hand_in else {
        return Vec::new();
    };
    let mut advice = reviewed.review.advice.clone();
    for name in &holding.hand_in.replaced {
        advice.push(format!("of several uploads of {name}, the newest counts"));
    }
    advice
}
