//! Choosing guesses: one for a game in progress, or all for a whole game tree.

mod analysis;
mod guesses;
mod heuristic;
mod kernel;
mod measure;
mod optimal;
mod parallel;
mod scan;
mod space;
mod strategy;
mod symmetry;

use std::sync::OnceLock;

use parking_lot::Mutex;

pub use analysis::analyse;
pub use strategy::Strategy;

use super::rules::{Board, Clue, Code};
use crate::dialogue::Dice;
use crate::job::{Cancelled, Job};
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
    let solver = Solver::new(board, strategy, 0, job)?;
    let space = &solver.space;
    let mut secrets = Vec::new();
    job.for_each(space.ids(), |id| {
        secrets.extend(
            clues
                .iter()
                .all(|clue| clue.allows(space.code(id)))
                .then_some(id),
        );
    })?;
    let symmetry = clues
        .iter()
        .fold(Symmetry::full(board), |symmetry, clue| match clue {
            Clue::Move { guess, .. } => symmetry.after(guess),
            _ => Symmetry::none(),
        });
    let options = solver.options(symmetry, secrets.len(), job)?;
    Ok(*space.code(solver.choose(&options, &secrets, true, job)?))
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

/// Which guesses are worth trying after those so far, whatever their answers were.
struct Options {
    symmetry: Symmetry,
    /// One guess for each class under the symmetry, where that is worth a list.
    distinct: Option<Vec<Shelf>>,
}

impl Solver {
    fn new(board: Board, strategy: Strategy, seed: u64, job: &Job) -> Result<Self, Cancelled> {
        let mut space = Space::new(board, job)?;
        if !matches!(strategy, Strategy::Random | Strategy::First) {
            space.prepare_for_scans(job)?;
        }
        Ok(Self {
            space,
            strategy,
            seed,
            every_guess: OnceLock::new(),
            entropy: OnceLock::new(),
            memo: Mutex::default(),
        })
    }

    fn options(&self, symmetry: Symmetry, secrets: usize, job: &Job) -> Result<Options, Cancelled> {
        let space = &self.space;
        let worth_it = self.strategy.is_heuristic()
            && !symmetry.is_trivial()
            && secrets >= SECRETS_WORTH_A_LIST;
        let distinct = worth_it.then(|| shelve(space, |id| symmetry.is_first(space.code(id)), job));
        Ok(Options {
            distinct: distinct.transpose()?,
            symmetry,
        })
    }

    fn choose(
        &self,
        options: &Options,
        secrets: &[Id],
        outermost: bool,
        job: &Job,
    ) -> Result<Id, Cancelled> {
        job.check()?;
        let space = &self.space;
        let guesses = || match options.distinct.as_ref().or(self.every_guess.get()) {
            Some(guesses) => Ok(guesses),
            None => shelve(space, |_| true, job).map(|all| self.every_guess.get_or_init(|| all)),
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
                // Dice per set of secrets, so that the order of the threads does not matter.
                let set = u64::from(secrets[0]) << 32 | secrets.len() as u64;
                Ok(Dice::seeded(self.seed ^ set).pick(secrets))
            }
            Strategy::First => Ok(secrets[0]),
            Strategy::Minimax => best_guess(space, guesses()?, &Largest, secrets, job),
            Strategy::Parts => best_guess(space, guesses()?, &Parts, secrets, job),
            Strategy::Expectation => best_guess(space, guesses()?, &Squares, secrets, job),
            Strategy::Entropy => {
                let entropy = self
                    .entropy
                    .get_or_init(|| Entropy::up_to(space.ids().len() + 1));
                best_guess(space, guesses()?, entropy, secrets, job)
            }
            Strategy::Optimal => optimal::Search::new(space, guesses()?, &self.memo, job)
                .best_guess(secrets, &options.symmetry, outermost),
        }
    }
}

#[cfg(test)]
mod tests;
