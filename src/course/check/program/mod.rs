//! Runs a student's program, and tells what it is doing. Nothing here knows a game.

mod activity;
mod process;
mod state;
mod terminal;
pub mod warden;

use std::collections::HashSet;
use std::ffi::OsString;
use std::fs;
use std::io::{self, Read};
use std::path::Path;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

pub use process::{Process, Streams};
pub use state::State;

use warden::Warden;

pub const TOKEN_VARIABLE: &str = "SPIELD_TOKEN";

/// The most runs of a program at one time. A program that pauses for effect then costs little.
pub const MOST_AT_ONCE: usize = 12;

/// A check that takes longer is given up, and its verdict is "not judged".
pub const TIME_LIMIT: Duration = Duration::from_secs(300);

/// How each kind of source file becomes a command. `{}` stands for the file.
const SOURCE_FILES: [(&str, &str); 9] = [
    ("c", "cc -o program {}, and then name ./program"),
    ("cc", "c++ -o program {}, and then name ./program"),
    ("cpp", "c++ -o program {}, and then name ./program"),
    ("java", "java {}"),
    ("js", "node {}"),
    (
        "mod",
        "your Oberon compiler on it, and then name the result",
    ),
    ("om", "your Oberon compiler on it, and then name the result"),
    ("pas", "fpc -oprogram {}, and then name ./program"),
    ("py", "python3 {}"),
];

/// How to start a student's program.
#[derive(Clone, Copy)]
pub struct Command<'a> {
    pub words: &'a [OsString],
    /// The lines of `--vorab`.
    pub first_lines: &'a [String],
}

/// A command that is started once for each game. Dropping it ends all that it started.
pub struct Program<'a> {
    words: &'a [OsString],
    pub first_lines: &'a [String],
    warden: Warden,
    began: Instant,
    /// The last lines after which it has waited for input, without their digits.
    prompts: Mutex<HashSet<String>>,
}

impl<'a> Program<'a> {
    pub fn new(command: Command<'a>) -> io::Result<Self> {
        let Command { words, first_lines } = command;
        if let Some(advice) = advice_for_source_file(Path::new(&words[0])) {
            return Err(io::Error::other(advice));
        }
        Ok(Self {
            words,
            first_lines,
            warden: Warden::start(),
            began: Instant::now(),
            prompts: Mutex::default(),
        })
    }

    pub fn is_out_of_time(&self) -> bool {
        self.began.elapsed() > TIME_LIMIT
    }
}

/// A text file without `#!` would be handed to the shell, whose errors help nobody.
fn advice_for_source_file(path: &Path) -> Option<String> {
    let extension = path.extension()?.to_str()?.to_lowercase();
    let (_, command) = SOURCE_FILES.iter().find(|(known, _)| *known == extension)?;
    let mut start = [0; 2];
    fs::File::open(path).ok()?.read_exact(&mut start).ok()?;
    let is_executable = rustix::fs::access(path, rustix::fs::Access::EXEC_OK).is_ok();
    if is_executable && [*b"#!", *b"\x7fE"].contains(&start) {
        return None;
    }
    let command = command.replace("{}", &path.to_string_lossy());
    Some(format!("it is a source file, not a program; use {command}"))
}

/// Does `work` for each item, several at a time, and returns the results in the items' order.
pub fn side_by_side<T: Send, R: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> io::Result<R> + Sync,
) -> io::Result<Vec<R>> {
    let items = Vec::from_iter(items);
    let threads = items.len().min(MOST_AT_ONCE);
    let results = crate::course::side_by_side::side_by_side(threads, items.into_iter(), work);
    results.into_iter().collect()
}
