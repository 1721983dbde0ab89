//! What must hold for any input at all. The property tests here and the
//! targets in `.fuzz/` run the same checks; a release build has none of this.

mod automata;
mod bytes;
mod files;
mod lines;

pub use automata::automaton;
pub use bytes::codec;
pub(crate) use bytes::decode;
pub use files::class_list;
pub use lines::{clue, game_input, start_line};

/// The same `cases` on every run, so that a failure can be repeated.
#[cfg(test)]
pub(crate) fn seeded(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(2323),
        failure_persistence: None,
        ..Default::default()
    }
}

/// Up to `most` words, each followed by some `glue`. Most are from the
/// fuzzers' dictionary, since random bytes alone get nowhere.
#[cfg(test)]
fn soup(
    most: usize,
    glue: &'static [&'static str],
) -> impl proptest::strategy::Strategy<Value = Vec<u8>> {
    use proptest::prelude::*;
    use proptest::{collection::vec, sample::select};

    let dictionary = include_str!("../../.fuzz/words.dict").lines();
    let words: Vec<&str> = dictionary
        .filter_map(|line| line.strip_prefix('"')?.strip_suffix('"'))
        .collect();
    let word = prop_oneof![
        12 => select(words).prop_map(Vec::from),
        6 => "[0-4]|[A-D]{3}".prop_map(Vec::from),
        1 => "\\PC{0,3}".prop_map(Vec::from),
        1 => vec(any::<u8>(), 0..3),
    ];
    let glued = (word, select(glue)).prop_map(|(word, glue)| [word, glue.into()].concat());
    vec(glued, 0..most).prop_map(|words| words.concat())
}
