//! Choosing guesses: one for a game in progress, or all for a whole game tree.

mod analysis;
mod guesses;
mod heuristic;
mod kernel;
mod measure;
mod optimal;
mod scan;
mod space;
mod strategy;
mod symmetry;

use std::sync::OnceLock;

use parking_lot::Mutex;

pub use analysis::analyse;
pub use strategy::Strategy;

use super::rules::{Board, Clue, Code};
use crate::dialogue::{Cancelled, Dice, Job};
use guesses::{Shelf, shelve};
use heuristic::best_guess;
use measure::{Entropy, Largest, Parts, Squares};
use space::{Id, Space};
use symmetry::Symmetry;

/// For fewer secrets, listing the distinct guesses costs more than it saves.
const SECRETS_WORTH_A_LIST: usize = 1000;

/// What `strategy` guesses after `clues`, which some code must agree with.
pub fn next_guess(
    board: Board,
    strategy: Strategy,
    clues: &[Clue],
    job: &Job,
) -> Result<Code, Cancelled> {
    let solver = Solver::new(board, strategy, 0);
    let space = &solver.space;
    let secrets: Vec<Id> = space
        .ids()
        .filter(|&id| clues.iter().all(|clue| clue.allows(space.code(id))))
        .collect();
    let symmetry = clues
        .iter()
        .fold(Symmetry::full(board), |symmetry, clue| match clue {
            Clue::Move { guess, .. } => symmetry.after(guess),
            _ => Symmetry::none(),
        });
    let position = solver.position(symmetry, secrets.len());
    Ok(*space.code(solver.choose(&position, &secrets, true, job)?))
}

struct Solver {
    space: Space,
    strategy: Strategy,
    /// For `zufall`.
    seed: u64,
    every_guess: OnceLock<Vec<Shelf>>,
    entropy: OnceLock<Entropy>,
    memo: Mutex<optimal::Memo>,
}

/// What the guesses so far imply, whatever their answers were.
struct Position {
    symmetry: Symmetry,
    /// One guess for each class under the symmetry, where that is worth a list.
    distinct: Option<Vec<Shelf>>,
}

impl Solver {
    fn new(board: Board, strategy: Strategy, seed: u64) -> Self {
        Self {
            space: Space::new(board),
            strategy,
            seed,
            every_guess: OnceLock::new(),
            entropy: OnceLock::new(),
            memo: Mutex::default(),
        }
    }

    fn position(&self, symmetry: Symmetry, secrets: usize) -> Position {
        let space = &self.space;
        let worth_it = self.strategy.is_heuristic()
            && !symmetry.is_trivial()
            && secrets >= SECRETS_WORTH_A_LIST;
        let distinct = worth_it.then(|| shelve(space, |id| symmetry.is_first(space.code(id))));
        Position { symmetry, distinct }
    }

    fn choose(
        &self,
        position: &Position,
        secrets: &[Id],
        outermost: bool,
        job: &Job,
    ) -> Result<Id, Cancelled> {
        job.check()?;
        let space = &self.space;
        let guesses = || match &position.distinct {
            Some(distinct) => distinct,
            None => self.every_guess.get_or_init(|| shelve(space, |_| true)),
        };
        let perfect = match self.strategy {
            Strategy::Random | Strategy::First => None,
            _ => space.separating_guess(secrets, 0),
        };
        if let Some(perfect) = perfect {
            return Ok(perfect);
        }
        match self.strategy {
            Strategy::Random => {
                // Dice per position, so that the order of the threads does not matter.
                let position = u64::from(secrets[0]) << 32 | secrets.len() as u64;
                Ok(Dice::seeded(self.seed ^ position).pick(secrets))
            }
            Strategy::First => Ok(secrets[0]),
            Strategy::Minimax => best_guess(space, guesses(), &Largest, secrets, job),
            Strategy::Parts => best_guess(space, guesses(), &Parts, secrets, job),
            Strategy::Expectation => best_guess(space, guesses(), &Squares, secrets, job),
            Strategy::Entropy => {
                let entropy = self
                    .entropy
                    .get_or_init(|| Entropy::up_to(space.ids().len() + 1));
                best_guess(space, guesses(), entropy, secrets, job)
            }
            Strategy::Optimal => optimal::Search::new(space, guesses(), &self.memo, job)
                .best_guess(secrets, &position.symmetry, outermost),
        }
    }
}

#[cfg(test)]
mod tests;
