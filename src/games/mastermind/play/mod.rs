//! The dialogues, and their start lines.

mod advice;
mod analysis;
mod assistant;
mod board_keys;
mod breaker;
mod coach;
mod export;
mod inquiry;
mod instruction;
mod knowledge;
mod listing;
mod questions;
mod resources;
mod secret;
mod setup;
mod strategy_keys;

pub use resources::Resources;
pub use secret::SecretGame;

use super::text;
use crate::dialogue::Key;
use crate::dialogue::input::REVIEW;
use crate::games::Game;
use assistant::Assistant;
use board_keys::{COLOURS, GUESSES, PLACES, PRESET, REPEATS, SYMBOLS, WHITES};
use breaker::Breaker;
use setup::BoardQuestions;

const STRATEGY: Key = &["strategie", "strategy"];
const MOVES: Key = &["zuege", "moves"];
const WIDTH: Key = &["breite", "width"];
const DEPTH: Key = &["tiefe", "depth"];
const SHOW: Key = &["zeige", "show"];
const CODE: Key = &["code"];

pub const BREAKER: Game = Game {
    names: &["mastermind"],
    summary: text::breaker_summary,
    rules: |_| text::breaker_rules(),
    subjects: board_keys::presets,
    keys: &[
        PRESET, COLOURS, PLACES, REPEATS, GUESSES, WHITES, SYMBOLS, STRATEGY, WIDTH, DEPTH, MOVES,
    ],
    is_listed: |_| true,
    start: |keys, shared| {
        BoardQuestions::start(keys, shared, |knowledge| Box::new(Breaker::new(knowledge)))
    },
};

pub const ASSISTANT: Game = Game {
    names: &["assistent", "assistant"],
    summary: text::assistant_summary,
    rules: |_| text::assistant_rules(),
    subjects: board_keys::presets,
    keys: &[
        PRESET, COLOURS, PLACES, REPEATS, GUESSES, WHITES, SYMBOLS, STRATEGY, WIDTH, DEPTH, MOVES,
    ],
    is_listed: |_| true,
    start: |keys, shared| {
        BoardQuestions::start(keys, shared, |knowledge| {
            Box::new(Assistant::new(knowledge))
        })
    },
};

pub const SECRET_CODE: Game = Game {
    names: &["geheimcode", "secretcode", "secret code"],
    summary: text::secret_summary,
    rules: |_| text::secret_rules(),
    subjects: board_keys::presets,
    keys: &[
        PRESET, COLOURS, PLACES, REPEATS, GUESSES, WHITES, SYMBOLS, CODE, REVIEW,
    ],
    is_listed: |_| true,
    start: coach::start,
};

pub const ANALYSIS: Game = Game {
    names: &["analyse", "analyse", "analyze"],
    summary: text::analysis_summary,
    rules: |_| text::analysis_rules(),
    subjects: board_keys::presets,
    keys: &[
        PRESET, COLOURS, PLACES, REPEATS, GUESSES, WHITES, SYMBOLS, STRATEGY, WIDTH, DEPTH, MOVES,
        SHOW,
    ],
    is_listed: |_| true,
    start: analysis::start,
};
