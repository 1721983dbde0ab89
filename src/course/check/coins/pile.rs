//! Feature 1: the game is played with the number of coins entered.
//!
//! - It must occur: games with two different numbers of coins are played to their last one.
//! - It is broken if the program shows another number, or never asks for one.

use std::collections::HashSet;

use super::opening::{asks_who_begins, pile_of};
use super::record::{CoinRecord, Happening, Incident};
use super::text;
use crate::course::check::talk::{Entrance, WayStep};
use crate::course::check::text::advise_first_lines;
use crate::course::check::verdict::{Finding, Requirement};

pub const REQUIREMENT: Requirement = Requirement {
    name: "pile",
    wording: text::must_take_the_pile,
    half_points: 2,
};

pub fn judge(games: &[&CoinRecord], entrance: Entrance) -> Finding {
    if pile_of(entrance.way).is_none() {
        return games
            .first()
            .map(|game| never_asks(game, entrance))
            .unwrap_or_default();
    }
    let breach = |incident: Incident| match incident.entry.happening {
        Happening::OtherPile { expected } => Some(
            incident
                .evidence()
                .fault(text::must_take_the_pile(), text::expected_coins(expected)),
        ),
        _ => None,
    };
    let has_come_through = |game: &&&CoinRecord| {
        game.happenings()
            .any(|happening| matches!(happening, Happening::Ended(_) | Happening::WentOn { .. }))
    };
    let piles: HashSet<u32> = games
        .iter()
        .filter(has_come_through)
        .filter_map(|game| game.pile)
        .collect();
    Finding::weightiest(Incident::all_in(games).filter_map(breach))
        .or_weightier(Finding::met_if(piles.len() > 1))
}

/// The question may hide behind a menu's entry, or have been answered by `--vorab`.
fn never_asks(game: &CoinRecord, entrance: Entrance) -> Finding {
    let may_hide_it = |step: &WayStep| step.question.is_menu && !asks_who_begins(&step.question);
    let transcript = game
        .transcript
        .up_to(game.log.first().map_or(1, |entry| entry.length));
    if entrance.way.steps.iter().any(may_hide_it) {
        transcript.lost_with_advice(text::pile_not_asked(), advise_first_lines())
    } else if !entrance.program.command.first_lines.is_empty() {
        transcript.lost(text::pile_not_asked())
    } else {
        transcript.fault(text::must_take_the_pile(), text::expected_pile_question())
    }
}
