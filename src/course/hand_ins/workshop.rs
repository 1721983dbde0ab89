//! Builds one program in the sandbox, and has `spiel pruefung` check it there.
//!
//! Each build and each check gets a sandbox of its own, and only a tar file passes between
//! them. So no process of a student's Makefile is still there when the checker starts.

use std::io::{self, BufReader, Seek};
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::archive::Files;
use super::programs::{self, Solution, Toolchain};
use super::rubric::Rubric;
use super::sandbox::{Ended, Sandbox, Script, Workspace};
use super::text;
use super::tryout::{Checked, Hindrance};
use crate::course::check::VerdictJson;
use crate::dialogue::Lang;
use crate::tasks::Task;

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
    #[error("the checker has left no verdict ({0})")]
    NoVerdict(#[from] serde_json::Error),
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

pub struct Workshop<'a> {
    pub rubric: &'a Rubric,
    pub sandbox: &'a Sandbox,
    pub interrupted: &'a AtomicBool,
}

impl Workshop<'_> {
    /// Takes a file that is no automaton through both steps, to see that they work.
    pub fn try_sandbox(&self) -> Result<(), Mishap> {
        let files = Files::from([("empty".into(), Vec::new())]);
        let workspace = self.sandbox.workspace(&files)?;
        let solution = programs::find_automata(&files).remove(0);
        let built = self.run_builds(&solution, &workspace)?;
        if !built.has_succeeded() {
            return Err(broken_off(&built));
        }
        self.check(&solution, Task::Danube, &workspace).map(drop)
    }

    /// Leaves what it has built in the workspace, for [`Self::check`].
    pub fn build(&self, solution: &Solution, workspace: &Workspace) -> Result<(), Hindrance> {
        let built = self.run_builds(solution, workspace)?;
        let ending = built.status.map(|status| status.code());
        let comment = match ending {
            Ok(Some(0)) => return Ok(()),
            Ok(Some(BUILD_FAILED | NOT_INSTALLED)) => text::does_not_build(),
            Ok(_) => return Err(broken_off(&built).into()),
            Err(cut) => text::build_cut_short(cut.reason()),
        };
        if let Some(toolchain) = solution.toolchain {
            self.try_compiler(toolchain)?;
        }
        if matches!(ending, Ok(Some(NOT_INSTALLED))) {
            return Err(broken_off(&built).into());
        }
        let messages = built.messages;
        Err(Hindrance::Unbuilt { comment, messages })
    }

    pub fn check(
        &self,
        solution: &Solution,
        task: Task,
        workspace: &Workspace,
    ) -> Result<Checked, Mishap> {
        let lang = self.rubric.lang;
        let script = Script {
            text: CHECK,
            arguments: &self.arguments_of_check(solution, task),
            needs_checker: true,
            time: CHECK_TIME,
        };
        let mut output = tempfile::tempfile()?;
        let ended = self
            .sandbox
            .run(&script, workspace, &output, self.interrupted)?;
        match ended.status.map(|status| status.code()) {
            Ok(Some(code)) if VERDICT_CODES.contains(&code) => {
                output.rewind()?;
                let json: VerdictJson = serde_json::from_reader(BufReader::new(output))?;
                Ok(Checked::of(&json, task, lang))
            }
            Ok(_) => Err(broken_off(&ended)),
            Err(cut) => Ok(Checked::cut_short(cut.reason(), task, lang)),
        }
    }

    fn arguments_of_check(&self, solution: &Solution, task: Task) -> Vec<String> {
        let mut arguments = vec![solution.folder.clone(), task.name().to_owned()];
        arguments.push(text::language_key().get(self.rubric.lang).to_owned());
        if !solution.is_automaton {
            let first_lines = self.rubric.first_lines.iter();
            arguments.extend(first_lines.map(|line| format!("--vorab={line}")));
        }
        arguments.extend_from_slice(&solution.subject);
        arguments
    }

    /// A failed build is the student's only if a right program can be built. The sample is
    /// built anew each time, because the disk may have filled up since its last build.
    fn try_compiler(&self, toolchain: &Toolchain) -> Result<(), Mishap> {
        let (files, sample) = toolchain.sample();
        let built = self.run_builds(&sample, &self.sandbox.workspace(&files)?)?;
        if built.has_succeeded() {
            return Ok(());
        }
        Err(Mishap::NoCompiler {
            language: toolchain.language,
            package: toolchain.package,
            cause: Box::new(broken_off(&built)),
        })
    }

    fn run_builds(&self, solution: &Solution, workspace: &Workspace) -> Result<Ended, Mishap> {
        let script = Script {
            text: BUILD,
            arguments: &solution.builds,
            needs_checker: false,
            time: BUILD_TIME,
        };
        let built = workspace.create("built.tar")?;
        let ended = self
            .sandbox
            .run(&script, workspace, &built, self.interrupted)?;
        Ok(ended)
    }
}

fn broken_off(ended: &Ended) -> Mishap {
    let last_line = ended.messages.lines().next_back().map(text::shortened);
    Mishap::BrokenOff(last_line.unwrap_or_else(|| match ended.status {
        Ok(status) => status.to_string(),
        Err(cut) => cut.reason().get(Lang::English).to_owned(),
    }))
}
