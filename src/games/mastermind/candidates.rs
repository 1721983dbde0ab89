//! The codes that are still possible, from a strike table or, past that, from a search.

use super::rules::{Board, Clue, Code, Count};
use super::search::{self, CodeSearch};
use super::strikes::{StrikeTable, TableMemory, suspects};
use crate::dialogue::Dice;
use crate::job::{Cancelled, Cost, Job};

pub enum Candidates {
    Table(StrikeTable),
    Search(Box<CodeSearch>),
}

impl Candidates {
    /// Returns `None` for a board that is too large for both. This allocates next to nothing.
    pub fn new(board: Board, memory: &TableMemory) -> Option<Self> {
        if StrikeTable::fits(board, memory) {
            Some(Self::Table(StrikeTable::new(board, memory.clone())))
        } else if board.places <= search::most_places(board) {
            Some(Self::Search(Box::new(CodeSearch::new(board))))
        } else {
            None
        }
    }

    /// The most that any of the methods costs, beside the table itself and the codes that it returns.
    pub fn cost(&self) -> Cost {
        match self {
            Self::Table(table) => table.cost_of_a_pass(),
            Self::Search(_) => CodeSearch::COST,
        }
    }

    /// Takes the `clues` as they are now. Unless it is `counting`, it may only find
    /// out whether none, one or several codes are left.
    pub fn update(
        &mut self,
        clues: &[Clue],
        counting: bool,
        dice: &mut Dice,
        job: &Job,
    ) -> Result<Count, Cancelled> {
        match self {
            Self::Table(table) => table.update(clues, job)?,
            Self::Search(search) => search.update(clues, counting, dice, job)?,
        }
        Ok(self.count())
    }

    pub fn count(&self) -> Count {
        match self {
            Self::Table(table) => Count::Exact(table.count().into()),
            Self::Search(search) => search.count(),
        }
    }

    /// Up to `most` codes, in alphabetical order. From a table, they are the first ones.
    pub fn first(&self, most: usize, job: &Job) -> Result<Vec<Code>, Cancelled> {
        match self {
            Self::Table(table) => table.select(0..table.count().min(most as u64), job),
            Self::Search(search) => Ok(search.known().iter().take(most).copied().collect()),
        }
    }

    /// Draws one of the codes, of which some must be left.
    pub fn random(&self, dice: &mut Dice, job: &Job) -> Result<Code, Cancelled> {
        match self {
            Self::Table(table) => Ok(table.select([dice.below(table.count())], job)?[0]),
            Self::Search(search) => Ok(dice.pick(search.known())),
        }
    }

    /// All codes, or if there are more than `most`, up to that many at random.
    pub fn sample(
        &mut self,
        most: usize,
        dice: &mut Dice,
        job: &Job,
    ) -> Result<Vec<Code>, Cancelled> {
        match self {
            Self::Table(table) if table.count() > most as u64 => {
                // The codes are cut into `most` equal stretches, and one is drawn from each.
                let count = u128::from(table.count());
                let start_of = |stretch: usize| (count * stretch as u128 / most as u128) as u64;
                let ranks = (0..most).map(|stretch| {
                    let length = start_of(stretch + 1) - start_of(stretch);
                    start_of(stretch) + dice.below(length)
                });
                table.select(ranks, job)
            }
            Self::Table(_) => self.first(most, job),
            Self::Search(search) => search.sample(most, dice, job),
        }
    }

    /// For `clues` that contradict each other, the indices of those without which the others agree.
    pub fn suspects(
        &self,
        board: Board,
        clues: &[Clue],
        job: &Job,
    ) -> Result<Vec<usize>, Cancelled> {
        match self {
            Self::Table(_) => suspects(board, clues, job),
            Self::Search(search) => search.suspects(job),
        }
    }
}
