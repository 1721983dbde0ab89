//! Finds a process's threads and descendants in Linux's `/proc`. Elsewhere it finds none.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::{fs, iter};

use rustix::process::Pid;

pub fn folder(process: Pid) -> PathBuf {
    format!("/proc/{}", process.as_raw_nonzero()).into()
}

/// The folders of the process's threads. A process that has ended has none.
pub fn threads(process: Pid) -> impl Iterator<Item = PathBuf> {
    let tasks = fs::read_dir(folder(process).join("task"));
    let entries = tasks.into_iter().flatten().flatten();
    entries.map(|entry| entry.path())
}

/// The `ancestor` and then its descendants, the nearest first. They are looked up one
/// at a time, so that a caller can stop before it has seen all of a fork bomb.
pub fn family(ancestor: Pid) -> impl Iterator<Item = Pid> {
    let mut unseen = VecDeque::from([ancestor]);
    iter::from_fn(move || {
        let process = unseen.pop_front()?;
        for thread in threads(process) {
            unseen.extend(children(&thread));
        }
        Some(process)
    })
}

/// Linux lists a child under the thread that started it.
fn children(thread: &Path) -> Vec<Pid> {
    let listed = fs::read_to_string(thread.join("children")).unwrap_or_default();
    let ids = listed.split_whitespace().filter_map(|id| id.parse().ok());
    ids.filter_map(Pid::from_raw).collect()
}
