//! Counts who is somewhere. No way of leaving, not even a panic, needs clean-up code.

use std::sync::Arc;

/// Its count is the number of references to an empty value, beside its own.
#[derive(Default)]
pub struct Headcount(Arc<()>);

/// Counts as one for as long as it exists.
pub struct Attendance {
    _reference: Arc<()>,
}

impl Headcount {
    pub fn enter(&self) -> Attendance {
        Attendance {
            _reference: Arc::clone(&self.0),
        }
    }

    pub fn get(&self) -> usize {
        Arc::strong_count(&self.0) - 1
    }
}
