//! Plays a series of coin games side by side, and sums them up in a verdict.

use std::collections::HashSet;
use std::io;
use std::time::{Duration, Instant};

use super::game::Game;
use super::opening::pile_of;
use super::played::Played;
use super::requirements::{self, FIRST, MOVES, PILE, REFUSALS, WINNER};
use super::trial::{self, Trial};
use super::wording::Wording;
use super::{first, invalid, plan, text, winner};
use crate::course::check::program::side_by_side;
use crate::course::check::talk::Table;
use crate::course::check::verdict::{Finding, Verdict};
use crate::dialogue::Dice;
use crate::job::Job;

/// No optional game is begun after so long.
const TIME_FOR_OPTIONAL_GAMES: Duration = Duration::from_secs(20);

/// `None` if no reading of the program's moves holds, so that nothing is known.
pub fn play(table: Table, dice: &mut Dice, job: &Job) -> io::Result<Option<Verdict>> {
    let began = Instant::now();
    let mut verdict = Verdict::new(&requirements::ALL);
    let trials = trial::play_all(table)?;
    let Some(mut wording) = Wording::learn(&trials, table.question) else {
        // A crash after a legal move is a fault, whatever the program's words mean.
        let breakdown = trials.iter().find_map(|trial| trial.run.breakdown());
        return Ok(breakdown.map(|finding| {
            verdict.record(MOVES, finding);
            verdict
        }));
    };
    let choice = first::find(table, &wording)?;
    for start in &choice.starts {
        wording.get_used_to(&start.opening);
    }

    let plans = plan::plans(&choice.starts, dice);
    job.plan(plans.len() as u64);
    let games = side_by_side(plans, |plan| {
        job.advance(1);
        if plan.is_optional && began.elapsed() > TIME_FOR_OPTIONAL_GAMES {
            return Ok(None);
        }
        Played::by(&plan, table, &wording)
    })?;
    let mut games: Vec<Played> = games.into_iter().flatten().collect();
    // The shortest dialogue is the easiest proof to read.
    games.sort_by_key(|played| played.game.run.length());

    verdict.record(FIRST, choice.finding);
    verdict.record(PILE, judge_piles(table, &games, &trials[0]));
    record_stops(&games, &mut verdict);
    record_successes(&games, &mut verdict);
    verdict.record(REFUSALS, invalid::try_letter_as_pile(table)?);
    let all_games: Vec<&Game> = games.iter().map(|played| &played.game).collect();
    verdict.record(WINNER, winner::judge(&all_games));
    verdict.summarise(text::passed(games.len()));
    Ok(Some(verdict))
}

fn judge_piles(table: Table, games: &[Played], trial: &Trial) -> Finding {
    let finished = games
        .iter()
        .filter(|played| played.game.last_coin.is_some());
    let piles: HashSet<u32> = finished.filter_map(|played| played.pile).collect();
    // The question may hide behind a menu's entry, or have been answered by `--vorab`.
    let has_menu = table.way.steps.iter().any(|step| step.question.is_menu);
    let may_be_hidden = has_menu || !table.program.first_lines.is_empty();
    match pile_of(table.way) {
        Some(_) if piles.len() > 1 => Finding::Met,
        Some(_) => Finding::NotReached,
        None if may_be_hidden => trial.run.lost(text::pile_not_asked()),
        None => trial
            .run
            .fault((PILE.wording)(), text::expected_pile_question()),
    }
}

/// What goes wrong only after invalid moves is their doing.
fn record_stops(games: &[Played], verdict: &mut Verdict) {
    let mut unmet_anyway = Vec::new();
    for played in games.iter().filter(|played| !played.had_invalid_moves) {
        for stop in &played.stops {
            unmet_anyway.push(stop.requirement);
            verdict.record(stop.requirement, stop.finding.clone());
        }
    }
    for played in games.iter().filter(|played| played.had_invalid_moves) {
        for stop in &played.stops {
            let is_unmet_anyway = unmet_anyway.contains(&stop.requirement);
            let requirement = if is_unmet_anyway {
                stop.requirement
            } else {
                REFUSALS
            };
            verdict.record(requirement, stop.finding.clone());
        }
    }
}

fn record_successes(games: &[Played], verdict: &mut Verdict) {
    for played in games {
        if played.game.last_coin.is_some() {
            verdict.record(MOVES, Finding::Met);
        }
        if played.had_invalid_moves {
            verdict.record(REFUSALS, Finding::Met);
        }
        if played.game.missed_a_win {
            verdict.remark(text::plays_weakly());
        }
        if let Some(remark) = &played.remark {
            verdict.remark(remark.clone());
        }
    }
}
