//! Grades one hand-in: builds its programs, and has `spiel pruefung` check them.
//!
//! Building and checking get a sandbox each, and only a tar file passes between them.
//! So no process of a student's Makefile is still there when the checker starts.

use std::fs::File;
use std::io::{self, BufReader, Seek};
use std::time::Duration;

use serde_json::Value;

use super::archive::Files;
use super::grade::{Grade, Verdict};
use super::programs::{self, Commands, Fit, Language, Program};
use super::sandbox::{Cut, Ended, Sandbox, Script, Workspace};
use super::schedule::Slot;
use super::text;
use crate::dialogue::{Lang, Text};
use crate::strings::join;
use crate::tasks::{Kind, Task};

/// Of more programs in one hand-in, only the likeliest are checked.
const MOST_PROGRAMS: usize = 4;
const BUILD_TIME: Duration = Duration::from_secs(120);
const CHECK_TIME: Duration = Duration::from_secs(600);

/// Tries each of its arguments until one succeeds, and shows the messages of the first.
const BUILD: &str = r#"
exec < /dev/null
cp -R "$1/source/." . || exit 1
shift 2
sh -c "$1" >&2
status=$?
shift
for build; do
    [ $status != 0 ] && sh -c "$build" > /dev/null 2>&1 && status=0
done
case $status in
    0) exec tar -cf - . ;;
    127) exit 91 ;;
    *) exit 90 ;;
esac"#;
/// The exit codes of [`BUILD`] that neither bubblewrap nor tar has.
const BUILD_FAILED: i32 = 90;
const NOT_INSTALLED: i32 = 91;

const CHECK: &str = r#"
exec < /dev/null
tar -xf "$1/built.tar" >&2 || exit 2
spiel=$2
shift 2
exec "$spiel" pruefung --json "$@""#;
/// The exit codes of a check that has reached a verdict.
const VERDICT_CODES: [i32; 3] = [0, 1, 3];

/// Everything but a hand-in's files that its grade depends on.
#[derive(Debug)]
pub struct Rubric {
    pub task: Task,
    pub commands: Commands,
    /// What `--vorab` types.
    pub first_lines: Vec<String>,
    pub lang: Lang,
}

pub struct Grader<'a> {
    pub rubric: &'a Rubric,
    pub sandbox: &'a Sandbox,
}

