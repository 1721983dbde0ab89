//! `muenzen-programm`: is this the coin game, with the sheet's features 1 to 3?
//!
//! `opening` suggests answers to the first questions, and `trial` plays some games
//! blindly. From those, `reading` and `wording` learn which numbers are the computer's
//! take and the coins left. `game` then plays each `plan`, and writes a `record` of what
//! happened. Each requirement is a rule over those records, in the file of its name.

mod first;
mod game;
mod moves;
mod opening;
mod pile;
mod plan;
mod promise;
mod reading;
mod record;
mod refusals;
mod series;
mod sides;
mod text;
mod trial;
mod winner;
mod wording;

use std::io;

use super::talk::{Entrance, Quarry, Question, Responses, Way};
use super::verdict::{Requirement, Verdict};
use crate::dialogue::Outcome;
use wording::CoinWording;

/// Hardly a program finds so many coins too few.
const GENEROUS_PILE: u32 = 25;

pub struct CoinGame;

impl Quarry for CoinGame {
    const REQUIREMENTS: &[Requirement] = &[
        pile::REQUIREMENT,
        first::REQUIREMENT,
        refusals::REQUIREMENT,
        moves::REQUIREMENT,
        winner::REQUIREMENT,
    ];

    fn seems_begun(entrance: Entrance) -> io::Result<bool> {
        let question = entrance.question;
        if opening::asks_who_begins(question) || question.asks_for_a_name() {
            return Ok(false);
        }
        Ok(opening::pile_of(entrance.way).is_some() || entrance.comes_again()?)
    }

    fn responses(way: &Way, question: &Question) -> Responses {
        opening::responses(way, question)
    }

    fn judge(entrance: Entrance) -> io::Result<Option<Verdict>> {
        let verdict = learn_and_play(entrance)?;
        let has_other_pile = |verdict: &Verdict| verdict.broken().contains(&pile::REQUIREMENT);
        if !verdict.as_ref().is_some_and(has_other_pile) || opening::pile_of(entrance.way).is_none()
        {
            return Ok(verdict);
        }
        // A program may replace a number that it finds too small by its own.
        let way = &opening::with_pile(entrance.way, GENEROUS_PILE);
        let second = learn_and_play(Entrance { way, ..entrance })?;
        Ok(second
            .filter(|second| second.outcome() == Outcome::Passed)
            .or(verdict))
    }
}

fn learn_and_play(entrance: Entrance) -> io::Result<Option<Verdict>> {
    let trials = trial::play_all(entrance)?;
    let Some(wording) = CoinWording::learn(&trials, entrance.question) else {
        return trial::judge_unread(entrance, &trials);
    };
    let mut verdict = series::play(entrance, wording)?;
    verdict.attempted = true;
    Ok(Some(verdict))
}
