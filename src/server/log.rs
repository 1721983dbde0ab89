//! The log on standard error. It never blocks, and is proof against floods.

use std::collections::HashMap;
use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};
use std::{env, panic, thread};

use parking_lot::Mutex;
use tracing::{Event, Level, Subscriber, error, warn};
use tracing_appender::non_blocking::{ErrorCounter, NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::filter::{Targets, dynamic_filter_fn};
use tracing_subscriber::fmt::{self, FmtContext, FormatEvent, format::Writer};
use tracing_subscriber::{Layer, prelude::*};

/// How many lines wait while standard error is blocked. Further ones are dropped.
const BACKLOG: usize = 16_384;
const LOSS_REPORTS: Duration = Duration::from_secs(5);
const WINDOW: Duration = Duration::from_secs(60);

/// Logs at the level of `RUST_LOG`, and each message at most `per_minute` times.
/// Dropping the result waits for the last lines to get out.
pub fn open(per_minute: u32) -> WorkerGuard {
    let (writer, guard) = NonBlockingBuilder::default()
        .buffered_lines_limit(BACKLOG)
        .finish(io::stderr());
    let losses = writer.error_counter();
    thread::spawn(move || report(&losses));
    let lines = fmt::layer()
        .with_writer(writer)
        .with_ansi(io::stderr().is_terminal() && env::var_os("NO_COLOR").is_none());
    // The journal adds the time itself.
    let for_journal: fn(&FmtContext<_, _>, Writer, &Event) -> _ = |context, mut line, event| {
        line.write_str(priority(*event.metadata().level()))?;
        let rest = fmt::format().without_time().with_target(false);
        rest.format_event(context, line, event)
    };
    let lines = match stderr_is_journal() {
        true => lines.event_format(for_journal).boxed(),
        false => lines.with_target(false).boxed(),
    };
    let levels = env::var("RUST_LOG").unwrap_or_default();
    let fallback = Targets::new().with_default(Level::INFO);
    tracing_subscriber::registry()
        .with(lines)
        .with(throttle(per_minute))
        .with(filter(&levels).unwrap_or(fallback))
        .init();
    if !levels.is_empty() && filter(&levels).is_none() {
        warn!(
            "RUST_LOG={levels:?} is ignored; the levels are off, error, warn, info, debug and trace"
        );
    }
    // As an event, a panic cannot block, and is throttled like the rest.
    panic::set_hook(Box::new(|panic| {
        error!("{}", panic.to_string().escape_debug())
    }));
    guard
}

/// Never returns. A report that is dropped is one more loss, and so is made again.
fn report(losses: &ErrorCounter) {
    let mut reported = 0;
    loop {
        thread::sleep(LOSS_REPORTS);
        let lines = losses.dropped_lines();
        if std::mem::replace(&mut reported, lines) < lines {
            error!("standard error was blocked, and {lines} lines are lost so far");
        }
    }
}

/// A word such as `warning` parses as the name of some other crate, and would silence this one.
fn filter(levels: &str) -> Option<Targets> {
    let targets: Targets = levels.parse().ok().filter(|_| !levels.is_empty())?;
    let is_ours = |(target, _): (&str, _)| target.starts_with(env!("CARGO_CRATE_NAME"));
    (targets.iter().any(is_ours) || targets.default_level().is_some()).then_some(targets)
}

/// As systemd.exec(5) advises: the variable is inherited, so compare device and inode.
fn stderr_is_journal() -> bool {
    rustix::fs::fstat(io::stderr()).is_ok_and(|stderr| {
        env::var("JOURNAL_STREAM") == Ok(format!("{}:{}", stderr.st_dev, stderr.st_ino))
    })
}

/// The journal reads a line's priority from its start; see sd-daemon(3).
fn priority(level: Level) -> &'static str {
    match level {
        Level::ERROR => "<3>",
        Level::WARN => "<4>",
        Level::INFO => "<6>",
        _ => "<7>",
    }
}

/// Counts per place in the source, so that a flood of one message hides no other.
fn throttle<S: Subscriber>(per_minute: u32) -> impl Layer<S> {
    let counts = Mutex::new(HashMap::new());
    dynamic_filter_fn(move |kind, _| {
        // Whoever turns on debugging wants everything, and a verdict's line may be its only record.
        if *kind.level() > Level::INFO || kind.fields().field("verdict").is_some() {
            return true;
        }
        let (mut counts, now) = (counts.lock(), Instant::now());
        let (since, count) = counts.entry(kind.callsite()).or_insert((now, 0_u64));
        if now - *since >= WINDOW {
            (*since, *count) = (now, 0);
        }
        *count += 1;
        *count <= per_minute.into()
    })
}
