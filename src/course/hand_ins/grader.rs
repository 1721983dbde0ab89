//! Builds a hand-in's programs, and has `spiel pruefung` try each against the tasks.
//!
//! Each build and each check gets a sandbox of its own, and only a tar file passes between
//! them. So no process of a student's Makefile is still there when the checker starts.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, BufReader, Seek};
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::archive::{Files, Unpacked};
use super::assessment::{Assessment, Review, Standing};
use super::choice::{self, Remainder};
use super::programs::{self, Solution, Toolchain};
use super::rubric::Rubric;
use super::sandbox::{Ended, Sandbox, Script, Workspace};
use super::text;
use super::tryout::{Checked, Hindrance, Tryout};
use crate::course::check::VerdictJson;
use crate::dialogue::Lang;
use crate::tasks::Task;

/// Of more programs or automata in one hand-in, the deepest are not tried.
const MOST_TRIED: usize = 16;
const BUILD_TIME: Duration = Duration::from_secs(120);
const CHECK_TIME: Duration = Duration::from_secs(600);

/// Tries each of its arguments until one succeeds, and shows the messages of the first.
const BUILD: &str = r#"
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

/// A program starts in its own folder, and finds links there to all that is in the top one.
const CHECK: &str = r#"
tar -xf "$1/built.tar" < /dev/null >&2 || exit 2
top=$PWD spiel=$2
[ -z "$3" ] || { cd "./$3" && ln -s "$top"/* . 2> /dev/null; }
shift 3
exec "$spiel" pruefung --json "$@""#;
/// The exit codes of a check that has reached a verdict.
const VERDICT_CODES: [i32; 3] = [0, 1, 3];

/// A fault of the tutor's machine, which says nothing about a hand-in.
#[derive(Debug, thiserror::Error)]
pub enum Mishap {
    #[error(transparent)]
    Io(#[from] io::Error),
    /// A script has ended with these last words.
    #[error("{0}")]
    BrokenOff(String),
    #[error("this machine builds no {language} at all ({cause}); install {package}")]
    NoCompiler {
        language: &'static str,
        package: &'static str,
        cause: Box<Self>,
    },
}

pub struct Grader<'a> {
    pub rubric: &'a Rubric,
    pub sandbox: &'a Sandbox,
    pub interrupted: &'a AtomicBool,
}

impl Grader<'_> {
    /// Takes a file that is no automaton through both steps, to see that they work.
    pub fn try_sandbox(&self) -> Result<(), Mishap> {
        let files = Files::from([("empty".into(), Vec::new())]);
        let workspace = self.sandbox.workspace(&files)?;
        let solution = programs::find_automata(&files).remove(0);
        let built = self.build(&solution, &workspace)?;
        if !built.status.is_ok_and(|status| status.success()) {
            return Err(broken_off(&built));
        }
        self.check(&solution, Task::Danube, &workspace).map(drop)
    }

    pub fn review(&self, Unpacked { mut files, skipped }: Unpacked) -> Review {
        let (skipped_paths, skipped): (Vec<_>, Vec<_>) = skipped.into_iter().unzip();
        let all = files.keys().chain(&skipped_paths).cloned().collect();
        let mut programs = programs::find_programs(&self.rubric.commands, &mut files);
        programs.sort_by_key(|program| program.file.matches('/').count());
        let automata = programs::find_automata(&files);
        let others = files.keys().filter(|path| !programs::is_source(path));
        let remainder = Remainder {
            all,
            others: others.chain(&skipped_paths).cloned().collect(),
            skipped,
        };
        let workspace = self.sandbox.workspace(&files);
        drop(files);
        let mut tryouts = self.try_all(&programs, &workspace);
        tryouts.extend(self.try_all(&automata, &workspace));
        choice::review(self.rubric, &tryouts, &remainder)
    }

    /// Stops as soon as all rows are passed for which the solutions could count.
    fn try_all(&self, solutions: &[Solution], workspace: &io::Result<Workspace>) -> Vec<Tryout> {
        let mut tryouts = Vec::new();
        let mut passed_rows = HashSet::new();
        for solution in solutions {
            let tasks = self.rubric.tasks_for(solution.is_automaton);
            let is_passed = |&task: &Task| passed_rows.contains(&self.rubric.row_of(task));
            if tasks.iter().all(is_passed) {
                break;
            }
            let checks = match workspace {
                _ if tryouts.len() >= MOST_TRIED => Err(Hindrance::OneTooMany),
                Ok(workspace) => self.try_one(solution, &tasks, workspace),
                Err(cause) => Err(Hindrance::Machine(cause.to_string())),
            };
            let passed = checks
                .iter()
                .flatten()
                .filter(|checked| checked.has_passed());
            passed_rows.extend(passed.map(|checked| self.rubric.row_of(checked.task)));
            tryouts.push(Tryout {
                file: solution.file.clone(),
                is_automaton: solution.is_automaton,
                checks,
            });
        }
        tryouts
    }

    /// Builds the solution, and checks it against one task after another until it passes.
    fn try_one(
        &self,
        solution: &Solution,
        tasks: &[Task],
        workspace: &Workspace,
    ) -> Result<Vec<Checked>, Hindrance> {
        let built = self.build(solution, workspace)?;
        if !built.status.is_ok_and(|status| status.success()) {
            return Err(self.explain_failure(solution, built)?);
        }
        let mut checks = Vec::new();
        for &task in tasks {
            checks.push(self.check(solution, task, workspace)?);
            if checks.iter().any(Checked::has_passed) {
                break;
            }
        }
        Ok(checks)
    }

    fn explain_failure(&self, solution: &Solution, built: Ended) -> Result<Hindrance, Mishap> {
        let ending = built.status.map(|status| status.code());
        let comment = match ending {
            Ok(Some(BUILD_FAILED | NOT_INSTALLED)) => text::does_not_build(),
            Ok(_) => return Err(broken_off(&built)),
            Err(cut) => text::build_cut_short(cut.reason()),
        };
        if let Some(toolchain) = solution.toolchain {
            self.try_compiler(toolchain)?;
        }
        if matches!(ending, Ok(Some(NOT_INSTALLED))) {
            return Err(broken_off(&built));
        }
        let messages = built.messages;
        Ok(Hindrance::Unbuilt { comment, messages })
    }

    /// A failed build is the student's only if a right program can be built. The sample is
    /// built anew each time, because the disk may have filled up since its last build.
    fn try_compiler(&self, toolchain: &Toolchain) -> Result<(), Mishap> {
        let (files, sample) = toolchain.sample();
        let built = self.build(&sample, &self.sandbox.workspace(&files)?)?;
        if built.status.is_ok_and(|status| status.success()) {
            return Ok(());
        }
        Err(Mishap::NoCompiler {
            language: toolchain.language,
            package: toolchain.package,
            cause: Box::new(broken_off(&built)),
        })
    }

    fn build(&self, solution: &Solution, workspace: &Workspace) -> Result<Ended, Mishap> {
        let script = Script {
            text: BUILD,
            arguments: &solution.builds,
            needs_checker: false,
            time: BUILD_TIME,
        };
        let built = workspace.create("built.tar")?;
        Ok(self
            .sandbox
            .run(&script, workspace, &built, self.interrupted)?)
    }

    fn check(
        &self,
        solution: &Solution,
        task: Task,
        workspace: &Workspace,
    ) -> Result<Checked, Mishap> {
        let lang = self.rubric.lang;
        let mut arguments = vec![solution.folder.clone(), task.name().to_owned()];
        arguments.push(text::language_key().get(lang).to_owned());
        if !solution.is_automaton {
            let first_lines = self.rubric.first_lines.iter();
            arguments.extend(first_lines.map(|line| format!("--vorab={line}")));
        }
        arguments.extend_from_slice(&solution.subject);
        let script = Script {
            text: CHECK,
            arguments: &arguments,
            needs_checker: true,
            time: CHECK_TIME,
        };
        let mut output = tempfile::tempfile()?;
        let ended = self
            .sandbox
            .run(&script, workspace, &output, self.interrupted)?;
        let mut checked = match ended.status.map(|status| status.code()) {
            Ok(Some(code)) if VERDICT_CODES.contains(&code) => {
                Checked::of(&read_verdict(&mut output)?, task, lang)
            }
            Ok(_) => return Err(broken_off(&ended)),
            Err(cut) => Checked {
                task,
                is_attempt: false,
                is_accident: true,
                assessment: Assessment::new(
                    Standing::Unjudged,
                    text::check_cut_short(cut.reason()).get(lang),
                ),
            },
        };
        checked.assessment.file.clone_from(&solution.file);
        Ok(checked)
    }
}

impl From<Mishap> for Hindrance {
    fn from(mishap: Mishap) -> Self {
        Self::Machine(mishap.to_string())
    }
}

fn read_verdict(output: &mut File) -> io::Result<VerdictJson> {
    output.rewind()?;
    Ok(serde_json::from_reader(BufReader::new(output))?)
}

fn broken_off(ended: &Ended) -> Mishap {
    let last_line = ended.messages.lines().next_back().map(text::shortened);
    Mishap::BrokenOff(last_line.unwrap_or_else(|| match ended.status {
        Ok(status) => status.to_string(),
        Err(cut) => cut.reason().get(Lang::English).to_owned(),
    }))
}
