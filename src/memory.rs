//! Memory that players share, counted before it is allocated.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

pub const MEBIBYTE: u64 = 1 << 20;

/// The bytes that are free.
#[derive(Clone, Debug)]
pub struct Budget(Arc<AtomicU64>);

impl Budget {
    pub fn new(bytes: u64) -> Self {
        Self(Arc::new(AtomicU64::new(bytes)))
    }

    /// Sets `bytes` aside if that leaves at least `spare`, or fails with how many are free.
    pub fn reserve(&self, bytes: u64, spare: u64) -> Result<Reservation, u64> {
        let take = |free: u64| free.checked_sub(bytes).filter(|&left| left >= spare);
        self.0.fetch_update(Relaxed, Relaxed, take)?;
        Ok(Reservation {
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
        self.budget.0.fetch_add(self.bytes, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_budget_refuses_what_it_does_not_have_until_memory_returns() {
        let budget = Budget::new(100);
        let most = budget.reserve(60, 40).unwrap();
        assert_eq!(budget.reserve(41, 0).err(), Some(40));
        assert_eq!(budget.reserve(21, 20).err(), Some(40));
        drop(most);
        assert!(budget.reserve(100, 0).is_ok());
    }
}
