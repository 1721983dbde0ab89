//! The log on standard error. It never blocks, and is proof against floods.

use std::collections::HashMap;
use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};
use std::{env, panic, thread};

use parking_lot::Mutex;
use tracing::{Event, Level, Subscriber, error, info, warn};
use tracing_appender::non_blocking::{ErrorCounter, NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::filter::{Targets, dynamic_filter_fn};
use tracing_subscriber::fmt::{self, FmtContext, FormatEvent, format::Writer};
use tracing_subscriber::{Layer, prelude::*};

/// How many lines wait while standard error is blocked. Further ones are dropped.
const BACKLOG: usize = 16_384;
/// Lost lines are reported this often.
const LOSS_REPORTS: Duration = Duration::from_secs(5);
/// The throttle counts messages for this long before it starts again.
const WINDOW: Duration = Duration::from_secs(60);

/// Logs at the level of `RUST_LOG`, and each message at most `per_minute` times.
/// Dropping the result waits for the last lines to get out.
pub fn open(per_minute: u32, first_line: &str) -> WorkerGuard {
    let (writer, guard) = NonBlockingBuilder::default()
        .buffered_lines_limit(BACKLOG)
        .finish(io::stderr());
    let losses = writer.error_counter();
    thread::spawn(move || report(&losses));
    let lines = fmt::layer()
        .with_writer(writer)
        .with_ansi(io::stderr().is_terminal() && env::var_os("NO_COLOR").is_none());
    // A line for the journal begins with its priority, and has no time, because the journal adds that.
    let for_journal: fn(&FmtContext<_, _>, Writer, &Event) -> _ = |context, mut line, event| {
        line.write_str(priority(*event.metadata().level()))?;
        let rest = fmt::format().without_time().with_target(false);
        rest.format_event(context, line, event)
    };
    let lines = if stderr_is_journal() {
        lines.event_format(for_journal).boxed()
    } else {
        lines.with_target(false).boxed()
    };
    let levels = env::var("RUST_LOG").unwrap_or_default();
    let wanted = filter(&levels);
    let is_misspelt = !levels.is_empty() && wanted.is_none();
    let fallback = Targets::new().with_default(Level::INFO);
    tracing_subscriber::registry()
        .with(lines)
        .with(throttle(per_minute))
        .with(wanted.unwrap_or(fallback))
        .init();
    info!("{first_line}");
    if is_misspelt {
        warn!(
            "RUST_LOG={levels:?} is ignored; the levels are off, error, warn, info, debug and trace"
        );
    }
    // A panic is logged like any other event, so it cannot block and is throttled.
    panic::set_hook(Box::new(|panic| {
        error!("{}", panic.to_string().escape_debug())
    }));
    guard
}

/// Says in the log whenever further lines have been lost, and never returns.
/// A report that is lost itself raises the count, and so is made again.
fn report(losses: &ErrorCounter) {
    let mut reported = 0;
    loop {
        thread::sleep(LOSS_REPORTS);
        let lines = losses.dropped_lines();
        if lines > reported {
            reported = lines;
            error!("standard error was blocked, and {lines} lines are lost so far");
        }
    }
}

/// Reads `RUST_LOG`. A word such as `warning` would parse as the name of some other
/// crate and silence this one, so a filter counts only if it applies to this crate.
fn filter(levels: &str) -> Option<Targets> {
    if levels.is_empty() {
        return None;
    }
    let targets: Targets = levels.parse().ok()?;
    let is_ours = |(target, _): (&str, _)| target.starts_with(env!("CARGO_CRATE_NAME"));
    (targets.iter().any(is_ours) || targets.default_level().is_some()).then_some(targets)
}

/// `JOURNAL_STREAM` is inherited even where standard error is redirected. So it is
/// compared with the stream's device and inode, as systemd.exec(5) advises.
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

/// Lets each message through only so often a minute. Every place in the source
/// has its own count, so that a flood of one message hides no other.
fn throttle<S: Subscriber>(per_minute: u32) -> impl Layer<S> {
    let counts = Mutex::new(HashMap::new());
    dynamic_filter_fn(move |kind, _| {
        // Whoever turns on debugging wants everything, and a verdict's line may be its only record.
        if *kind.level() > Level::INFO || kind.fields().field("verdict").is_some() {
            return true;
        }
        let now = Instant::now();
        let mut counts = counts.lock();
        let (since, count) = counts.entry(kind.callsite()).or_insert((now, 0_u64));
        if now - *since >= WINDOW {
            *since = now;
            *count = 0;
        }
        *count += 1;
        *count <= per_minute.into()
    })
}

#[cfg(test)]
mod tests {
    use std::fs;

    use tempfile::NamedTempFile;
    use tracing::debug;
    use tracing::subscriber::with_default;

    use super::*;

    /// Logs one message ten times through a throttle of three, and counts the lines.
    fn lines_of_ten(log_message: fn()) -> usize {
        let file = NamedTempFile::new().unwrap();
        let subscriber = tracing_subscriber::registry()
            .with(fmt::layer().with_writer(file.reopen().unwrap()))
            .with(throttle(3));
        with_default(subscriber, || (0..10).for_each(|_| log_message()));
        fs::read_to_string(file).unwrap().lines().count()
    }

    #[test]
    fn only_debugging_and_verdicts_are_never_throttled() {
        assert_eq!(lines_of_ten(|| error!("broken")), 3);
        assert_eq!(lines_of_ten(|| info!("closed")), 3);
        assert_eq!(lines_of_ten(|| info!(verdict = "passed", "judged")), 10);
        assert_eq!(lines_of_ten(|| debug!("opened")), 10);
    }
}
