#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if let [piece, bytes @ ..] = input {
        spield::invariants::codec(bytes, usize::from(*piece));
    }
});
