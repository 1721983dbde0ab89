//! `spiel`: decides whether its command line asks for a game or for a check.

mod check;
mod play;

use std::process::ExitCode;
use std::sync::Arc;

use super::Error;
use super::args::player::Spiel;
use crate::course::check::warden;
use crate::dialogue::{Keys, Outcome, Refusal, Screen, Style, input};
use crate::exam;
use crate::games::Shared;
use crate::lobby::{Catalogue, Conversation, GAMES};
use crate::memory::MEBIBYTE;

pub fn run(args: Spiel) -> Result<ExitCode, Error> {
    if let Some(mark) = &args.check.warden {
        warden::keep_watch(mark);
        return Ok(ExitCode::SUCCESS);
    }
    let catalogue = Catalogue::new(GAMES, Shared::alone(args.table_memory * MEBIBYTE));
    let mut start_line = args.start_line.join(" ");
    let (words, _) = Keys::split(&start_line);
    let game = words.first().and_then(|word| catalogue.find(word));
    let is_exam = game.is_some_and(|game| input::is(game.names[0], exam::GAME.names));
    let conversation = Conversation::new(Arc::new(catalogue), Style::default());

    if is_exam && (args.check.has_flags() || !args.check.program.is_empty()) {
        return check::run(&args.check, &start_line, conversation);
    }
    if args.check.has_flags() {
        let mistake = "--server, --datei, --vorab and --json go with pruefung; see --help";
        return Err(Error::Usage(mistake.into()));
    }
    // Outside a check, `--` only ends the flags.
    for word in &args.check.program {
        start_line.extend([" ", &word.to_string_lossy()]);
    }
    play::run(&start_line, conversation)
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
    let mut screen = Screen::new(style);
    screen.say(refusal.line());
    Error::Usage(screen.take().trim_end().into())
}
