#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if let [game, bytes @ ..] = input {
        spield::invariants::game_input(usize::from(*game), bytes);
    }
});
