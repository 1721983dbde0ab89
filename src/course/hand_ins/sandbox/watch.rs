//! Waits for a script, and ends it when it takes too much.

use std::process::{Child, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;
use std::{io, thread};

use rustix::process::{Pid, Signal, kill_process_group};

use super::usage::Usage;
use crate::course::hand_ins::text;
use crate::dialogue::Text;

/// The limits for all processes of one hand-in together.
pub const MOST_MEBIBYTES: u64 = 1024;
pub const MOST_THREADS: u64 = 400;

const TICK: Duration = Duration::from_millis(10);
/// Reading /proc costs more than asking whether the script has ended.
const TICKS_PER_LOOK: u32 = 10;

/// Why a script was ended early.
#[derive(Clone, Copy)]
pub enum Cut {
    Memory { mebibytes: u64 },
    Threads(u64),
    Time(Duration),
}

impl Cut {
    pub fn reason(self) -> Text {
        match self {
            Self::Memory { mebibytes } => text::too_much_memory(mebibytes),
            Self::Threads(most) => text::too_many_processes(most),
            Self::Time(time) => text::too_much_time(time.as_secs() / 60),
        }
    }
}

/// The child must lead a process group. Fails with `Interrupted` after the tutor's Ctrl-C.
pub fn watch(
    mut child: Child,
    time: Duration,
    interrupted: &AtomicBool,
) -> io::Result<Result<ExitStatus, Cut>> {
    // Time is counted in ticks, so that none passes while the tutor's laptop sleeps.
    let mut ticks = 0;
    let cut = loop {
        thread::sleep(TICK);
        ticks += 1;
        if let Some(status) = child.try_wait()? {
            return Ok(Ok(status));
        } else if interrupted.load(Relaxed) {
            break Err(io::ErrorKind::Interrupted.into());
        } else if TICK * ticks > time {
            break Ok(Cut::Time(time));
        } else if ticks % TICKS_PER_LOOK == 0 {
            let usage = Usage::of(Pid::from_child(&child), MOST_THREADS);
            if usage.threads > MOST_THREADS {
                break Ok(Cut::Threads(MOST_THREADS));
            } else if usage.kibibytes > MOST_MEBIBYTES << 10 {
                break Ok(Cut::Memory {
                    mebibytes: MOST_MEBIBYTES,
                });
            }
        }
    };
    // Bubblewrap's end takes process 1 with it, and that one's end every other.
    kill_process_group(Pid::from_child(&child), Signal::KILL)?;
    child.wait()?;
    cut.map(Err)
}
