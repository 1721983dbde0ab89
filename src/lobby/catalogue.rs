//! The list of games, and the menu that follows from it.

use super::{Attendance, Headcount, Load, points, text};
use crate::dialogue::input::{self, Word, spelling};
use crate::dialogue::{Keys, Started, Text};
use crate::exam;
use crate::games::{Game, Shared, bits, coins, danube, mastermind};
use crate::gradebook::Gradebook;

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

type StartWithGradebook = fn(&Gradebook, &Keys, &Shared) -> Started;

/// Where there is a gradebook, these games are listed, and start with it. No other game sees it.
const WITH_GRADEBOOK: &[(Word, StartWithGradebook)] = &[
    (exam::GAME.names, exam::start_with),
    (points::GAME.names, points::start_with),
];

/// The games as one process offers them.
pub struct Catalogue {
    games: &'static [Game],
    /// The players of each game, at the game's index.
    players: Vec<Headcount>,
    pub shared: Shared,
    pub gradebook: Option<Gradebook>,
    /// A server puts this here, for `status`.
    pub measure_load: Option<Box<dyn Fn() -> Load + Send + Sync>>,
}

impl Catalogue {
    pub fn new(games: &'static [Game], shared: Shared) -> Self {
        Self {
            games,
            players: games.iter().map(|_| Headcount::default()).collect(),
            shared,
            gradebook: None,
            measure_load: None,
        }
    }

    /// The exams that a restart would break off, recorded or not.
    pub fn exams_in_progress(&self) -> usize {
        self.players_of(&exam::GAME).map_or(0, Headcount::get)
    }

    pub(super) fn players_by_game(&self) -> impl Iterator<Item = (&Game, usize)> {
        self.games
            .iter()
            .zip(self.players.iter().map(Headcount::get))
    }

    pub(super) fn count_player_of(&self, game: &Game) -> Attendance {
        let players = self.players_of(game);
        players.expect("only its own games are started").enter()
    }

    fn players_of(&self, game: &Game) -> Option<&Headcount> {
        let index = self.games.iter().position(|own| own.names == game.names)?;
        Some(&self.players[index])
    }

    pub(super) fn menu(&self) -> Text {
        let rows = (1..)
            .zip(self.games)
            .filter(|(_, game)| self.lists(game))
            .map(|(number, game)| text::row(number, spelling(game.names), (game.summary)()));
        text::menu(Text::join(rows, "\n"))
    }

    pub(super) fn start(&self, game: &Game, keys: &Keys) -> Started {
        match self.gradebook_for(game) {
            Some((gradebook, start)) => start(gradebook, keys, &self.shared),
            None => (game.start)(keys, &self.shared),
        }
    }

    fn lists(&self, game: &Game) -> bool {
        let is_listed = (game.is_listed)(&self.shared) || self.gradebook_for(game).is_some();
        is_listed && self.shared.offers(game.names)
    }

    fn gradebook_for(&self, game: &Game) -> Option<(&Gradebook, StartWithGradebook)> {
        let &(_, start) = WITH_GRADEBOOK
            .iter()
            .find(|(names, _)| *names == game.names)?;
        Some((self.gradebook.as_ref()?, start))
    }

    /// The game with this name or menu number, even if it is switched off.
    pub fn find(&self, typed: &str) -> Option<&'static Game> {
        match typed.parse::<usize>() {
            Ok(number) => self.games.get(number.checked_sub(1)?),
            Err(_) => self.games.iter().find(|game| input::is(typed, game.names)),
        }
    }
}
