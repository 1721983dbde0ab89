//! What a program and its descendants are doing, as Linux's `/proc` tells it.

use std::fs::{self, File};
use std::os::unix::fs::{FileExt, MetadataExt};
use std::path::{Path, PathBuf};
use std::time::Duration;

use rustix::process::Pid;

use crate::course::process;

/// Setting this variable makes a check do without `/proc`, as it must on other systems.
const SWITCH: &str = "SPIELD_NO_PROC";

/// A program with more processes than this is surely not waiting for a guess.
const MOST_PROCESSES: usize = 1000;

/// What a thread is doing. A program does the greatest of what its threads do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Activity {
    /// It waits for something else, or inside a plain `read`.
    Blocked,
    /// It waits for the terminal in `select`, `poll` or `epoll`, with no time limit.
    Listening,
    /// It waits for some time to pass.
    Sleeping,
    /// It watches the terminal with a time limit, or the system does not tell.
    Unknown,
    Running,
}

/// The processes that descend from one, itself included.
pub struct Family(Vec<Pid>);

impl Family {
    pub fn of(ancestor: Pid) -> Self {
        Self(process::family(ancestor).take(MOST_PROCESSES).collect())
    }

    pub fn members(&self) -> &[Pid] {
        &self.0
    }

    fn threads(&self) -> impl Iterator<Item = PathBuf> {
        self.0.iter().flat_map(|&member| process::threads(member))
    }

    pub fn is_one_thread(&self) -> bool {
        self.threads().count() == 1
    }

    /// `terminal` is the device number of the program's terminal.
    pub fn activity(&self, terminal: u64) -> Activity {
        let activities = self
            .threads()
            .map(|folder| Thread { folder, terminal }.activity());
        activities.max().unwrap_or(Activity::Unknown)
    }

    /// The processor time of all members, and of the children that they have waited for.
    pub fn processor_time(&self) -> Duration {
        /// Where utime, stime, cutime and cstime stand among the fields behind the name.
        const TIMES: std::ops::Range<usize> = 11..15;
        /// Linux reports times in hundredths of a second on every common processor.
        const TICK: Duration = Duration::from_millis(10);
        let mut ticks = 0;
        for &member in &self.0 {
            let fields = status_fields(&process::folder(member));
            let times = fields.get(TIMES).unwrap_or_default();
            ticks += times
                .iter()
                .flat_map(|time| time.parse::<u32>())
                .sum::<u32>();
        }
        TICK * ticks
    }
}

/// The processor time of `spiel` and of all that it has started. `None` without `/proc`.
pub fn processor_time_of_the_check() -> Option<Duration> {
    can_be_watched().then(|| Family::of(rustix::process::getpid()).processor_time())
}

/// Whether this system shows what a program is doing.
pub fn can_be_watched() -> bool {
    std::env::var_os(SWITCH).is_none() && Path::new("/proc/self/task").exists()
}

/// The fields of `stat` that follow the name, which is in brackets and may hold blanks.
fn status_fields(folder: &Path) -> Vec<String> {
    let status = fs::read_to_string(folder.join("stat")).unwrap_or_default();
    let (_, fields) = status.rsplit_once(") ").unwrap_or_default();
    fields.split(' ').map(String::from).collect()
}

struct Thread {
    folder: PathBuf,
    terminal: u64,
}

impl Thread {
    fn activity(&self) -> Activity {
        match status_fields(&self.folder)[0].as_str() {
            "S" => self.activity_in_call().unwrap_or(Activity::Unknown),
            "Z" => Activity::Blocked,
            // A thread that is stopped, waits for the disk or has just ended is not done either.
            _ => Activity::Running,
        }
    }

