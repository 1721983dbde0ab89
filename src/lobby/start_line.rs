//! Reads a start line: a game or a menu command, and its keys.

use super::{Catalogue, HELP, MENU, text};
use crate::dialogue::input::{self, quote, spelling};
use crate::dialogue::{Dialogue, Keys, Lang, Refusal, Style, Text};
use crate::games::Game;

pub enum Choice {
    Game(&'static Game, Box<dyn Dialogue>),
    Menu,
    Help(Text),
}

/// Changes `style` first, so that even a refusal can be read as the line asks.
pub fn choose(line: &str, catalogue: &Catalogue, style: &mut Style) -> Result<Choice, Refusal> {
    let (words, mut keys) = Keys::split(line);
    keys.restyle(style)?;
    if line.trim().is_empty() {
        return Err(Refusal::invalid(text::no_game(catalogue.names.clone())));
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
            [name, rest @ ..] => no_more(rest, Choice::Help(help(offered(name, catalogue)?)))?,
        }
    } else {
        let game = offered(first, catalogue)?;
        let (subject, rest) = rest.split_at(rest.len().min(game.subjects.len()).min(1));
        no_more(rest, ())?;
        keys.subject = subject.first().copied();
        keys.check(game.keys)?;
        return Ok(Choice::Game(game, (game.start)(&keys, &catalogue.shared)?));
    };
    keys.check(&[])?;
    Ok(choice)
}

pub fn help(game: &Game) -> Text {
    text::game_help((game.rules)())
}

fn offered(name: &str, catalogue: &Catalogue) -> Result<&'static Game, Refusal> {
    let reason = match catalogue.find(name) {
        Some(game) if catalogue.shared.offers(game.names) => return Ok(game),
        Some(game) => text::switched_off(spelling(game.names), catalogue.names.clone()),
        None => text::unknown_game(&quote(name), catalogue.names.clone()),
    };
    Err(Refusal::invalid(reason))
}

fn no_more<T>(words: &[&str], choice: T) -> Result<T, Refusal> {
    match words.first() {
        None => Ok(choice),
        Some(word) => Err(Refusal::invalid(text::stray_word(&quote(word)))),
    }
}
