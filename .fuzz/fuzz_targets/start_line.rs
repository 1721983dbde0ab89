#![no_main]

libfuzzer_sys::fuzz_target!(|line: &str| spield::invariants::start_line(line));
