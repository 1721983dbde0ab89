//! Plays a strategy against every secret at once, as one game tree.

use super::super::rules::{Answer, Board, Code};
use super::optimal::{Problem, shallower};
use super::space::{Id, Space};
use super::symmetry::Symmetry;
use super::{Options, Solver, Strategy, parallel};
use crate::job::{Cancelled, Job};

/// Smaller subtrees are not worth handing to another thread.
const SECRETS_WORTH_THREADS: usize = 2000;

/// A strategy's whole decision tree.
pub struct Analysis {
    space: Space,
    /// Each node before its subtrees, which are in the order of their answers.
    nodes: Vec<Node>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Node {
    guess: Id,
    /// How many guesses came before.
    level: u8,
    /// Whether the guess is one of the secrets that lead here.
    may_win: bool,
    /// To the guess before.
    answer: Option<Answer>,
}

impl Analysis {
    /// Each guess, after how many others and after which answer, depth first.
    pub fn tree(&self) -> impl Iterator<Item = (usize, Option<Answer>, &Code)> {
        self.nodes
            .iter()
            .map(|node| (node.level.into(), node.answer, self.space.code(node.guess)))
    }

    pub fn opening(&self) -> &Code {
        self.space.code(self.nodes[0].guess)
    }

    /// How many secrets are found with 1, 2, 3, … guesses.
    pub fn histogram(&self) -> Vec<u64> {
        let mut histogram = vec![0; self.maximum()];
        self.nodes
            .iter()
            .for_each(|node| histogram[usize::from(node.level)] += u64::from(node.may_win));
        histogram
    }

    pub fn total(&self) -> u64 {
        (1..)
            .zip(self.histogram())
            .map(|(guesses, games)| guesses * games)
            .sum()
    }

    pub fn maximum(&self) -> usize {
        self.nodes
            .iter()
            .map(|node| usize::from(node.level) + 1)
            .max()
            .unwrap_or(0)
    }
}

/// `seed` matters only to `zufall`. Every game begins with `opening`, as long as
/// more than one code is left. `None` if the strategy's depth is not enough.
pub fn analyse(
    board: Board,
    strategy: Strategy,
    seed: u64,
    opening: &[Code],
    job: &Job,
) -> Result<Option<Analysis>, Cancelled> {
    let (solver, secrets) = Solver::new(board, strategy, seed, &[], job)?;
    let options = solver.options(Symmetry::full(board), secrets.len(), job)?;
    let opening: Vec<Id> = opening.iter().map(|guess| solver.space.id(guess)).collect();
    let problem = Problem {
        secrets: &secrets,
        depth: solver.depth(),
        outermost: true,
    };
    let nodes = Player {
        solver: &solver,
        opening: &opening,
        job,
    }
    .play(&options, problem, 0)?;
    Ok(nodes.map(|nodes| Analysis {
        space: solver.space,
        nodes,
    }))
}

struct Player<'a> {
    solver: &'a Solver,
    opening: &'a [Id],
    job: &'a Job<'a>,
}

impl Player<'_> {
    fn play(
        &self,
        options: &Options,
        problem: Problem,
        level: u8,
    ) -> Result<Option<Vec<Node>>, Cancelled> {
        let Self {
            solver,
            opening,
            job,
        } = *self;
        let (space, secrets) = (&solver.space, problem.secrets);
        let guess = match opening.get(usize::from(level)) {
            Some(&prescribed) if secrets.len() > 1 => job.check().map(|()| Some(prescribed))?,
            _ => solver.choose(options, problem, job)?,
        };
        let Some(guess) = guess.filter(|_| problem.depth > 0) else {
            return Ok(None);
        };
        if problem.outermost {
            job.plan(secrets.len() as u64);
        }
        let (split, may_win) = (space.split(secrets, guess), secrets.contains(&guess));
        job.advance(may_win.into());
        let answer = |part: &[Id]| space.board.answer(space.code(guess), space.code(part[0]));
        let parts: Vec<&[Id]> = split.parts().collect();
        let options = solver.options(
            options.symmetry.after(space.code(guess)),
            secrets.len(),
            job,
        )?;
        let subtrees = parallel::map(
            job,
            secrets.len() >= SECRETS_WORTH_THREADS,
            &parts,
            |&part| {
                let mut subtree = self.play(
                    &options,
                    Problem {
                        secrets: part,
                        depth: shallower(problem.depth),
                        outermost: false,
                    },
                    level + 1,
                )?;
                subtree
                    .iter_mut()
                    .for_each(|nodes| nodes[0].answer = Some(answer(part)));
                Ok(subtree)
            },
        )?;
        let Some(mut subtrees) = subtrees.into_iter().collect::<Option<Vec<_>>>() else {
            return Ok(None);
        };
        subtrees.sort_unstable_by_key(|nodes| nodes[0].answer);
        subtrees.insert(
            0,
            vec![Node {
                guess,
                level,
                may_win,
                answer: None,
            }],
        );
        Ok(Some(subtrees.concat()))
    }
}
