//! What all Mastermind players of one process share: memory, and guesses already found.

use std::num::NonZeroUsize;
use std::sync::Arc;

use lru::LruCache;
use parking_lot::Mutex;

use super::super::rules::{Board, Clue, Code};
use super::super::solver::{self, Strategy};
use super::super::table::StrikeTable;
use super::text;
use crate::dialogue::{Cancelled, Job, MemoryBudget, Refusal, Reservation};

/// Room for the classic board's trees under every strategy, in under 8 MiB.
const CACHED_GUESSES: NonZeroUsize = NonZeroUsize::new(8192).unwrap();
/// Longer games are rare, and their searches are quick.
const MOST_CLUES_CACHED: usize = 16;

type Position = (Board, Strategy, Vec<Clue>);

#[derive(Clone)]
pub struct Shared {
    memory: MemoryBudget,
    guesses: Arc<Mutex<LruCache<Position, Code>>>,
}

impl Shared {
    pub fn new(memory: MemoryBudget) -> Self {
        Self {
            memory,
            guesses: Arc::new(Mutex::new(LruCache::sparse(CACHED_GUESSES))),
        }
    }

    pub(super) fn check_size(&self, board: Board) -> Result<(), Refusal> {
        let allowed = self.memory.per_player();
        if StrikeTable::bytes(board) > allowed {
            return Err(Refusal(text::too_large(board, allowed)));
        }
        Ok(())
    }

    /// Reserves first, and only then allocates.
    pub(super) fn table(&self, board: Board) -> Result<(StrikeTable, Reservation), Refusal> {
        let reserved = self.memory.reserve(StrikeTable::bytes(board));
        let reservation = reserved.map_err(|free| Refusal(text::memory_in_use(board, free)))?;
        let table = StrikeTable::new(board).map_err(|_| Refusal(text::out_of_memory(board)))?;
        Ok((table, reservation))
    }

    pub(super) fn known_guess(
        &self,
        board: Board,
        strategy: Strategy,
        clues: &[Clue],
    ) -> Option<Code> {
        self.guesses
            .lock()
            .get(&(board, strategy, clues.to_vec()))
            .copied()
    }

    /// Searches only if no player has been in this position lately.
    pub(super) fn guess(
        &self,
        board: Board,
        strategy: Strategy,
        clues: &[Clue],
        job: &Job,
    ) -> Result<Code, Cancelled> {
        if let Some(known) = self.known_guess(board, strategy, clues) {
            return Ok(known);
        }
        let guess = solver::next_guess(board, strategy, clues, job)?;
        if clues.len() <= MOST_CLUES_CACHED {
            self.guesses
                .lock()
                .put((board, strategy, clues.to_vec()), guess);
        }
        Ok(guess)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_position_is_searched_once() {
        let shared = Shared::new(MemoryBudget::new(0, 0));
        let cancelled = Job::default();
        cancelled.cancel();
        let opening =
            |strategy, job: &Job| shared.clone().guess(Board::CLASSIC, strategy, &[], job);
        assert_eq!(
            opening(Strategy::Minimax, &Job::default()),
            Ok("AABB".into())
        );
        // A search would notice the cancelled job.
        assert_eq!(opening(Strategy::Minimax, &cancelled), Ok("AABB".into()));
        assert_eq!(opening(Strategy::Parts, &cancelled), Err(Cancelled));
    }
}
