//! When a whole class types the same command, its jobs are a *crowd*. They have to
//! wait for each other, but a player of another game should not have to wait for them.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use parking_lot::Mutex;
use rustc_hash::FxHashMap;
use tokio::task::yield_now;

use crate::job::Cost;
use crate::lobby::{Attendance, Headcount};

/// The jobs of one game that have their memory: either its brief or its open-ended ones.
#[derive(Default)]
pub struct Crowd {
    pub is_brief: bool,
    /// The number of the last turn that the run queue gave to this crowd as a whole.
    pub last_turn: AtomicU64,
    jobs: Headcount,
    /// Tokio's mutex serves its waiters in the order of their arrival.
    door: tokio::sync::Mutex<()>,
}

impl Crowd {
    pub fn size(&self) -> usize {
        self.jobs.get()
    }

    pub fn join(&self) -> Attendance {
        self.jobs.enter()
    }

    /// Lets the jobs through one by one, and all other connections go in between.
    /// Starting a thread for each of them at once would keep the network thread for too long.
    pub async fn pass_in_single_file(&self) {
        let _first_in_line = self.door.lock().await;
        yield_now().await;
    }
}

/// The crowds, by the name of their game and by whether their jobs are brief.
#[derive(Default)]
pub struct Crowds(Mutex<FxHashMap<(&'static str, bool), Arc<Crowd>>>);

impl Crowds {
    /// The crowd to which a job belongs.
    pub fn of(&self, game: &'static str, cost: Cost) -> Arc<Crowd> {
        let is_brief = cost.is_brief;
        let new = || {
            Arc::new(Crowd {
                is_brief,
                ..Crowd::default()
            })
        };
        Arc::clone(self.0.lock().entry((game, is_brief)).or_insert_with(new))
    }

    pub fn total(&self) -> usize {
        self.0.lock().values().map(|crowd| crowd.size()).sum()
    }
}

#[cfg(test)]
mod tests {
    use tokio::task::JoinSet;

    use super::*;

    #[tokio::test]
    async fn a_job_of_another_game_need_not_wait_until_a_crowd_has_passed() {
        let crowds = Crowds::default();
        let passed = Arc::new(Mutex::new(Vec::new()));
        let mut connections = JoinSet::new();
        for game in ["analyse"; 300].into_iter().chain(["mastermind"]) {
            let crowd = crowds.of(game, Cost::brief(0));
            let passed = Arc::clone(&passed);
            connections.spawn(async move {
                crowd.pass_in_single_file().await;
                passed.lock().push(game);
            });
        }
        connections.join_all().await;
        assert!(passed.lock()[..10].contains(&"mastermind"));
    }
}
