//! Whose turn it is. Only the jobs' own threads come here.

use std::sync::mpsc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use rustix::time::{ClockId, clock_gettime};

/// How long a job runs before it lines up again.
const TURN: Duration = Duration::from_millis(1);
/// A job that has had this much CPU is no shorter than any other.
const SHORT: Duration = Duration::from_millis(20);

/// The workers, and the jobs that wait for one.
///
/// Every other turn goes to the shortest job, so that short work goes first.
/// The rest go round, so that no stream of short jobs can starve a long one.
#[derive(Default)]
pub struct Queue {
    idle_workers: usize,
    waiting: Vec<Waiter>,
    /// How far the round has come, in CPU time per job.
    clock: Duration,
    shortest_first: bool,
}

struct Waiter {
    /// Its CPU time so far.
    had: Duration,
    /// Its place in the round. After a longer turn, that is further back.
    due: Duration,
    waker: mpsc::Sender<()>,
}

impl Queue {
    /// Lines a job up, with the workers that it gives back. It is told when it has one.
    fn join(&mut self, had: Duration, last_turn: Duration, freed: usize) -> mpsc::Receiver<()> {
        let (due, (waker, woken)) = (self.clock + last_turn, mpsc::channel());
        self.waiting.push(Waiter { had, due, waker });
        self.hand_out(freed);
        woken
    }

    /// Adds `freed` workers, and gives each idle one to a job.
    pub fn hand_out(&mut self, freed: usize) {
        self.idle_workers += freed;
        while self.idle_workers > 0
            && let Some(next) = self.pop()
        {
            self.idle_workers -= 1;
            let _ = next.waker.send(());
        }
    }

    fn pop(&mut self) -> Option<Waiter> {
        self.clock = self.waiting.iter().map(|waiter| waiter.due).min()?;
        self.shortest_first = !self.shortest_first;
        let length = |waiter: &Waiter| self.shortest_first.then(|| waiter.had.min(SHORT));
        let ranked = self.waiting.iter().enumerate();
        let (first, _) = ranked.min_by_key(|(_, waiter)| (length(waiter), waiter.due))?;
        Some(self.waiting.remove(first))
    }
}

/// A running job's hold on a worker.
pub struct Turn<'a> {
    queue: &'a Mutex<Queue>,
    /// By this thread's CPU clock.
    job_began: Duration,
    /// The job's CPU time before this turn.
    had: Duration,
    /// By the wall clock, which is far cheaper to read.
    ends: Instant,
}

impl<'a> Turn<'a> {
    /// Blocks until this thread's new job has its first turn.
    pub fn first(queue: &'a Mutex<Queue>) -> Self {
        let woken = queue.lock().join(Duration::ZERO, TURN, 0);
        let _ = woken.recv();
        Self {
            queue,
            job_began: cpu_time(),
            had: Duration::ZERO,
            ends: Instant::now() + TURN,
        }
    }

    /// If the turn is over, blocks until the next. Returns the job's CPU time before this turn.
    pub fn checkpoint(&mut self) -> Duration {
        if Instant::now() >= self.ends {
            let had = cpu_time() - self.job_began;
            let woken = self.queue.lock().join(had, had - self.had, 1);
            let _ = woken.recv();
            (self.had, self.ends) = (had, Instant::now() + TURN);
        }
        self.had
    }
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        self.queue.lock().hand_out(1);
    }
}

fn cpu_time() -> Duration {
    Duration::try_from(clock_gettime(ClockId::ThreadCPUTime)).expect("CPU time is not negative")
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A job's length of turn and its CPU time so far, in milliseconds.
    type Job = (u64, u64);

    fn one_worker() -> Mutex<Queue> {
        let mut queue = Queue::default();
        queue.hand_out(1);
        Mutex::new(queue)
    }

    /// Runs `jobs` on one worker for so many turns. `restarts` says which ones end
    /// after each turn and come back as new. Returns the CPU time that each got.
    fn simulate(jobs: &[Job], restarts: impl Fn(usize) -> bool, turns: usize) -> Vec<u64> {
        let (mut queue, mut got) = (Queue::default(), vec![0; jobs.len()]);
        let join = |&(_, had): &Job| queue.join(Duration::from_millis(had), TURN, 0);
        let mut woken: Vec<_> = jobs.iter().map(join).collect();
        queue.hand_out(1);
        for _ in 0..turns {
            let job = woken.iter().position(|job| job.try_recv().is_ok()).unwrap();
            let (turn, had) = jobs[job];
            got[job] += turn;
            let had = if restarts(job) { 0 } else { had + got[job] };
            woken[job] = queue.join(Duration::from_millis(had), Duration::from_millis(turn), 1);
        }
        got
    }

    #[test]
    fn a_short_job_gets_every_other_turn_however_many_long_ones_wait() {
        let mut jobs = vec![(1, 500); 150];
        jobs.push((1, 0));
        assert_eq!(simulate(&jobs, |_| false, 10)[150], 5);
    }

    #[test]
    fn long_jobs_share_evenly_whatever_their_age_and_the_length_of_their_turns() {
        let got = simulate(&[(1, 20), (1, 90_000), (7, 20)], |_| false, 1500);
        assert!(got.iter().all(|got| (690..=710).contains(got)), "{got:?}");
    }

    #[test]
    fn jobs_that_keep_starting_afresh_leave_a_long_one_half_an_equal_share() {
        let mut jobs = vec![(1, 0); 19];
        jobs.push((1, 500));
        assert!(simulate(&jobs, |job| job < 19, 4000)[19] >= 100);
    }

    #[test]
    fn a_job_is_charged_for_its_own_cpu_time_only() {
        let queue = one_worker();
        // The thread has run other jobs before.
        while cpu_time() < SHORT {}
        let (began, mut turn) = (cpu_time(), Turn::first(&queue));
        while turn.checkpoint() < TURN {}
        assert!(turn.checkpoint() <= cpu_time() - began);
        assert!(queue.lock().clock <= TURN + cpu_time() - began);
    }

    #[test]
    fn a_job_pauses_at_a_checkpoint_until_a_shorter_one_is_done() {
        let queue = one_worker();
        let log = Mutex::new(Vec::new());
        std::thread::scope(|scope| {
            let mut long = Turn::first(&queue);
            while long.checkpoint() < SHORT {}
            scope.spawn(|| {
                let _turn = Turn::first(&queue);
                log.lock().push("short");
            });
            while queue.lock().waiting.is_empty() {}
            log.lock().push("long");
            while log.lock().len() < 2 {
                long.checkpoint();
            }
        });
        assert_eq!(*log.lock(), ["long", "short"]);
        assert_eq!(queue.lock().idle_workers, 1);
    }
}
