//! `spiel hand-ins`: from a course system's archive to `grades.csv` and `feedback.zip`.
//!
//! 1. `archive` lists the source and divides it into hand-ins.
//! 2. The `roll` of students and `matching` say whose each one is.
//! 3. `batch` has the `grader` try each hand-in's `programs` against the tasks. The `workshop`
//!    builds and checks one of them, in the `sandbox`.
//! 4. `choice` decides from those `tryout`s which file counts for which task.
//! 5. A student's `dossier` joins that with the tutor's `edits` from an earlier run.
//! 6. `output` stores the rows, the reports and the `feedback`, and the `summary` says what is left.

mod archive;
mod assessment;
mod batch;
mod choice;
mod dossier;
mod edits;
mod error;
mod feedback;
mod fingerprint;
mod first_release;
mod grader;
mod matching;
mod output;
mod programs;
mod progress;
mod roll;
mod rubric;
mod sandbox;
mod shell;
mod summary;
mod text;
mod tryout;
mod workshop;

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub use error::RoundError;
pub use programs::Commands;
pub use rubric::Rubric;
pub use sandbox::Sandbox;

use crate::course::lists::grades_file::GradeRow;
use crate::course::lists::roster::Student;
use archive::{HandIn, Source};
use assessment::{Assessment, Standing};
use batch::{Batch, Reviewed};
use dossier::Dossier;
use edits::Edits;
use feedback::Feedback;
use matching::Ownership;
use output::OutputFolder;
use roll::Roll;
use summary::Summary;
use workshop::{Mishap, Workshop};

/// One run of `spiel hand-ins`.
pub struct Round<'a> {
    pub rubric: Rubric,
    pub source: &'a Path,
    pub output: &'a Path,
    pub list: Option<Vec<Student>>,
    pub sandbox: Sandbox,
    /// Set by Ctrl-C.
    pub interrupted: &'a AtomicBool,
}

impl Round<'_> {
    /// Checks all hand-ins, writes the results, and returns the summary.
    pub fn run(mut self) -> Result<String, RoundError> {
        let source = self.open_source()?;
        let (roll, hand_ins) = self.divide(&source)?;
        let ownership = Ownership::new(&roll, &hand_ins);
        self.try_sandbox()?;
        let output = OutputFolder::open(self.output, self.rubric.scope)?;
        // A file that cannot be read stops the run before the checks have taken their time.
        output.earlier_rows()?;
        let batch = Batch {
            source: &source,
            workshop: &self.workshop(),
            output: &output,
        };
        let reviews = batch.review(&roll, &ownership)?;
        self.conclude(&output, &roll, &ownership, &reviews)
    }

    /// Opens a shell in the sandbox, in a copy of one student's files.
    pub fn shell(mut self, id: &str) -> Result<(), RoundError> {
        let source = self.open_source()?;
        let (roll, hand_ins) = self.divide(&source)?;
        let ownership = Ownership::new(&roll, &hand_ins);
        let holding = roll
            .with_id(id)
            .and_then(|student| ownership.holdings[student]);
        let holding = holding.ok_or_else(|| RoundError::NoHandInOf(id.to_owned()))?;
        self.try_sandbox()?;
        let unpacked =
            archive::unpack(&source, holding.hand_in).map_err(RoundError::TemporaryFolder)?;
        let opened = shell::open(&self.sandbox, &unpacked, self.interrupted);
        opened.map_err(|cause| self.blame_sandbox(cause.into()))
    }

    /// Joins the reviews with the tutor's edits, writes all files, and returns the summary.
    fn conclude(
        &self,
        output: &OutputFolder,
        roll: &Roll,
        ownership: &Ownership,
        reviews: &BTreeMap<usize, Reviewed>,
    ) -> Result<String, RoundError> {
        let rubric = &self.rubric;
        // The file is read again, because the tutor may have saved it during the checks.
        let mut edits = Edits::new(output.earlier_rows()?);
        let mut dossiers = Vec::new();
        for (person, holding) in roll.people.iter().zip(&ownership.holdings) {
            let hand_in = holding.map(|holding| (holding, &reviews[&holding.place]));
            dossiers.push(Dossier::new(person, hand_in, rubric, &mut edits));
        }
        let unmatched_rows = self.unmatched_rows(ownership, &mut edits);
        let tutors_rows = edits.rest();

        let students_rows = dossiers.iter().flat_map(Dossier::grade_rows);
        output.write_rows(students_rows.chain(&unmatched_rows).chain(&tutors_rows))?;
        for dossier in &dossiers {
            output.write_report(&dossier.person.id, dossier.report(rubric).as_deref())?;
        }
        let feedback = Feedback::new(&dossiers, rubric);
        output.write_feedback(&feedback)?;

        let mut summary = Summary::new(&dossiers, &ownership.unmatched(), rubric);
        summary.name_unlisted(&tutors_rows);
        summary.add_notes(&ownership.doubts);
        summary.add_notes(&feedback.remarks);
        summary.add_notes(first_release::warning(self.output));
        let folder = self.output.display();
        Ok(format!(
            "{summary}\nWrote grades.csv, feedback.zip, reports/ and sources/ to {folder}.\n"
        ))
    }

    fn open_source(&self) -> Result<Source, RoundError> {
        let path = self.source;
        if path.is_dir() {
            return Source::folder(path, self.output).map_err(RoundError::at(path));
        }
        let file = File::open(path).map_err(RoundError::at(path))?;
        Source::zip(file).map_err(|cause| RoundError::NoArchive(path.to_owned(), cause))
    }

    fn divide<'a>(&mut self, source: &'a Source) -> Result<(Roll, Vec<HandIn<'a>>), RoundError> {
        let listed = self.list.take().map(Roll::listed);
        let is_listed = |tag: &_| listed.iter().any(|roll| roll.find(tag).is_some());
        let hand_ins = archive::divide(&source.entries, &is_listed);
        if hand_ins.is_empty() {
            return Err(RoundError::NoHandIn(self.source.to_owned()));
        }
        Ok((
            listed.unwrap_or_else(|| Roll::named_by(&hand_ins)),
            hand_ins,
        ))
    }

    fn workshop(&self) -> Workshop<'_> {
        Workshop {
            rubric: &self.rubric,
            sandbox: &self.sandbox,
            interrupted: self.interrupted,
        }
    }

    /// The temporary folder is tried first, because the sandbox fails without it too.
    fn try_sandbox(&self) -> Result<(), RoundError> {
        let written = tempfile::tempfile().and_then(|mut file| file.write_all(&vec![0; 1 << 20]));
        written.map_err(RoundError::TemporaryFolder)?;
        self.workshop()
            .try_sandbox()
            .map_err(|mishap| self.blame_sandbox(mishap))
    }

    fn blame_sandbox(&self, mishap: Mishap) -> RoundError {
        match self.interrupted.load(Relaxed) {
            true => RoundError::Interrupted,
            false => RoundError::Sandbox(mishap),
        }
    }

    /// A row for each task and each hand-in of nobody, into which the tutor can type an id.
    fn unmatched_rows(&self, ownership: &Ownership, edits: &mut Edits) -> Vec<GradeRow> {
        let mut rows = Vec::new();
        for (hand_in, reason) in ownership.unmatched() {
            let assessment = Assessment::new(Standing::Unmatched, reason.get(self.rubric.lang));
            for task in self.rubric.rows() {
                let row = dossier::suggestion("", &hand_in.path, task, &assessment);
                rows.push(edits.apply(row.sealed("")).row);
            }
        }
        rows
    }
}
