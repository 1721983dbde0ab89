//! Plays a strategy against every secret at once, as one game tree.

use super::super::rules::{Board, Code};
use super::space::Id;
use super::symmetry::Symmetry;
use super::{Options, Solver, Strategy, parallel};
use crate::job::{Cancelled, Job};

/// Smaller subtrees are not worth handing to another thread.
const SECRETS_WORTH_THREADS: usize = 2000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Analysis {
    pub opening: Code,
    /// How many secrets are found with 1, 2, 3, … guesses.
    pub histogram: Vec<u64>,
}

impl Analysis {
    pub fn total(&self) -> u64 {
        (1..)
            .zip(&self.histogram)
            .map(|(guesses, games)| guesses * games)
            .sum()
    }

    pub fn maximum(&self) -> usize {
        self.histogram.len()
    }
}

/// `seed` matters only to `zufall`.
pub fn analyse(
    board: Board,
    strategy: Strategy,
    seed: u64,
    job: &Job,
) -> Result<Analysis, Cancelled> {
    let solver = Solver::new(board, strategy, seed, job)?;
    let secrets: Vec<Id> = solver.space.ids().collect();
    let options = solver.options(Symmetry::full(board), secrets.len(), job)?;
    let opening = solver.choose(&options, &secrets, true, job)?;
    job.plan(board.size());
    Ok(Analysis {
        opening: *solver.space.code(opening),
        histogram: play(&solver, &options, &secrets, opening, job)?,
    })
}

/// The histogram of the games against `secrets` that go on with `guess`.
fn play(
    solver: &Solver,
    options: &Options,
    secrets: &[Id],
    guess: Id,
    job: &Job,
) -> Result<Vec<u64>, Cancelled> {
    let split = solver.space.split(secrets, guess);
    let parts: Vec<&[Id]> = split.parts().collect();
    let found = u64::from(secrets.contains(&guess));
    job.advance(found);
    let options = solver.options(
        options.symmetry.after(solver.space.code(guess)),
        secrets.len(),
        job,
    )?;
    let subtrees = parallel::map(
        job,
        secrets.len() >= SECRETS_WORTH_THREADS,
        &parts,
        |part| {
            play(
                solver,
                &options,
                part,
                solver.choose(&options, part, false, job)?,
                job,
            )
        },
    )?;
    let mut histogram = vec![0; 1 + subtrees.iter().map(Vec::len).max().unwrap_or(0)];
    histogram[0] = found;
    for subtree in subtrees {
        for (games, more) in histogram[1..].iter_mut().zip(subtree) {
            *games += more;
        }
    }
    Ok(histogram)
}
