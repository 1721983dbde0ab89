//! Choosing guesses: one for a game in progress, or all for a whole game tree.

mod analysis;
mod census;
pub mod climb;
mod guesses;
mod heuristic;
mod kernel;
mod measure;
mod memo;
mod optimal;
mod parallel;
mod scan;
mod space;
mod strategy;
mod symmetry;

use std::sync::OnceLock;

pub use analysis::{Analysis, analyse};
pub use strategy::Strategy;

use super::rules::{Board, Clue, Code};
use crate::dialogue::Dice;
use crate::job::{Cancelled, Job};
use census::Census;
use guesses::{Shelf, shelve};
use heuristic::best_guess;
use measure::{Entropy, Estimate, Floor, Largest, Parts, Squares};
use memo::Memo;
use optimal::{Problem, Search, UNLIMITED};
use space::{Id, Space};
use symmetry::Symmetry;

/// For fewer secrets, listing the distinct guesses costs more than it saves.
const SECRETS_WORTH_A_LIST: usize = 1000;

/// What `strategy` guesses after `clues`, which some code must agree with. If its
/// depth is no longer enough, it takes as few guesses more as it can.
pub fn next_guess(
    board: Board,
    strategy: Strategy,
    clues: &[Clue],
    job: &Job,
) -> Result<Code, Cancelled> {
    let (solver, secrets) = Solver::new(board, strategy, 0, clues, job)?;
    let symmetry = clues.iter().fold(Symmetry::full(board), |symmetry, clue| {
        symmetry.after_clue(clue)
    });
    let options = solver.options(symmetry, secrets.len(), job)?;
    let moves = clues
        .iter()
        .filter(|clue| matches!(clue, Clue::Move { .. }));
    let mut depth = moves.fold(solver.depth(), |depth, _| optimal::shallower(depth));
    loop {
        match solver.choose(
            &options,
            Problem {
                secrets: &secrets,
                depth,
                outermost: true,
            },
            job,
        )? {
            Some(guess) => return Ok(*solver.space.code(guess)),
            None => depth += 1,
        }
    }
}

struct Solver {
    /// Every code that may be guessed.
    space: Space,
    strategy: Strategy,
    /// For `zufall`.
    seed: u64,
    every_guess: OnceLock<Vec<Shelf>>,
    entropy: OnceLock<Entropy>,
    estimate: OnceLock<Estimate>,
    census: OnceLock<Option<Census>>,
    memo: Memo,
}

/// Which guesses are worth trying after those so far, whatever their answers were.
struct Options {
    symmetry: Symmetry,
    /// One guess for each class under the symmetry, where that is worth a list.
    distinct: Option<Vec<Shelf>>,
}

impl Solver {
    /// With the secrets that `clues` leave.
    fn new(
        board: Board,
        strategy: Strategy,
        seed: u64,
        clues: &[Clue],
        job: &Job,
    ) -> Result<(Self, Vec<Id>), Cancelled> {
        let mut space = Space::new(board.guesses(), job)?;
        if strategy.rates_guesses() {
            space.prepare_for_scans(job)?;
        }
        let is_secret = |code: &Code| {
            (!board.any_guess || board.repeats || !code.has_repeats())
                && clues.iter().all(|clue| clue.allows(code))
        };
        let mut secrets = Vec::new();
        job.for_each(space.ids(), |id| {
            secrets.extend(is_secret(space.code(id)).then_some(id))
        })?;
        // With the machine to itself, a search may run for hours, and remembers more.
        let bytes = strategy.memo_bytes(board, secrets.len() as u64);
        let memo = Memo::new(
            if job.parallel && bytes > 40 << 20 {
                2 * bytes
            } else {
                bytes
            },
            job,
        )?;
        let solver = Self {
            space,
            strategy,
            seed,
            every_guess: OnceLock::new(),
            entropy: OnceLock::new(),
            estimate: OnceLock::new(),
            census: OnceLock::new(),
            memo,
        };
        Ok((solver, secrets))
    }

    fn depth(&self) -> u8 {
        match self.strategy {
            Strategy::Optimal { depth: Some(depth) } => depth,
            _ => UNLIMITED,
        }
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

    /// `None` if the problem's depth is not enough.
    fn choose(
        &self,
        options: &Options,
        problem: Problem,
        job: &Job,
    ) -> Result<Option<Id>, Cancelled> {
        job.check()?;
        let (space, secrets) = (&self.space, problem.secrets);
        let guesses = || match options.distinct.as_ref().or(self.every_guess.get()) {
            Some(guesses) => Ok(guesses),
            None => shelve(space, |_| true, job).map(|all| self.every_guess.get_or_init(|| all)),
        };
        if self.strategy.rates_guesses()
            && secrets.len() <= space.wrong_answers() as usize + 1
            && let (0, perfect) = space.best_separator(secrets)
        {
            return Ok(Some(perfect));
        }
        let largest_part = space.ids().len() + 1;
        let search = |width: Option<usize>| {
            let search = Search {
                space,
                guesses: guesses()?,
                census: self
                    .census
                    .get_or_init(|| width.map_or_else(|| Census::new(space), |_| None))
                    .as_ref(),
                memo: &self.memo,
                floor: Floor::new(space.wrong_answers()),
                estimate: self
                    .estimate
                    .get_or_init(|| Estimate::up_to(largest_part, space.wrong_answers())),
                width,
                job,
            };
            search.best_guess(problem, &options.symmetry)
        };
        Ok(Some(match self.strategy {
            Strategy::Random => {
                // Dice per set of secrets, so that the order of the threads does not matter.
                let set = u64::from(secrets[0]) << 32 | secrets.len() as u64;
                Dice::seeded(self.seed ^ set).pick(secrets)
            }
            Strategy::First => secrets[0],
            Strategy::Minimax => best_guess(space, guesses()?, &Largest, secrets, job)?,
            Strategy::Parts => best_guess(space, guesses()?, &Parts, secrets, job)?,
            Strategy::Expectation => best_guess(space, guesses()?, &Squares, secrets, job)?,
            Strategy::Entropy => best_guess(
                space,
                guesses()?,
                self.entropy.get_or_init(|| Entropy::up_to(largest_part)),
                secrets,
                job,
            )?,
            Strategy::Lookahead { width } => return search(Some(width.into())),
            Strategy::Optimal { .. } => return search(None),
        }))
    }
}

#[cfg(test)]
mod tests;
