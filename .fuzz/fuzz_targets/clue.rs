#![no_main]

libfuzzer_sys::fuzz_target!(|line: &str| spield::invariants::clue(line));
