//! `spiel hand-ins`: from a course system's archive to `grades.csv` and `feedback.zip`.
//!
//! 1. `archive` lists the source and divides it into hand-ins.
//! 2. The `roll` of students and `matching` say whose each one is.
//! 3. `batch` has the `grader` build each hand-in's `programs`, and check them in the `sandbox`.
//! 4. `choice` decides from those `tryout`s which file counts for which task.
//! 5. A student's `dossier` joins that with the tutor's `edits` from an earlier run.
//! 6. `output` stores the rows, the reports and the `feedback`, and the `summary` says what is left.

mod archive;
mod assessment;
mod batch;
mod choice;
mod dossier;
mod edits;
mod feedback;
mod fingerprint;
mod first_release;
mod grader;
mod matching;
mod output;
mod programs;
mod roll;
mod rubric;
mod sandbox;
mod shell;
mod summary;
mod text;
mod tryout;

use std::env;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub use programs::Commands;
pub use rubric::Rubric;
pub use sandbox::Sandbox;

use crate::course::lists::grades_file::GradeRow;
use crate::course::lists::roster::{self, Student};
use archive::{HandIn, Source};
use assessment::{Assessment, Standing};
use batch::Batch;
use dossier::Dossier;
use edits::Edits;
use feedback::Feedback;
use grader::{Grader, Mishap};
use matching::Ownership;
use output::Output;
use roll::Roll;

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

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0}: {1}")]
    File(PathBuf, io::Error),
    #[error("{0}: neither a folder nor a whole zip file ({1})")]
    NoArchive(PathBuf, io::Error),
    #[error("{0}: it holds no hand-in")]
    NoHandIn(PathBuf),
    #[error("no hand-in counts for the id {0}")]
    NoHandInOf(String),
    #[error("{0}: another run is writing to this folder")]
    Busy(PathBuf),
    #[error("{0}: this folder holds the grades for {1}; give each sheet or task its own")]
    OtherScope(PathBuf, &'static str),
    #[error("{0}: {1}. It may hold your edits, so it stays as it is; mend it, or move it away")]
    Grades(PathBuf, roster::Error),
    #[error("cannot write to the temporary folder {folder}: {0}", folder = env::temp_dir().display())]
    TemporaryFolder(io::Error),
    #[error(transparent)]
    Sandbox(Mishap),
    #[error("interrupted; the same command goes on from here")]
    Interrupted,
}

impl Error {
    fn at(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::File(path.to_owned(), cause)
    }
}

