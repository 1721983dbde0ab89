use std::fs;
use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::thread;

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use super::{Client, MENU, SPIELD, eventually};

/// A running `spield`, killed when dropped.
pub struct Daemon {
    child: Child,
    log: Arc<Mutex<String>>,
}

impl Daemon {
    /// Serves the menu on a free port, and whatever else `flags` ask for.
    pub fn start(flags: &[&str]) -> Self {
        Self::spawn(
            Command::new(SPIELD)
                .args(["--listen", "127.0.0.1:0"])
                .args(flags),
        )
    }

    /// Serves one game on a free port.
    pub fn direct(start_line: &str) -> Self {
        Self::spawn(Command::new(SPIELD).args(["--listen", &format!("127.0.0.1:0={start_line}")]))
    }

    pub fn spawn(command: &mut Command) -> Self {
        if !command.get_envs().any(|(name, _)| name == "RUST_LOG") {
            command.env_remove("RUST_LOG");
        }
        let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
        let log = Arc::new(Mutex::new(String::new()));
        let stderr = BufReader::new(child.stderr.take().unwrap());
        let written = Arc::clone(&log);
        thread::spawn(move || {
            for line in stderr.lines().map_while(Result::ok) {
                written.lock().unwrap().push_str(&(line + "\n"));
            }
        });
        Self { child, log }
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn log(&self) -> String {
        self.log.lock().unwrap().clone()
    }

    #[track_caller]
    pub fn await_log(&self, text: &str) {
        eventually(|| self.log().contains(text));
    }

    /// The address of the port with this index, as the log names it.
    pub fn address(&self, port: usize) -> SocketAddr {
        let logged = || {
            self.log()
                .split("listening on ")
                .nth(port + 1)?
                .split(' ')
                .next()?
                .parse()
                .ok()
        };
        eventually(|| logged().is_some());
        logged().unwrap()
    }

    pub fn connect(&self) -> Client {
        Client::connect(self.address(0))
    }

    /// A client that has read the menu and sent `start_line`.
    pub fn play(&self, start_line: &str) -> Client {
        let mut client = self.connect();
        client.until(MENU);
        client.line(start_line);
        client
    }

    /// Whatever `send` sends has all arrived by the time the daemon next looks.
    pub fn while_stopped(&self, send: impl FnOnce()) {
        let process = Pid::from_raw(self.id() as i32);
        kill(process, Signal::SIGSTOP).unwrap();
        eventually(|| self.thread_states().all(|state| state == 'T'));
        send();
        kill(process, Signal::SIGCONT).unwrap();
    }

    /// Waits until it computes nothing, which must be long before a forgotten job could end.
    pub fn await_idleness(&self) {
        let cpu_ticks = || {
            stat(format!("/proc/{}", self.id()).as_ref())[11]
                .parse::<u64>()
                .unwrap()
        };
        let before = cpu_ticks();
        eventually(|| (0..20).all(|_| self.thread_states().all(|state| state == 'S')));
        assert!(cpu_ticks() - before < 1000, "it computed for ten seconds");
    }

    fn thread_states(&self) -> impl Iterator<Item = char> {
        let threads = fs::read_dir(format!("/proc/{}/task", self.id())).unwrap();
        threads.filter_map(|thread| stat(&thread.ok()?.path()).first()?.chars().next())
    }

    /// Sends a signal, and returns the exit code.
    pub fn stop(&mut self, signal: Signal) -> Option<i32> {
        kill(Pid::from_raw(self.id() as i32), signal).unwrap();
        eventually(|| self.child.try_wait().unwrap().is_some());
        self.child.wait().unwrap().code()
    }
}

/// The fields of proc_pid_stat(5) from the third on; none for a thread that has ended.
fn stat(folder: &Path) -> Vec<String> {
    let line = fs::read_to_string(folder.join("stat")).unwrap_or_default();
    let fields = line.rsplit(')').next().unwrap().split_whitespace();
    fields.map(String::from).collect()
}

impl Drop for Daemon {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
        if thread::panicking() {
            eprintln!("The daemon's log:\n{}", self.log());
        }
    }
}
