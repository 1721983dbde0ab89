//! One folder per game, each with its rules, strategy, dialogues and text.

pub mod bits;
mod canvas;
pub mod coins;
pub mod danube;
pub mod mastermind;
mod spoilers;

pub use spoilers::Spoilers;

use crate::dialogue::input::Word;
use crate::dialogue::{Key, Keys, Started, Text};

/// All that the rest of the program knows of a game. Each game defines one such constant.
pub struct Game {
    pub names: Word,
    /// Its line in the menu.
    pub summary: fn() -> Text,
    /// What `hilfe` prints.
    pub rules: fn(&Shared) -> Text,
    /// The words that may follow its name, as in `pruefung bits`.
    pub subjects: fn() -> Vec<Word>,
    /// The keys of its start line, beside those that every game takes.
    pub keys: &'static [Key],
    /// Whether the menu shows it.
    pub is_listed: fn(&Shared) -> bool,
    /// Reads the start line. It runs on the thread that serves everyone, so
    /// anything slow belongs in a step of the dialogue that it returns.
    pub start: fn(&Keys, &Shared) -> Started,
}

/// What all players of one process share.
pub struct Shared {
    pub mastermind: mastermind::Resources,
    /// This is `None` in `spiel`, where no second player can ever come.
    pub tables: Option<coins::Tables>,
    /// The first names of the games that are not offered.
    pub switched_off: Vec<&'static str>,
    pub spoilers: Spoilers,
}

impl Shared {
    /// What a single player needs, with so many bytes for a strike table.
    pub fn alone(table_memory: u64) -> Self {
        Self {
            mastermind: mastermind::Resources::new(mastermind::TableMemory::alone(table_memory)),
            tables: None,
            switched_off: Vec::new(),
            spoilers: Spoilers::default(),
        }
    }

    pub fn is_daemon(&self) -> bool {
        self.tables.is_some()
    }

    pub fn offers(&self, names: Word) -> bool {
        !self.switched_off.contains(&names[0])
    }
}
