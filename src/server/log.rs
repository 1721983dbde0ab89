//! The log on standard error. It never blocks, and is proof against floods.

use std::collections::HashMap;
use std::io::{self, IsTerminal};
use std::os::fd::AsFd;
use std::os::unix::fs::MetadataExt;
use std::time::{Duration, Instant};
use std::{env, fs, panic};

use parking_lot::Mutex;
use tracing::callsite::Identifier;
use tracing::{Event, Level, Subscriber, error, warn};
use tracing_appender::non_blocking::{ErrorCounter, NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::fmt::{self, FmtContext, FormatEvent, FormatFields, format::Writer};
use tracing_subscriber::layer::{Context, Layer, SubscriberExt};
use tracing_subscriber::registry::LookupSpan;
use tracing_subscriber::util::SubscriberInitExt;

/// How many lines wait while standard error is blocked. Further ones are dropped.
const BACKLOG: usize = 16_384;
const LOSS_REPORTS: Duration = Duration::from_secs(5);
const WINDOW: Duration = Duration::from_secs(60);

/// The thread that writes the log.
pub struct Log {
    thread: WorkerGuard,
    losses: ErrorCounter,
}

impl Log {
    /// Logs at the level of `RUST_LOG`, and each message at most `per_minute` times.
    pub fn open(per_minute: u32) -> Self {
        let (writer, thread) = NonBlockingBuilder::default()
            .buffered_lines_limit(BACKLOG)
            .finish(io::stderr());
        let losses = writer.error_counter();
        let colours = io::stderr().is_terminal() && env::var_os("NO_COLOR").is_none();
        let lines = fmt::layer()
            .with_writer(writer)
            .with_ansi(colours)
            .log_internal_errors(false);
        let lines = match stderr_is_journal() {
            true => lines.event_format(ForJournal).boxed(),
            false => lines.with_target(false).boxed(),
        };
        let wanted = env::var("RUST_LOG")
            .ok()
            .filter(|levels| !levels.is_empty());
        let filter = wanted.as_deref().and_then(filter);
        let misspelt = wanted.filter(|_| filter.is_none());
        tracing_subscriber::registry()
            .with(filter.unwrap_or_else(|| Targets::new().with_default(Level::INFO)))
            .with(lines)
            .with(Throttle {
                per_minute,
                counts: Mutex::default(),
            })
            .init();
        if let Some(levels) = misspelt {
            warn!(
                "RUST_LOG={levels:?} is ignored; the levels are off, error, warn, info, debug and trace"
            );
        }
        // As an event, a panic cannot block, and is throttled like the rest.
        panic::set_hook(Box::new(|panic| {
            error!("{}", panic.to_string().escape_debug())
        }));
        Self { thread, losses }
    }

    /// Never returns. A report that is dropped is one more loss, and so is made again.
    pub async fn report_losses(&self) {
        let mut reported = 0;
        loop {
            tokio::time::sleep(LOSS_REPORTS).await;
            let lines = self.losses.dropped_lines();
            if std::mem::replace(&mut reported, lines) < lines {
                error!("standard error was blocked, and {lines} lines are lost so far");
            }
        }
    }

    /// Gives the last lines a second to get out.
    pub async fn close(self) {
        let written = tokio::task::spawn_blocking(|| drop(self.thread));
        let _ = tokio::time::timeout(Duration::from_secs(1), written).await;
    }
}

/// A word such as `warning` parses as the name of some other crate, and would silence this one.
fn filter(levels: &str) -> Option<Targets> {
    let targets: Targets = levels.parse().ok()?;
    let names_us = targets
        .iter()
        .any(|(target, _)| target.starts_with(env!("CARGO_CRATE_NAME")));
    (names_us || targets.default_level().is_some()).then_some(targets)
}

/// As systemd.exec(5) advises: the variable is inherited, so compare device and inode.
fn stderr_is_journal() -> bool {
    let stderr = io::stderr().as_fd().try_clone_to_owned();
    let metadata = stderr.and_then(|descriptor| fs::File::from(descriptor).metadata());
    metadata.is_ok_and(|metadata| {
        env::var("JOURNAL_STREAM") == Ok(format!("{}:{}", metadata.dev(), metadata.ino()))
    })
}

/// The journal adds the time, and reads a line's priority from its start; see sd-daemon(3).
struct ForJournal;

impl<S, N> FormatEvent<S, N> for ForJournal
where
    S: Subscriber + for<'a> LookupSpan<'a>,
    N: for<'a> FormatFields<'a> + 'static,
{
    fn format_event(
        &self,
        context: &FmtContext<S, N>,
        mut line: Writer,
        event: &Event,
    ) -> std::fmt::Result {
        line.write_str(match *event.metadata().level() {
            Level::ERROR => "<3>",
            Level::WARN => "<4>",
            Level::INFO => "<6>",
            _ => "<7>",
        })?;
        fmt::format()
            .without_time()
            .with_target(false)
            .format_event(context, line, event)
    }
}

/// Counts per place in the source, so that a flood of one message hides no other.
struct Throttle {
    per_minute: u32,
    counts: Mutex<HashMap<Identifier, (Instant, u32)>>,
}

impl<S: Subscriber> Layer<S> for Throttle {
    fn event_enabled(&self, event: &Event, _: Context<S>) -> bool {
        let kind = event.metadata();
        // Whoever turns on debugging wants everything, and a verdict's line may be its only record.
        if *kind.level() > Level::INFO || kind.fields().field("verdict").is_some() {
            return true;
        }
        let now = Instant::now();
        let mut counts = self.counts.lock();
        let (since, count) = counts.entry(kind.callsite()).or_insert((now, 0));
        if now - *since >= WINDOW {
            (*since, *count) = (now, 0);
        }
        *count = count.saturating_add(1);
        *count <= self.per_minute
    }
}
