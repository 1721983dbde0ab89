//! Memory that players share, counted before it is allocated.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

pub const MEBIBYTE: u64 = 1 << 20;

/// Counts the bytes that are still free. Its clones share the one count.
#[derive(Clone, Debug)]
pub struct Budget {
    total: u64,
    free: Arc<AtomicU64>,
}

impl Budget {
    pub fn new(bytes: u64) -> Self {
        Self {
            total: bytes,
            free: Arc::new(AtomicU64::new(bytes)),
        }
    }

    pub fn total(&self) -> u64 {
        self.total
    }

    pub fn reserved(&self) -> u64 {
        self.total - self.free.load(Relaxed)
    }

    /// Sets `bytes` aside, unless that would leave fewer than `spare` bytes free.
    pub fn reserve(&self, bytes: u64, spare: u64) -> Option<Reservation> {
        let take = |free: u64| free.checked_sub(bytes).filter(|&left| left >= spare);
        self.free.fetch_update(Relaxed, Relaxed, take).ok()?;
        Some(Reservation {
            budget: self.clone(),
            bytes,
        })
    }
}

/// Returns its bytes to the budget when dropped.
#[derive(Debug)]
pub struct Reservation {
    budget: Budget,
    bytes: u64,
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.budget.free.fetch_add(self.bytes, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_budget_refuses_what_it_does_not_have_until_memory_returns() {
        let budget = Budget::new(100);
        let most = budget.reserve(60, 40).unwrap();
        assert!(budget.reserve(41, 0).is_none());
        assert!(budget.reserve(21, 20).is_none());
        drop(most);
        assert!(budget.reserve(100, 0).is_some());
    }
}
