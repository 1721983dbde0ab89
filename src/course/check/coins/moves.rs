//! The computer takes 1 to 3 of the coins that are there.
//!
//! - It must occur: the computer moves in a game that is played to its last coin.
//! - It is broken by any other take, by a count that disagrees with the take that was
//!   told, and by a crash or an endless loop after a valid move.

use super::reading::is_legal;
use super::record::{CoinRecord, Happening, Incident, TypedMove};
use super::text;
use crate::course::check::text::{ends_with_an_error, expected_a_reply};
use crate::course::check::verdict::{Finding, Requirement};
use crate::dialogue::Text;
use crate::games::coins::{MOST_PER_MOVE, winning_move};

pub const REQUIREMENT: Requirement = Requirement {
    name: "moves",
    wording: text::must_move_legally,
    half_points: 2,
};

/// What goes wrong only after invalid moves is their doing, and is left to `refusals`.
pub fn judge(games: &[&CoinRecord]) -> Finding {
    let incidents = Incident::all_in(games).filter(|incident| !incident.entry.follows_invalid_move);
    let has_moved = |game: &&CoinRecord| {
        let has = |is_it: fn(&Happening) -> bool| game.happenings().any(is_it);
        has(|happening| matches!(happening, Happening::ComputerTook { .. }))
            && has(|happening| matches!(happening, Happening::Ended(_) | Happening::WentOn { .. }))
    };
    Finding::weightiest(incidents.filter_map(|incident| breach(incident, text::must_move_legally)))
        .or_weightier(Finding::met_if(games.iter().any(has_moved)))
}

/// The finding is put under this `heading`.
pub fn breach(incident: Incident, heading: fn() -> Text) -> Option<Finding> {
    let fault = |expected| Some(incident.evidence().fault(heading(), expected));
    match incident.entry.happening {
        Happening::ComputerTook { take, of } if !is_legal(take) || take > of => fault(
            text::expected_legal_move(of, of.min(MOST_PER_MOVE.into()), take),
        ),
        Happening::Miscounted { expected } => fault(text::expected_coins(expected)),
        Happening::BrokeDown(ref typed) if typed.as_ref().is_none_or(TypedMove::is_valid) => {
            let evidence = incident.evidence();
            let by_exception = || evidence.fault(ends_with_an_error(), expected_a_reply());
            Some(evidence.breakdown().unwrap_or_else(by_exception))
        }
        Happening::Unread => Some(incident.evidence().unreadable(text::move_not_found())),
        _ => None,
    }
}

/// Whether the computer had a winning move, and made another. The sheet allows that.
pub fn misses_a_win(game: &CoinRecord) -> bool {
    game.happenings().any(|happening| match *happening {
        Happening::ComputerTook { take, of } => {
            let best = u32::try_from(of).ok().and_then(winning_move);
            best.is_some_and(|best| i64::from(best) != take)
        }
        _ => false,
    })
}
