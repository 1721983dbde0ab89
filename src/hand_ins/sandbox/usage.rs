//! What a process and all its descendants use, as Linux's /proc tells it.

use std::fs;

#[derive(Default)]
pub struct Usage {
    /// Memory that no file on a disk backs, swapped out or not.
    pub kibibytes: u64,
    pub threads: u64,
    /// The threads that wait for something other than a core or a disk.
    pub sleeping: u64,
}

impl Usage {
    /// Stops counting once it has found more than `most_threads`. Without /proc, it finds none.
    pub fn of(process: u32, most_threads: u64) -> Self {
        let mut usage = Self::default();
        let mut unseen = vec![process.to_string()];
        while let Some(process) = unseen.pop().filter(|_| usage.threads <= most_threads) {
            let mut memory = 0;
            let threads = fs::read_dir(format!("/proc/{process}/task"));
            for thread in threads.into_iter().flatten().flatten() {
                let read = |name| fs::read(thread.path().join(name)).unwrap_or_default();
                let status = read("status");
                let status = String::from_utf8_lossy(&status);
                usage.threads += 1;
                usage.sleeping += u64::from(!matches!(field(&status, "State:"), Some("R" | "D")));
                // Threads share their memory, but one that has ended reports none.
                memory = memory.max(kibibytes(&status));
                let children = read("children");
                unseen.extend(
                    String::from_utf8_lossy(&children)
                        .split_whitespace()
                        .map(String::from),
                );
            }
            usage.kibibytes += memory;
        }
        usage
    }

    pub fn is_idle(&self) -> bool {
        self.threads > 0 && self.sleeping == self.threads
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
