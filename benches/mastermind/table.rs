//! From the start line to the count after the first move, against plain memory traffic.

use std::hint::black_box;
use std::time::Instant;

use crate::support::{Client, MENU, median, status_of};

const RUNS: usize = 51;

/// Colours, places, repetition, entries, and a first move with a common answer.
const BOARDS: [(u32, u32, &str, u64, &str); 5] = [
    (16, 8, "j", 1 << 32, "ABCDEFGH 3 0"),
    (
        2,
        32,
        "j",
        1 << 32,
        "ABABABABABABABABABABABABABABABAB 30 16",
    ),
    (12, 12, "n", 479_001_600, "ABCDEFGHIJKL 12 1"),
    (10, 8, "j", 100_000_000, "ABCDEFGH 5 1"),
    (10, 9, "j", 1_000_000_000, "ABCDEFGHI 6 1"),
];

pub fn report() {
    println!(
        "| board | entries | spiel, ms | baseline, ms | ratio | ns per 1000 entries | bits per entry |"
    );
    println!("|---|---|---|---|---|---|---|");
    for (colours, places, repeats, entries, first_move) in BOARDS {
        let start_line =
            format!("assistent farben={colours} stellen={places} wiederholung={repeats} weiss=j");
        let runs: Vec<_> = (0..RUNS)
            .map(|_| (strike(&start_line, first_move), baseline(entries)))
            .collect();
        let ours = median(runs.iter().map(|((seconds, _), _)| *seconds));
        let theirs = median(runs.iter().map(|(_, seconds)| *seconds));
        let ratio = median(runs.iter().map(|((ours, _), theirs)| ours / theirs));
        let bytes = runs.iter().map(|((_, bytes), _)| *bytes).max().unwrap();
        println!(
            "| {colours} × {places}, repetition {repeats} | {entries} | {:.1} | {:.1} | {:.2} | {:.0} | {:.3} |",
            1e3 * ours,
            1e3 * theirs,
            ratio,
            1e12 * ours / entries as f64,
            8.0 * bytes as f64 / entries as f64,
        );
    }
}

/// The seconds taken, and the peak memory in bytes beyond that of the idle program.
fn strike(start_line: &str, first_move: &str) -> (f64, u64) {
    let (mut client, mut spiel) = Client::spiel("menue");
    client.until(MENU);
    let idle = status_of(spiel.id(), "VmRSS");
    let start = Instant::now();
    client.ask(start_line, "Befehl? ");
    let count = client.ask(first_move, "Befehl? ");
    let seconds = start.elapsed().as_secs_f64();
    assert!(
        count.starts_with("Noch möglich: ") && !count.contains("Widerspruch"),
        "{count}"
    );
    let peak = status_of(spiel.id(), "VmHWM");
    client.finish();
    spiel.wait().unwrap();
    (seconds, 1024 * (peak - idle))
}

/// Gets the same memory in the same way as the table, and writes each word once.
fn baseline(entries: u64) -> f64 {
    let start = Instant::now();
    let mut map = memmap2::MmapMut::map_anon(entries.div_ceil(64) as usize * 8).unwrap();
    #[cfg(target_os = "linux")]
    let _ = map.advise(memmap2::Advice::HugePage);
    let words: &mut [u64] = bytemuck::cast_slice_mut(&mut map);
    words.fill(black_box(0x5555_5555_5555_5555));
    black_box(words);
    start.elapsed().as_secs_f64()
}
