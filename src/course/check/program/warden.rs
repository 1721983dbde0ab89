//! Ends every process that a check has started, even if `spiel` itself is killed.
//!
//! Each program gets a mark in its environment, which its descendants inherit
//! wherever they move. The warden is a second `spiel` that reads a pipe from the
//! first. The pipe closes however the first one ends, and the warden then kills
//! whatever bears the mark. That takes Linux's `/proc`; elsewhere there is no warden.

use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{fs, io, thread};

use rustix::process::{Pid, Signal, kill_process};

pub const MARK_VARIABLE: &str = "SPIELD_CHECK";

pub struct Warden {
    pub mark: String,
    process: Option<Child>,
}

impl Warden {
    pub fn start() -> Self {
        let mark = format!("{:032x}", rand::random::<u128>());
        let started = Command::new("/proc/self/exe")
            .arg(format!("--warden={mark}"))
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            // A signal to the whole group, such as Ctrl-C, must not reach the warden.
            .process_group(0)
            .spawn();
        let process = started.ok();
        Self { mark, process }
    }
}

impl Drop for Warden {
    fn drop(&mut self) {
        if let Some(process) = &mut self.process {
            // Waiting closes the pipe first.
            let _ = process.wait();
        }
    }
}

/// The warden's whole life.
pub fn keep_watch(mark: &str) {
    /// A process may fork while it is being killed, so the search is repeated.
    const MOST_ROUNDS: usize = 500;
    let _ = io::copy(&mut io::stdin(), &mut io::sink());
    let entry = format!("{MARK_VARIABLE}={mark}");
    for _ in 0..MOST_ROUNDS {
        let marked = processes_with(entry.as_bytes());
        if marked.is_empty() {
            return;
        }
        for process in marked {
            let _ = kill_process(process, Signal::KILL);
        }
        thread::sleep(Duration::from_millis(10));
    }
}

fn processes_with(entry: &[u8]) -> Vec<Pid> {
    let marked = |folder: fs::DirEntry| {
        let id = folder.file_name().to_str()?.parse().ok()?;
        let environment = fs::read(folder.path().join("environ")).ok()?;
        let mut entries = environment.split(|&byte| byte == 0);
        Pid::from_raw(id).filter(|_| entries.any(|other| other == entry))
    };
    let folders = fs::read_dir("/proc").into_iter().flatten().flatten();
    folders.filter_map(marked).collect()
}
