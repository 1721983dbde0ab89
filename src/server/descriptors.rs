//! The limit on open files. Every connection takes one descriptor.

use rustix::process::{Resource, getrlimit, setrlimit};
use tracing::warn;

/// This many descriptors are kept for connections that have no seat and are being closed.
pub const FOR_CLOSING: usize = 64;
/// This many are kept for the listeners, the log and the gradebook.
const FOR_THE_DAEMON: usize = 64;
const SPARE: usize = FOR_CLOSING + FOR_THE_DAEMON;

/// Raises the limit far enough for so many `players`, and returns how many fit.
/// If the hard limit is too low, some descriptors are still kept spare, so that
/// further clients can be told that the server is full.
pub fn make_room_for(players: usize) -> usize {
    let limit = raise_limit((players + SPARE) as u64);
    let room = limit.saturating_sub(SPARE as u64).max(limit / 2);
    if room >= players as u64 {
        return players;
    }
    warn!("the hard limit of {limit} open files allows only {room} connections");
    room as usize
}

/// Raises the soft limit towards `wanted`, and returns the limit that is then in force.
fn raise_limit(wanted: u64) -> u64 {
    let mut limit = getrlimit(Resource::Nofile);
    let soft = limit.current.unwrap_or(u64::MAX);
    let hard = limit.maximum.unwrap_or(u64::MAX);
    let raised = wanted.clamp(soft, hard);
    limit.current = Some(raised);
    match setrlimit(Resource::Nofile, limit) {
        Ok(()) => raised,
        Err(error) => {
            warn!("cannot raise the limit on open files: {error}");
            soft
        }
    }
}
