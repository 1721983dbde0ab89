//! `status`: what a daemon is doing, in counts and without any name.

use std::time::Duration;

use super::{Catalogue, text};
use crate::dialogue::input::spelling;
use crate::dialogue::{Refusal, Text};
use crate::memory::{Budget, MEBIBYTE};
use crate::tasks::Task;

/// What only the server knows.
pub struct Load {
    pub uptime: Duration,
    pub players: usize,
    pub running_jobs: usize,
    /// These wait for their turn, or for memory.
    pub waiting_jobs: usize,
    pub job_memory: Budget,
}

pub fn report(catalogue: &Catalogue) -> Result<Text, Refusal> {
    let Some(measure_load) = &catalogue.measure_load else {
        return Err(Refusal::invalid(text::status_needs_a_daemon()));
    };
    let load = measure_load();
    let mut lines = vec![
        text::version(env!("CARGO_PKG_VERSION")),
        text::uptime(days_and_clock(load.uptime)),
        text::players(load.players),
    ];
    let played = catalogue.players_by_game().filter(|&(_, count)| count > 0);
    lines.extend(played.map(|(game, count)| text::players_of(spelling(game.names), count)));
    lines.extend([
        text::exams(catalogue.exams_in_progress()),
        text::computations(load.running_jobs, load.waiting_jobs),
        text::job_memory(usage(&load.job_memory)),
        text::table_memory(usage(&catalogue.shared.mastermind.memory.budget)),
    ]);
    let hidden = catalogue.shared.spoilers.hidden();
    if !hidden.is_empty() {
        let names = Text::join(hidden.into_iter().map(Task::spelling), ", ");
        lines.push(text::hidden_solutions(names));
    }
    Ok(Text::join(lines, "\n"))
}

fn days_and_clock(time: Duration) -> Text {
    let seconds = time.as_secs();
    let minutes = seconds / 60;
    let hours = minutes / 60;
    let clock = format!("{:02}:{:02}:{:02}", hours % 24, minutes % 60, seconds % 60);
    Text::literal(format!("{} d {clock}", hours / 24))
}

fn usage(budget: &Budget) -> Text {
    let reserved = budget.reserved().div_ceil(MEBIBYTE);
    text::mebibytes_of(reserved, budget.total() / MEBIBYTE)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_uptime_has_days_and_a_clock() {
        let time = Duration::from_secs(((3 * 24 + 4) * 60 + 5) * 60 + 6);
        assert_eq!(days_and_clock(time), Text::literal("3 d 04:05:06"));
    }
}
