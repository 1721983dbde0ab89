//! What has become of a program after a line of input.

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

const CRASHES: [i32; 6] = [
    libc::SIGABRT,
    libc::SIGBUS,
    libc::SIGFPE,
    libc::SIGILL,
    libc::SIGSEGV,
    libc::SIGTRAP,
];

/// What a program is doing once it has had its say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProgramState {
    /// It has written a whole line, and may be doing anything.
    Speaking,
    /// It is blocked on its terminal, or has shown a prompt and fallen silent.
    Waiting,
    /// It may be waiting, but it has said nothing at all, or was slow to read its input.
    Silent,
    Exited(i32),
    /// It was ended by this signal, which it brought on itself.
    Crashed(i32),
    /// It has used up this much processor time on one reply.
    Spinning(Duration),
    Flooding,
    /// It has neither computed nor read for a long time. That may be the machine's doing.
    Stalled,
    /// A signal from outside has ended it.
    Killed,
    /// The time for the whole check has run out.
    OutOfTime,
}

impl ProgramState {
    pub fn after(exit: ExitStatus) -> Self {
        match exit.signal() {
            Some(signal) if CRASHES.contains(&signal) => Self::Crashed(signal),
            Some(_) => Self::Killed,
            None => Self::Exited(exit.code().unwrap_or_default()),
        }
    }

    pub fn is_waiting(self) -> bool {
        matches!(self, Self::Waiting | Self::Silent)
    }

    pub fn has_exited(self) -> bool {
        matches!(self, Self::Exited(_))
    }

    pub fn is_looping(self) -> bool {
        matches!(self, Self::Spinning(_) | Self::Flooding)
    }

    /// Whether another run might well have ended otherwise.
    pub fn is_accident(self) -> bool {
        matches!(self, Self::Stalled | Self::Killed | Self::OutOfTime)
    }

    /// Whether the check had to wait for seconds to see this.
    pub fn was_costly(self) -> bool {
        matches!(self, Self::Spinning(_) | Self::Stalled)
    }
}
