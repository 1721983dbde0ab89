//! Finds the programs and automata among a hand-in's files, and the commands that build and
//! run them. Which task one is meant for is not asked here: only a check can show that.

mod c;
mod java;
mod oberon;
mod pascal;
mod python;
mod sources;

use super::archive::{Files, depth, folder, is_text};
use sources::Sources;

pub use sources::is_source;

/// The file that a build leaves. No student's file is likely to have this name.
const EXECUTABLE: &str = "./spiel-program";

/// One thing in a hand-in that can be checked.
pub struct Solution {
    /// The file that stands for it in rows and reports, under the student's name for it.
    pub file: String,
    pub is_automaton: bool,
    /// Shell commands, which are tried in this order until one succeeds.
    pub builds: Vec<String>,
    /// The folder in which it starts.
    pub folder: String,
    /// The arguments that name it to `spiel pruefung`.
    pub subject: Vec<String>,
    /// The toolchain, if the builds are ours and not the tutor's.
    pub toolchain: Option<&'static Toolchain>,
}

/// What it takes to build the programs of one language.
pub struct Toolchain {
    pub language: &'static str,
    /// The extensions are in lower case, and the first is that of the `sample`.
    extensions: &'static [&'static str],
    /// A right program. If it cannot be built, the tutor's machine is at fault.
    sample: &'static str,
    /// What the tutor must install.
    pub package: &'static str,
    /// Looks at the files at these paths, and may rename or recode them.
    find: fn(&mut Sources, Vec<String>) -> Vec<Recipe>,
}

/// How to build one main file in the top folder, and run it in its own.
struct Recipe {
    toolchain: &'static Toolchain,
    main: String,
    builds: Vec<String>,
    run: Vec<String>,
}

static TOOLCHAINS: [&Toolchain; 6] = [
    &c::C,
    &c::CPP,
    &java::JAVA,
    &python::PYTHON,
    &pascal::PASCAL,
    &oberon::OBERON,
];

/// The tutor's `--build` and `--run`.
#[derive(Debug)]
pub struct Commands {
    pub build: Option<String>,
    pub run: Option<String>,
}

/// Changes the files so that today's compilers take them. The programs nearest the top come first.
pub fn find_programs(commands: &Commands, files: &mut Files) -> Vec<Solution> {
    if commands.build.is_some() || commands.run.is_none() {
        sources::remove_built(files);
    }
    if commands.build.is_some() || commands.run.is_some() {
        return vec![by_commands(commands)];
    }
    let mut sources = Sources::tidy(files);
    let programs_in = |toolchain: &&Toolchain| toolchain.programs(&mut sources);
    let mut programs = Vec::from_iter(TOOLCHAINS.iter().flat_map(programs_in));
    programs.sort_by_key(|program| depth(&program.file));
    programs
}

/// Any text that is no source may be an automaton. Those nearest the top come first.
pub fn find_automata(files: &Files) -> Vec<Solution> {
    let mut paths = Vec::from_iter(files.keys());
    paths.retain(|path| !is_source(path) && is_text(&files[*path]));
    paths.sort_by_key(|path| depth(path));
    let automaton = |path: &String| Solution {
        file: path.clone(),
        is_automaton: true,
        builds: vec!["true".into()],
        folder: String::new(),
        subject: vec!["--datei".into(), format!("./{path}")],
        toolchain: None,
    };
    paths.into_iter().map(automaton).collect()
}

impl Toolchain {
    fn programs(&self, sources: &mut Sources) -> Vec<Solution> {
        let paths = sources.with_extensions(self.extensions);
        let recipes = (self.find)(sources, paths);
        let program = |recipe: Recipe| Solution {
            file: sources.first_path(&recipe.main),
            is_automaton: false,
            builds: recipe.builds,
            folder: folder(&recipe.main).to_owned(),
            subject: [vec!["--".to_owned()], recipe.run].concat(),
            toolchain: Some(recipe.toolchain),
        };
        recipes.into_iter().map(program).collect()
    }

    /// A hand-in that any working compiler builds, and its program.
    pub fn sample(&self) -> (Files, Solution) {
        let name = format!("Sample.{}", self.extensions[0]);
        let mut files = Files::from([(name, self.sample.into())]);
        let program = self.programs(&mut Sources::tidy(&mut files)).pop();
        (files, program.expect("each sample is a program"))
    }
}

fn by_commands(Commands { build, run }: &Commands) -> Solution {
    let file = run.as_ref().or(build.as_ref()).cloned().unwrap_or_default();
    let build = format!("sh -c {}", quote(build.as_deref().unwrap_or("true")));
    let (build, run) = match run {
        Some(run) => (looking_for_its_command(&build, run), run.as_str()),
        None => (keeping_its_executable(&build), EXECUTABLE),
    };
    Solution {
        file,
        is_automaton: false,
        builds: vec![build],
        folder: String::new(),
        subject: ["--", "sh", "-c", run].map(String::from).into(),
        toolchain: None,
    }
}

/// Runs a build, and exits with 127 if the command that `run` starts with is not there then.
/// It would otherwise look like a program that says nothing.
fn looking_for_its_command(build: &str, run: &str) -> String {
    let command = run.split_whitespace().next().unwrap_or_default();
    let is_plain = |letter: char| letter.is_alphanumeric() || "./_-+".contains(letter);
    if !command.chars().all(is_plain) {
        return build.to_owned();
    }
    format!(
        "{build} || exit
command -v {command} > /dev/null || {{ echo '{command}: not found'; exit 127; }}"
    )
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
