//! The dialogues, and their start lines.

mod analysis;
mod assistant;
mod board_keys;
mod breaker;
mod casebook;
mod commands;
mod questions;
mod resources;
mod secret;
mod setup;

pub use resources::Resources;
pub use secret::SecretGame;

use super::solver::Strategy;
use super::text;
use crate::dialogue::{Key, Keys, Refusal, Started};
use crate::games::{Game, Shared};
use assistant::Assistant;
use board_keys::{BoardKeys, COLOURS, PLACES, REPEATS, SYMBOLS, WHITES};
use breaker::Breaker;
use setup::Setup;

const STRATEGY: Key = &["strategie", "strategy"];
const MOVES: Key = &["zuege", "moves"];
const CODE: Key = &["code"];

pub const BREAKER: Game = Game {
    names: &["mastermind"],
    summary: text::breaker_summary,
    rules: text::breaker_rules,
    subjects: &[],
    keys: &[COLOURS, PLACES, REPEATS, WHITES, SYMBOLS, STRATEGY, MOVES],
    is_listed: |_| true,
    start: |keys, shared| {
        Setup::start(keys, &shared.mastermind, |casebook| {
            Box::new(Breaker::new(casebook))
        })
    },
};

pub const ASSISTANT: Game = Game {
    names: &["assistent", "assistant"],
    summary: text::assistant_summary,
    rules: text::assistant_rules,
    subjects: &[],
    keys: &[COLOURS, PLACES, REPEATS, WHITES, SYMBOLS, STRATEGY, MOVES],
    is_listed: |_| true,
    start: |keys, shared| {
        Setup::start(keys, &shared.mastermind, |casebook| {
            Box::new(Assistant::new(casebook))
        })
    },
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
    keys: &[COLOURS, PLACES, REPEATS, WHITES, SYMBOLS, STRATEGY],
    is_listed: |_| true,
    start: start_analysis,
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

fn start_analysis(keys: &Keys, _: &Shared) -> Started {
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