impl Grader<'_> {
    /// Takes a program that is always there through both steps, to see that they work.
    pub fn try_sandbox(&self, slot: &Slot) -> io::Result<()> {
        let files = Files::from([("empty".into(), Vec::new())]);
        let workspace = self.sandbox.workspace(&files)?;
        let built = self.build(&["true".into()], &workspace, slot)?;
        if !built.status.is_ok_and(|status| status.success()) {
            return Err(broken_off(&built));
        }
        let arguments = [Task::BitsProgram.name(), "--", "true"].map(String::from);
        self.check(&arguments, &workspace, slot).map(drop)
    }

    /// An error is the machine's, and says nothing about the hand-in.
    pub fn grade(&self, mut files: Files, slot: &Slot) -> io::Result<Grade> {
        let names = text::shortened(&join(files.keys(), ", "));
        let programs = programs::find(self.rubric.task, &self.rubric.commands, &mut files);
        if programs.is_empty() {
            return Ok(self.without_points(Verdict::Unbuilt, text::no_source(&names)));
        }
        let workspace = self.sandbox.workspace(&files)?;
        drop(files);
        let mut grades = Vec::new();
        for program in programs.iter().take(MOST_PROGRAMS) {
            let grade = self.grade_program(program, &workspace, slot)?;
            let has_passed = grade.verdict == Verdict::Passed;
            grades.push(grade);
            if has_passed {
                break;
            }
        }
        Ok(self.choose(&programs, grades))
    }

    /// Of several programs, one that passes counts, or else the one named after the task.
    /// A fault in any other proves nothing, since it may not be meant.
    fn choose(&self, programs: &[Program], mut grades: Vec<Grade>) -> Grade {
        let [likeliest, second, ..] = programs else {
            return grades.remove(0);
        };
        for (program, grade) in programs.iter().zip(&mut grades) {
            let heading = text::checked(&program.name);
            grade.report = format!("{}\n{}", heading.get(self.rubric.lang), grade.report);
        }
        let names = text::shortened(&join(programs.iter().map(|program| &program.name), ", "));
        let has_passed = |grade: &Grade| grade.verdict == Verdict::Passed;
        let passed = grades.iter().position(has_passed);
        let is_clear = likeliest.fit == Fit::Named && second.fit != Fit::Named;
        let first = &grades[0];
        let is_like_first =
            |grade: &Grade| grade.verdict == first.verdict && grade.points == first.points;
        let all_agree = grades.len() == programs.len() && grades.iter().all(is_like_first);
        let Some(chosen) = passed.or((is_clear || all_agree).then_some(0)) else {
            let reports = join(grades.iter().map(|grade| &grade.report), "\n");
            let undecided = self.without_points(Verdict::Unjudged, text::several_programs(&names));
            return undecided.quoting(reports.trim_end());
        };
        let mut grade = grades.swap_remove(chosen);
        let name = &programs[chosen].name;
        grade.advice = (chosen > 0).then(|| format!("of {names}, the first to pass is {name}"));
        grade
    }

    fn grade_program(
        &self,
        program: &Program,
        workspace: &Workspace,
        slot: &Slot,
    ) -> io::Result<Grade> {
        let built = self.build(&program.builds, workspace, slot)?;
        let ending = built.status.map(|status| status.code());
        let comment = match ending {
            Ok(Some(0)) => {
                let arguments = [self.start_line(), program.subject.clone()].concat();
                return self.check(&arguments, workspace, slot);
            }
            Ok(Some(BUILD_FAILED | NOT_INSTALLED)) => text::does_not_build(),
            Ok(_) => return Err(broken_off(&built)),
            Err(cut) => text::build_cut_short(reason(cut)),
        };
        if let Some(language) = program.language {
            self.try_compiler(language, slot)?;
        }
        if matches!(ending, Ok(Some(NOT_INSTALLED))) {
            return Err(broken_off(&built));
        }
        let grade = self.without_points(Verdict::Unbuilt, comment);
        Ok(grade.quoting(&built.messages))
    }

    /// A failed build is the student's only if a right program can be built. The sample is
    /// built anew each time, because the disk may have filled up since its last build.
    fn try_compiler(&self, language: &'static Language, slot: &Slot) -> io::Result<()> {
        let (files, sample) = language.sample();
        let built = self.build(&sample.builds, &self.sandbox.workspace(&files)?, slot)?;
        if built.status.is_ok_and(|status| status.success()) {
            return Ok(());
        }
        let Language { name, package, .. } = language;
        let cause = broken_off(&built);
        Err(io::Error::other(format!(
            "this machine builds no {name} at all ({cause}); on Debian and Ubuntu, install {package}"
        )))
    }

    fn build(&self, builds: &[String], workspace: &Workspace, slot: &Slot) -> io::Result<Ended> {
        let script = Script {
            text: BUILD,
            arguments: builds,
            needs_checker: false,
            time: BUILD_TIME,
        };
        let built = workspace.create("built.tar")?;
        self.sandbox.run(&script, workspace, &built, slot)
    }

    fn check(&self, arguments: &[String], workspace: &Workspace, slot: &Slot) -> io::Result<Grade> {
        let script = Script {
            text: CHECK,
            arguments,
            needs_checker: true,
            time: CHECK_TIME,
        };
        let mut output = tempfile::tempfile()?;
        let checked = self.sandbox.run(&script, workspace, &output, slot)?;
        let grade = match checked.status.map(|status| status.code()) {
            Ok(Some(code)) if VERDICT_CODES.contains(&code) => self.read_verdict(&mut output),
            Ok(_) => None,
            Err(cut) => {
                let comment = text::check_cut_short(reason(cut));
                Some(self.without_points(Verdict::Unjudged, comment))
            }
        };
        grade.ok_or_else(|| broken_off(&checked))
    }

    /// The arguments of `spiel pruefung` that all hand-ins share.
    fn start_line(&self) -> Vec<String> {
        let task = self.rubric.task.name();
        let language = text::language_key().get(self.rubric.lang).to_owned();
        let mut words = vec![task.to_owned(), language];
        for line in &self.rubric.first_lines {
            words.push(format!("--vorab={line}"));
        }
        words
    }

    fn read_verdict(&self, output: &mut File) -> Option<Grade> {
        output.rewind().ok()?;
        let json: Value = serde_json::from_reader(BufReader::new(output)).ok()?;
        let verdict_of = |json: &Value| Verdict::from_word(json["verdict"].as_str()?);
        let verdict = verdict_of(&json)?;
        let requirements = json["requirements"].as_array()?.iter();
        let faults = requirements
            .filter(|requirement| verdict_of(requirement) == Some(Verdict::Failed))
            .filter_map(|requirement| requirement["text"].as_str()?.lines().next());
        let faults = join(faults, " ");
        let grade = match verdict {
            Verdict::Passed => self.without_points(verdict, text::passed()),
            // A check's fault is worded as the requirement, and an exam's as its verdict.
            Verdict::Failed => match self.rubric.task.kind() {
                Kind::Program => self.without_points(verdict, text::not_met(&faults)),
                Kind::Strategy | Kind::Automaton => Grade::new(verdict, &faults),
            },
            _ => self.without_points(verdict, text::not_followed()),
        };
        Some(Grade {
            points: json["points"].as_f64(),
            report: json["report"].as_str()?.to_owned(),
            ..grade
        })
    }

    fn without_points(&self, verdict: Verdict, comment: Text) -> Grade {
        Grade::new(verdict, comment.get(self.rubric.lang))
    }
}

fn reason(cut: Cut) -> Text {
    match cut {
        Cut::Memory { mebibytes } => text::too_much_memory(mebibytes),
        Cut::Threads(most) => text::too_many_processes(most),
        Cut::Time(time) => text::too_much_time(time.as_secs() / 60),
    }
}

/// A script's own last words, as the cause of an error.
fn broken_off(ended: &Ended) -> io::Error {
    let last_line = ended.messages.lines().next_back().map(text::shortened);
    io::Error::other(last_line.unwrap_or_else(|| match ended.status {
        Ok(status) => status.to_string(),
        Err(cut) => reason(cut).get(Lang::English).to_owned(),
    }))
}
