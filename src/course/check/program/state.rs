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
pub enum State {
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
    /// It got nowhere, or was killed from outside. That may be the machine's doing.
    Stalled,
}

impl State {
    pub fn after(exit: ExitStatus) -> Self {
        // A shell or a sandbox reports the signal that ended its program as 128 more.
        let reported = exit.code().map(|code| code - 128);
        let is_known = |signal: &i32| CRASHES.contains(signal) || *signal == libc::SIGKILL;
        match exit.signal().or(reported.filter(is_known)) {
            Some(signal) if CRASHES.contains(&signal) => Self::Crashed(signal),
            Some(_) => Self::Stalled,
            None => Self::Exited(exit.code().unwrap_or_default()),
        }
    }
}
