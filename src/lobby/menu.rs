//! Reads a start line: a game or a menu command, and its keys.

use super::catalogue::{Entry, Services};
use super::{HELP, MENU, text};
use crate::dialogue::input::{self, quote};
use crate::dialogue::{Dialogue, Keys, Lang, Refusal, Style, Text};

pub enum Choice {
    Game(&'static Entry, Box<dyn Dialogue>),
    Menu,
    Help(Text),
}

/// Changes `style` first, so that even a refusal can be read as the line asks.
pub fn choose(line: &str, services: &Services, style: &mut Style) -> Result<Choice, Refusal> {
    let (words, keys) = Keys::split(line);
    keys.restyle(style)?;
    if line.trim().is_empty() {
        return Err(Refusal::invalid(text::no_game(services.names())));
    }
    let (&first, rest) = words.split_first().unwrap_or((&MENU[0], &[]));
    let choice = if let Some(lang) = input::choice(first, Lang::WORDS) {
        style.lang = lang;
        no_more(rest, Choice::Menu)?
    } else if input::is(first, MENU) {
        no_more(rest, Choice::Menu)?
    } else if input::is(first, HELP) {
        match rest {
            [] => Choice::Help(text::help()),
            [name, rest @ ..] => no_more(rest, Choice::Help(offered(name, services)?.help()))?,
        }
    } else {
        let entry = offered(first, services)?;
        let (subject, rest) = match rest {
            [subject, rest @ ..] if entry.takes_subject => (Some(*subject), rest),
            _ => (None, rest),
        };
        no_more(rest, ())?;
        keys.check(entry.keys)?;
        return Ok(Choice::Game(
            entry,
            (entry.start)(subject, &keys, services)?,
        ));
    };
    keys.check(&[])?;
    Ok(choice)
}

fn offered(name: &str, services: &Services) -> Result<&'static Entry, Refusal> {
    let reason = match services.find_game(name) {
        Some(entry) if services.offers(entry) => return Ok(entry),
        Some(entry) => text::switched_off(entry.name(), services.names()),
        None => text::unknown_game(&quote(name), services.names()),
    };
    Err(Refusal::invalid(reason))
}

fn no_more<T>(words: &[&str], choice: T) -> Result<T, Refusal> {
    match words.first() {
        None => Ok(choice),
        Some(word) => Err(Refusal::invalid(text::stray_word(&quote(word)))),
    }
}
