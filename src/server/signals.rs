//! The signals that stop the daemon.

use std::future::pending;
use std::{io, mem, ptr};

use tokio::select;
use tokio::signal::unix::{Signal, SignalKind, signal};

pub struct StopSignals {
    terminate: Signal,
    interrupt: Signal,
    /// This is `None` if the daemon was started to ignore it, as `nohup` does.
    hangup: Option<Signal>,
}

impl StopSignals {
    pub fn catch() -> io::Result<Self> {
        let hangup = (!is_ignored(SignalKind::hangup())).then(|| signal(SignalKind::hangup()));
        Ok(Self {
            terminate: signal(SignalKind::terminate())?,
            interrupt: signal(SignalKind::interrupt())?,
            hangup: hangup.transpose()?,
        })
    }

    /// Waits for one of them, and returns its name.
    pub async fn next(&mut self) -> &'static str {
        let hangup = async {
            match &mut self.hangup {
                Some(hangup) => hangup.recv().await,
                None => pending().await,
            }
        };
        select! {
            _ = self.terminate.recv() => "SIGTERM",
            _ = self.interrupt.recv() => "SIGINT",
            _ = hangup => "SIGHUP",
        }
    }
}

#[allow(
    unsafe_code,
    reason = "no crate reads a signal's action without setting it"
)]
fn is_ignored(kind: SignalKind) -> bool {
    // SAFETY: zeros are a valid `sigaction`, and without a new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(kind.as_raw_value(), ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}
