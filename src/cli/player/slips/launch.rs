//! Whether a student's program or file is there and can be used, and what to type if not.

use std::env;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use rustix::fs::{Access, access};

use super::text;
use crate::dialogue::Text;
use crate::strings::join;

/// How a kind of file becomes a running program.
#[derive(Clone, Copy)]
enum StartMethod {
    /// This command makes a program whose name is the file's without its extension.
    Compile(fn(source: &str, program: &str) -> String),
    /// This command stands before the file.
    Interpret(&'static str),
    /// Java takes the folder and the name of the class, and not the file.
    JavaClass,
}

const C: StartMethod = StartMethod::Compile(|source, program| format!("cc -o {program} {source}"));
const CPP: StartMethod =
    StartMethod::Compile(|source, program| format!("c++ -o {program} {source}"));
const PASCAL: StartMethod = StartMethod::Compile(|source, _| format!("fpc {source}"));
const OBERON: StartMethod =
    StartMethod::Compile(|source, program| format!("obnc -o {program} {source}"));

const START_METHODS: &[(&str, StartMethod)] = &[
    ("c", C),
    ("cc", CPP),
    ("cpp", CPP),
    ("pas", PASCAL),
    ("mod", OBERON),
    ("obn", OBERON),
    ("class", StartMethod::JavaClass),
    ("jar", StartMethod::Interpret("java -jar")),
    ("java", StartMethod::Interpret("java")),
    ("js", StartMethod::Interpret("node")),
    ("py", StartMethod::Interpret("python3")),
];

/// The end of a command for a check: the words behind `--` or `--datei`.
pub struct Launch {
    pub slip: Option<Text>,
    /// A shell command that has to run first.
    pub preparation: Option<String>,
    pub words: Text,
    /// Whether the command differs from what was typed.
    pub is_changed: bool,
}

impl Launch {
    pub fn unchanged(words: Text) -> Self {
        Self {
            slip: None,
            preparation: None,
            words,
            is_changed: false,
        }
    }

    pub fn of_file(path: &Path) -> Self {
        Self {
            slip: missing(path),
            ..Self::unchanged(Text::literal(shell_word(path)))
        }
    }

    /// The first of the `words` is the program, and the others are its arguments.
    pub fn of_program(words: &[OsString]) -> Self {
        let [path, arguments @ ..] = words else {
            return Self {
                slip: Some(text::program_missing()),
                is_changed: true,
                ..Self::unchanged(text::any_program())
            };
        };
        let path = Path::new(path);
        let as_typed = |slip| Self {
            slip,
            ..Self::unchanged(Text::literal(join(words.iter().map(shell_word), " ")))
        };
        if is_installed(path) {
            return as_typed(script(path, arguments).and_then(missing));
        }
        let Some((slip, file)) = diagnose(path) else {
            return as_typed(None);
        };
        let Some(file) = file else {
            return as_typed(Some(slip));
        };
        let Some((preparation, start)) = how_to_start(&file) else {
            return Self {
                slip: Some(slip),
                ..Self::unchanged(text::any_program())
            };
        };
        let words = [start].into_iter().chain(arguments.iter().map(shell_word));
        Self {
            slip: Some(slip),
            preparation,
            words: Text::literal(join(words, " ")),
            is_changed: true,
        }
    }
}

/// Why `path` starts no program, and the file that was probably meant.
fn diagnose(path: &Path) -> Option<(Text, Option<PathBuf>)> {
    if let Some(slip) = missing(path) {
        let mut sources = START_METHODS
            .iter()
            .map(|(extension, _)| path.with_extension(extension));
        return Some((slip, sources.find(|source| source.is_file())));
    }
    let name = shell_word(path);
    let slip = if is_startable(path) {
        is_bare_name(path).then(text::folder_missing)?
    } else if start_method(path).is_some() {
        text::source_file(&name)
    } else if begins_like_a_program(path) {
        text::not_executable(&name)
    } else {
        text::not_a_program(&name)
    };
    Some((slip, Some(path.to_owned())))
}

/// A shell command that prepares `file`, if it needs one, and the words that then start it.
fn how_to_start(file: &Path) -> Option<(Option<String>, String)> {
    let name = shell_word(file);
    if is_startable(file) {
        return Some((None, with_folder(file)));
    }
    Some(match start_method(file) {
        Some(StartMethod::Compile(command)) => {
            let program = file.with_extension("");
            (
                Some(command(&name, &shell_word(&program))),
                with_folder(&program),
            )
        }
        Some(StartMethod::Interpret(interpreter)) => (None, format!("{interpreter} {name}")),
        Some(StartMethod::JavaClass) => {
            let folder = shell_word(Path::new(".").join(file).parent()?);
            (
                None,
                format!("java -cp {folder} {}", shell_word(file.file_stem()?)),
            )
        }
        None if begins_like_a_program(file) => {
            (Some(format!("chmod +x {name}")), with_folder(file))
        }
        None => return None,
    })
}

fn missing(path: &Path) -> Option<Text> {
    let is_missing = path.try_exists().is_ok_and(|exists| !exists);
    is_missing.then(|| text::no_such_file(&shell_word(path)))
}

/// The file that `command` would interpret, as `bits.py` in `python3 -u bits.py`.
fn script<'a>(command: &Path, arguments: &'a [OsString]) -> Option<&'a Path> {
    let is_flag = |word: &&OsString| word.as_encoded_bytes().starts_with(b"-");
    let file = Path::new(arguments.iter().find(|word| !is_flag(word))?);
    let StartMethod::Interpret(interpreter) = start_method(file)? else {
        return None;
    };
    // So `python` counts as `python3`, and `java` as `java -jar`.
    interpreter.starts_with(command.to_str()?).then_some(file)
}

fn start_method(path: &Path) -> Option<StartMethod> {
    let extension = path.extension()?;
    let mut methods = START_METHODS.iter();
    methods.find_map(|&(known, method)| extension.eq_ignore_ascii_case(known).then_some(method))
}

pub fn is_program_or_source(path: &Path) -> bool {
    is_startable(path) || start_method(path).is_some()
}

/// On a Windows drive every file is executable, so a source file must also begin like a program.
fn is_startable(path: &Path) -> bool {
    let is_executable = path.is_file() && access(path, Access::EXEC_OK).is_ok();
    is_executable && (start_method(path).is_none() || begins_like_a_program(path))
}

fn begins_like_a_program(path: &Path) -> bool {
    let mut start = [0; 2];
    let read = |mut file: File| file.read_exact(&mut start);
    // Opening a pipe would wait for its writer.
    path.is_file() && File::open(path).and_then(read).is_ok() && [b"#!", b"\x7fE"].contains(&&start)
}

/// Whether `PATH` has this program. Without that variable the system has its own list.
fn is_installed(path: &Path) -> bool {
    let has_it = |folders| env::split_paths(&folders).any(|folder| folder.join(path).is_file());
    is_bare_name(path) && env::var_os("PATH").is_none_or(has_it)
}

/// A name without a slash is looked up in `PATH` only.
fn is_bare_name(path: &Path) -> bool {
    !path.as_os_str().as_encoded_bytes().contains(&b'/')
}

fn with_folder(path: &Path) -> String {
    if is_bare_name(path) {
        shell_word(Path::new(".").join(path))
    } else {
        shell_word(path)
    }
}

/// The word as it has to be typed in a shell.
pub fn shell_word(word: impl AsRef<OsStr>) -> String {
    let word = word.as_ref().to_string_lossy();
    let is_plain = |character: char| character.is_alphanumeric() || "_-+=.,:/@".contains(character);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.into_owned()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
