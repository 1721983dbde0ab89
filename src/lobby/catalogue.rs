//! The list of games, and the menu that follows from it.

use super::{points, text};
use crate::dialogue::Text;
use crate::dialogue::input::{self, spelling};
use crate::exam;
use crate::games::{Game, Shared, bits, coins, danube, mastermind};

/// The games in the order of the menu. Scripts may choose by number, so new games go at the end.
pub const GAMES: &[Game] = &[
    bits::GAME,
    danube::GAME,
    coins::GAME,
    mastermind::BREAKER,
    bits::CRACKER,
    mastermind::ASSISTANT,
    mastermind::SECRET_CODE,
    mastermind::ANALYSIS,
    coins::TABLES,
    exam::GAME,
    points::GAME,
];

/// The games as one process offers them.
pub struct Catalogue {
    games: &'static [Game],
    pub shared: Shared,
    pub(super) menu: Text,
}

impl Catalogue {
    pub fn new(games: &'static [Game], shared: Shared) -> Self {
        let mut rows = Vec::new();
        for (number, game) in (1..).zip(games) {
            if shared.offers(game.names) && (game.is_listed)(&shared) {
                rows.push(text::row(number, spelling(game.names), (game.summary)()));
            }
        }
        Self {
            menu: text::menu(Text::join(rows, "\n")),
            games,
            shared,
        }
    }

    /// The game with this name or menu number, even if it is switched off.
    pub fn find(&self, typed: &str) -> Option<&'static Game> {
        match typed.parse::<usize>() {
            Ok(number) => self.games.get(number.checked_sub(1)?),
            Err(_) => self.games.iter().find(|game| input::is(typed, game.names)),
        }
    }
}
