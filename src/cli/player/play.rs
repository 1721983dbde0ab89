//! `spiel GAME`: a game in the terminal.

use std::io;
use std::process::ExitCode;

use super::{Error, exit_code, refused, text, token};
use crate::dialogue::Keys;
use crate::lobby::Conversation;
use crate::terminal;

pub fn run(start_line: &str, mut conversation: Conversation) -> Result<ExitCode, Error> {
    let (words, _) = Keys::split(start_line);
    let opened = if words.is_empty() {
        conversation.open(&format!("bits {start_line}"))
    } else {
        conversation.open(start_line)
    };
    let style = conversation.screen().style;
    opened.map_err(|refusal| refused(refusal, style))?;
    match terminal::play(conversation) {
        Ok(Some(outcome)) => {
            token::warn_if_set(text::server_missing(), style);
            Ok(exit_code(outcome))
        }
        Ok(None) => Ok(ExitCode::SUCCESS),
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(ExitCode::SUCCESS),
        Err(error) => Err(Error::failed(error)),
    }
}
