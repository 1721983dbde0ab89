//! `bits-ersatz`.

use super::Expected::{Failed, Passed, Unjudged};
use super::{assert_check, check_variants};
use crate::{CC, NODE, SHELL};

const TASK: &str = "bits-ersatz";

pub fn trials() -> Vec<libtest_mimic::Trial> {
    trials![
        the_fallback_fails_on_a_forgotten_hint_or_mixed_operations: CC,
        a_fallback_that_wants_other_input_is_not_judged: SHELL,
        a_fallback_in_node_sees_the_end_of_its_input: NODE,
    ]
}

fn the_fallback_fails_on_a_forgotten_hint_or_mixed_operations() {
    check_variants(
        TASK,
        "fallback.c",
        &[
            ("", Passed),
            ("asks-how-many", Passed),
            ("prompts", Passed),
            (
                "forgets-the-fifth",
                Failed("ten-hints", "  stderr   < read "),
            ),
            ("mixes", Failed("ten-hints", "Mit XOR")),
        ],
    );
}

fn a_fallback_that_wants_other_input_is_not_judged() {
    assert_check(
        TASK,
        &["sh", "-c", "echo Datei?; read name; echo 42"],
        Unjudged("andere "),
    );
}

fn a_fallback_in_node_sees_the_end_of_its_input() {
    assert_check(TASK, &["node", "tests/tools/programs/fallback.js"], Passed);
}
