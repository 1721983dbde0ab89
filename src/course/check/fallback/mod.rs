//! `bits-ersatz`: given guesses and their hints, does it name a number that fits them all?
//!
//! The output may hold other numbers too, as in "2 passt zu allen 1 Hinweisen".
//! The answer is at whichever spot fits most histories. The sheet does not say how
//! the hints are entered, so a program that asks questions is offered several layouts.

mod attempt;
mod histories;
mod layout;
mod text;

use std::collections::BTreeSet;
use std::io;

use super::program::{Program, State, side_by_side};
use super::talk::{Run, Spot};
use super::verdict::{Requirement, Verdict};
use crate::dialogue::{Dice, Text};
use crate::job::Job;
use attempt::Attempt;
use histories::{History, LONGEST, histories};
use layout::Layout;

/// Each earns one of the 3 points.
const REQUIREMENTS: [Requirement; 3] = [
    requirement("one-hint", text::must_fit_one),
    requirement("ten-hints", text::must_fit_ten),
    requirement("many-hints", text::must_fit_many),
];

const fn requirement(name: &'static str, wording: fn() -> Text) -> Requirement {
    Requirement {
        name,
        wording,
        half_points: 2,
    }
}

fn requirement_for(history: &History) -> Requirement {
    let [one_hint, ten_hints, many_hints] = REQUIREMENTS;
    match history.len() {
        ..=1 => one_hint,
        2..=10 => ten_hints,
        11.. => many_hints,
    }
}

pub fn check(program: &Program, mut dice: Dice, job: &Job) -> io::Result<Verdict> {
    let histories = histories(&mut dice);
    let layout = find_layout(program, &histories)?;
    job.plan(histories.len() as u64);
    let attempt = |history| {
        job.advance(1);
        Attempt::make(program, history, layout.unwrap_or_default())
    };
    // A program that hangs would take long to do so on every history.
    let (first, others) = histories.split_at(3);
    let mut attempts = side_by_side(first, attempt)?;
    if layout.is_some() && attempts.iter().any(Attempt::has_exited) {
        attempts.extend(side_by_side(others, attempt)?);
    }

    let spot = find_answer(&attempts);
    let mut verdict = Verdict::new(&REQUIREMENTS);
    for attempt in &attempts {
        let finding = attempt.judge(spot, &attempts);
        verdict.record(requirement_for(attempt.history), finding);
    }
    if layout.is_none() {
        verdict.doubt(&text::other_input());
    }
    verdict.summarise(text::passed(attempts.len(), LONGEST));
    Ok(verdict)
}

/// The first layout in which the program gets nearly all of a few easy histories right.
/// A program that asks nothing is held to the usual one.
fn find_layout(program: &Program, histories: &[History]) -> io::Result<Option<Layout>> {
    let run = Run::start(program)?;
    if run.reply().is_empty() || run.state == State::Exited(0) {
        return Ok(Some(Layout::default()));
    }
    drop(run);
    // A history and its twin have no answer in common, so a constant gets half of these wrong.
    let easy: Vec<&History> = histories
        .iter()
        .filter(|history| matches!(history.len(), 1 | 2))
        .collect();
    let mut best = None;
    let mut most_hits = easy.len() / 2;
    for layout in Layout::ALL {
        let attempts = side_by_side(&easy, |history| Attempt::make(program, history, layout))?;
        let hits = hits(find_answer(&attempts), &attempts);
        if hits > most_hits {
            best = Some(layout);
            most_hits = hits;
        }
        if hits == easy.len() {
            break;
        }
    }
    Ok(best)
}

fn find_answer<'a>(attempts: &'a [Attempt]) -> Option<&'a Spot> {
    let mut spots: BTreeSet<&Spot> = attempts
        .iter()
        .flat_map(|attempt| attempt.reply.spots())
        .collect();
    spots.retain(|spot| !matches!(spot, Spot::Drawn(_)));
    // Among equals, the last number is the likeliest answer.
    let merit = |&spot: &&Spot| (hits(Some(spot), attempts), *spot == Spot::FromEnd(0));
    spots.into_iter().max_by_key(merit)
}

fn hits(spot: Option<&Spot>, attempts: &[Attempt]) -> usize {
    attempts.iter().filter(|attempt| attempt.fits(spot)).count()
}
