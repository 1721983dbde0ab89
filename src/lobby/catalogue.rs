//! The table of games, and what their players share.

use std::sync::{Arc, OnceLock};

use super::text;
use crate::dialogue::input::{self, Word};
use crate::dialogue::{Key, Keys, MemoryBudget, Started, Text};
use crate::exam;
use crate::games::{bits, coins, danube, mastermind};
use crate::gradebook::Gradebook;

pub struct Entry {
    pub names: Word,
    pub summary: fn() -> Text,
    pub rules: fn() -> Text,
    pub keys: &'static [Key],
    /// Whether a second word may follow the name, as in `pruefung bits`.
    pub takes_subject: bool,
    pub start: fn(subject: Option<&str>, &Keys, &Services) -> Started,
}

/// In menu order. Scripts may choose by number, so new games go at the end.
static GAMES: [Entry; 10] = [
    Entry {
        names: &["bits"],
        summary: bits::text::summary,
        rules: bits::text::rules,
        keys: bits::KEYS,
        takes_subject: false,
        start: |_, keys, _| bits::start(keys),
    },
    Entry {
        names: &["donau", "danube"],
        summary: danube::text::summary,
        rules: danube::text::rules,
        keys: danube::KEYS,
        takes_subject: false,
        start: |_, keys, _| danube::start(keys),
    },
    Entry {
        names: &["muenzen", "coins"],
        summary: coins::text::summary,
        rules: coins::text::rules,
        keys: coins::KEYS,
        takes_subject: false,
        start: |_, keys, services| coins::start(keys, services.tables.as_ref()),
    },
    Entry {
        names: &["mastermind"],
        summary: mastermind::text::breaker_summary,
        rules: mastermind::text::breaker_rules,
        keys: mastermind::SOLVER_KEYS,
        takes_subject: false,
        start: |_, keys, services| mastermind::start_breaker(keys, &services.mastermind),
    },
    Entry {
        names: &["bitknacker", "bitcracker"],
        summary: bits::text::cracker_summary,
        rules: bits::text::cracker_rules,
        keys: &[],
        takes_subject: false,
        start: |_, _, _| bits::start_cracker(),
    },
    Entry {
        names: &["assistent", "assistant"],
        summary: mastermind::text::assistant_summary,
        rules: mastermind::text::assistant_rules,
        keys: mastermind::SOLVER_KEYS,
        takes_subject: false,
        start: |_, keys, services| mastermind::start_assistant(keys, &services.mastermind),
    },
    Entry {
        names: &["geheimcode", "secretcode"],
        summary: mastermind::text::secret_summary,
        rules: mastermind::text::secret_rules,
        keys: mastermind::SECRET_KEYS,
        takes_subject: false,
        start: |_, keys, _| mastermind::start_secret(keys),
    },
    Entry {
        names: &["analyse", "analyse", "analyze"],
        summary: mastermind::text::analysis_summary,
        rules: mastermind::text::analysis_rules,
        keys: mastermind::ANALYSIS_KEYS,
        takes_subject: false,
        start: |_, keys, _| mastermind::start_analysis(keys),
    },
    Entry {
        names: &["tische", "tables"],
        summary: coins::text::tables_summary,
        rules: coins::text::tables_rules,
        keys: &[],
        takes_subject: false,
        start: |_, _, services| coins::start_listing(services.tables.as_ref()),
    },
    Entry {
        names: &["pruefung", "exam"],
        summary: exam::text::summary,
        rules: exam::text::rules,
        keys: exam::KEYS,
        takes_subject: true,
        start: |subject, keys, services| exam::start(subject, keys, services.gradebook.as_ref()),
    },
];

impl Entry {
    pub fn name(&self) -> Text {
        input::spelling(self.names)
    }

    pub fn help(&self) -> Text {
        text::game_help((self.rules)())
    }
}

/// What all conversations of one process share.
pub struct Services {
    pub mastermind: mastermind::Shared,
    /// `None` where no second player can ever come.
    pub tables: Option<coins::Tables>,
    pub gradebook: Option<Arc<Gradebook>>,
    pub games: Vec<&'static Entry>,
    pub switched_off: Vec<&'static Entry>,
    menu: OnceLock<Text>,
}

impl Services {
    /// For a single player: every game, but no tables and no gradebook.
    pub fn new(memory: MemoryBudget) -> Self {
        Self {
            mastermind: mastermind::Shared::new(memory),
            tables: None,
            gradebook: None,
            games: GAMES.iter().collect(),
            switched_off: Vec::new(),
            menu: OnceLock::new(),
        }
    }

    /// The game with this name or menu number, even if it is switched off.
    pub fn find_game(&self, typed: &str) -> Option<&'static Entry> {
        match typed.parse::<usize>() {
            Ok(number) => self.games.get(number.checked_sub(1)?).copied(),
            Err(_) => self
                .games
                .iter()
                .copied()
                .find(|entry| input::is(typed, entry.names)),
        }
    }

    pub(super) fn offers(&self, entry: &Entry) -> bool {
        !self.switched_off.iter().any(|off| off.names == entry.names)
    }

    /// The games to show, with their numbers.
    fn listed(&self) -> impl Iterator<Item = (usize, &'static Entry)> {
        let works = |entry: &Entry| self.tables.is_some() || entry.names[0] != "tische";
        (1..)
            .zip(self.games.iter().copied())
            .filter(move |(_, entry)| self.offers(entry) && works(entry))
    }

    pub(super) fn names(&self) -> Text {
        Text::join(self.listed().map(|(_, entry)| entry.name()), ", ")
    }

    pub(super) fn menu(&self) -> &Text {
        let row = |(number, entry): (_, &Entry)| text::row(number, entry.name(), (entry.summary)());
        self.menu
            .get_or_init(|| text::menu(Text::join(self.listed().map(row), "\n")))
    }
}
