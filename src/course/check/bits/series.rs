//! Plays games side by side until every requirement is decided.
//!
//! It begins with a burst of games, which lasts while their secrets differ. After
//! that it starts one game a second, because many programs seed from the clock.

use std::sync::mpsc;
use std::time::{Duration, Instant};
use std::{io, thread};

use super::played::{End, Extra, Played};
use super::requirements::{self, COUNT, ENDING, HINTS, NUMBER, OPERATION, SECRECY};
use super::variety::{self, DIFFERENT_SECRETS, Draw, second_of_the_clock, time_to_next_second};
use super::wording::Wording;
use super::{count, game, secrecy, text};
use crate::course::check::program::MOST_AT_ONCE;
use crate::course::check::talk::Table;
use crate::course::check::verdict::{Finding, Verdict};
use crate::dialogue::{Dice, Text};
use crate::job::Job;

const SHORTEST_BURST: usize = 6;
const LONGEST_BURST: usize = 48;
const TIME_FOR_BURST: Duration = Duration::from_secs(3);
/// So many of the games that are started by the second also last into the next one.
const GAMES_WITH_A_PAUSE: usize = 8;
/// Once something has gone wrong, the other requirements get this much longer.
const TIME_AFTER_A_FINDING: Duration = Duration::from_secs(15);

struct Series<'a> {
    began: Instant,
    started: usize,
    started_with_a_pause: usize,
    last_second: u64,
    games: Vec<Played<'a>>,
    draws: Vec<Draw>,
    first_finding: Option<Instant>,
}

pub fn play(table: Table, wording: &Wording, dice: &mut Dice, job: &Job) -> io::Result<Verdict> {
    let mut series = Series {
        began: Instant::now(),
        started: 0,
        started_with_a_pause: 0,
        last_second: *second_of_the_clock().start(),
        games: Vec::new(),
        draws: Vec::new(),
        first_finding: None,
    };
    let (sender, finished) = mpsc::channel();
    thread::scope(|scope| {
        loop {
            let wants_more = series.wants_more() && !table.program.is_out_of_time();
            while wants_more && let Some(extra) = series.next_game() {
                let dice = Dice::seeded(dice.below(u64::MAX));
                let sender = sender.clone();
                scope.spawn(move || sender.send(game::play(table, wording, extra, dice)).is_ok());
            }
            if !wants_more && series.running() == 0 {
                return Ok(series.verdict(wording));
            }
            if let Ok(played) = finished.recv_timeout(time_to_next_second()) {
                series.add(played?);
                job.plan(DIFFERENT_SECRETS as u64 + 1);
                job.advance(
                    variety::different_numbers(&series.draws).min(DIFFERENT_SECRETS) as u64,
                );
            }
        }
    })
}

impl<'a> Series<'a> {
    fn running(&self) -> usize {
        self.started - self.games.len()
    }

    /// The kind of game to start now, if one is due.
    fn next_game(&mut self) -> Option<Extra> {
        let second = *second_of_the_clock().start();
        let is_bursting = self.is_bursting();
        if self.running() == MOST_AT_ONCE || !is_bursting && second == self.last_second {
            return None;
        }
        self.last_second = second;
        self.started += 1;
        Some(if self.started == 1 {
            Extra::Length
        } else if !is_bursting && self.started_with_a_pause < GAMES_WITH_A_PAUSE {
            self.started_with_a_pause += 1;
            Extra::Pause
        } else if self.started.is_multiple_of(2) {
            Extra::None
        } else {
            Extra::Edges
        })
    }

    fn is_bursting(&self) -> bool {
        let different = variety::different_numbers(&self.draws);
        // A burst may cross into a new second, so two secrets are no sign yet.
        let secrets_differ = different > 2 && 2 * different > self.draws.len();
        let has_room = self.started < LONGEST_BURST && self.began.elapsed() < TIME_FOR_BURST;
        self.started < SHORTEST_BURST || secrets_differ && has_room
    }

    fn add(&mut self, game: Played<'a>) {
        self.draws.extend(game.number.map(|number| Draw {
            number,
            operation: game.operation,
            seconds: game.seconds.clone(),
        }));
        if matches!(game.end, End::Found(..)) {
            self.first_finding.get_or_insert_with(Instant::now);
        }
        self.games.push(game);
    }

    fn wants_more(&self) -> bool {
        let is_open = |finding| matches!(finding, Finding::NotReached);
        if self.is_bursting() {
            return true;
        } else if variety::is_constant(&self.draws) || self.is_too_lucky() {
            return false;
        }
        let numbers_are_open = is_open(variety::judge_numbers(&self.draws));
        let operations_are_open = is_open(variety::judge_operations(&self.draws));
        let has_time = self
            .first_finding
            .is_none_or(|since| since.elapsed() < TIME_AFTER_A_FINDING);
        has_time && (numbers_are_open || operations_are_open)
    }

    /// About one game in forty is won by luck. Many more mean that we misread the program.
    fn is_too_lucky(&self) -> bool {
        let lucky = self.lucky_games().count();
        lucky > SHORTEST_BURST && 4 * lucky > self.games.len()
    }

    fn lucky_games(&self) -> impl Iterator<Item = &Played<'a>> {
        self.games
            .iter()
            .filter(|game| matches!(game.end, End::Lucky))
    }

    fn verdict(&mut self, wording: &Wording) -> Verdict {
        let mut verdict = Verdict::new(&requirements::ALL);
        // The shortest dialogue is the easiest proof to read.
        self.games.sort_by_key(|game| game.run.length());
        let is_wrong_hint = |game: &Played| match game.end {
            End::Found(requirement, Finding::Fault(_)) => requirement == HINTS,
            _ => false,
        };
        let has_wrong_hints = self.games.iter().any(is_wrong_hint);
        for game in &self.games {
            match &game.end {
                End::Right => verdict.record(HINTS, Finding::Met),
                End::Lucky => {}
                // Wrong hints make a right ending look wrong.
                End::Found(requirement, _) if *requirement == ENDING && has_wrong_hints => {}
                End::Found(requirement, finding) => verdict.record(*requirement, finding.clone()),
            }
            if game.guesses.is_some() {
                verdict.record(ENDING, Finding::Met);
            }
        }
        if let Some(game) = self.lucky_games().next().filter(|_| self.is_too_lucky()) {
            verdict.record(ENDING, game.run.lost(text::end_not_found()));
        }
        verdict.record(COUNT, count::judge(&self.games, wording));
        verdict.record(NUMBER, variety::judge_numbers(&self.draws));
        verdict.record(SECRECY, secrecy::judge(&self.games));
        // A game with wrong hints shows no operation, so a missing one would prove nothing.
        match variety::judge_operations(&self.draws) {
            Finding::Fault(_) if self.first_finding.is_some() => {}
            finding => verdict.record(OPERATION, finding),
        }
        let different = variety::different_numbers(&self.draws);
        let summary = [
            text::passed(self.draws.len(), different),
            variety::tally(&self.draws),
        ];
        verdict.summarise(Text::join(summary, "\n"));
        verdict
    }
}
