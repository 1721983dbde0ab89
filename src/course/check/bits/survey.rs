//! Starts the program again and again, until its number has been 0 and has been 255.
//!
//! Only this tells `% 256` from `% 255`. A start costs two guesses, and no whole game.

use std::collections::{BTreeSet, HashSet};
use std::io;
use std::time::Duration;

use super::game::BitsRecord;
use super::wording::BitsWording;
use super::{draws, ending, number, text};
use crate::course::check::program::processor_time_of_the_check;
use crate::course::check::talk::{Entrance, Run, Shape};
use crate::course::check::text::proof;
use crate::course::check::verdict::{Finding, Verdict};

/// A right program lacks 0 or 255 in so many starts with a probability of 7.6 in 100,000.
pub const STARTS: usize = 2600;
/// A survey that would take more processor time than this is given up.
const MOST_TIME: Duration = Duration::from_secs(120);
/// So many starts tell what all of them would take.
const SAMPLE: usize = 24;
const ENDS: [u8; 2] = [0, u8::MAX];

/// What one start has shown.
enum Sighting {
    End(u8),
    OtherNumber,
    /// The program has ended before the first guess, and does so again.
    NoGame(Finding),
    Nothing,
}

/// Narrows the claim about the number down to what can be seen, or proves that an end is missing.
pub fn complete(
    verdict: &mut Verdict,
    entrance: Entrance,
    wording: &BitsWording,
    games: &[BitsRecord],
) -> io::Result<()> {
    let mut seen = number::numbers_in(games);
    let mut starts = 0;
    if let Some(began) = processor_time_of_the_check().filter(|_| can_survey(games)) {
        let program = entrance.program;
        let last_words = last_words(games, wording);
        program.job.plan(STARTS as u64);
        let mut tries = 0;
        while starts < STARTS && missing_end(&seen).is_some() && !program.is_out_of_time() {
            let missing = Vec::from_iter(ENDS.into_iter().filter(|end| !seen.contains(end)));
            let seeds = (0..SAMPLE).map(|_| program.seed());
            for sighting in
                program.for_each(seeds, |seed| look(entrance, &missing, &last_words, seed))?
            {
                tries += 1;
                starts += usize::from(matches!(sighting, Sighting::End(_) | Sighting::OtherNumber));
                match sighting {
                    Sighting::End(end) => seen.extend([end]),
                    Sighting::NoGame(finding) => verdict.record(ending::REQUIREMENT, finding),
                    Sighting::OtherNumber | Sighting::Nothing => {}
                }
            }
            program.job.advance(SAMPLE as u64);
            let used = processor_time_of_the_check()
                .unwrap_or_default()
                .saturating_sub(began);
            let is_too_slow = used * STARTS as u32 / tries as u32 > MOST_TIME;
            // A number with which no game can be won cannot be seen.
            if is_too_slow
                || tries > 2 * starts
                || verdict.broken().contains(&ending::REQUIREMENT) && tries > starts
            {
                break;
            }
        }
    }
    let finding = match (missing_end(&seen), seen.first(), seen.last()) {
        (Some(end), ..) if starts >= STARTS => {
            let evidence = text::never_won_by(starts, end);
            Finding::Fault(proof(
                text::never_is(end),
                evidence,
                text::expected_all_numbers(starts),
            ))
        }
        (Some(_), Some(&least), Some(&most)) => {
            Finding::MetAsFarAs(text::draws_within(least, most))
        }
        _ => Finding::Met,
    };
    verdict.refine(number::REQUIREMENT, finding);
    Ok(())
}

fn missing_end(seen: &BTreeSet<u8>) -> Option<u8> {
    ENDS.into_iter().find(|end| !seen.contains(end))
}

/// Each start must draw anew, and the program must take both ends as guesses.
fn can_survey(games: &[BitsRecord]) -> bool {
    let hints = || games.iter().flat_map(|game| &game.hints);
    let takes_ends = ENDS
        .iter()
        .all(|&end| hints().any(|hint| hint.guess == end));
    let can_be_won = games.iter().any(|game| game.hit().is_some());
    takes_ends && can_be_won && draws::come_with_every_start(games)
}

/// The shapes that have followed the secret, and never a wrong guess.
fn last_words<'a>(games: &'a [BitsRecord], wording: &BitsWording) -> HashSet<&'a Shape> {
    let hits = games.iter().filter_map(BitsRecord::hit);
    let mut shapes: HashSet<&Shape> = hits.flat_map(|hit| hit.reply.shapes()).collect();
    let misses = games
        .iter()
        .filter(|game| !game.may_have_won)
        .flat_map(|game| &game.misses);
    for shape in misses.flat_map(|miss| miss.reply.shapes()) {
        shapes.remove(shape);
    }
    shapes.retain(|shape| wording.is_news(shape));
    shapes
}

fn look(
    entrance: Entrance,
    ends: &[u8],
    last_words: &HashSet<&Shape>,
    seed: u64,
) -> io::Result<Sighting> {
    let mut run = entrance.enter(seed)?;
    if let Some(finding) = ending::end_without_a_guess(&run.transcript) {
        let comes_back = entrance.enter(seed)?.state().has_exited();
        return Ok(if comes_back {
            Sighting::NoGame(finding)
        } else {
            Sighting::Nothing
        });
    }
    let has_won = |run: &Run| {
        run.state().has_exited() || run.reply().shapes().any(|shape| last_words.contains(shape))
    };
    for &end in ends {
        run.say(&end.to_string());
        entrance.go_on(&mut run, has_won);
        if has_won(&run) {
            return Ok(Sighting::End(end));
        }
    }
    Ok(if run.is_waiting() {
        Sighting::OtherNumber
    } else {
        Sighting::Nothing
    })
}
