//! The dialogues, and their start lines.

mod analysis;
mod assistant;
mod board_keys;
mod breaker;
mod casebook;
mod commands;
mod export;
mod questions;
mod resources;
mod secret;
mod setup;
mod strategy_keys;

pub use resources::Resources;
pub use secret::SecretGame;

use super::text;
use crate::dialogue::{Key, Keys, Started};
use crate::games::{Game, Shared};
use assistant::Assistant;
use board_keys::{BoardKeys, COLOURS, PLACES, REPEATS, SYMBOLS, WHITES};
use breaker::Breaker;
use setup::Setup;

const STRATEGY: Key = &["strategie", "strategy"];
const MOVES: Key = &["zuege", "moves"];
const WIDTH: Key = &["breite", "width"];
const DEPTH: Key = &["tiefe", "depth"];
const SHOW: Key = &["zeige", "show"];
const CODE: Key = &["code"];

pub const BREAKER: Game = Game {
    names: &["mastermind"],
    summary: text::breaker_summary,
    rules: text::breaker_rules,
    subjects: &[],
    keys: &[
        COLOURS, PLACES, REPEATS, WHITES, SYMBOLS, STRATEGY, WIDTH, DEPTH, MOVES,
    ],
    is_listed: |_| true,
    start: |keys, shared| Setup::start(keys, shared, |casebook| Box::new(Breaker::new(casebook))),
};

pub const ASSISTANT: Game = Game {
    names: &["assistent", "assistant"],
    summary: text::assistant_summary,
    rules: text::assistant_rules,
    subjects: &[],
    keys: &[
        COLOURS, PLACES, REPEATS, WHITES, SYMBOLS, STRATEGY, WIDTH, DEPTH, MOVES,
    ],
    is_listed: |_| true,
    start: |keys, shared| Setup::start(keys, shared, |casebook| Box::new(Assistant::new(casebook))),
};

pub const SECRET_CODE: Game = Game {
    names: &["geheimcode", "secretcode"],
    summary: text::secret_summary,
    rules: text::secret_rules,
    subjects: &[],
    keys: &[COLOURS, PLACES, REPEATS, WHITES, SYMBOLS, CODE],
    is_listed: |_| true,
    start: start_secret,
};

pub const ANALYSIS: Game = Game {
    names: &["analyse", "analyse", "analyze"],
    summary: text::analysis_summary,
    rules: text::analysis_rules,
    subjects: &[],
    keys: &[
        COLOURS, PLACES, REPEATS, WHITES, SYMBOLS, STRATEGY, WIDTH, DEPTH, MOVES, SHOW,
    ],
    is_listed: |_| true,
    start: analysis::start,
};

fn start_secret(keys: &Keys, _: &Shared) -> Started {
    let (board, symbols) = BoardKeys::read(keys)?.or_classic()?;
    let fixed = keys.parse(CODE, |typed| {
        symbols
            .code(typed, board)
            .ok_or_else(|| text::codes(board, &symbols))
    })?;
    let secret = fixed.unwrap_or(board.random_code(&mut keys.dice()?));
    Ok(Box::new(SecretGame::new(board, symbols, secret)))
}
