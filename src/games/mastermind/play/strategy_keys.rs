//! The keys that say how the computer guesses.

use super::super::rules::{Board, Code, Symbols};
use super::super::solver::Strategy;
use super::knowledge::MOST_CLUES;
use super::{DEPTH, STRATEGY, WIDTH, text};
use crate::dialogue::{Keys, Refusal, Screen};
use crate::strings::quote;

pub fn read(keys: &Keys, default: Strategy) -> Result<Strategy, Refusal> {
    let names = Strategy::ALL.map(|strategy| (strategy.word(), strategy));
    let strategy = keys.choice(STRATEGY, &names)?.unwrap_or(default);
    Ok(tune(keys, vec![strategy])?[0])
}

/// Applies `breite=` and `tiefe=`. Each is refused unless one of the `strategies` takes it.
pub fn tune(keys: &Keys, mut strategies: Vec<Strategy>) -> Result<Vec<Strategy>, Refusal> {
    let given_width = keys.number(WIDTH, 1..=1000)?;
    let given_depth = keys.number(DEPTH, 1..=100)?;
    let mut takes_width = false;
    let mut takes_depth = false;
    for strategy in &mut strategies {
        if let Strategy::Lookahead { width, .. } = strategy {
            *width = given_width.unwrap_or(*width);
            takes_width = true;
        }
        if let Strategy::Lookahead { depth, .. } | Strategy::Optimal { depth } = strategy {
            *depth = given_depth;
            takes_depth = true;
        }
    }
    if given_width.is_some() && !takes_width {
        return Err(Refusal::invalid(text::width_needs_lookahead()));
    }
    if given_depth.is_some() && !takes_depth {
        return Err(Refusal::invalid(text::depth_needs_a_search()));
    }
    Ok(strategies)
}

/// Refuses a strategy that would not finish, and names others that would.
pub fn check(strategy: Strategy, finishes: impl Fn(Strategy) -> bool) -> Result<(), Refusal> {
    if finishes(strategy) {
        return Ok(());
    }
    let others = Strategy::ALL.into_iter().filter(|&other| finishes(other));
    Err(Refusal::Unavailable(text::too_large_for(
        strategy,
        others.collect(),
    )))
}

/// `spiel` has no time limit, and so lets `optimal` loose on boards that a daemon refuses.
pub fn warn_if_slow(strategy: Strategy, board: Board, out: &mut Screen) {
    if matches!(strategy, Strategy::Optimal { .. }) && !strategy.can_analyse(board, true) {
        out.aside(text::optimal_may_take_long());
    }
}

/// Reads the guesses of `zuege=`.
pub fn opening(typed: &str, board: Board, symbols: &Symbols) -> Result<Vec<Code>, Refusal> {
    let guesses = board.guesses();
    let moves = symbols.split_codes(typed, board.places);
    if moves.len() > MOST_CLUES {
        return Err(Refusal::invalid(text::too_many_moves(MOST_CLUES)));
    }
    let read_move = |typed: &String| {
        let misfit =
            || Refusal::invalid(text::bad_move(&quote(typed), text::codes(guesses, symbols)));
        symbols.code(typed, guesses).ok_or_else(misfit)
    };
    moves.iter().map(read_move).collect()
}
