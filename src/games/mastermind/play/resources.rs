//! What all Mastermind players of one process share: memory, and guesses already found.

use std::num::NonZeroUsize;
use std::sync::Arc;

use lru::LruCache;
use parking_lot::Mutex;

use super::super::rules::{Board, Clue, Code};
use super::super::solver::{self, Strategy};
use super::super::strikes::TableMemory;
use crate::job::{Cancelled, Job};

/// This is room for the classic board's trees under every strategy, in under 8 MiB.
const CACHED_GUESSES: NonZeroUsize = NonZeroUsize::new(8192).unwrap();
/// A situation with more clues is not cached: it is rare, and its search is quick.
const MOST_CLUES_CACHED: usize = 16;

type GuessKey = (Board, Strategy, Vec<Clue>);

#[derive(Clone)]
pub struct Resources {
    pub memory: TableMemory,
    /// Only computations look here, never the thread that serves the players.
    guesses: Arc<Mutex<LruCache<GuessKey, Code>>>,
}

impl Resources {
    pub fn new(memory: TableMemory) -> Self {
        Self {
            memory,
            guesses: Arc::new(Mutex::new(LruCache::sparse(CACHED_GUESSES))),
        }
    }

    /// Searches only if no player has been in this situation lately.
    pub(super) fn guess(
        &self,
        board: Board,
        strategy: Strategy,
        clues: &[Clue],
        job: &Job,
    ) -> Result<Code, Cancelled> {
        let situation = (board, strategy, clues.to_vec());
        if let Some(&known) = self.guesses.lock().get(&situation) {
            return Ok(known);
        }
        let guess = solver::next_guess(board, strategy, clues, job)?;
        if clues.len() <= MOST_CLUES_CACHED {
            self.guesses.lock().put(situation, guess);
        }
        Ok(guess)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_situation_is_searched_once() {
        let resources = Resources::new(TableMemory::alone(0));
        let cancelled = Job::default();
        cancelled.status.cancel();
        let opening =
            |strategy, job: &Job| resources.clone().guess(Board::CLASSIC, strategy, &[], job);
        assert_eq!(
            opening(Strategy::Minimax, &Job::default()),
            Ok("AABB".into())
        );
        // A search would notice the cancelled job.
        assert_eq!(opening(Strategy::Minimax, &cancelled), Ok("AABB".into()));
        assert_eq!(opening(Strategy::Parts, &cancelled), Err(Cancelled));
    }
}
