//! Decides which job runs next. Only the jobs' own threads use this module.
//!
//! A job needs a *permit* to run, and `--workers` says how many permits there are. It
//! holds one for a *turn* of about a millisecond, and then lines up again. The turns
//! are given out by two rules in alternation:
//!
//! - *Least served first:* the job that has had the least CPU time goes next. Short work
//!   therefore ends quickly, although nobody knows beforehand which work is short.
//!   The crowds that have short work get these turns in rotation, whatever their size.
//! - *Round robin:* the jobs go in a circle, so no stream of short jobs can starve a long one.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use rustix::time::{ClockId, clock_gettime};

use super::crowd::Crowd;

/// A job runs for this long before it lines up again.
const TURN: Duration = Duration::from_millis(1);
/// Jobs that have had this much CPU time all count as equally long. Otherwise a new
/// long job would get every other turn until it had caught up with the old ones.
const LONG_JOB: Duration = Duration::from_millis(20);

pub struct RunQueue {
    free_permits: usize,
    waiting: Vec<WaitingJob>,
    /// How far the round robin has come: the earliest `due` of the jobs that last waited.
    /// A job that lines up is due after this, so no job can save up turns.
    virtual_time: Duration,
    /// The number of turns so far. The odd ones go to the least served.
    turns: u64,
}

struct WaitingJob {
    crowd: Arc<Crowd>,
    cpu_time: Duration,
    /// The virtual time of its next turn in the round robin. A longer turn puts it further back.
    due: Duration,
    wake: mpsc::Sender<()>,
}

impl WaitingJob {
    /// Its place under the rule of the least served. The lowest goes first.
    fn rank(&self) -> (u64, Duration, Duration) {
        let is_short = self.crowd.is_brief || self.cpu_time < LONG_JOB;
        let place_of_its_crowd = if is_short {
            self.crowd.last_turn.load(Relaxed)
        } else {
            u64::MAX
        };
        (place_of_its_crowd, self.cpu_time.min(LONG_JOB), self.due)
    }
}

impl RunQueue {
    pub fn new(permits: usize) -> Self {
        Self {
            free_permits: permits,
            waiting: Vec::new(),
            virtual_time: Duration::ZERO,
            turns: 0,
        }
    }

    /// Lines a job up. The channel gets a message when the job has a permit.
    fn line_up(
        &mut self,
        crowd: &Arc<Crowd>,
        cpu_time: Duration,
        last_turn: Duration,
    ) -> mpsc::Receiver<()> {
        let (wake, woken) = mpsc::channel();
        self.waiting.push(WaitingJob {
            crowd: Arc::clone(crowd),
            cpu_time,
            due: self.virtual_time + last_turn,
            wake,
        });
        self.hand_out_permits();
        woken
    }

    /// Takes back the permit of a job whose turn has ended.
    fn release_permit(&mut self) {
        self.free_permits += 1;
        self.hand_out_permits();
    }

    fn hand_out_permits(&mut self) {
        while self.free_permits > 0
            && let Some(job) = self.take_next()
        {
            self.free_permits -= 1;
            // Sending cannot fail, because the job's thread is blocked on the other end.
            let _ = job.wake.send(());
        }
    }

    fn take_next(&mut self) -> Option<WaitingJob> {
        self.virtual_time = self.waiting.iter().map(|job| job.due).min()?;
        self.turns += 1;
        let jobs = self.waiting.iter().enumerate();
        let index = if self.turns % 2 == 1 {
            let (index, job) = jobs.min_by_key(|(_, job)| job.rank())?;
            job.crowd.last_turn.store(self.turns, Relaxed);
            index
        } else {
            jobs.min_by_key(|(_, job)| job.due)?.0
        };
        Some(self.waiting.remove(index))
    }
}

/// The job on this thread, as the run queue knows it. It holds a permit
/// whenever the thread is not blocked in one of its methods.
pub struct ScheduledJob<'a> {
    queue: &'a Mutex<RunQueue>,
    crowd: Arc<Crowd>,
    /// The thread may have run other jobs before, so its CPU clock does not start at zero.
    thread_cpu_time_at_start: Duration,
    /// The job's CPU time before the current turn.
    cpu_time: Duration,
    /// Turns end by the wall clock, because that is far cheaper to read than the CPU clock.
    turn_ends: Instant,
}

impl<'a> ScheduledJob<'a> {
    /// Blocks until the new job has its first turn.
    pub fn start(queue: &'a Mutex<RunQueue>, crowd: Arc<Crowd>) -> Self {
        let woken = queue.lock().line_up(&crowd, Duration::ZERO, TURN);
        let _ = woken.recv();
        Self {
            queue,
            crowd,
            thread_cpu_time_at_start: thread_cpu_time(),
            cpu_time: Duration::ZERO,
            turn_ends: Instant::now() + TURN,
        }
    }

