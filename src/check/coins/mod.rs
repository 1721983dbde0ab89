//! `muenzen-programm`: is this the coin game, with the sheet's features 1 to 3?

mod game;
mod reading;

use std::time::{Duration, Instant};

use super::report::{Notes, Stop};
use super::{Setting, text};
use crate::dialogue::Text;
use crate::games::coins::{MOST_PER_MOVE, Side, best_move};
use game::{Fault, Game};

/// A program that pauses for effect gets fewer games.
const TIME_FOR_GAMES: Duration = Duration::from_secs(15);
const TIME_LIMIT: Duration = Duration::from_secs(24);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Requirement {
    Count,
    WhoBegins,
    Refusals,
    LegalMoves,
    Winner,
}

impl Requirement {
    const ALL: [Self; 5] = [
        Self::Count,
        Self::WhoBegins,
        Self::Refusals,
        Self::LegalMoves,
        Self::Winner,
    ];

    fn text(self) -> Text {
        match self {
            Self::Count => text::must_take_the_count(),
            Self::WhoBegins => text::must_ask_who_begins(),
            Self::Refusals => text::must_refuse(),
            Self::LegalMoves => text::must_move_legally(),
            Self::Winner => text::must_name_the_winner(),
        }
    }
}

/// One game to play, and what it shows if all goes well.
struct Plan {
    coins: u32,
    first: Side,
    /// Invalid moves to try before the first valid one.
    cheats: &'static [i64],
    plays_to_win: bool,
    shows: &'static [Requirement],
}

/// The short ones first, since a failure shows its whole game.
fn plans() -> Vec<Plan> {
    use Requirement::*;
    let plan = |coins, first, cheats, plays_to_win, shows| Plan {
        coins,
        first,
        cheats,
        plays_to_win,
        shows,
    };
    let mut plans = vec![
        plan(5, Side::Player, &[], true, &[Count]),
        plan(6, Side::Computer, &[], false, &[WhoBegins]),
        plan(7, Side::Player, &[4, 0, -1, 5], true, &[Refusals]),
        plan(2, Side::Player, &[3], true, &[]),
        plan(1, Side::Player, &[2], true, &[]),
    ];
    for coins in (1..=13).chain([17, 22, 31]) {
        for (first, plays_to_win) in [
            (Side::Computer, true),
            (Side::Player, false),
            (Side::Computer, false),
            (Side::Player, true),
        ] {
            plans.push(plan(coins, first, &[], plays_to_win, &[]));
        }
    }
    plans
}

pub fn check(setting: &mut Setting, notes: &mut Notes) -> Result<Text, Stop> {
    notes
        .unchecked
        .extend([text::coins_unseen(), text::author_unseen()]);
    let (plans, began) = (plans(), Instant::now());
    setting.job.plan(plans.len() as u64);
    let (mut shown, mut faults, mut games) = (Vec::new(), Vec::<Fault>::new(), 0);
    for plan in &plans {
        let has_time = began.elapsed()
            < if plan.shows.is_empty() && plan.cheats.is_empty() {
                TIME_FOR_GAMES
            } else {
                TIME_LIMIT
            };
        if !has_time || faults.iter().any(|(requirement, _)| requirement.is_none()) {
            break;
        }
        match play(plan, setting, notes, &mut shown) {
            Ok(()) => games += 1,
            Err(fault) => faults.push(fault),
        }
        setting.job.advance(1);
    }
    for requirement in Requirement::ALL {
        let failed = faults.iter().any(|(unmet, _)| *unmet == Some(requirement));
        let mark = match (failed, shown.contains(&requirement)) {
            (true, _) => text::not_met,
            (false, true) => text::met,
            (false, false) => text::not_reached,
        };
        notes.checklist.push(mark(requirement.text()));
    }
    if faults.is_empty() && games < plans.len() {
        notes
            .unchecked
            .push(text::too_few_coin_games(games, plans.len()));
    }
    faults
        .into_iter()
        .next()
        .map_or(Ok(text::coins_passed(games)), |(_, stop)| Err(stop))
}

fn play(
    plan: &Plan,
    setting: &mut Setting,
    notes: &mut Notes,
    shown: &mut Vec<Requirement>,
) -> Result<(), Fault> {
    let Some(mut game) = Game::start(setting.program, plan.coins, plan.first)? else {
        notes.remark(text::refuses_small_piles());
        return Ok(());
    };
    for &take in plan.cheats {
        game.cheat(take)?;
    }
    shown.extend(plan.shows);
    while game.coins > 0 {
        let any_move = 1 + setting.dice.below(game.coins.min(MOST_PER_MOVE).into()) as u32;
        game.take(if plan.plays_to_win {
            best_move(game.coins)
        } else {
            any_move
        })?;
    }
    shown.push(Requirement::LegalMoves);
    if game.named_winner {
        shown.push(Requirement::Winner);
    } else if !notes.unchecked.contains(&text::winner_unclear()) {
        notes.unchecked.push(text::winner_unclear());
    }
    if game.missed_win {
        notes.remark(text::plays_weakly());
    }
    Ok(())
}
