//! `spiel`: decides whether its command line asks for a game or for a check.

mod check;
mod play;
mod slips;
mod text;
mod token;

use std::env;
use std::ffi::OsString;
use std::process::ExitCode;
use std::sync::Arc;

use clap::Parser;
use clap::error::ContextKind;

use super::Error;
use super::args::player::Spiel;
use crate::course::check::warden;
use crate::dialogue::{Keys, Outcome, Refusal, Screen, Style, Text};
use crate::exam;
use crate::games::Shared;
use crate::lobby::{Catalogue, Conversation, GAMES};
use crate::memory::MEBIBYTE;
use slips::TypedCheck;

pub fn run(args: Spiel) -> Result<ExitCode, Error> {
    if let Some(mark) = &args.check.warden {
        warden::keep_watch(mark);
        return Ok(ExitCode::SUCCESS);
    }
    let catalogue = catalogue(&args);
    let is_exam = is_exam(&args, &catalogue);
    let mut start_line = args.start_line.join(" ");
    let style = style_of(&start_line);
    if let Some(advice) = TypedCheck::new(&args.start_line, &args.check, is_exam).advice() {
        return Err(usage(advice, style));
    }
    let conversation = Conversation::new(Arc::new(catalogue), Style::default());

    if is_exam && (args.check.has_flags() || !args.check.program.is_empty()) {
        return check::run(&args.check, &start_line, conversation);
    }
    if args.check.has_flags() {
        return Err(usage(text::flags_need_an_exam(), style));
    }
    // Outside a check, `--` only ends the flags.
    for word in &args.check.program {
        start_line.extend([" ", &word.to_string_lossy()]);
    }
    play::run(&start_line, conversation)
}

/// In `spiel pruefung bits java -jar bits.jar`, the flag that clap refuses is the
/// program's. Then the advice on the missing `--` takes the place of clap's `error`.
pub fn reconsider(error: Error) -> Error {
    let Some(args) = with_dashes_before_the_unknown_flag() else {
        return error;
    };
    let is_exam = is_exam(&args, &catalogue(&args));
    let typed = TypedCheck::new(&args.start_line, &args.check, is_exam);
    match typed.advice().filter(|_| typed.has_strays()) {
        Some(advice) => usage(advice, style_of(&args.start_line.join(" "))),
        None => error,
    }
}

fn with_dashes_before_the_unknown_flag() -> Option<Spiel> {
    let mut words = Vec::from_iter(env::args_os());
    let error = Spiel::try_parse_from(&words).err()?;
    let flag = error.get(ContextKind::InvalidArg)?.to_string();
    let is_the_flag = |word: &OsString| word.as_encoded_bytes().starts_with(flag.as_bytes());
    words.insert(words.iter().position(is_the_flag)?, "--".into());
    Spiel::try_parse_from(words).ok()
}

fn catalogue(args: &Spiel) -> Catalogue {
    Catalogue::new(GAMES, Shared::alone(args.table_memory * MEBIBYTE))
}

fn is_exam(args: &Spiel, catalogue: &Catalogue) -> bool {
    let start_line = args.start_line.join(" ");
    let (words, _) = Keys::split(&start_line);
    let game = words.first().and_then(|word| catalogue.find(word));
    game.is_some_and(|game| game.names == exam::GAME.names)
}

/// The style that a start line asks for. A faulty key is refused later, when the line is read.
fn style_of(start_line: &str) -> Style {
    let mut style = Style::default();
    let _ = Keys::split(start_line).1.restyle(&mut style);
    style
}

fn exit_code(outcome: Outcome) -> ExitCode {
    ExitCode::from(match outcome {
        Outcome::Passed => 0,
        Outcome::Failed => 1,
        Outcome::Unjudged => 3,
    })
}

/// A refused start line, as an error in the language that the line asked for.
fn refused(refusal: Refusal, style: Style) -> Error {
    usage(refusal.line(), style)
}

fn usage(mistake: Text, style: Style) -> Error {
    Error::Usage(rendered(mistake, style).trim_end().into())
}

fn rendered(text: Text, style: Style) -> String {
    let mut screen = Screen::new(style);
    screen.say(text);
    screen.take()
}
