//! `bits-programm`.

use super::Expected::{Failed, Passed, Unjudged};
use super::{assert_check, check_variants};
use crate::support::SPIEL;
use crate::{CC, NODE, PYTHON, SHELL};

const TASK: &str = "bits-programm";

pub fn trials() -> Vec<libtest_mimic::Trial> {
    trials![
        each_variant_of_a_bits_program_gets_its_verdict: CC,
        one_small_fault_in_a_bits_program_costs_one_point: CC,
        the_answers_before_a_game_can_be_given: CC,
        a_bits_program_in_python_passes_in_its_own_words: PYTHON,
        a_bits_program_in_node_may_pause_while_it_listens: NODE,
        spiels_own_bits_passes_without_a_remark: SHELL,
    ]
}

fn each_variant_of_a_bits_program_gets_its_verdict() {
    check_variants(
        TASK,
        "bits.c",
        &[
            ("clock", Passed),
            ("name ready menu go-on numbered", Passed),
            ("timer", Passed),
            ("easy-first", Passed),
            (
                "slow no-srand",
                Failed("number", "Fehlt zu Beginn ein srand"),
            ),
            (
                "hundred",
                Failed("number", "nie im Bereich von 128 bis 255"),
            ),
            ("no-xor", Failed("operation", "es fehlt: XOR")),
            ("out-of-range", Failed("hints", "")),
            ("new-op", Failed("hints", "")),
            ("reseeds", Failed("hints", "")),
            ("logical-or", Failed("hints", "")),
            ("seven-bits", Failed("hints", "")),
            ("no-hint", Failed("hints", "muss ein Hinweis folgen")),
            ("refuses-0", Failed("hints", "Versuch 0 muss")),
            ("gives-up", Failed("ending", "nicht erraten ist")),
            (
                "numbered one-more",
                Failed("count", "der richtige zählt mit"),
            ),
            ("tells", Failed("secrecy", "verrät")),
            ("crashes", Failed("hints", "SIGFPE")),
            ("floods", Failed("hints", "schreibt endlos")),
            ("reads-ahead", Failed("hints", "scanf(\"%d\\n\")")),
            ("no-address", Failed("hints", "fehlt das &")),
            ("stars", Unjudged("findet den Hinweis nicht")),
            ("password", Unjudged("\n  Programm < Kennwort:\n")),
            ("hangs", Unjudged("kommt nicht weiter")),
        ],
    );
}

fn one_small_fault_in_a_bits_program_costs_one_point() {
    let verdicts = check_variants(
        TASK,
        "bits.c",
        &[(
            "one-less spins-on-x",
            Failed("count", "\nAnmerkung: Auf die Eingabe x"),
        )],
    );
    assert_eq!(verdicts[0]["points"], 6);
    assert_eq!(verdicts[0]["maximum"], 7);
    assert_eq!(verdicts[0]["task"], TASK);
}

fn the_answers_before_a_game_can_be_given() {
    check_variants(
        "bits-program --vorab 4711 --first Testkonto",
        "bits.c",
        &[("password name", Passed)],
    );
}

fn a_bits_program_in_python_passes_in_its_own_words() {
    for wording in ["counter", "praise", "binary"] {
        assert_check(
            TASK,
            &["python3", "tests/tools/programs/bits.py", wording],
            Passed,
        );
    }
}

fn a_bits_program_in_node_may_pause_while_it_listens() {
    assert_check(TASK, &["node", "tests/tools/programs/bits.js"], Passed);
}

fn spiels_own_bits_passes_without_a_remark() {
    let verdict = assert_check(TASK, &[SPIEL], Passed);
    assert!(!verdict.to_string().contains("Anmerkung"), "{verdict}");
}
