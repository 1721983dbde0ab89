//! A course's hand-ins in C, each with a game and a strategy, checked by `spiel hand-ins` and by
//! a plain loop. Then a course of ten times the size. `HAND_INS` changes the size of the first.

use std::path::Path;
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use crate::support::{SPIEL, run};

const HAND_INS: usize = 100;
const GAME: &str = include_str!("../../tests/tools/round/game.c");
const STRATEGY: &str = include_str!("../../tests/tools/round/strategy.c");
const TASKS: [&str; 2] = ["bits-programm", "bits"];

/// A variant of the hand-in.
#[derive(Clone, Copy)]
struct Variant {
    seed: &'static str,
    /// Whether the game miscounts, and the strategy forgets what it has ruled out.
    is_faulty: bool,
    /// Whether the strategy's file is tried first, and so meets the game's check too.
    has_strategy_first: bool,
}

pub fn report() {
    let count = env::var("HAND_INS").map_or(HAND_INS, |count| count.parse().unwrap());
    println!("| hand-ins in C, each with a game and a strategy | s | verdicts as expected |");
    let (first, again) = check_course(count);
    println!("| {count}, the same command again | {again:.1} | |");
    let one_by_one = count as f64 * mean_time_alone();
    println!("| {count}, baseline: one by one without a sandbox, from 10 | {one_by_one:.0} | |");
    let (tenfold, _) = check_course(10 * count);
    println!(
        "{:.1} times as fast as the baseline, and ten times as many take {:.1} times as long",
        one_by_one / first,
        tenfold / first
    );
}

/// Prints a row, and returns the seconds of a first and of a second run.
fn check_course(count: usize) -> (f64, f64) {
    let folder = tempfile::tempdir().unwrap();
    let mut list = "ID,Name,Matrikelnummer\n".to_owned();
    for id in 0..count {
        list += &format!("Teilnehmer/in{id},Konto {id},{id}\n");
        let own = format!("download/Konto {id}_{id}_assignsubmission_file");
        Variant::of(id).write(id, &folder.path().join(own));
    }
    fs::write(folder.path().join("list.csv"), list).unwrap();

    let timed_run = || {
        let arguments = "hand-ins blatt3 download --list list.csv --output graded".split(' ');
        let start = Instant::now();
        let outcome = run(Command::new(SPIEL).args(arguments).current_dir(&folder), "");
        assert_eq!(outcome.code, Some(0), "{outcome:?}");
        start.elapsed().as_secs_f64()
    };
    let first = timed_run();
    let mut grades = csv::Reader::from_path(folder.path().join("graded/grades.csv")).unwrap();
    let is_expected =
        |row: &csv::StringRecord| &row[3] == Variant::of(row[0].parse().unwrap()).verdict();
    let expected = grades.records().flatten().filter(is_expected).count();
    println!(
        "| {count} | {first:.0} | {expected} of {} |",
        TASKS.len() * count
    );
    (first, timed_run())
}

/// The baseline is told which file is for which task. Ten hand-ins have all variants in their shares.
fn mean_time_alone() -> f64 {
    const SCRIPT: &str = r#"cc -o program "$2" && "$0" pruefung "$1" --json -- ./program"#;
    let folder = tempfile::tempdir().unwrap();
    let start = Instant::now();
    for id in 0..10 {
        let variant = Variant::of(id);
        variant.write(id, folder.path());
        for (task, file) in TASKS.into_iter().zip(variant.files()) {
            let mut shell = Command::new("sh");
            shell.args(["-c", SCRIPT, SPIEL, task, file]);
            let outcome = run(shell.current_dir(&folder), "");
            let json: serde_json::Value = serde_json::from_str(&outcome.out).unwrap();
            assert_eq!(json["verdict"], variant.verdict());
        }
    }
    start.elapsed().as_secs_f64() / 10.0
}

impl Variant {
    /// Half of all games are seeded with the time alone, and one hand-in in ten is faulty.
    fn of(id: usize) -> Self {
        Self {
            seed: ["time(NULL)", "time(NULL) ^ getpid()"][id % 2],
            is_faulty: id.is_multiple_of(10),
            has_strategy_first: id % 10 >= 5,
        }
    }

    fn verdict(self) -> &'static str {
        if self.is_faulty { "failed" } else { "passed" }
    }

    /// The names of the game and the strategy.
    fn files(self) -> [&'static str; 2] {
        if self.has_strategy_first {
            ["spiel.c", "bits.c"]
        } else {
            ["bits.c", "strategie.c"]
        }
    }

    fn write(self, id: usize, folder: &Path) {
        let mut game = GAME.replace("getpid()", self.seed);
        let mut strategy = STRATEGY.to_owned();
        if self.is_faulty {
            game = game.replace("secret, tries)", "secret, tries - 1)");
            strategy = strategy.replace("|=", "=");
        }
        fs::create_dir_all(folder).unwrap();
        for (file, source) in self.files().into_iter().zip([game, strategy]) {
            // Equal hand-ins would be checked only once.
            let source = format!("/* {id} */\n#include <time.h>\n{source}");
            fs::write(folder.join(file), source).unwrap();
        }
    }
}
