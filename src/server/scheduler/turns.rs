//! Whose turn it is. Only the jobs' own threads come here.

use std::sync::mpsc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use rustix::time::{ClockId, clock_gettime};

/// How long a job runs before it lines up again.
const TURN: Duration = Duration::from_millis(1);
/// A job that has had this much CPU is no shorter than any other.
const SHORT: Duration = Duration::from_millis(20);

/// The jobs that wait for a worker, each with a `T` to wake it.
///
/// Every other turn goes to the shortest job, so that short work goes first.
/// The rest go round, so that no stream of short jobs can starve a long one.
struct Queue<T> {
    waiting: Vec<Waiter<T>>,
    /// How far the round has come, in CPU time per job.
    clock: Duration,
    shortest_first: bool,
}

struct Waiter<T> {
    /// Its CPU time so far.
    had: Duration,
    /// Its place in the round. After a longer turn, that is further back.
    due: Duration,
    waker: T,
}

impl<T> Queue<T> {
    fn new() -> Self {
        Self {
            waiting: Vec::new(),
            clock: Duration::ZERO,
            shortest_first: false,
        }
    }

    fn push(&mut self, had: Duration, last_turn: Duration, waker: T) {
        let due = self.clock + last_turn;
        self.waiting.push(Waiter { had, due, waker });
    }

    fn pop(&mut self) -> Option<T> {
        self.clock = self.waiting.iter().map(|waiter| waiter.due).min()?;
        self.shortest_first = !self.shortest_first;
        let counted = if self.shortest_first {
            SHORT
        } else {
            Duration::ZERO
        };
        let ranked = self.waiting.iter().enumerate();
        let (first, _) = ranked.min_by_key(|(_, waiter)| (waiter.had.min(counted), waiter.due))?;
        Some(self.waiting.remove(first).waker)
    }
}

/// The permission to run, of which there are only so many.
pub struct Workers(Mutex<State>);

struct State {
    idle: usize,
    queue: Queue<mpsc::Sender<()>>,
}

impl Workers {
    pub fn new(count: usize) -> Self {
        Self(Mutex::new(State {
            idle: count,
            queue: Queue::new(),
        }))
    }

    /// Blocks until this thread's new job has its first turn.
    pub fn take_turn(&self) -> Turn<'_> {
        self.line_up(Duration::ZERO, TURN, 0);
        let cpu = cpu_time();
        Turn {
            workers: self,
            job_began: cpu,
            turn_began: cpu,
            ends: Instant::now() + TURN,
        }
    }

    /// Gives `freed` workers back, and blocks until this thread has one.
    fn line_up(&self, had: Duration, last_turn: Duration, freed: usize) {
        let (waker, woken) = mpsc::channel();
        let mut state = self.0.lock();
        state.queue.push(had, last_turn, waker);
        state.hand_out(freed);
        drop(state);
        woken
            .recv()
            .expect("the queue keeps a waker until it uses it");
    }
}

impl State {
    fn hand_out(&mut self, freed: usize) {
        self.idle += freed;
        while self.idle > 0
            && let Some(waker) = self.queue.pop()
        {
            self.idle -= 1;
            let _ = waker.send(());
        }
    }
}

/// A running job's hold on a worker.
pub struct Turn<'a> {
    workers: &'a Workers,
    /// By this thread's CPU clock.
    job_began: Duration,
    turn_began: Duration,
    /// By the wall clock, which is far cheaper to read.
    ends: Instant,
}

impl Turn<'_> {
    /// If the turn is over, blocks until the next. Returns the job's CPU time before this turn.
    pub fn checkpoint(&mut self) -> Duration {
        if Instant::now() >= self.ends {
            let cpu = cpu_time();
            self.workers
                .line_up(cpu - self.job_began, cpu - self.turn_began, 1);
            (self.turn_began, self.ends) = (cpu, Instant::now() + TURN);
        }
        self.turn_began - self.job_began
    }
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        self.workers.0.lock().hand_out(1);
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

    /// Runs `jobs` on one worker for so many turns. `restarts` says which ones end
    /// after each turn and come back as new. Returns the CPU time that each got.
    fn simulate(jobs: &[Job], restarts: impl Fn(usize) -> bool, turns: usize) -> Vec<u64> {
        let (mut queue, mut got) = (Queue::new(), vec![0; jobs.len()]);
        for (job, &(_, had)) in jobs.iter().enumerate() {
            queue.push(Duration::from_millis(had), TURN, job);
        }
        for _ in 0..turns {
            let job = queue.pop().unwrap();
            let (turn, had) = jobs[job];
            got[job] += turn;
            let had = if restarts(job) { 0 } else { had + got[job] };
            queue.push(Duration::from_millis(had), Duration::from_millis(turn), job);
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
        let workers = Workers::new(1);
        // The thread has run other jobs before.
        while cpu_time() < SHORT {}
        let (began, mut turn) = (cpu_time(), workers.take_turn());
        while turn.checkpoint() < TURN {}
        assert!(turn.checkpoint() <= cpu_time() - began);
        assert!(workers.0.lock().queue.clock <= TURN + cpu_time() - began);
    }

    #[test]
    fn a_job_pauses_at_a_checkpoint_until_a_shorter_one_is_done() {
        let workers = Workers::new(1);
        let log = Mutex::new(Vec::new());
        std::thread::scope(|scope| {
            let mut long = workers.take_turn();
            while long.checkpoint() < SHORT {}
            scope.spawn(|| {
                let _turn = workers.take_turn();
                log.lock().push("short");
            });
            while workers.0.lock().queue.waiting.is_empty() {}
            log.lock().push("long");
            while log.lock().len() < 2 {
                long.checkpoint();
            }
        });
        assert_eq!(*log.lock(), ["long", "short"]);
        assert_eq!(workers.0.lock().idle, 1);
    }
}
