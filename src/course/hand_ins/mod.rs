//! `spiel hand-ins`: from a course system's archive to `grades.csv` and `feedback.zip`.
//!
//! 1. `archive` lists the source and divides it into hand-ins.
//! 2. `class` and `matching` say whose each one is.
//! 3. `batch` has the `grader` grade them, side by side as `schedule` allows.
//! 4. The `grader` finds a hand-in's `programs`, and builds and checks them in the `sandbox`.
//! 5. `table` and `feedback` make the results, and `output` stores them.

mod archive;
mod batch;
mod class;
mod feedback;
mod grade;
mod grader;
mod matching;
mod output;
mod programs;
mod sandbox;
mod schedule;
mod table;
mod text;

use std::collections::{BTreeSet, HashMap};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

pub use grader::Rubric;
pub use programs::Commands;
pub use sandbox::Sandbox;

use crate::course::lists::roster;
use crate::dialogue::Text;
use archive::{HandIn, Source};
use batch::Batch;
use class::Class;
use grade::{Grade, Verdict};
use grader::Grader;
use matching::Matching;
use output::{GRADES, Output};
use table::Row;

/// One run of `spiel hand-ins`.
pub struct Round<'a> {
    pub rubric: Rubric,
    pub source: &'a Path,
    pub output: &'a Path,
    pub list: Option<Vec<roster::Student>>,
    pub sandbox: Sandbox,
    /// Set by Ctrl-C.
    pub interrupted: &'a AtomicBool,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: io::Error },
    #[error(transparent)]
    Sandbox(io::Error),
    #[error("interrupted; the same command goes on from here")]
    Interrupted,
}

impl Round<'_> {
    /// Returns the summary.
    pub fn run(mut self) -> Result<String, Error> {
        let source = Source::open(self.source, self.output).map_err(at(self.source))?;
        let listed = self.list.take().map(Class::listed);
        let is_listed = |label: &_| listed.iter().any(|class| class.find(label).is_some());
        let hand_ins = archive::divide(&source.entries, &is_listed);
        if hand_ins.is_empty() {
            return Err(at(self.source)(io::Error::other("it holds no hand-in")));
        }
        let class = listed.unwrap_or_else(|| Class::named_by(&hand_ins));
        let matching = Matching::new(&class, &hand_ins);

        let grader = Grader {
            rubric: &self.rubric,
            sandbox: &self.sandbox,
        };
        self.try_sandbox(&grader)?;
        let output = Output::open(self.output, self.rubric.task).map_err(at(self.output))?;
        let batch = Batch {
            source: &source,
            grader: &grader,
            output: &output,
            interrupted: self.interrupted,
        };
        let places = BTreeSet::from_iter(matching.hand_in_of.iter().flatten().copied());
        let claimed = Vec::from_iter(places.iter().map(|&place| &hand_ins[place]));
        let grades = batch.grade(&claimed).ok_or(Error::Interrupted)?;
        let grades = HashMap::from_iter(places.into_iter().zip(grades));

        let rows = self.rows(&class, &hand_ins, &matching, &grades);
        let summary = table::summary(&rows, &matching.doubts);
        let written = self.write(&rows, &class, &output);
        Ok(format!("{summary}\n{}", written.map_err(at(self.output))?))
    }

    fn try_sandbox(&self, grader: &Grader) -> Result<(), Error> {
        match schedule::alone(self.interrupted, |slot| grader.try_sandbox(slot)) {
            Err(cause) if cause.kind() == io::ErrorKind::Interrupted => Err(Error::Interrupted),
            tried => tried.map_err(Error::Sandbox),
        }
    }

    /// A row for each student, and then for each hand-in that has no grade.
    fn rows<'a>(
        &self,
        class: &'a Class,
        hand_ins: &'a [HandIn],
        matching: &Matching,
        grades: &HashMap<usize, Grade>,
    ) -> Vec<Row<'a>> {
        let lang = self.rubric.lang;
        let mut rows = Vec::new();
        for (student, place) in class.students.iter().zip(&matching.hand_in_of) {
            let missing = || Grade::new(Verdict::Missing, text::missing().get(lang));
            rows.push(Row {
                student: Some(student),
                hand_in: place.map(|place| &hand_ins[place]),
                grade: place.map_or_else(missing, |place| grades[&place].clone()),
            });
        }
        for (place, hand_in) in hand_ins.iter().enumerate() {
            if grades.contains_key(&place) {
                continue;
            }
            let reason = why_unmatched(hand_in, class);
            rows.push(Row {
                student: None,
                hand_in: Some(hand_in),
                grade: Grade::new(Verdict::Unmatched, reason.get(lang)),
            });
        }
        rows
    }

    /// Returns the lines that say what was written.
    fn write(&self, rows: &[Row], class: &Class, output: &Output) -> io::Result<String> {
        let task = self.rubric.task;
        for row in rows {
            if let (Some(student), Some(_)) = (row.student, row.hand_in) {
                let name = format!("reports/{}.txt", feedback::path_component(&student.id));
                output.write(&name, row.grade.report.as_bytes())?;
            }
        }
        output.write("feedback.zip", &feedback::zip(rows, class, task)?)?;
        let name = output.write_grades(&table::csv(rows, task)?)?;
        let folder = self.output.display();
        let written = format!("Wrote {name}, feedback.zip and reports/ to {folder}.\n");
        if name == GRADES {
            return Ok(written);
        }
        Ok(format!(
            "{GRADES} has been edited, and stays as it is.\n{written}"
        ))
    }
}

fn why_unmatched(hand_in: &HandIn, class: &Class) -> Text {
    let entry = hand_in.items[0].entry;
    if entry.escapes() {
        let path = text::shortened(&entry.path.join("/"));
        return text::refused(&path, text::escapes());
    }
    match class.find(&hand_in.labels[0]) {
        Some(sender) => text::second_hand_in(&class.students[sender].id),
        None => text::of_nobody(),
    }
}

fn at(path: &Path) -> impl Fn(io::Error) -> Error {
    move |cause| Error::File {
        path: path.to_owned(),
        cause,
    }
}
