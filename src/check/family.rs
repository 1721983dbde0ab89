//! The processes that descend from this one: what they are doing, and ending them all.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::{fs, io, thread};

use rustix::process::{Pid, Signal, WaitOptions, getpid, kill_process, waitpid};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::iterator::Signals;

/// Children that a shell left to this process before it ran; they are not ours to end.
static INHERITED: OnceLock<Vec<Pid>> = OnceLock::new();

/// From now on, no descendant can slip away or outlive this process's Ctrl-C.
pub fn adopt() -> io::Result<()> {
    INHERITED.get_or_init(|| children(getpid()).collect());
    #[cfg(target_os = "linux")]
    rustix::process::set_child_subreaper(Some(getpid()))?;
    let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    thread::spawn(move || {
        for signal in &mut signals {
            end_all();
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
    Ok(())
}

/// Each killed child leaves its own children to us, until none is left.
pub fn end_all() {
    loop {
        let doomed: Vec<Pid> = own_children()
            .filter(|&child| kill_process(child, Signal::KILL).is_ok())
            .collect();
        if doomed.is_empty() {
            return;
        }
        for child in doomed {
            let _ = waitpid(Some(child), WaitOptions::empty());
        }
    }
}

/// The most telling comes last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Activity {
    Blocked,
    /// In `poll`, `select` or `epoll`, which may or may not watch standard input.
    Polling,
    Sleeping,
    Running,
}

/// Of all threads of all descendants.
pub fn activity() -> Activity {
    /// More processes than this are surely busy with something.
    const MOST_PROCESSES: usize = 200;
    let (mut open, mut found) = (Vec::from_iter(own_children()), Activity::Blocked);
    for _ in 0..MOST_PROCESSES {
        let Some(process) = open.pop() else {
            return found;
        };
        open.extend(children(process));
        found = threads(process)
            .map(|thread| activity_of(&thread))
            .fold(found, Ord::max);
    }
    Activity::Running
}

fn activity_of(thread: &Path) -> Activity {
    let read = |name| fs::read_to_string(thread.join(name)).unwrap_or_default();
    // The state follows the program's name, which is in brackets.
    if read("stat")
        .rsplit(") ")
        .next()
        .is_some_and(|rest| rest.starts_with(['R', 'D']))
    {
        return Activity::Running;
    }
    match read("wchan") {
        call if call.contains("nanosleep") => Activity::Sleeping,
        call if call.contains("poll") || call.contains("select") => Activity::Polling,
        _ => Activity::Blocked,
    }
}

fn own_children() -> impl Iterator<Item = Pid> {
    children(getpid()).filter(|child| INHERITED.get().is_some_and(|known| !known.contains(child)))
}

fn children(parent: Pid) -> impl Iterator<Item = Pid> {
    threads(parent).flat_map(|thread| {
        let listed = fs::read_to_string(thread.join("children")).unwrap_or_default();
        Vec::from_iter(
            listed
                .split_whitespace()
                .filter_map(|id| Pid::from_raw(id.parse().ok()?)),
        )
    })
}

fn threads(process: Pid) -> impl Iterator<Item = PathBuf> {
    let folder = fs::read_dir(format!("/proc/{}/task", process.as_raw_nonzero()));
    folder
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
}
