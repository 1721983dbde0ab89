//! Plays games until every requirement is decided, and puts the rules to them.

use std::time::{Duration, Instant};
use std::{io, thread};

use parking_lot::Mutex;

use super::game::{self, BitsRecord, Detour};
use super::wording::BitsWording;
use super::{VieleBits, count, draws, ending, hints, number, operation, secrecy, survey, text};
use crate::course::check::program::FAST_SECOND;
use crate::course::check::series::{self, Series};
use crate::course::check::talk::{Entrance, Quarry};
use crate::course::check::verdict::{Finding, Verdict};
use crate::dialogue::Text;

/// A program gets so many games, for faults that show only with some secrets, if they fit
/// into this time. Otherwise the series ends when all that a pass needs has been seen.
const USUAL_GAMES: usize = 48;
const TIME_FOR_USUAL_GAMES: Duration = Duration::from_secs(8);
/// C's `time()` may lag behind the true second.
const REAL_SECOND: Duration = Duration::from_millis(1020);

struct BitsSeries<'a> {
    entrance: Entrance<'a>,
    wording: &'a BitsWording,
    began: Instant,
    latest_start: Mutex<Instant>,
}

pub fn play(entrance: Entrance, wording: &BitsWording) -> io::Result<Verdict> {
    let series = BitsSeries {
        entrance,
        wording,
        began: Instant::now(),
        latest_start: Mutex::new(Instant::now()),
    };
    let (mut verdict, games) = series::play(entrance.program, &series)?;
    let is_open = matches!(number::judge(&games), Finding::NotReached);
    if !is_open && !verdict.broken().contains(&number::REQUIREMENT) {
        survey::complete(&mut verdict, entrance, wording, &games)?;
    }
    let passed = text::passed(games.len(), number::numbers_in(&games).len());
    verdict.summarise(Text::join([passed, operation::tally(&games)], "\n"));
    Ok(verdict)
}

impl Series for BitsSeries<'_> {
    type Record = BitsRecord;

    fn most_games(&self) -> usize {
        120
    }

    fn has_seen_enough(&self, games: &[BitsRecord]) -> bool {
        let is_costly = |game: &&BitsRecord| game.transcript.state.was_costly();
        let has_time =
            self.began.elapsed() < TIME_FOR_USUAL_GAMES && !draws::need_real_seconds(games);
        if games.iter().filter(is_costly).count() > 1 || ending::never_comes(games.iter()) {
            return true;
        } else if games.len() < USUAL_GAMES && has_time {
            return false;
        }
        let is_decided = |finding| !matches!(finding, Finding::NotReached);
        let is_constant = number::numbers_in(games).len() == 1;
        let shows_no_operation = self.wording.hint.is_empty()
            || games.len() > operation::draws_needed() && games.iter().any(hints::has_wrong_hints);
        is_decided(number::judge(games))
            && (is_constant || shows_no_operation || is_decided(operation::judge(games)))
    }

    fn play(&self, index: usize, seed: u64, earlier: &[BitsRecord]) -> io::Result<BitsRecord> {
        let has_own_second = draws::need_real_seconds(earlier);
        let run = if has_own_second {
            let mut latest_start = self.latest_start.lock();
            thread::sleep(REAL_SECOND.saturating_sub(latest_start.elapsed()));
            let run = self.entrance.enter(seed)?;
            *latest_start = Instant::now();
            run
        } else {
            self.entrance.enter(seed)?
        };
        let detour = match index {
            0 | 12 => Detour::Length,
            4..12 if has_own_second => Detour::Pause(REAL_SECOND),
            4..12 => Detour::Pause(FAST_SECOND),
            _ => Detour::Ends,
        };
        let game = game::play_from(run, self.entrance, self.wording, detour, seed);
        Ok(BitsRecord {
            has_own_second,
            ..game
        })
    }

    fn judge(&self, games: &[BitsRecord]) -> Verdict {
        // The shortest dialogue is the easiest proof to read.
        let mut by_length = Vec::from_iter(games);
        by_length.sort_by_key(|game| game.guesses());
        let mut verdict = Verdict::new(VieleBits::REQUIREMENTS);
        verdict.record(hints::REQUIREMENT, hints::judge(&by_length, self.wording));
        verdict.record(ending::REQUIREMENT, ending::judge(&by_length));
        verdict.record(count::REQUIREMENT, count::judge(&by_length, self.wording));
        verdict.record(number::REQUIREMENT, number::judge(games));
        verdict.record(operation::REQUIREMENT, operation::judge(games));
        verdict.record(secrecy::REQUIREMENT, secrecy::judge(&by_length));
        verdict
    }
}
