//! The memory that all players' tables share.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Tables up to this size count as part of a connection, so that an exhausted
/// budget never keeps anyone from an everyday board.
const ALWAYS_GRANTED: u64 = 32 * 1024;

#[derive(Clone, Debug)]
pub struct MemoryBudget {
    free: Arc<AtomicU64>,
    per_player: u64,
}

impl MemoryBudget {
    /// Both sizes are in bytes.
    pub fn new(total: u64, per_player: u64) -> Self {
        Self {
            free: Arc::new(AtomicU64::new(total)),
            per_player,
        }
    }

    pub fn per_player(&self) -> u64 {
        self.per_player
    }

    /// Sets `bytes` aside, or fails with how many are free.
    pub fn reserve(&self, bytes: u64) -> Result<Reservation, u64> {
        let bytes = if bytes > ALWAYS_GRANTED { bytes } else { 0 };
        self.free
            .fetch_update(Relaxed, Relaxed, |free| free.checked_sub(bytes))?;
        Ok(Reservation {
            free: Arc::clone(&self.free),
            bytes,
        })
    }
}

/// Returns its bytes to the budget when dropped.
#[derive(Debug)]
pub struct Reservation {
    free: Arc<AtomicU64>,
    bytes: u64,
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.free.fetch_add(self.bytes, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_budget_refuses_all_but_small_tables_until_memory_returns() {
        let budget = MemoryBudget::new(1 << 20, 1 << 20);
        let all = budget.reserve(1 << 20).unwrap();
        assert_eq!(budget.reserve(ALWAYS_GRANTED + 1).err(), Some(0));
        assert!(budget.reserve(ALWAYS_GRANTED).is_ok());
        drop(all);
        assert!(budget.reserve(1 << 20).is_ok());
    }
}
