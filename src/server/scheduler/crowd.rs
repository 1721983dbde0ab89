//! When a whole class types the same command, its jobs are a *crowd*. They have to
//! wait for each other, but a player of another game should not have to wait for them.

use std::sync::Arc;

use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use crate::job::Cost;
use crate::lobby::Headcount;

/// Counts the jobs of one game that have started: either its brief or its open-ended ones.
pub type Crowd = Arc<Headcount>;

/// The crowds, by the name of their game and by whether their jobs are brief.
#[derive(Default)]
pub struct Crowds(Mutex<FxHashMap<(&'static str, bool), Crowd>>);

impl Crowds {
    /// The crowd to which a job belongs.
    pub fn of(&self, game: &'static str, cost: Cost) -> Crowd {
        Arc::clone(self.0.lock().entry((game, cost.is_brief)).or_default())
    }

    pub fn total(&self) -> usize {
        self.0.lock().values().map(|crowd| crowd.get()).sum()
    }
}
