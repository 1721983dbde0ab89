//! `spiel pruefung TASK …`: picks the check for a student's work, and prints its verdict.

use std::io::{self, Write};
use std::process::ExitCode;

use super::{Error, exit_code, refused, rendered, text, token, usage};
use crate::cli::args::check::CheckArgs;
use crate::course::check::sitting::{self as sit, Venue};
use crate::course::check::{self, Obstacle, Verdict};
use crate::dialogue::{Dice, Keys, Outcome, Refusal, Style, Text};
use crate::exam;
use crate::job::Job;
use crate::lobby::Conversation;
use crate::strings::join;
use crate::tasks::{Kind, Task};
use crate::terminal;

const PASSED_BUT_NOT_SAVED: u8 = 4;

pub fn run(args: &CheckArgs, typed: &str, conversation: Conversation) -> Result<ExitCode, Error> {
    let (words, keys) = Keys::split(typed);
    let mut style = Style::default();
    let restyled = keys.restyle(&mut style);
    let refuse = |refusal: Refusal| refused(refusal, style);
    restyled.map_err(refuse)?;
    keys.check(exam::GAME.keys).map_err(refuse)?;
    let task = exam::task(words.get(1).copied()).map_err(refuse)?;

    let mut start_line = without_line_key(typed);
    let mut has_token = keys.text(exam::TOKEN).is_some();
    if let (Some(token), Some(_), false) = (token::in_environment(), &args.server, has_token) {
        start_line.extend([" token=", &token]);
        has_token = true;
    }
    if let Some(mistake) = misfit(args, task, has_token) {
        return Err(usage(mistake, style));
    }
    let venue = match &args.server {
        None => Venue::Here(Box::new(conversation)),
        Some(address) => Venue::Daemon(address.clone()),
    };
    let sitting = sit::Sitting {
        task,
        venue,
        start_line,
        lang: style.lang,
        has_token,
    };
    let dice = Dice::seeded(keys.seed().map_err(refuse)?.unwrap_or(check::USUAL_SEED));
    let judge = |job: &Job| {
        let command = check::Invocation {
            words: &args.program,
            first_lines: &args.first.lines,
        };
        match (check::ProgramCheck::of(task), &args.file) {
            (Some(check), _) => check.run(command, dice, job),
            (None, Some(path)) => sit::with_file(sitting, path),
            (None, None) if args.program.is_empty() => sit::by_hand(sitting),
            (None, None) => sit::with_strategy(sitting, command, job),
        }
    };
    let verdict = terminal::with_progress(judge).map_err(|obstacle| match obstacle {
        Obstacle::Refused(refusal) => refuse(refusal),
        obstacle => Error::Usage(obstacle.to_string()),
    })?;
    print(&verdict, task, style, args);
    if args.server.is_none() {
        token::warn_if_set(why_nothing_is_recorded(task), style);
    }
    Ok(match verdict.outcome() {
        Outcome::Passed if verdict.unsaved => ExitCode::from(PASSED_BUT_NOT_SAVED),
        outcome => exit_code(outcome),
    })
}

/// The examiner sets `zeilen=` itself, and a key may be given only once.
fn without_line_key(start_line: &str) -> String {
    let is_line_key = |word: &str| Keys::split(word).1.text(Keys::LINES).is_some();
    let words = start_line.split_whitespace();
    join(words.filter(|word| !is_line_key(word)), " ")
}

/// What is wrong, if the flags do not go with the task.
fn misfit(args: &CheckArgs, task: Task, has_token: bool) -> Option<Text> {
    let has_program = !args.program.is_empty();
    match task.kind() {
        Kind::Program if args.server.is_some() || has_token => {
            let exams = Text::join(Task::exams().map(Task::spelling), ", ");
            Some(text::cannot_be_recorded(exams))
        }
        _ if !has_program && !args.first.lines.is_empty() => {
            Some(text::first_lines_need_a_program())
        }
        _ if !has_program && args.file.is_none() && args.json => Some(text::json_needs_work()),
        _ => None,
    }
}

fn why_nothing_is_recorded(task: Task) -> Text {
    match task.kind() {
        Kind::Program => text::handed_in_instead(),
        Kind::Strategy | Kind::Automaton => text::server_missing(),
    }
}

fn print(verdict: &Verdict, task: Task, style: Style, args: &CheckArgs) {
    let mut output = rendered(verdict.report(task), style);
    if args.json {
        let json = verdict.json(task, style.lang, output);
        output = format!("{}\n", serde_json::json!(json));
    }
    // The exit code tells the verdict even to a caller who has stopped reading.
    let _ = io::stdout().write_all(output.as_bytes());
}
