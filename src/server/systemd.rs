//! Socket activation, readiness and status. Without systemd, none of this does anything.

use std::future::pending;
use std::time::Duration;
use std::{env, io};

use listenfd::ListenFd;
use sd_notify::NotifyState;
use tokio::task::spawn_blocking;
use tokio::time::sleep;
use tracing::warn;

use super::listener::Port;

/// The line in `systemctl status` is at most this old.
const REPORT_INTERVAL: Duration = Duration::from_secs(1);

/// The sockets that systemd passed in. Call this before any thread starts,
/// because it edits the environment.
pub fn inherited_ports() -> io::Result<Vec<Port>> {
    let names = env::var("LISTEN_FDNAMES").unwrap_or_default();
    let mut names = names.split(':');
    let mut sockets = ListenFd::from_env();
    let mut ports = Vec::new();
    for index in 0..sockets.len() {
        let start_line = names.next().filter(|name| is_start_line(name));
        if let Some(socket) = sockets.take_tcp_listener(index)? {
            ports.push(Port {
                socket,
                start_line: start_line.map(String::from),
            });
        }
    }
    Ok(ports)
}

/// Without `FileDescriptorName=`, systemd names a socket after its unit, or "unknown".
fn is_start_line(name: &str) -> bool {
    !(name.is_empty() || name == "unknown" || name.ends_with(".socket"))
}

pub(super) fn notify(state: NotifyState) {
    if let Err(error) = sd_notify::notify(&[state]) {
        warn!("cannot notify systemd: {error}");
    }
}

/// Keeps the line that `systemctl status` shows up to date, and never returns.
pub(super) async fn keep_reporting(status: impl Fn() -> String) {
    if env::var_os("NOTIFY_SOCKET").is_none() {
        return pending().await;
    }
    let mut reported = String::new();
    loop {
        let line = status();
        if line != reported {
            reported.clone_from(&line);
            // Sending blocks while systemd is too busy to read.
            let _ = spawn_blocking(move || notify(NotifyState::Status(&line))).await;
        }
        sleep(REPORT_INTERVAL).await;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_that_the_administrator_did_not_choose_is_no_start_line() {
        for name in ["", "unknown", "spield.socket"] {
            assert!(!is_start_line(name), "{name:?}");
        }
        assert!(is_start_line("bits zahl=7"));
    }
}
