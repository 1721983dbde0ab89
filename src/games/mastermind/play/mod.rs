//! The dialogues, and their start lines.

mod analysis;
mod assistant;
mod board_keys;
mod breaker;
mod casebook;
mod commands;
mod questions;
mod secret;
mod setup;
mod shared;

pub use secret::SecretGame;
pub use shared::Shared;

use super::solver::Strategy;
use super::text;
use crate::dialogue::{Key, Keys, Refusal, Started};
use board_keys::{BoardKeys, COLOURS, PLACES, REPEATS, SYMBOLS, WHITES};
use setup::Setup;

const STRATEGY: Key = &["strategie", "strategy"];
const MOVES: Key = &["zuege", "moves"];
const CODE: Key = &["code"];

pub const SOLVER_KEYS: &[Key] = &[COLOURS, PLACES, REPEATS, WHITES, SYMBOLS, STRATEGY, MOVES];
pub const SECRET_KEYS: &[Key] = &[COLOURS, PLACES, REPEATS, WHITES, SYMBOLS, CODE];
pub const ANALYSIS_KEYS: &[Key] = &[COLOURS, PLACES, REPEATS, WHITES, SYMBOLS, STRATEGY];

pub fn start_breaker(keys: &Keys, shared: &Shared) -> Started {
    Setup::start(keys, shared, |casebook| {
        Box::new(breaker::Breaker::new(casebook))
    })
}

pub fn start_assistant(keys: &Keys, shared: &Shared) -> Started {
    Setup::start(keys, shared, |casebook| {
        Box::new(assistant::Assistant::new(casebook))
    })
}

pub fn start_secret(keys: &Keys) -> Started {
    let (board, symbols) = BoardKeys::read(keys)?.or_classic()?;
    let fixed = keys.parse(CODE, |typed| {
        symbols
            .code(typed, board)
            .ok_or_else(|| text::codes(board, &symbols))
    })?;
    let secret = fixed.unwrap_or(board.random_code(&mut keys.dice()?));
    Ok(Box::new(SecretGame::new(board, symbols, secret)))
}

pub fn start_analysis(keys: &Keys) -> Started {
    let (board, symbols) = BoardKeys::read(keys)?.or_classic()?;
    let strategy = strategy(keys)?.unwrap_or(Strategy::Minimax);
    if !Strategy::First.can_analyse(board) {
        return Err(Refusal(text::too_large_to_analyse(
            text::amount(board.magnitude()),
            Strategy::MOST_ANALYSED,
        )));
    }
    check_strategy(strategy, |strategy| strategy.can_analyse(board))?;
    let seed = keys.dice()?.below(u64::MAX);
    Ok(Box::new(analysis::Analyser {
        board,
        symbols,
        strategy,
        seed,
    }))
}

fn strategy(keys: &Keys) -> Result<Option<Strategy>, Refusal> {
    keys.choice(
        STRATEGY,
        &Strategy::ALL.map(|strategy| (strategy.word(), strategy)),
    )
}

/// Refuses a strategy that would not finish, and names those that would.
fn check_strategy(strategy: Strategy, finishes: impl Fn(Strategy) -> bool) -> Result<(), Refusal> {
    if finishes(strategy) {
        return Ok(());
    }
    let others = Strategy::ALL.into_iter().filter(|&other| finishes(other));
    Err(Refusal(text::too_large_for(strategy, others)))
}
