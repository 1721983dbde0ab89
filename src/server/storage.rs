//! The queue for the gradebook, which takes one writer at a time.
//!
//! The queue has two stages. A student's connections first line up among
//! themselves, and only the foremost joins the line for the disk. So a student
//! with a thousand connections delays the others no more than with one.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use tokio::task::spawn_blocking;

use super::ThreadResult;
use crate::job::Job;
use crate::lobby::PendingWork;

/// Tokio's mutex serves its waiters in the order of their arrival.
type Queue = tokio::sync::Mutex<()>;

#[derive(Default)]
pub struct StorageQueue {
    /// A student has an entry here only while one of their connections is waiting or served.
    students: parking_lot::Mutex<HashMap<String, Weak<Queue>>>,
    disk: Queue,
}

impl StorageQueue {
    /// Waits for the `student`'s turn, and runs `work` on a thread where it may block.
    pub async fn run(&self, student: String, work: PendingWork) -> ThreadResult {
        let job = async { spawn_blocking(|| work.run(&Job::default())).await };
        self.in_turn(student, job).await
    }

    async fn in_turn<T>(&self, student: String, job: impl Future<Output = T>) -> T {
        let own_queue = self.queue_of(&student);
        let result = {
            let _first_of_the_student = own_queue.lock().await;
            let _first_of_all = self.disk.lock().await;
            job.await
        };
        let was_the_last = Arc::into_inner(own_queue).is_some();
        if was_the_last {
            self.students.lock().remove(&student);
        }
        result
    }

    fn queue_of(&self, student: &str) -> Arc<Queue> {
        let mut students = self.students.lock();
        if let Some(queue) = students.get(student).and_then(Weak::upgrade) {
            return queue;
        }
        let queue = Arc::default();
        students.insert(student.to_owned(), Arc::downgrade(&queue));
        queue
    }
}

#[cfg(test)]
mod tests {
    use tokio::task::{JoinSet, yield_now};

    use super::*;

    #[tokio::test]
    async fn a_student_with_many_connections_has_one_place_in_the_queue() {
        let queue = Arc::new(StorageQueue::default());
        let served = Arc::new(parking_lot::Mutex::new(String::new()));
        let mut connections = JoinSet::new();
        for student in "aaaabc".chars() {
            let queue = Arc::clone(&queue);
            let served = Arc::clone(&served);
            let job = async move {
                yield_now().await;
                served.lock().push(student);
            };
            connections.spawn(async move { queue.in_turn(student.into(), job).await });
        }
        connections.join_all().await;
        assert_eq!(*served.lock(), "abcaaa");
        assert!(queue.students.lock().is_empty());
    }
}
