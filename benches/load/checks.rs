//! The checks of students' games, beside those of the `spiel` that `SPIEL_BASELINE` names.

use std::env;
use std::process::Command;
use std::time::Instant;

use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;

use crate::support::{SPIEL, median};

const BASELINE: &str = "SPIEL_BASELINE";
/// Each run has another seed, because the starts until 0 and 255 have been seen depend on it.
const SEEDS: [u64; 5] = [1, 2, 3, 4, 5];

/// What the program is, its task, its file in tests/tools/programs, and its arguments.
const PROGRAMS: [[&str; 4]; 4] = [
    [
        "right, in C, seeded with the time",
        "bits-programm",
        "bits.c",
        "clock",
    ],
    [
        "coin game in C that pauses",
        "muenzen-programm",
        "coins.c",
        "pauses",
    ],
    [
        "`rand() % 255` in C",
        "bits-programm",
        "bits.c",
        "clock mod-255",
    ],
    [
        "worst: right, in Python",
        "bits-programm",
        "bits.py",
        "praise",
    ],
];

pub fn report() {
    let folder = tempfile::tempdir().unwrap();
    let baseline = env::var(BASELINE).ok();
    println!("| program | verdict | s | CPU s | baseline: verdict | s | CPU s | times as fast |");
    for [what, task, file, arguments] in PROGRAMS {
        let source = format!("tests/tools/programs/{file}");
        let mut words = if file.ends_with(".py") {
            vec!["python3".to_owned(), source]
        } else {
            let program = format!("{}/program", folder.path().display());
            let built = Command::new("cc").args(["-o", &program, &source]).status();
            assert!(built.unwrap().success());
            vec![program]
        };
        words.extend(arguments.split(' ').map(String::from));

        let ours = Timing::of(SPIEL, task, &words, &SEEDS);
        // A baseline that waits for every pause takes minutes, so it runs once.
        match baseline
            .as_ref()
            .map(|spiel| Timing::of(spiel, task, &words, &SEEDS[..1]))
        {
            Some(theirs) => {
                let ratio = theirs.seconds / ours.seconds;
                println!(
                    "| {what} | {} | {} | {ratio:.1} |",
                    ours.cells(),
                    theirs.cells()
                );
            }
            None => println!("| {what} | {} | set {BASELINE} |", ours.cells()),
        }
    }
}

/// The medians of one program's checks.
struct Timing {
    verdicts: Vec<String>,
    seconds: f64,
    processor_seconds: f64,
}

impl Timing {
    fn of(spiel: &str, task: &str, program: &[String], seeds: &[u64]) -> Self {
        let mut verdicts = Vec::new();
        let (mut seconds, mut processor_seconds) = (Vec::new(), Vec::new());
        for seed in seeds {
            let (start, used_before) = (Instant::now(), processor_seconds_of_children());
            let mut check = Command::new(spiel);
            check.args(["pruefung", task, &format!("seed={seed}"), "--json", "--"]);
            let output = check.args(program).output().unwrap();
            seconds.push(start.elapsed().as_secs_f64());
            processor_seconds.push(processor_seconds_of_children() - used_before);
            let json: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
            verdicts.push(json["verdict"].as_str().unwrap().to_owned());
        }
        verdicts.dedup();
        Self {
            verdicts,
            seconds: median(seconds),
            processor_seconds: median(processor_seconds),
        }
    }

    fn cells(&self) -> String {
        let verdicts = self.verdicts.join(", ");
        format!(
            "{verdicts} | {:.1} | {:.1}",
            self.seconds, self.processor_seconds
        )
    }
}

fn processor_seconds_of_children() -> f64 {
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN).unwrap();
    (usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6
}
