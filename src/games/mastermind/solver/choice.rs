//! Chooses one guess, by whichever search the strategy calls for.

use std::sync::OnceLock;

use super::super::rules::{Board, Clue, Code};
use super::answer_table::AnswerTable;
use super::guesses::{BagBlock, lay_out};
use super::heuristic::best_rating;
use super::measure::{Entropy, Estimate, LargestPart, LowerBound, MostParts, Squares};
use super::memo::SetMemo;
use super::optimal::BranchAndBound;
use super::space::{CodeId, Space};
use super::strategy::Strategy;
use super::subgame::{Depth, Subgame};
use super::symmetry::Symmetry;
use crate::dialogue::Dice;
use crate::job::{Cancelled, Job};

/// With fewer secrets than this, listing the distinct guesses costs more than it saves.
const SECRETS_WORTH_A_LIST: usize = 1000;

/// What `strategy` guesses after `clues`, which some code must agree with. If the
/// strategy's depth is no longer enough, it takes as few further guesses as it can.
pub fn next_guess(
    board: Board,
    strategy: Strategy,
    clues: &[Clue],
    job: &Job,
) -> Result<Code, Cancelled> {
    let (solver, secrets) = Solver::new(board, strategy, 0, clues, job)?;
    let mut symmetry = Symmetry::full(board);
    let mut depth = solver.depth();
    for clue in clues {
        symmetry = symmetry.after_clue(clue);
        if matches!(clue, Clue::Move { .. }) {
            depth = depth.after_a_guess();
        }
    }
    let distinct = solver.distinct_guesses(symmetry, secrets.len(), job)?;
    loop {
        let game = Subgame::outermost(&secrets, depth);
        if let Some(guess) = solver.choose(&distinct, game, job)? {
            return Ok(*solver.space.code(guess));
        }
        depth = depth.with_another_guess();
    }
}

/// One strategy on one board. The tables in `OnceLock`s are built when a strategy first needs them.
pub struct Solver {
    pub space: Space,
    strategy: Strategy,
    /// Only `zufall` uses the seed.
    seed: u64,
    every_guess: OnceLock<Vec<BagBlock>>,
    entropy: OnceLock<Entropy>,
    estimate: OnceLock<Estimate>,
    answer_table: OnceLock<Option<AnswerTable>>,
    memo: SetMemo,
}

/// The guesses that are worth trying after the guesses so far, whatever their answers were.
pub struct DistinctGuesses {
    pub symmetry: Symmetry,
    /// One guess of each group that the symmetry makes alike, if such a list pays.
    list: Option<Vec<BagBlock>>,
}

impl Solver {
    /// Returns the solver together with the secrets that `clues` leave.
    pub fn new(
        board: Board,
        strategy: Strategy,
        seed: u64,
        clues: &[Clue],
        job: &Job,
    ) -> Result<(Self, Vec<CodeId>), Cancelled> {
        let mut space = Space::new(board.guesses(), job)?;
        if strategy.rates_guesses() {
            space.prepare_for_scans(job)?;
        }
        let mut secrets = Vec::new();
        job.for_each(space.ids(), |id| {
            let code = space.code(id);
            let is_on_board = !board.any_guess || board.allows(code);
            if is_on_board && clues.iter().all(|clue| clue.allows(code)) {
                secrets.push(id);
            }
        })?;
        let memo_bytes = strategy.memo_bytes(board, secrets.len() as u64, job.parallel);
        let solver = Self {
            space,
            strategy,
            seed,
            every_guess: OnceLock::new(),
            entropy: OnceLock::new(),
            estimate: OnceLock::new(),
            answer_table: OnceLock::new(),
            memo: SetMemo::new(memo_bytes, job)?,
        };
        Ok((solver, secrets))
    }

    /// How many guesses a whole game may take.
    pub fn depth(&self) -> Depth {
        self.strategy.depth().map_or(Depth::UNLIMITED, Depth::of)
    }

