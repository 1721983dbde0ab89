//! Plays a strategy against every secret at once, as one game tree.

use super::super::rules::{Answer, Board, Code};
use super::choice::{DistinctGuesses, Solver};
use super::parallel;
use super::space::{CodeId, Space};
use super::strategy::Strategy;
use super::subgame::{Depth, Subgame};
use super::symmetry::Symmetry;
use crate::job::{Cancelled, Cost, Job};

/// A subtree with fewer secrets than this is not worth handing to another thread.
const SECRETS_WORTH_THREADS: usize = 2000;

#[derive(Clone, Copy)]
pub struct AnalysisRequest<'a> {
    pub board: Board,
    pub strategy: Strategy,
    /// Only `zufall` uses the seed.
    pub seed: u64,
    /// Every game begins with these guesses, for as long as more than one code is left.
    pub opening: &'a [Code],
    /// Without the whole tree, only the guesses that end a game are kept.
    pub keeps_whole_tree: bool,
}

impl AnalysisRequest<'_> {
    pub fn new(board: Board, strategy: Strategy) -> Self {
        Self {
            board,
            strategy,
            seed: 0,
            opening: &[],
            keeps_whole_tree: false,
        }
    }

    /// A tree has a node for each secret, and fewer nodes than that which only split.
    /// A guess of the opening need not split at all, so it may occur once for every two secrets.
    pub fn most_nodes(&self) -> u64 {
        let secrets = self.board.size();
        2 * secrets + self.opening.len() as u64 * secrets / 2
    }

    pub fn cost(&self) -> Cost {
        let cost = self.strategy.cost_of_an_analysis(self.board);
        if !self.keeps_whole_tree {
            return cost;
        }
        // The nodes of a subtree are copied when they join their parent.
        cost + Cost::brief(2 * self.most_nodes() * size_of::<TreeNode>() as u64)
    }

    /// Returns `None` if the strategy finds no tree that keeps to its depth.
    pub fn run(&self, job: &Job) -> Result<Option<Analysis>, Cancelled> {
        let (solver, secrets) = Solver::new(self.board, self.strategy, self.seed, &[], job)?;
        let mut symmetry = Symmetry::full(self.board);
        for guess in self.opening {
            symmetry = symmetry.after(guess);
        }
        let distinct = solver.distinct_guesses(symmetry, secrets.len(), job)?;
        let builder = TreeBuilder {
            request: self,
            solver: &solver,
            job,
        };
        let root = Subtree {
            secrets,
            level: 0,
            depth: solver.depth(),
            answer: None,
        };
        let nodes = builder.build(root, &distinct)?;
        Ok(nodes.map(|nodes| Analysis {
            space: solver.space,
            nodes,
        }))
    }
}

/// A strategy's decision tree.
pub struct Analysis {
    space: Space,
    /// Each node stands before its subtrees, which are in the order of their answers.
    nodes: Vec<TreeNode>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TreeNode {
    guess: CodeId,
    /// How many guesses came before this one.
    pub level: u16,
    /// The answer to the previous guess, which led here. The root has none.
    pub answer: Option<Answer>,
    /// Whether the guess is one of the secrets that lead here, so that a game ends with it.
    ends_a_game: bool,
}

impl Analysis {
    /// The nodes in depth-first order.
    pub fn nodes(&self) -> &[TreeNode] {
        &self.nodes
    }

    pub fn guess(&self, node: &TreeNode) -> &Code {
        self.space.code(node.guess)
    }

    pub fn first_guess(&self) -> &Code {
        self.guess(&self.nodes[0])
    }

    /// How many secrets are found with 1, 2, 3, … guesses.
    pub fn histogram(&self) -> Vec<u64> {
        let mut histogram = vec![0; self.maximum()];
        for node in self.nodes.iter().filter(|node| node.ends_a_game) {
            histogram[usize::from(node.level)] += 1;
        }
        histogram
    }

