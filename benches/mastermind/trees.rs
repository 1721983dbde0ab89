//! Whole game trees in CPU seconds, against the public solvers. Checks our totals too.

use std::process::Command;

use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;

use crate::Args;
use crate::support::{SPIEL, median, run};

/// Colours, places, our strategy, widmaN's name for it if it is run, and what we must print.
const TREES: [(u32, u32, &str, &str, &str); 9] = [
    (8, 5, "minimax", "minmax", "Summe: 183966\nMaximum: 7\n"),
    (8, 5, "teile", "parts", "Summe: 181834\nMaximum: 8\n"),
    (6, 6, "minimax", "minmax", "Summe: 249695\nMaximum: 8\n"),
    (6, 6, "teile", "parts", "Summe: 244470\nMaximum: 8\n"),
    (6, 4, "optimal", "optimal", "Summe: 5625\n"),
    (7, 4, "optimal", "optimal", "Summe: 11228\n"),
    (8, 4, "optimal", "", "Summe: 20471\n"),
    (9, 4, "optimal", "", "Summe: 34666\n"),
    (10, 4, "optimal wiederholung=n", "optimal", "Summe: 26274\n"),
];

pub fn report(args: &Args) {
    println!("\n| tree | spiel | widmaN | mikemag | faster peer / spiel |");
    println!("|---|---|---|---|---|");
    for (colours, places, strategy, widmans_name, totals) in TREES {
        let start_line = format!("analyse farben={colours} stellen={places} strategie={strategy}");
        let ours = cpu_seconds(Command::new(SPIEL).arg(start_line), totals);
        let widman = args.widman.as_ref().filter(|_| !widmans_name.is_empty());
        let widman = widman.map(|program| {
            let rules = format!(
                "p{places}c{colours}{}",
                if strategy.ends_with("=n") { "n" } else { "r" }
            );
            cpu_seconds(
                Command::new(program).args(["-r", &rules, "-s", widmans_name, "-S"]),
                "Total",
            )
        });
        // It has no optimal search, and looks for its data where it is started.
        let mikemag = args
            .mikemag
            .as_ref()
            .filter(|_| !strategy.starts_with("optimal"))
            .map(|folder| {
                let program = folder.join(format!("mastermind-{colours}x{places}-{strategy}"));
                cpu_seconds(
                    Command::new(program.canonicalize().unwrap()).current_dir(folder),
                    "Complete.",
                )
            });
        let ratio = widman
            .into_iter()
            .chain(mikemag)
            .reduce(f64::min)
            .map(|peer| peer / ours);
        let [widman, mikemag, ratio] = [widman, mikemag, ratio]
            .map(|cell| cell.map_or("-".into(), |value| format!("{value:.2}")));
        println!(
            "| {colours} × {places}, {strategy} | {ours:.3} | {widman} | {mikemag} | {ratio} |"
        );
    }
}

/// The median of up to nine runs, or of as many as take ten seconds; user and system time.
fn cpu_seconds(command: &mut Command, expected: &str) -> f64 {
    let children = || {
        let usage = getrusage(UsageWho::RUSAGE_CHILDREN).unwrap();
        (usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6
    };
    let mut runs = Vec::new();
    while runs.len() < 9 && runs.iter().sum::<f64>() < 10.0 {
        let before = children();
        let outcome = run(command, "");
        runs.push(children() - before);
        assert!(
            outcome.code == Some(0) && outcome.out.contains(expected),
            "{outcome:?}"
        );
    }
    median(runs)
}
