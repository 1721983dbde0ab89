//! A beginner's slips in the command for a check, and the command that was meant.

mod launch;

use std::ffi::{OsStr, OsString};
use std::path::Path;

use super::text;
use crate::cli::args::check::CheckArgs;
use crate::dialogue::{Text, input};
use crate::exam;
use crate::tasks::{Kind, Task};
use launch::{Launch, is_program_or_source, shell_word};

/// A command line, sorted into what its words seem to be.
pub struct TypedCheck<'a> {
    args: &'a CheckArgs,
    /// This is `pruefung` in the student's spelling, unless it was left out.
    exam_word: Option<&'a str>,
    task_word: Option<&'a str>,
    /// The task whose name was typed with a blank for its hyphen.
    split_task: Option<Task>,
    keys: Vec<&'a str>,
    /// The words behind the task that belong behind `--` or `--datei`.
    strays: Vec<&'a str>,
}

/// What is wrong with a command, and how it should read.
#[derive(Default)]
struct Correction {
    slips: Vec<Text>,
    /// This is `None` if the same command will do, once its file is there.
    command: Option<Text>,
}

impl<'a> TypedCheck<'a> {
    pub fn new(start_line: &'a [String], args: &'a CheckArgs, is_exam: bool) -> Self {
        let words = start_line.iter().flat_map(|argument| words_of(argument));
        let (keys, words): (Vec<_>, Vec<_>) = words.partition(|word| word.contains('='));
        let mut words = words.into_iter().peekable();
        let exam_word = if is_exam { words.next() } else { None };
        let task_word = words.next();
        let first_two = task_word.zip(words.peek());
        let split_task =
            first_two.and_then(|(first, second)| Task::find(&format!("{first}-{second}")));
        words.next_if(|_| split_task.is_some());
        Self {
            args,
            exam_word,
            task_word,
            split_task,
            keys,
            strays: words.collect(),
        }
    }

    pub fn has_strays(&self) -> bool {
        !self.strays.is_empty()
    }

    /// Names the slips and the right command, or returns `None` if there is no slip.
    pub fn advice(&self) -> Option<Text> {
        if !self.asks_for_a_check() {
            return None;
        }
        let mut corrections = self.tasks().into_iter().map(|task| self.correction(task));
        let Some(first) = corrections.next() else {
            let tasks = Text::join(Task::all().map(Task::spelling), ", ");
            return self.exam_word.map(|_| text::which_task(tasks));
        };
        if first.slips.is_empty() {
            return None;
        }
        let slips = Text::join(first.slips, " ");
        let other_commands = corrections.filter_map(|other| other.command);
        Some(match first.command {
            Some(command) => text::right_command(slips, other_commands.fold(command, text::either)),
            None => slips,
        })
    }

    /// Whether the words ask for a check of a student's work, and not for a game or an exam by hand.
    fn asks_for_a_check(&self) -> bool {
        let work = self.work();
        let named = self.split_task.or(self.task_word.and_then(Task::find));
        let names_a_program_task = named.is_some_and(|task| task.kind() == Kind::Program);
        let has_a_path_for_a_task = self
            .task_word
            .is_some_and(|word| self.tasks().is_empty() && is_a_path(word));
        if self.exam_word.is_some() {
            !work.is_empty() || names_a_program_task || has_a_path_for_a_task
        } else {
            self.args.file.is_some() || work.iter().any(is_a_path) || names_a_program_task
        }
    }

    /// The words that name the student's program or file, wherever they were typed.
    fn work(&self) -> Vec<OsString> {
        let strays = self.strays.iter().map(OsString::from);
        let mut words = Vec::from_iter(strays.chain(self.args.program.iter().cloned()));
        if words.is_empty() {
            words.extend(self.args.file.clone().map(OsString::from));
        }
        words
    }

