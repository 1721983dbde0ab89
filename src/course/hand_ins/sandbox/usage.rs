//! What a process and all its descendants use, as Linux's /proc tells it.

use std::fs;

use rustix::process::Pid;

use crate::course::process;

#[derive(Default)]
pub struct Usage {
    /// Memory that no file on a disk backs, swapped out or not.
    pub kibibytes: u64,
    pub threads: u64,
}

impl Usage {
    /// Stops counting once it has found more than `most_threads`. Without /proc, it finds none.
    pub fn of(ancestor: Pid, most_threads: u64) -> Self {
        let mut usage = Self::default();
        for process in process::family(ancestor) {
            usage.add(process);
            if usage.threads > most_threads {
                break;
            }
        }
        usage
    }

    fn add(&mut self, process: Pid) {
        let mut memory = 0;
        for thread in process::threads(process) {
            let status = fs::read(thread.join("status")).unwrap_or_default();
            let status = String::from_utf8_lossy(&status);
            self.threads += 1;
            // Threads share their memory, but one that has ended reports none.
            memory = memory.max(kibibytes(&status));
        }
        self.kibibytes += memory;
    }
}

fn kibibytes(status: &str) -> u64 {
    ["RssAnon:", "RssShmem:", "VmSwap:"]
        .iter()
        .filter_map(|name| field(status, name)?.parse::<u64>().ok())
        .sum()
}

fn field<'a>(status: &'a str, name: &str) -> Option<&'a str> {
    let value = status.lines().find_map(|line| line.strip_prefix(name))?;
    value.split_whitespace().next()
}