    /// Reads the system call in which the thread sleeps: its number, and then its arguments.
    fn activity_in_call(&self) -> Option<Activity> {
        let call = fs::read_to_string(self.folder.join("syscall")).ok()?;
        let mut fields = call.split_whitespace();
        let Ok(number) = fields.next()?.parse() else {
            return Some(Activity::Running);
        };
        let hexadecimal = |field: &str| u64::from_str_radix(field.strip_prefix("0x")?, 16).ok();
        let arguments: Vec<u64> = fields.filter_map(hexadecimal).collect();
        let &[first, second, third, fourth, fifth, ..] = &arguments[..] else {
            return Some(Activity::Running);
        };
        let is_limit = |milliseconds: u64| milliseconds as i32 >= 0;
        let (watched, has_limit) = match Call::with_number(number) {
            Call::Sleep => return Some(Activity::Sleeping),
            Call::Other => return Some(Activity::Blocked),
            Call::Select => (self.selected(first, second)?, fifth != 0),
            Call::Poll => (self.polled(first, second)?, is_limit(third)),
            Call::PPoll => (self.polled(first, second)?, third != 0),
            Call::Epoll => (self.in_epoll(first)?, is_limit(fourth)),
        };
        let listens = watched
            .iter()
            .any(|&descriptor| self.is_terminal(descriptor));
        Some(match (listens, has_limit) {
            (true, false) => Activity::Listening,
            (true, true) => Activity::Unknown,
            (false, false) => Activity::Blocked,
            (false, true) => Activity::Sleeping,
        })
    }

    /// The descriptors below `count` in the set of bits at `address`.
    fn selected(&self, count: u64, address: u64) -> Option<Vec<u32>> {
        if count == 0 || address == 0 {
            return Some(Vec::new());
        }
        let bits = u64::from_ne_bytes(self.memory(address)?);
        let descriptors = 0..count.min(u64::BITS.into()) as u32;
        Some(descriptors.filter(|bit| bits >> bit & 1 == 1).collect())
    }

    /// The descriptors in the first few `struct pollfd` at `address`.
    fn polled(&self, address: u64, count: u64) -> Option<Vec<u32>> {
        const MOST_ENTRIES: u64 = 16;
        let size = size_of::<libc::pollfd>() as u64;
        let descriptor = |index| self.memory(address + index * size).map(u32::from_ne_bytes);
        (0..count.min(MOST_ENTRIES)).map(descriptor).collect()
    }

    fn in_epoll(&self, epoll: u64) -> Option<Vec<u32>> {
        let listing = fs::read_to_string(self.folder.join(format!("fdinfo/{epoll}"))).ok()?;
        let entries = listing.lines().filter_map(|line| line.strip_prefix("tfd:"));
        let descriptors = entries.filter_map(|entry| entry.split_whitespace().next());
        Some(descriptors.flat_map(str::parse).collect())
    }

    fn memory<const LENGTH: usize>(&self, address: u64) -> Option<[u8; LENGTH]> {
        let memory = File::open(self.folder.join("mem")).ok()?;
        let mut bytes = [0; LENGTH];
        memory.read_exact_at(&mut bytes, address).ok()?;
        Some(bytes)
    }

    fn is_terminal(&self, descriptor: u32) -> bool {
        let link = self.folder.join(format!("fd/{descriptor}"));
        let is_its_device = fs::metadata(&link).is_ok_and(|file| file.rdev() == self.terminal);
        is_its_device || fs::read_link(link).is_ok_and(|name| name == Path::new("/dev/tty"))
    }
}

/// The system calls in which a thread may pause, or wait for input without reading.
enum Call {
    Sleep,
    Select,
    Poll,
    PPoll,
    Epoll,
    Other,
}

impl Call {
    fn with_number(number: libc::c_long) -> Self {
        match number {
            #[cfg(target_os = "linux")]
            libc::SYS_nanosleep | libc::SYS_clock_nanosleep => Self::Sleep,
            #[cfg(target_os = "linux")]
            libc::SYS_pselect6 => Self::Select,
            #[cfg(target_os = "linux")]
            libc::SYS_ppoll => Self::PPoll,
            #[cfg(target_os = "linux")]
            libc::SYS_epoll_pwait => Self::Epoll,
            #[cfg(all(target_os = "linux", target_arch = "x86_64"))]
            libc::SYS_select => Self::Select,
            #[cfg(all(target_os = "linux", target_arch = "x86_64"))]
            libc::SYS_poll => Self::Poll,
            #[cfg(all(target_os = "linux", target_arch = "x86_64"))]
            libc::SYS_epoll_wait => Self::Epoll,
            _ => Self::Other,
        }
    }
}
