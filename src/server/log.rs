//! The log on standard error: plain in the journal, and proof against floods.

use std::collections::HashMap;
use std::io::{self, IsTerminal};
use std::os::fd::AsFd;
use std::os::unix::fs::MetadataExt;
use std::time::{Duration, Instant};
use std::{env, fs, panic};

use parking_lot::Mutex;
use tracing::callsite::Identifier;
use tracing::{Event, Level, Subscriber, error};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::layer::{Context, SubscriberExt};
use tracing_subscriber::util::SubscriberInitExt;
use tracing_subscriber::{Layer, fmt};

const WINDOW: Duration = Duration::from_secs(60);

/// Logs at the level of `RUST_LOG`, and each message at most `per_minute` times.
pub fn init(per_minute: u32) {
    let wanted = env::var("RUST_LOG")
        .ok()
        .filter(|levels| !levels.is_empty());
    let filter = wanted.and_then(|levels| levels.parse().ok());
    let colours = io::stderr().is_terminal() && env::var_os("NO_COLOR").is_none();
    let lines = fmt::layer()
        .with_writer(io::stderr)
        .with_target(false)
        .with_ansi(colours)
        .log_internal_errors(false);
    let lines = match stderr_is_journal() {
        true => lines.without_time().boxed(),
        false => lines.boxed(),
    };
    let throttle = Throttle {
        per_minute,
        counts: Mutex::default(),
    };
    tracing_subscriber::registry()
        .with(filter.unwrap_or_else(|| Targets::new().with_default(Level::INFO)))
        .with(lines)
        .with(throttle)
        .init();
    // As an event, a panic names its connection and is throttled like the rest.
    panic::set_hook(Box::new(|panic| {
        error!("{}", panic.to_string().escape_debug())
    }));
}

/// As systemd.exec(5) advises: the variable is inherited, so compare device and inode.
fn stderr_is_journal() -> bool {
    let stderr = io::stderr().as_fd().try_clone_to_owned();
    let metadata = stderr.and_then(|descriptor| fs::File::from(descriptor).metadata());
    metadata.is_ok_and(|metadata| {
        env::var("JOURNAL_STREAM") == Ok(format!("{}:{}", metadata.dev(), metadata.ino()))
    })
}

/// Counts per place in the source, so that a flood of one message hides no other.
struct Throttle {
    per_minute: u32,
    counts: Mutex<HashMap<Identifier, (Instant, u32)>>,
}

impl<S: Subscriber> Layer<S> for Throttle {
    fn event_enabled(&self, event: &Event, _: Context<S>) -> bool {
        // Whoever turns on debugging wants to see everything.
        if *event.metadata().level() > Level::INFO {
            return true;
        }
        let now = Instant::now();
        let mut counts = self.counts.lock();
        let (since, count) = counts
            .entry(event.metadata().callsite())
            .or_insert((now, 0));
        if now - *since >= WINDOW {
            (*since, *count) = (now, 0);
        }
        *count = count.saturating_add(1);
        *count <= self.per_minute
    }
}