    /// The tasks that may be meant. A game such as `bits` has more than one.
    fn tasks(&self) -> Vec<Task> {
        if let Some(task) = self.split_task {
            return vec![task];
        }
        let Some(word) = self.task_word else {
            return Vec::from_iter(self.exam_word.and(exam::task(None).ok()));
        };
        match (self.exam_word, Task::find(word)) {
            (Some(_), Some(task)) => vec![task],
            (_, named) => exam::task_about(word).into_iter().chain(named).collect(),
        }
    }

    fn correction(&self, task: Task) -> Correction {
        let mut slips = Vec::new();
        let misnames_the_task = self
            .task_word
            .is_some_and(|word| !input::is(word, task.names()));
        if self.exam_word.is_none() {
            slips.push(text::exam_word_missing());
        } else if misnames_the_task {
            slips.push(text::other_task_name(task.spelling()));
        }
        slips.extend(self.misplacement(task));

        let launch = match task.kind() {
            Kind::Automaton => self.launch_with_a_file(),
            Kind::Program | Kind::Strategy => Launch::of_program(&self.work()),
        };
        let is_worth_showing = !slips.is_empty() || launch.is_changed;
        let command = is_worth_showing.then(|| self.command(task, &launch));
        slips.extend(launch.slip);
        Correction { slips, command }
    }

    /// The slip of a program or file that stands in the wrong place.
    fn misplacement(&self, task: Task) -> Option<Text> {
        let (is_misplaced, slip) = match task.kind() {
            Kind::Automaton => (!self.args.program.is_empty(), text::file_flag_missing()),
            Kind::Program | Kind::Strategy => (self.args.file.is_some(), text::dashes_missing()),
        };
        (is_misplaced || self.has_strays()).then_some(slip)
    }

    fn launch_with_a_file(&self) -> Launch {
        match (&self.args.file, &self.work()[..]) {
            (Some(path), _) => Launch::of_file(path),
            (None, [word]) if !is_program_or_source(Path::new(word)) => {
                Launch::of_file(Path::new(word))
            }
            (None, _) => Launch::unchanged(text::any_file()),
        }
    }

    fn command(&self, task: Task, launch: &Launch) -> Text {
        let mut parts = Vec::new();
        if let Some(preparation) = &launch.preparation {
            parts.push(Text::literal(format!("{preparation} &&")));
        }
        let exam_word = self.exam_word.unwrap_or(exam::GAME.names[0]);
        parts.push(Text::literal(format!("spiel {exam_word}")));
        parts.push(match self.task_word {
            Some(word) if input::is(word, task.names()) => Text::literal(word.to_owned()),
            _ => task.spelling(),
        });
        parts.extend(self.options().into_iter().map(Text::literal));
        parts.push(match task.kind() {
            Kind::Automaton => text::file_flag(),
            Kind::Program | Kind::Strategy => Text::literal("--"),
        });
        parts.push(launch.words.clone());
        Text::join(parts, " ")
    }

    /// The keys and flags that stay as they were typed.
    fn options(&self) -> Vec<String> {
        let flag = |name, value| format!("{name} {}", shell_word(value));
        let mut options = Vec::from_iter(self.keys.iter().map(shell_word));
        options.extend(
            self.args
                .server
                .iter()
                .map(|address| flag("--server", address)),
        );
        options.extend(
            self.args
                .first
                .lines
                .iter()
                .map(|line| flag("--vorab", line)),
        );
        options.extend(self.args.json.then(|| "--json".to_owned()));
        options
    }
}

/// One argument may hold several words of a start line, but a file's name may hold blanks.
fn words_of(argument: &str) -> Vec<&str> {
    if Path::new(argument).is_file() {
        vec![argument]
    } else {
        argument.split_whitespace().collect()
    }
}

fn is_a_path(word: impl AsRef<OsStr>) -> bool {
    let word = word.as_ref();
    Path::new(word).is_file() || word.as_encoded_bytes().starts_with(b"./")
}
