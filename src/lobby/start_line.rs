//! Reads a start line: a game or a menu command, and its keys.

use super::{Catalogue, HELP, MENU, help, status, text};
use crate::dialogue::input::{self, REVIEW, Word, spelling};
use crate::dialogue::{Dialogue, Keys, Lang, Refusal, Style, Text};
use crate::exam;
use crate::games::Game;
use crate::strings::quote;

const STATUS: Word = &["status"];
const AGAIN: Word = &["nochmal", "again", "nochmals"];

/// No game's title, such as `Viele Bits`, has more words than this.
const LONGEST_TITLE: usize = 5;

pub enum Selection {
    Game {
        game: &'static Game,
        dialogue: Box<dyn Dialogue>,
        /// This says what has been started, where the player may not know.
        introduction: Option<Text>,
    },
    Menu,
    /// The help or the status, which is printed.
    Page(Text),
    /// The last game, once more.
    Again,
    /// The review of the last game.
    Review,
}

/// The keys change `style` first, so that even a refusal appears as the line asks.
pub fn choose(line: &str, catalogue: &Catalogue, style: &mut Style) -> Result<Selection, Refusal> {
    let (words, keys) = Keys::split(line);
    keys.restyle(style)?;
    if line.trim().is_empty() {
        return Err(Refusal::invalid(text::no_game()));
    }
    // Keys without any word apply to the menu.
    let (first, rest) = leading_name(&words, catalogue).unwrap_or((MENU[0].to_owned(), &[]));
    let choice = if let Some(lang) = input::choice(&first, Lang::WORDS) {
        style.lang = lang;
        refuse_stray(rest)?;
        Selection::Menu
    } else if input::is(&first, MENU) {
        refuse_stray(rest)?;
        Selection::Menu
    } else if input::is(&first, HELP) {
        Selection::Page(help_on(rest, catalogue)?)
    } else if input::is(&first, STATUS) {
        refuse_stray(rest)?;
        Selection::Page(status::report(catalogue)?)
    } else if input::is(&first, AGAIN) {
        // Its keys would have to be merged with those of the last start line.
        if !input::is(line.trim(), AGAIN) {
            return Err(Refusal::invalid(text::takes_no_keys(spelling(AGAIN))));
        }
        Selection::Again
    } else if input::is(&first, REVIEW) {
        refuse_stray(rest)?;
        Selection::Review
    } else {
        return start_game(&first, rest, keys, catalogue);
    };
    keys.check(&[])?;
    Ok(choice)
}

fn help_on(words: &[&str], catalogue: &Catalogue) -> Result<Text, Refusal> {
    let Some((name, rest)) = leading_name(words, catalogue) else {
        return Ok(help::at_the_menu(&catalogue.shared));
    };
    let game = offered(&name, catalogue)?;
    refuse_stray(rest)?;
    Ok(help::rules(game, &catalogue.shared))
}

fn start_game<'a>(
    name: &str,
    mut words: &[&'a str],
    mut keys: Keys<'a>,
    catalogue: &Catalogue,
) -> Result<Selection, Refusal> {
    let game = offered(name, catalogue)?;
    let subjects = (game.subjects)();
    // A lone word is taken for a subject, so that its refusal lists the right ones.
    if let [subject, rest @ ..] = words
        && subjects
            .iter()
            .any(|known| rest.is_empty() || input::is(subject, known))
    {
        keys.subject = Some(subject);
        words = rest;
    }
    refuse_stray(words)?;
    keys.check(game.keys)?;
    let dialogue = catalogue.start(game, &keys)?;

    // A bare number starts the first exam, and nothing on the menu has said which that is.
    let is_bare_number = name.parse::<usize>().is_ok() && keys.subject.is_none();
    let default_subject = subjects
        .first()
        .filter(|_| is_bare_number && game.names == exam::GAME.names);
    let introduction = default_subject.map(|&subject| {
        text::introduction(spelling(game.names), spelling(subject), (game.summary)())
    });
    Ok(Selection::Game {
        game,
        dialogue,
        introduction,
    })
}

/// Splits off the first word, or several words if they are a game's title.
fn leading_name<'a, 'b>(
    words: &'a [&'b str],
    catalogue: &Catalogue,
) -> Option<(String, &'a [&'b str])> {
    let is_title = |&length: &usize| catalogue.find(&words[..length].join(" ")).is_some();
    let longest_title = (2..=words.len().min(LONGEST_TITLE)).rfind(is_title);
    let (name, rest) = words.split_at_checked(longest_title.unwrap_or(1))?;
    Some((name.join(" "), rest))
}

fn offered(name: &str, catalogue: &Catalogue) -> Result<&'static Game, Refusal> {
    let reason = match catalogue.find(name) {
        Some(game) if catalogue.shared.offers(game.names) => return Ok(game),
        Some(game) => text::switched_off(spelling(game.names)),
        None => text::unknown_game(&quote(name)),
    };
    Err(Refusal::invalid(reason))
}

fn refuse_stray(words: &[&str]) -> Result<(), Refusal> {
    match words.first() {
        None => Ok(()),
        Some(word) => Err(Refusal::invalid(text::stray_word(&quote(word)))),
    }
}
