//! Hides a task's solutions while its deadline lies ahead.
//!
//! A thread of its own reads the gradebook, so no player ever waits for that.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::thread;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use tracing::{info, warn};

use crate::games::Spoilers;
use crate::gradebook::Gradebook;
use crate::strings::join;
use crate::tasks::Task;

/// A deadline passes without any change to the gradebook, so that is read at least this often.
const INTERVAL: Timespec = Timespec {
    tv_sec: 1,
    tv_nsec: 0,
};

/// Makes the `spoilers` follow the gradebook. They are right by the time this returns.
pub fn follow(gradebook: Gradebook, spoilers: Spoilers) {
    let commits = gradebook.path().parent().map(watch_for_commits);
    let commits = commits.and_then(Result::ok);
    let mut watch = DeadlineWatch {
        gradebook,
        spoilers,
        was_readable: true,
    };
    watch.update();
    thread::spawn(move || {
        loop {
            wait(commits.as_ref());
            watch.update();
        }
    });
}

struct DeadlineWatch {
    gradebook: Gradebook,
    spoilers: Spoilers,
    was_readable: bool,
}

impl DeadlineWatch {
    /// The log gets a line only when something changes.
    fn update(&mut self) {
        let due = self.gradebook.tasks_still_due();
        let was_readable = std::mem::replace(&mut self.was_readable, due.is_ok());
        match due {
            Ok(tasks) if was_readable && tasks == self.spoilers.hidden() => {}
            Ok(tasks) => {
                let names = if tasks.is_empty() {
                    "none".into()
                } else {
                    join(&tasks, ", ")
                };
                self.spoilers.hide_only(tasks);
                info!("tasks whose solutions are hidden until their deadline: {names}");
            }
            Err(cause) if was_readable => {
                self.spoilers.hide_only(Task::graded().collect());
                warn!("all solutions are hidden, because the deadlines cannot be read: {cause}");
            }
            Err(_) => {}
        }
    }
}

/// Waits for the next commit, but no longer than the interval.
fn wait(commits: Option<&File>) {
    let mut watched = Vec::from_iter(commits.map(|file| PollFd::new(file, PollFlags::IN)));
    // A wait that fails, as it does on a signal, only brings the next reading forward.
    if let (Ok(1), Some(mut commits)) = (poll(&mut watched, Some(&INTERVAL)), commits) {
        let _ = commits.read(&mut [0; 4096]);
    }
}

/// A file that becomes readable with each commit, since SQLite commits by deleting its
/// journal from the `folder`. So a new deadline holds as soon as the tutor's command ends.
#[cfg(target_os = "linux")]
fn watch_for_commits(folder: &Path) -> io::Result<File> {
    use rustix::fs::inotify::{self, CreateFlags, WatchFlags};
    let events = inotify::init(CreateFlags::CLOEXEC)?;
    inotify::add_watch(&events, folder, WatchFlags::DELETE)?;
    Ok(events.into())
}

#[cfg(not(target_os = "linux"))]
fn watch_for_commits(_: &Path) -> io::Result<File> {
    Err(io::ErrorKind::Unsupported.into())
}
