//! The keys that say how the computer guesses.

use super::super::rules::{Board, Code, Symbols};
use super::super::solver::Strategy;
use super::casebook::MOST_CLUES;
use super::{DEPTH, STRATEGY, WIDTH, text};
use crate::dialogue::input::quote;
use crate::dialogue::{Keys, Refusal};

pub fn read(keys: &Keys, default: Strategy) -> Result<Strategy, Refusal> {
    let strategy = keys.choice(
        STRATEGY,
        &Strategy::ALL.map(|strategy| (strategy.word(), strategy)),
    )?;
    Ok(tune(keys, vec![strategy.unwrap_or(default)])?[0])
}

/// Applies `breite=` and `tiefe=`, each of which one of the `strategies` must take.
pub fn tune(keys: &Keys, mut strategies: Vec<Strategy>) -> Result<Vec<Strategy>, Refusal> {
    let (mut width, mut depth) = (keys.number(WIDTH, 1..=1000)?, keys.number(DEPTH, 1..=100)?);
    for strategy in &mut strategies {
        match strategy {
            Strategy::Lookahead { width: own } => *own = width.take().unwrap_or(*own),
            Strategy::Optimal { depth: own } => *own = depth.take(),
            _ => {}
        }
    }
    match (width, depth) {
        (Some(_), _) => Err(Refusal::invalid(text::width_needs_lookahead())),
        (_, Some(_)) => Err(Refusal::invalid(text::depth_needs_optimal())),
        _ => Ok(strategies),
    }
}

/// Refuses a strategy that would not finish, and names those that would.
pub fn check(strategy: Strategy, finishes: impl Fn(Strategy) -> bool) -> Result<(), Refusal> {
    if finishes(strategy) {
        return Ok(());
    }
    let others = Strategy::ALL.into_iter().filter(|&other| finishes(other));
    Err(Refusal::Unavailable(text::too_large_for(strategy, others)))
}

/// The guesses of `zuege=`.
pub fn opening(typed: &str, board: Board, symbols: &Symbols) -> Result<Vec<Code>, Refusal> {
    let (board, moves) = (board.guesses(), symbols.split_codes(typed, board.places));
    if moves.len() > MOST_CLUES {
        return Err(Refusal::invalid(text::too_many_moves(MOST_CLUES)));
    }
    let misfit =
        |typed| Refusal::invalid(text::bad_move(&quote(typed), text::codes(board, symbols)));
    moves
        .iter()
        .map(|typed| symbols.code(typed, board).ok_or_else(|| misfit(typed)))
        .collect()
}
