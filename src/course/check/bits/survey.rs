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
    let mut survey = EndSurvey {
        seen: number::numbers_in(games),
        starts: 0,
        end_without_a_game: None,
    };
    if can_survey(games) {
        survey.carry_out(entrance, &last_words(games, wording))?;
    }
    verdict.refine(number::REQUIREMENT, survey.finding());
    verdict.record(
        ending::REQUIREMENT,
        survey.end_without_a_game.unwrap_or_default(),
    );
    Ok(())
}

struct EndSurvey {
    /// The secret numbers that are known to occur.
    seen: BTreeSet<u8>,
    /// The starts whose number was none of the missing ends.
    starts: usize,
    end_without_a_game: Option<Finding>,
}

impl EndSurvey {
    fn missing(&self) -> Vec<u8> {
        ENDS.into_iter()
            .filter(|end| !self.seen.contains(end))
            .collect()
    }

    fn carry_out(&mut self, entrance: Entrance, last_words: &HashSet<&Shape>) -> io::Result<()> {
        let program = entrance.program;
        let Some(began) = processor_time_of_the_check() else {
            return Ok(());
        };
        program.job.plan(STARTS as u64);
        // Some starts may show nothing, so there is room for more of them.
        for tries in (SAMPLE..2 * STARTS).step_by(SAMPLE) {
            let missing = self.missing();
            if missing.is_empty() || self.starts >= STARTS || program.is_out_of_time() {
                break;
            }
            let seeds = (0..SAMPLE).map(|_| program.seed());
            for sighting in
                program.for_each(seeds, |seed| look(entrance, &missing, last_words, seed))?
            {
                self.note(sighting);
            }
            program.job.advance(SAMPLE as u64);
            let used = processor_time_of_the_check()
                .unwrap_or_default()
                .saturating_sub(began);
            let is_too_slow = used * STARTS as u32 / tries as u32 > MOST_TIME;
            // The number with which no game begins can never be seen.
            if is_too_slow || self.end_without_a_game.is_some() {
                break;
            }
        }
        Ok(())
    }

    fn note(&mut self, sighting: Sighting) {
        match sighting {
            Sighting::End(end) => self.seen.extend([end]),
            Sighting::OtherNumber => self.starts += 1,
            Sighting::NoGame(finding) => self.end_without_a_game = Some(finding),
            Sighting::Nothing => {}
        }
    }

    fn finding(&self) -> Finding {
        match (self.missing().first(), self.seen.first(), self.seen.last()) {
            (Some(&end), ..) if self.starts >= STARTS => {
                let evidence = text::never_won_by(self.starts, end);
                let expected = text::expected_all_numbers(self.starts);
                Finding::Fault(proof(text::never_is(end), evidence, expected))
            }
            (Some(_), Some(&least), Some(&most)) => {
                Finding::MetAsFarAs(text::draws_within(least, most))
            }
            _ => Finding::Met,
        }
    }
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
