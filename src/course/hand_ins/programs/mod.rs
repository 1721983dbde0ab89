//! Finds the programs among a hand-in's files, and the commands that build and run them.

mod c;
mod java;
mod pascal;
mod python;
mod ranking;
mod sources;

use super::archive::Files;
use crate::tasks::{Kind, Task};
use sources::Sources;

pub use ranking::Fit;

/// The file that a build leaves. No student's file is likely to have this name.
const EXECUTABLE: &str = "./spiel-program";

/// One thing in a hand-in that can be checked.
pub struct Program {
    /// The file that stands for it in reports.
    pub name: String,
    /// Shell commands, which are tried in this order until one succeeds.
    pub builds: Vec<String>,
    /// The arguments that name it to `spiel pruefung`.
    pub subject: Vec<String>,
    /// The language, if the builds are ours and not the tutor's.
    pub language: Option<&'static Language>,
    pub fit: Fit,
}

pub struct Language {
    pub name: &'static str,
    /// In lower case. The first is that of the `sample`.
    extensions: &'static [&'static str],
    /// A right program. If it cannot be built, the tutor's machine is at fault.
    sample: &'static str,
    /// The Debian package with its compiler.
    pub package: &'static str,
    /// Looks at the files with its extensions, and may rename or recode them.
    find: fn(&mut Sources) -> Vec<Recipe>,
}

/// How to build and run one main file.
struct Recipe {
    main: String,
    builds: Vec<String>,
    run: Vec<String>,
}

const LANGUAGES: [&Language; 5] = [
    &c::C,
    &c::CPP,
    &java::JAVA,
    &python::PYTHON,
    &pascal::PASCAL,
];

/// The tutor's `--build` and `--run`.
#[derive(Debug)]
pub struct Commands {
    pub build: Option<String>,
    pub run: Option<String>,
}

/// The programs that may be meant for the task, the likeliest first.
/// Changes the files so that today's compilers take them.
pub fn find(task: Task, commands: &Commands, files: &mut Files) -> Vec<Program> {
    if commands.build.is_some() {
        sources::remove_built(files);
    }
    if commands.build.is_some() || commands.run.is_some() {
        return vec![by_commands(commands)];
    }
    let mut programs = match task.kind() {
        Kind::Automaton => files.keys().map(|path| automaton(path)).collect(),
        Kind::Program | Kind::Strategy => {
            sources::remove_built(files);
            sources::tidy(files);
            let programs_in = |language: &'static Language| language.programs(files);
            Vec::from_iter(LANGUAGES.into_iter().flat_map(programs_in))
        }
    };
    for program in &mut programs {
        program.fit = Fit::of(&program.name, task);
    }
    programs.sort_by_key(|program| program.fit);
    if programs.first().is_some_and(|best| best.fit != Fit::Other) {
        programs.retain(|program| program.fit != Fit::Other);
    }
    programs
}

impl Language {
    fn programs(&'static self, files: &mut Files) -> Vec<Program> {
        let recipes = (self.find)(&mut Sources::new(files, self.extensions));
        let program = |recipe: Recipe| Program {
            name: recipe.main,
            builds: recipe.builds,
            subject: [vec!["--".to_owned()], recipe.run].concat(),
            language: Some(self),
            fit: Fit::Neutral,
        };
        recipes.into_iter().map(program).collect()
    }

    /// A hand-in that any working compiler builds, and its program.
    pub fn sample(&'static self) -> (Files, Program) {
        let name = format!("sample.{}", self.extensions[0]);
        let mut files = Files::from([(name, self.sample.into())]);
        let program = self.programs(&mut files).pop();
        (files, program.expect("each sample is a program"))
    }
}

fn automaton(path: &str) -> Program {
    Program {
        name: path.to_owned(),
        builds: vec!["true".into()],
        subject: vec!["--datei".into(), format!("./{path}")],
        language: None,
        fit: Fit::Neutral,
    }
}

fn by_commands(commands: &Commands) -> Program {
    let build = commands.build.as_deref().unwrap_or("true");
    let build = format!("sh -c {}", quote(build));
    let run = commands.run.as_deref().unwrap_or(EXECUTABLE);
    // A command that is not there would otherwise look like a program that says nothing.
    let first_word = run.split_whitespace().next().unwrap_or_default();
    let is_plain = |letter: char| letter.is_alphanumeric() || "./_-+".contains(letter);
    let build = match &commands.run {
        None => keeping_its_executable(&build),
        Some(_) if first_word.chars().all(is_plain) => format!(
            "{build} && {{ command -v {first_word} >/dev/null || {{ echo '{first_word}: not found'; exit 127; }}; }}"
        ),
        Some(_) => build,
    };
    Program {
        name: run.to_owned(),
        builds: vec![build],
        subject: ["--", "sh", "-c", run].map(String::from).into(),
        language: None,
        fit: Fit::Neutral,
    }
}

/// Runs a build that does not say what it makes, and takes the one new executable file.
/// Without one it exits with 127, as a shell does for a command that is not there.
fn keeping_its_executable(build: &str) -> String {
    format!(
        r#"executables() {{ find . -type f -perm -u+x; }}
executables > .before
{build} || exit
made=$(executables | grep -vxFf .before)
[ -f "$made" ] || {{ echo 'the build left no single new executable; give --run'; exit 127; }}
cp "$made" {EXECUTABLE}"#
    )
}

/// A word that a shell takes as it is.
fn quote(word: &str) -> String {
    format!("'{}'", word.replace('\'', r"'\''"))
}

/// A student's paths as arguments, which neither a shell nor a compiler takes for more.
fn arguments<'a>(paths: impl IntoIterator<Item = &'a str>) -> String {
    let quoted = paths.into_iter().map(|path| quote(&format!("./{path}")));
    Vec::from_iter(quoted).join(" ")
}
