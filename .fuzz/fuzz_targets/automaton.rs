#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| spield::invariants::automaton(bytes));
