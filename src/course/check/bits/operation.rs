//! AND, OR and XOR all occur.
//!
//! - It must occur: each of them explains all hints of some game, and no other does. Neither
//!   a usual slip in counting the ones nor a new operation within a game hides it.
//! - It is broken if one is missing from more draws than chance allows, while all hints are right.

use super::game::BitsRecord;
use super::{draws, hints, mistakes, text};
use crate::course::check::text::proof;
use crate::course::check::verdict::{Finding, Requirement};
use crate::dialogue::Text;
use crate::games::bits::{self, Operation};

pub const REQUIREMENT: Requirement = Requirement {
    name: "operation",
    wording: text::must_draw_the_operation,
    half_points: 2,
};

/// Each operation has one secret whose hints do not give it away.
pub fn draws_needed() -> usize {
    draws::needed_for(255.0 / 256.0 / 3.0)
}

pub fn judge(games: &[BitsRecord]) -> Finding {
    let mut missing = Vec::from(Operation::ALL);
    missing.retain(|&operation| !games.iter().any(|game| shows(game, operation)));
    let draws = draws::among(games).into_iter().filter_map(of).count();
    if missing.is_empty() || draws < draws_needed() || games.iter().any(hints::has_wrong_hints) {
        return Finding::met_if(missing.is_empty());
    }
    let missing = Text::join(missing.into_iter().map(bits::text::operation), ", ");
    let expected = text::expected_all_operations(draws);
    Finding::Fault(proof(
        text::operation_missing(missing),
        tally(games),
        expected,
    ))
}

fn shows(game: &BitsRecord, operation: Operation) -> bool {
    let is_behind = |number| mistakes::operations_behind(&game.hints, number).contains(&operation);
    of(game) == Some(operation) || game.hit().is_some_and(|hit| is_behind(hit.guess))
}

pub fn of(game: &BitsRecord) -> Option<Operation> {
    let number = game.number()?;
    match game.possible.is_nothing() {
        true => mistakes::miscounted_operation(&game.hints, number),
        false => game.possible.operation_with(number),
    }
}

pub fn tally(games: &[BitsRecord]) -> Text {
    let games_with = |operation| {
        games
            .iter()
            .filter(|game| of(game) == Some(operation))
            .count()
    };
    let [and, or, xor] = Operation::ALL.map(games_with);
    text::operations_seen(and, or, xor)
}