impl Round<'_> {
    /// Checks all hand-ins, writes the results, and returns the summary.
    pub fn run(mut self) -> Result<String, Error> {
        let source = self.open_source()?;
        let (roll, hand_ins) = self.divide(&source)?;
        let ownership = Ownership::new(&roll, &hand_ins);
        self.try_sandbox()?;
        let output = Output::open(self.output, self.rubric.scope)?;
        // A file that cannot be read stops the run before the checks have taken their time.
        output.earlier_rows()?;
        let batch = Batch {
            source: &source,
            grader: &self.grader(),
            output: &output,
        };
        let reviews = batch.review(&roll, &ownership)?;

        // The file is read again, because the tutor may have saved it in the meantime.
        let mut edits = Edits::new(output.earlier_rows()?);
        let mut dossiers = Vec::new();
        for (person, holding) in roll.people.iter().zip(&ownership.holdings) {
            let hand_in = holding.map(|holding| (holding, &reviews[&holding.place]));
            dossiers.push(Dossier::new(person, hand_in, &self.rubric, &mut edits));
        }
        let unmatched = self.unmatched_rows(&ownership);
        let mut further = Vec::from_iter(unmatched.iter().map(|row| edits.apply(row.clone()).row));
        further.extend(edits.rest());

        let rows = dossiers.iter().flat_map(|dossier| &dossier.rows);
        output.write_rows(rows.map(|merged| &merged.row).chain(&further))?;
        for dossier in &dossiers {
            output.write_report(&dossier.person.id, dossier.report(&self.rubric).as_deref())?;
        }
        let feedback = Feedback::new(&dossiers, &self.rubric);
        output.write(
            "feedback.zip",
            &feedback.zip().map_err(Error::at(self.output))?,
        )?;

        let unmatched = Vec::from_iter(unmatched.into_iter().step_by(self.rubric.rows().len()));
        let notes = [ownership.doubts, feedback.remarks].concat();
        let summary = summary::summary(&dossiers, &unmatched, &notes, &self.rubric);
        let folder = self.output.display();
        Ok(format!(
            "{summary}\nWrote grades.csv, feedback.zip, reports/ and sources/ to {folder}.\n"
        ))
    }

    /// Opens a shell in the sandbox, in a copy of one student's files.
    pub fn shell(mut self, id: &str) -> Result<(), Error> {
        let source = self.open_source()?;
        let (roll, hand_ins) = self.divide(&source)?;
        let ownership = Ownership::new(&roll, &hand_ins);
        let holding = roll
            .with_id(id)
            .and_then(|student| ownership.holdings[student]);
        let holding = holding.ok_or_else(|| Error::NoHandInOf(id.to_owned()))?;
        self.try_sandbox()?;
        let unpacked = archive::unpack(&source, holding.hand_in).map_err(Error::TemporaryFolder)?;
        let opened = shell::open(&self.sandbox, &unpacked, self.interrupted);
        opened.map_err(|cause| self.blame_sandbox(cause.into()))
    }

    fn open_source(&self) -> Result<Source, Error> {
        let path = self.source;
        if path.is_dir() {
            return Source::folder(path, self.output).map_err(Error::at(path));
        }
        let file = File::open(path).map_err(Error::at(path))?;
        Source::zip(file).map_err(|cause| Error::NoArchive(path.to_owned(), cause))
    }

    fn divide<'a>(&mut self, source: &'a Source) -> Result<(Roll, Vec<HandIn<'a>>), Error> {
        let listed = self.list.take().map(Roll::listed);
        let is_listed = |tag: &_| listed.iter().any(|roll| roll.find(tag).is_some());
        let hand_ins = archive::divide(&source.entries, &is_listed);
        if hand_ins.is_empty() {
            return Err(Error::NoHandIn(self.source.to_owned()));
        }
        Ok((
            listed.unwrap_or_else(|| Roll::named_by(&hand_ins)),
            hand_ins,
        ))
    }

    fn grader(&self) -> Grader<'_> {
        Grader {
            rubric: &self.rubric,
            sandbox: &self.sandbox,
            interrupted: self.interrupted,
        }
    }

    /// The temporary folder is tried first, because the sandbox fails without it too.
    fn try_sandbox(&self) -> Result<(), Error> {
        let written = tempfile::tempfile().and_then(|mut file| file.write_all(&vec![0; 1 << 20]));
        written.map_err(Error::TemporaryFolder)?;
        self.grader()
            .try_sandbox()
            .map_err(|mishap| self.blame_sandbox(mishap))
    }

    fn blame_sandbox(&self, mishap: Mishap) -> Error {
        match self.interrupted.load(Relaxed) {
            true => Error::Interrupted,
            false => Error::Sandbox(mishap),
        }
    }

    /// A row for each task and each hand-in of nobody, into which the tutor can type an id.
    fn unmatched_rows(&self, ownership: &Ownership) -> Vec<GradeRow> {
        let mut rows = Vec::new();
        for (hand_in, reason) in ownership.unmatched() {
            let assessment = Assessment::new(Standing::Unmatched, reason.get(self.rubric.lang));
            let row = |task| dossier::suggestion("", &hand_in.path, task, &assessment).sealed("");
            rows.extend(self.rubric.rows().into_iter().map(row));
        }
        rows
    }
}