    pub fn distinct_guesses(
        &self,
        symmetry: Symmetry,
        secrets: usize,
        job: &Job,
    ) -> Result<DistinctGuesses, Cancelled> {
        let list_pays = self.strategy.is_heuristic()
            && !symmetry.is_trivial()
            && secrets >= SECRETS_WORTH_A_LIST;
        let mut list = None;
        if list_pays {
            let is_distinct = |id| symmetry.is_first(self.space.code(id));
            list = Some(lay_out(&self.space, is_distinct, job)?);
        }
        Ok(DistinctGuesses { symmetry, list })
    }

    /// The strategy's guess, or `None` if it finds none that keeps to the game's depth.
    pub fn choose(
        &self,
        distinct: &DistinctGuesses,
        game: Subgame,
        job: &Job,
    ) -> Result<Option<CodeId>, Cancelled> {
        job.check()?;
        let space = &self.space;
        let secrets = game.secrets;
        if self.strategy.rates_guesses()
            && let Some(perfect) = space.perfect_separator(secrets)
        {
            return Ok(Some(perfect));
        }
        let guesses = || self.guesses_to_rate(distinct, job);
        let guess = match self.strategy {
            Strategy::Random => self.random_secret(secrets),
            Strategy::First => secrets[0],
            Strategy::Minimax => best_rating(space, guesses()?, &LargestPart, secrets, job)?.guess,
            Strategy::Parts => best_rating(space, guesses()?, &MostParts, secrets, job)?.guess,
            Strategy::Expectation => best_rating(space, guesses()?, &Squares, secrets, job)?.guess,
            Strategy::Entropy => {
                best_rating(space, guesses()?, self.entropy(), secrets, job)?.guess
            }
            Strategy::Lookahead { width, .. } => {
                let search = self.branch_and_bound(guesses()?, Some(width.into()), job);
                return search.best_guess(game, &distinct.symmetry);
            }
            Strategy::Optimal { .. } => {
                let search = self.branch_and_bound(guesses()?, None, job);
                return search.best_guess(game, &distinct.symmetry);
            }
        };
        Ok(Some(guess))
    }

    /// Each set of secrets has dice of its own, so that the order of the threads does not matter.
    fn random_secret(&self, secrets: &[CodeId]) -> CodeId {
        let set = u64::from(secrets[0]) << 32 | secrets.len() as u64;
        Dice::seeded(self.seed ^ set).pick(secrets)
    }

    fn guesses_to_rate<'a>(
        &'a self,
        distinct: &'a DistinctGuesses,
        job: &Job,
    ) -> Result<&'a [BagBlock], Cancelled> {
        if let Some(guesses) = distinct.list.as_ref().or(self.every_guess.get()) {
            return Ok(guesses);
        }
        let every_guess = lay_out(&self.space, |_| true, job)?;
        Ok(self.every_guess.get_or_init(|| every_guess))
    }

    fn entropy(&self) -> &Entropy {
        self.entropy
            .get_or_init(|| Entropy::up_to(self.largest_part()))
    }

    /// A scan's bounds ask for the value of a part that is one larger than any real one.
    fn largest_part(&self) -> usize {
        self.space.ids().len() + 1
    }

    fn branch_and_bound<'a>(
        &'a self,
        guesses: &'a [BagBlock],
        width: Option<usize>,
        job: &'a Job,
    ) -> BranchAndBound<'a> {
        let wrong_answers = self.space.wrong_answers();
        let estimate = || Estimate::up_to(self.largest_part(), wrong_answers);
        // A search with a width never counts parts, so it needs no table of answers.
        let answer_table = match width {
            Some(_) => &None,
            None => self
                .answer_table
                .get_or_init(|| AnswerTable::new(&self.space)),
        };
        BranchAndBound {
            space: &self.space,
            guesses,
            answer_table: answer_table.as_ref(),
            memo: &self.memo,
            lower_bound: LowerBound::new(wrong_answers),
            estimate: self.estimate.get_or_init(estimate),
            width,
            job,
        }
    }
}
