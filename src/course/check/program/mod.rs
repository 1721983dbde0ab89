//! Runs a student's program, and tells what it is doing. Nothing here knows a game.

mod activity;
mod clock;
mod process;
mod state;
mod terminal;
pub mod warden;

use std::collections::HashSet;
use std::ffi::OsString;
use std::io;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use parking_lot::Mutex;

pub use activity::{can_be_watched, processor_time_of_the_check};
pub use clock::FAST_SECOND;
pub use process::{Process, Streams};
pub use state::ProgramState;

use super::text;
use super::verdict::Verdict;
use crate::course::side_by_side::side_by_side;
use crate::dialogue::Dice;
use crate::job::Job;
use clock::Clock;
use warden::Warden;

pub const TOKEN_VARIABLE: &str = "SPIELD_TOKEN";

/// A check that takes longer is given up.
const TIME_LIMIT: Duration = Duration::from_secs(300);

/// A program whose runs take longer than this on average is run several times side by side.
const QUICK_RUN: Duration = Duration::from_millis(200);
const MOST_AT_ONCE: usize = 8;
const GLANCE: Duration = Duration::from_millis(100);

/// How to start a student's program.
#[derive(Clone, Copy)]
pub struct Invocation<'a> {
    pub words: &'a [OsString],
    /// The lines of `--vorab`.
    pub first_lines: &'a [String],
}

/// A command that is started once for each game. Dropping it ends all that it started.
pub struct Program<'a> {
    pub command: Invocation<'a>,
    pub job: &'a Job<'a>,
    warden: Warden,
    clock: Option<Clock>,
    dice: Mutex<Dice>,
    began: Instant,
    /// How long each run has taken.
    runs: Mutex<Vec<Duration>>,
    /// The last lines after which it has waited for input, without their digits.
    prompts: Mutex<HashSet<String>>,
    must_run_alone: AtomicBool,
    had_accident: AtomicBool,
}

impl<'a> Program<'a> {
    pub fn new(command: Invocation<'a>, dice: Dice, job: &'a Job) -> Self {
        // A program must inherit none of the descriptors that `spiel` itself was given.
        close_fds::set_fds_cloexec_threadsafe(3, &[]);
        Self {
            command,
            job,
            warden: Warden::start(),
            clock: None,
            dice: Mutex::new(dice),
            began: Instant::now(),
            runs: Mutex::default(),
            prompts: Mutex::default(),
            must_run_alone: AtomicBool::new(false),
            had_accident: AtomicBool::new(false),
        }
    }

    /// Gives each start a date of its own, and a fast clock.
    pub fn with_our_clock(self) -> io::Result<Self> {
        let clock = Clock::new()?;
        Ok(Self { clock, ..self })
    }

    /// A new seed for one start. It decides the program's date, and the check's own choices.
    pub fn seed(&self) -> u64 {
        self.dice.lock().below(u64::MAX)
    }

    pub fn is_out_of_time(&self) -> bool {
        self.began.elapsed() > TIME_LIMIT
    }

    pub fn has_used_half_its_time(&self) -> bool {
        self.began.elapsed() > TIME_LIMIT / 2
    }

    pub fn note_accident(&self) {
        self.had_accident.store(true, Relaxed);
    }

    /// Takes back what a `verdict` cannot claim, and adds what has cut its check short.
    pub fn qualify(&self, verdict: &mut Verdict) {
        if !verdict.attempted {
            verdict.doubt_all(&text::not_attempted());
        }
        if self.is_out_of_time() {
            verdict.note(text::time_limit(TIME_LIMIT.as_secs() / 60));
        }
        verdict.accident = self.has_had_accident();
    }

    /// The processor time for work that takes no thought, even in a language that starts slowly.
    pub fn glance(&self) -> Duration {
        let quickest_run = self.runs.lock().iter().copied().min();
        GLANCE + 4 * quickest_run.unwrap_or_default()
    }

    /// Whether something has happened that another check may not meet, such as a kill.
    pub fn has_had_accident(&self) -> bool {
        self.had_accident.load(Relaxed) || self.is_out_of_time()
    }

    fn is_slow(&self) -> bool {
        let runs = self.runs.lock();
        runs.iter().sum::<Duration>() > QUICK_RUN * runs.len() as u32
    }

    /// How many runs there may be at a time. Runs may disturb each other, as through a
    /// file that they share, so only a program that pauses or starts slowly gets several.
    pub fn at_once(&self) -> usize {
        if self.is_slow() && !self.must_run_alone.load(Relaxed) {
            MOST_AT_ONCE
        } else {
            1
        }
    }

    /// Does `work` for each item, and returns the results in the items' order.
    pub fn for_each<T: Send, R: Send>(
        &self,
        items: impl IntoIterator<Item = T>,
        work: impl Fn(T) -> io::Result<R> + Sync,
    ) -> io::Result<Vec<R>> {
        let items = Vec::from_iter(items).into_iter();
        Result::from_iter(side_by_side(self.at_once(), items, work))
    }

    /// Does `work` with never more than one run at a time.
    pub fn alone<R>(&self, work: impl FnOnce() -> R) -> R {
        let before = self.must_run_alone.swap(true, Relaxed);
        let result = work();
        self.must_run_alone.store(before, Relaxed);
        result
    }
}
