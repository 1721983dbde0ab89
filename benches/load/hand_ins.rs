//! A course's hand-ins in C, checked by `spiel hand-ins` and by a plain loop.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use crate::support::{SPIEL, run};

const HAND_INS: usize = 100;
const GAME: &str = include_str!("../../tests/tools/round/game.c");

/// A variant of the game.
struct Kind {
    seed: &'static str,
    /// The source's words for the number of guesses.
    count: &'static str,
    verdict: &'static str,
    /// How many of the hand-ins are of this kind.
    share: usize,
}

const KINDS: [Kind; 4] = [
    Kind {
        seed: "time(NULL)",
        count: "tries",
        verdict: "passed",
        share: 45,
    },
    Kind {
        seed: "time(NULL)",
        count: "tries - 1",
        verdict: "failed",
        share: 5,
    },
    Kind {
        seed: "time(NULL) ^ getpid()",
        count: "tries",
        verdict: "passed",
        share: 45,
    },
    Kind {
        seed: "time(NULL) ^ getpid()",
        count: "tries - 1",
        verdict: "failed",
        share: 5,
    },
];

pub fn report() {
    let folder = tempfile::tempdir().unwrap();
    let kinds = mixed();
    fs::create_dir(folder.path().join("download")).unwrap();
    for (id, kind) in kinds.iter().enumerate() {
        // Equal sources would be checked only once.
        let source = format!("/* {id} */\n{}", kind.source());
        fs::write(folder.path().join(format!("download/{id:03}.c")), source).unwrap();
    }

    let start = Instant::now();
    let mut spiel = Command::new(SPIEL);
    spiel.args([
        "hand-ins",
        "bits-programm",
        "download",
        "--output",
        "graded",
    ]);
    let outcome = run(spiel.current_dir(&folder), "");
    let together = start.elapsed().as_secs_f64();
    assert_eq!(outcome.code, Some(0), "{outcome:?}");

    // The whole loop would take too long, so one of each kind stands for all of that kind.
    let mut one_by_one = 0.0;
    for kind in &KINDS {
        let start = Instant::now();
        assert_eq!(kind.check_alone(folder.path()), kind.verdict);
        one_by_one += start.elapsed().as_secs_f64() * kind.share as f64;
    }

    let grades = fs::read_to_string(folder.path().join("graded/grades.csv")).unwrap();
    let verdicts = grades
        .lines()
        .skip(1)
        .map(|row| row.split(',').nth(3).unwrap());
    let same = verdicts
        .zip(&kinds)
        .filter(|(verdict, kind)| *verdict == kind.verdict)
        .count();
    println!("| {HAND_INS} hand-ins in C, half of them seeded with the time alone | s |");
    println!("| `spiel hand-ins` | {together:.0} |");
    println!(
        "| baseline: one by one without a sandbox, from one of each of {} kinds | {one_by_one:.0} |",
        KINDS.len()
    );
    println!(
        "{:.1} times as fast, and {same} of {HAND_INS} verdicts are the same",
        one_by_one / together
    );
}

/// Each hand-in's kind, in an order that spreads the kinds evenly.
fn mixed() -> Vec<&'static Kind> {
    const STRIDE: usize = 37;
    let sorted = Vec::from_iter(
        KINDS
            .iter()
            .flat_map(|kind| std::iter::repeat_n(kind, kind.share)),
    );
    assert_eq!(sorted.len(), HAND_INS);
    (0..HAND_INS)
        .map(|place| sorted[place * STRIDE % HAND_INS])
        .collect()
}

impl Kind {
    fn source(&self) -> String {
        let game = GAME
            .replace("getpid()", self.seed)
            .replace("secret, tries)", &format!("secret, {})", self.count));
        format!("#include <time.h>\n{game}")
    }

    fn check_alone(&self, folder: &Path) -> String {
        fs::write(folder.join("bits.c"), self.source()).unwrap();
        let script = r#"cc -o bits bits.c && "$0" pruefung bits-programm --json -- ./bits"#;
        let outcome = run(
            Command::new("sh")
                .args(["-c", script, SPIEL])
                .current_dir(folder),
            "",
        );
        let json: serde_json::Value = serde_json::from_str(&outcome.out).unwrap();
        json["verdict"].as_str().unwrap().to_owned()
    }
}