    /// The number of guesses in all games together.
    pub fn total(&self) -> u64 {
        let games_by_guesses = (1..).zip(self.histogram());
        games_by_guesses
            .map(|(guesses, games)| guesses * games)
            .sum()
    }

    /// The number of guesses in the longest game.
    pub fn maximum(&self) -> usize {
        let deepest = self.nodes.iter().map(|node| node.level).max();
        deepest.map_or(0, |level| usize::from(level) + 1)
    }
}

struct TreeBuilder<'a> {
    request: &'a AnalysisRequest<'a>,
    solver: &'a Solver,
    job: &'a Job<'a>,
}

/// A subtree that is still to be built, for the secrets that gave the same answers so far.
struct Subtree {
    /// A branch owns its secrets and passes them on to its children. So each secret
    /// is held only once, however deep the tree is.
    secrets: Vec<CodeId>,
    level: u16,
    depth: Depth,
    answer: Option<Answer>,
}

impl TreeBuilder<'_> {
    /// Returns the nodes of the subtree, or `None` if its depth is not enough.
    fn build(
        &self,
        branch: Subtree,
        distinct: &DistinctGuesses,
    ) -> Result<Option<Vec<TreeNode>>, Cancelled> {
        let Some(guess) = self.guess_for(&branch, distinct)? else {
            return Ok(None);
        };
        let node = TreeNode {
            guess,
            level: branch.level,
            answer: branch.answer,
            ends_a_game: branch.secrets.contains(&guess),
        };
        let size = branch.secrets.len();
        let is_root = node.level == 0;
        if is_root {
            self.job.plan(size as u64);
        }
        self.job.advance(node.ends_a_game.into());

        // Within the opening, `distinct` already allows for this guess.
        let narrowed;
        let distinct = if usize::from(node.level) < self.request.opening.len() {
            distinct
        } else {
            let symmetry = distinct.symmetry.after(self.solver.space.code(guess));
            narrowed = self.solver.distinct_guesses(symmetry, size, self.job)?;
            &narrowed
        };
        let children = self.split(branch, guess);
        let worth_threads = size >= SECRETS_WORTH_THREADS;
        let mut subtrees = parallel::map(self.job, worth_threads, children, |child| {
            Ok((child.answer, self.build(child, distinct)?))
        })?;
        subtrees.sort_unstable_by_key(|(answer, _)| *answer);

        let mut nodes = Vec::new();
        if self.request.keeps_whole_tree || node.ends_a_game || is_root {
            nodes.push(node);
        }
        for (_, subtree) in subtrees {
            let Some(subtree) = subtree else {
                return Ok(None);
            };
            nodes.extend(subtree);
        }
        Ok(Some(nodes))
    }

    fn guess_for(
        &self,
        branch: &Subtree,
        distinct: &DistinctGuesses,
    ) -> Result<Option<CodeId>, Cancelled> {
        self.job.check()?;
        if branch.depth.is_used_up() {
            return Ok(None);
        }
        if let [only] = branch.secrets[..] {
            return Ok(Some(only));
        }
        if let Some(prescribed) = self.request.opening.get(usize::from(branch.level)) {
            return Ok(Some(self.solver.space.id(prescribed)));
        }
        let game = Subgame {
            secrets: &branch.secrets,
            depth: branch.depth,
            is_outermost: branch.level == 0,
        };
        self.solver.choose(distinct, game, self.job)
    }

    fn split(&self, branch: Subtree, guess: CodeId) -> Vec<Subtree> {
        let space = &self.solver.space;
        let split = space.split(&branch.secrets, guess);
        let children = split.parts().map(|part| Subtree {
            secrets: part.to_vec(),
            level: branch.level + 1,
            depth: branch.depth.after_a_guess(),
            answer: Some(space.board.answer(space.code(guess), space.code(part[0]))),
        });
        children.collect()
    }
}
