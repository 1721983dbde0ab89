//! `hilfe`, at the menu and in the middle of a game.

use super::{HELP, Playing, text};
use crate::dialogue::Text;
use crate::dialogue::input::{self, spelling};
use crate::games::{Game, Shared};

pub fn at_the_menu(shared: &Shared) -> Text {
    let mut commands = vec![text::commands()];
    if shared.is_daemon() {
        commands.push(text::status_command());
    }
    text::help(Text::join(commands, "\n"))
}

/// All that there is to say about a game.
pub fn rules(game: &Game, shared: &Shared) -> Text {
    text::game_help((game.rules)(shared))
}

/// The help that `line` asks for, or `None` if the line is meant for the game.
pub fn asked_for(line: &str, playing: &Playing, shared: &Shared) -> Option<Text> {
    let Playing { game, dialogue, .. } = playing;
    let (first, topic) = line.split_once(' ').unwrap_or((line, ""));
    if !input::is(first, HELP) || dialogue.is_move(line) {
        return None;
    }
    let topic = topic.trim();
    match dialogue.help() {
        None if topic.is_empty() => Some(rules(game, shared)),
        // A game without help of its own may give the line another meaning.
        None => input::is(topic, game.names).then(|| rules(game, shared)),
        Some(brief) if topic.is_empty() => Some(text::brief_help(brief, spelling(game.names))),
        Some(_) => Some(
            dialogue
                .help_on(topic)
                .unwrap_or_else(|| rules(game, shared)),
        ),
    }
}