    /// If the current turn is over, blocks until the job gets a new one.
    /// Returns the CPU time of all the turns that the job has finished.
    pub fn checkpoint(&mut self) -> Duration {
        if Instant::now() < self.turn_ends {
            return self.cpu_time;
        }
        let cpu_time = thread_cpu_time() - self.thread_cpu_time_at_start;
        let last_turn = cpu_time - self.cpu_time;

        // The job lines up before it lets go, so that it can be given its own permit again.
        let mut queue = self.queue.lock();
        let woken = queue.line_up(&self.crowd, cpu_time, last_turn);
        queue.release_permit();
        drop(queue);
        let _ = woken.recv();

        self.cpu_time = cpu_time;
        self.turn_ends = Instant::now() + TURN;
        cpu_time
    }
}

impl Drop for ScheduledJob<'_> {
    fn drop(&mut self) {
        self.queue.lock().release_permit();
    }
}

fn thread_cpu_time() -> Duration {
    let time = clock_gettime(ClockId::ThreadCPUTime);
    Duration::try_from(time).expect("CPU time is not negative")
}

#[cfg(test)]
mod tests {
    use super::super::crowd::Crowds;
    use super::*;
    use crate::job::Cost;

    /// A job's length of turn and its CPU time so far, in milliseconds.
    type SimulatedJob = (u64, u64);

    fn one_permit() -> Mutex<RunQueue> {
        Mutex::new(RunQueue::new(1))
    }

    /// Runs `jobs` with one permit for so many turns. `restarts` says which ones end
    /// after each turn and come back as new. Returns the CPU time that each got.
    fn simulate(jobs: &[SimulatedJob], restarts: impl Fn(usize) -> bool, turns: usize) -> Vec<u64> {
        let mut queue = RunQueue::new(0);
        let mut got = vec![0; jobs.len()];
        let crowd = Arc::default();
        let join =
            |&(_, had): &SimulatedJob| queue.line_up(&crowd, Duration::from_millis(had), TURN);
        let mut woken: Vec<_> = jobs.iter().map(join).collect();
        queue.release_permit();
        for _ in 0..turns {
            let job = woken
                .iter()
                .position(|channel| channel.try_recv().is_ok())
                .unwrap();
            let (turn, had) = jobs[job];
            got[job] += turn;
            let had = if restarts(job) { 0 } else { had + got[job] };
            woken[job] = queue.line_up(
                &crowd,
                Duration::from_millis(had),
                Duration::from_millis(turn),
            );
            queue.release_permit();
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
    fn a_brief_job_gets_every_fourth_turn_beside_a_crowd_that_has_had_less() {
        let crowds = Crowds::default();
        let class = crowds.of("analyse", Cost::brief(0));
        let mover = crowds.of("mastermind", Cost::brief(0));
        let mut queue = RunQueue::new(0);
        for _ in 0..300 {
            queue.line_up(&class, Duration::ZERO, TURN);
        }
        for _ in 0..10 {
            let woken = queue.line_up(&mover, 2 * LONG_JOB, TURN);
            (0..4).for_each(|_| queue.release_permit());
            assert!(woken.try_recv().is_ok());
        }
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
        let queue = one_permit();
        // The thread has run other jobs before.
        while thread_cpu_time() < LONG_JOB {}
        let began = thread_cpu_time();
        let mut job = ScheduledJob::start(&queue, Arc::default());
        while job.checkpoint() < TURN {}
        assert!(job.checkpoint() <= thread_cpu_time() - began);
        assert!(queue.lock().virtual_time <= TURN + thread_cpu_time() - began);
    }

    #[test]
    fn a_job_keeps_its_permit_for_a_whole_turn() {
        let queue = one_permit();
        let before_first_turn = Instant::now();
        let mut job = ScheduledJob::start(&queue, Arc::default());
        assert!(job.turn_ends >= before_first_turn + TURN);

        // The test sets the turn's end itself, so that a busy machine changes nothing.
        job.turn_ends += Duration::from_secs(3600);
        assert_eq!(job.checkpoint(), Duration::ZERO);

        let before_second_turn = Instant::now();
        job.turn_ends = before_second_turn;
        job.checkpoint();
        assert!(job.turn_ends >= before_second_turn + TURN);
    }

    #[test]
    fn a_job_pauses_at_a_checkpoint_until_a_shorter_one_is_done() {
        let queue = one_permit();
        let log = Mutex::new(Vec::new());
        std::thread::scope(|scope| {
            let mut long = ScheduledJob::start(&queue, Arc::default());
            while long.checkpoint() < LONG_JOB {}
            scope.spawn(|| {
                let _short = ScheduledJob::start(&queue, Arc::default());
                log.lock().push("short");
            });
            while queue.lock().waiting.is_empty() {}
            log.lock().push("long");
            while log.lock().len() < 2 {
                long.checkpoint();
            }
        });
        assert_eq!(*log.lock(), ["long", "short"]);
        assert_eq!(queue.lock().free_permits, 1);
    }
}
