//! What the sheet asks of the coin game. Each requirement earns one of its 5 points.

use super::text;
use crate::course::check::verdict::Requirement;

pub const ALL: [Requirement; 5] = [PILE, FIRST, REFUSALS, MOVES, WINNER];

pub const PILE: Requirement = Requirement {
    name: "pile",
    wording: text::must_take_the_pile,
    half_points: 2,
};

pub const FIRST: Requirement = Requirement {
    name: "first",
    wording: text::must_ask_who_begins,
    half_points: 2,
};

pub const REFUSALS: Requirement = Requirement {
    name: "refusals",
    wording: text::must_refuse,
    half_points: 2,
};

pub const MOVES: Requirement = Requirement {
    name: "moves",
    wording: text::must_move_legally,
    half_points: 2,
};

pub const WINNER: Requirement = Requirement {
    name: "winner",
    wording: text::must_name_the_winner,
    half_points: 2,
};
