//! Plays a program's games, judges them, and shows every fault twice.

use std::{io, slice};

use super::program::Program;
use super::text;
use super::verdict::{Requirement, Verdict};

/// A fault that depends on the program's own chance may need several passes through
/// all games to come back, or many replays of those that have shown it.
const MOST_PASSES: usize = 3;
const MOST_REPLAYS: usize = 40;

/// A kind of games. One `Record` is the record of one game.
pub trait Series: Sync {
    type Record: Send + Sync;

    fn most_games(&self) -> usize;

    /// Whether more games could not change the verdict, or would take too long.
    fn has_seen_enough(&self, records: &[Self::Record]) -> bool;

    /// Plays the game with this `index`. The same `seed` plays it in the same way again.
    fn play(&self, index: usize, seed: u64, earlier: &[Self::Record]) -> io::Result<Self::Record>;

    fn judge(&self, records: &[Self::Record]) -> Verdict;
}

/// Returns the verdict, and the games that it rests on.
pub fn play<S: Series>(program: &Program, series: &S) -> io::Result<(Verdict, Vec<S::Record>)> {
    let seeds = Vec::from_iter((0..series.most_games()).map(|_| program.seed()));
    let mut records = Vec::new();
    program.job.plan(seeds.len() as u64);
    loop {
        let batch = records.len()..seeds.len().min(records.len() + program.at_once());
        let play_one = |index| series.play(index, seeds[index], &records);
        let played = program.for_each(batch, play_one)?;
        program.job.advance(played.len() as u64);
        records.extend(played);
        if records.len() == seeds.len()
            || series.has_seen_enough(&records)
            || program.is_out_of_time()
        {
            break;
        } else if program.has_used_half_its_time() && !series.judge(&records).broken().is_empty() {
            // The other half is needed to show the fault again.
            program.note_accident();
            break;
        }
    }

    let mut verdict = series.judge(&records);
    let claimed = verdict.broken();
    let unproved = program.alone(|| unproved(program, series, &records, &seeds, claimed))?;
    if !unproved.is_empty() && program.at_once() > 1 && !program.is_out_of_time() {
        // The games have disturbed each other, so none of them can be trusted.
        return program.alone(|| play(program, series));
    }
    for requirement in unproved {
        verdict.doubt(requirement, text::not_shown_twice());
    }
    Ok((verdict, records))
}

/// Plays the games again, and returns those of the `claimed` faults that do not come back.
fn unproved<S: Series>(
    program: &Program,
    series: &S,
    records: &[S::Record],
    seeds: &[u64],
    claimed: Vec<Requirement>,
) -> io::Result<Vec<Requirement>> {
    let shows = |records: &[S::Record], fault| series.judge(records).broken().contains(&fault);
    let mut again = Vec::new();
    let mut unproved = Vec::new();
    for fault in claimed {
        // Some faults show in a single game, and others only in all of them together.
        let is_evidence = |&index: &usize| shows(slice::from_ref(&records[index]), fault);
        let evidence = Vec::from_iter((0..records.len()).filter(is_evidence));
        let (indices, most) = match evidence.is_empty() {
            true => (
                Vec::from_iter(0..records.len()),
                MOST_PASSES * records.len(),
            ),
            false => (evidence, MOST_REPLAYS),
        };
        let mut indices = indices.into_iter().cycle().take(most);
        while again.is_empty() || !shows(&again, fault) {
            let Some(index) = indices.next().filter(|_| !program.is_out_of_time()) else {
                unproved.push(fault);
                break;
            };
            again.push(series.play(index, seeds[index], records)?);
        }
    }
    Ok(unproved)
}

/// Judges what one call of `play` shows, and shows a fault in it twice.
pub fn of_one<R>(
    program: &Program,
    play: impl Fn(u64) -> io::Result<R>,
    judge: impl Fn(&R) -> Verdict,
) -> io::Result<Verdict> {
    let seed = program.seed();
    let mut verdict = judge(&play(seed)?);
    let mut claimed = verdict.broken();
    for _ in 0..MOST_PASSES {
        if !claimed.is_empty() {
            let shown_again = judge(&program.alone(|| play(seed))?).broken();
            claimed.retain(|fault| !shown_again.contains(fault));
        }
    }
    for requirement in claimed {
        verdict.doubt(requirement, text::not_shown_twice());
    }
    Ok(verdict)
}
