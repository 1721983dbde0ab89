//! What the sheet asks of the program, and how its 7 points are divided.

use super::text;
use crate::course::check::verdict::Requirement;

pub const ALL: [Requirement; 6] = [HINTS, ENDING, COUNT, NUMBER, OPERATION, SECRECY];

pub const HINTS: Requirement = Requirement {
    name: "hints",
    wording: text::must_hint,
    half_points: 4,
};

pub const ENDING: Requirement = Requirement {
    name: "ending",
    wording: text::must_end_on_secret,
    half_points: 3,
};

pub const COUNT: Requirement = Requirement {
    name: "count",
    wording: text::must_count,
    half_points: 2,
};

pub const NUMBER: Requirement = Requirement {
    name: "number",
    wording: text::must_draw_the_number,
    half_points: 2,
};

pub const OPERATION: Requirement = Requirement {
    name: "operation",
    wording: text::must_draw_the_operation,
    half_points: 2,
};

pub const SECRECY: Requirement = Requirement {
    name: "secrecy",
    wording: text::must_keep_the_secret,
    half_points: 1,
};
