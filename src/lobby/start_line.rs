//! Reads a start line: a game or a menu command, and its keys.

use super::{Catalogue, HELP, MENU, text};
use crate::dialogue::input::{self, quote, spelling};
use crate::dialogue::{Dialogue, Keys, Lang, Refusal, Style, Text};
use crate::games::Game;

const LONGEST_TITLE: usize = 5;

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
        return Err(Refusal::invalid(text::no_game()));
    }
    let (first, rest) = leading_name(&words, catalogue).unwrap_or((MENU[0].to_owned(), &[]));
    let first = first.as_str();
    let choice = if let Some(lang) = input::choice(first, Lang::WORDS) {
        style.lang = lang;
        no_more(rest, Choice::Menu)?
    } else if input::is(first, MENU) {
        no_more(rest, Choice::Menu)?
    } else if input::is(first, HELP) {
        match leading_name(rest, catalogue) {
            None => Choice::Help(text::help()),
            Some((name, rest)) => no_more(rest, Choice::Help(help(offered(&name, catalogue)?)))?,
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

/// Splits off the first word, or several if they are a game's title.
fn leading_name<'a>(words: &'a [&str], catalogue: &Catalogue) -> Option<(String, &'a [&'a str])> {
    (1..=words.len().min(LONGEST_TITLE))
        .map(|length| (words[..length].join(" "), &words[length..]))
        .rfind(|(name, _)| !name.contains(' ') || catalogue.find(name).is_some())
}

fn offered(name: &str, catalogue: &Catalogue) -> Result<&'static Game, Refusal> {
    let reason = match catalogue.find(name) {
        Some(game) if catalogue.shared.offers(game.names) => return Ok(game),
        Some(game) => text::switched_off(spelling(game.names)),
        None => text::unknown_game(&quote(name)),
    };
    Err(Refusal::invalid(reason))
}

fn no_more<T>(words: &[&str], choice: T) -> Result<T, Refusal> {
    match words.first() {
        None => Ok(choice),
        Some(word) => Err(Refusal::invalid(text::stray_word(&quote(word)))),
    }
}
