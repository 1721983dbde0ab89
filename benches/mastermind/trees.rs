//! Whole game trees in CPU seconds, against the public solvers. Checks our totals too.

use std::process::Command;
use std::time::Instant;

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

/// A command, and what it must print.
type Solver = (Command, &'static str);

pub fn report(args: &Args) {
    println!("\n| tree | spiel | widmaN | mikemag | faster peer / spiel |");
    println!("|---|---|---|---|---|");
    for (colours, places, strategy, widmans_name, totals) in TREES {
        let mut ours = Command::new(SPIEL);
        ours.arg(format!(
            "analyse farben={colours} stellen={places} strategie={strategy}"
        ));
        let widman = args.widman.as_ref().filter(|_| !widmans_name.is_empty());
        let widman = widman.map(|program| {
            let repeats = if strategy.ends_with("=n") { "n" } else { "r" };
            let rules = format!("p{places}c{colours}{repeats}");
            let mut command = Command::new(program);
            command.args(["-r", &rules, "-s", widmans_name, "-S"]);
            (command, "Total")
        });
        // It has no optimal search, and looks for its data where it is started.
        let mikemag = args.mikemag.as_ref();
        let mikemag = mikemag.filter(|_| !strategy.starts_with("optimal"));
        let mikemag = mikemag.map(|folder| {
            let program = folder.join(format!("mastermind-{colours}x{places}-{strategy}"));
            let mut command = Command::new(program.canonicalize().unwrap());
            command.current_dir(folder);
            (command, "Complete.")
        });
        let cells = compare([Some((ours, totals)), widman, mikemag])
            .map(|cell| cell.map_or("-".into(), |value| format!("{value:.3}")));
        println!(
            "| {colours} × {places}, {strategy} | {} |",
            cells.join(" | ")
        );
    }
}

/// The medians of each solver's time, and of the faster peer's over ours. They take
/// turns, so that a machine whose speed drifts treats them alike.
fn compare(mut solvers: [Option<Solver>; 3]) -> [Option<f64>; 4] {
    let start = Instant::now();
    let mut rounds = Vec::new();
    while rounds.len() < 51 && start.elapsed().as_secs() < 20 {
        let [ours, widman, mikemag] = solvers
            .each_mut()
            .map(|solver| solver.as_mut().map(cpu_seconds));
        let peer = widman.into_iter().chain(mikemag).reduce(f64::min);
        let ratio = peer.zip(ours).map(|(peer, ours)| peer / ours);
        rounds.push([ours, widman, mikemag, ratio]);
    }
    [0, 1, 2, 3].map(|column| {
        let cells = rounds.iter().map(|round| round[column]);
        cells.collect::<Option<Vec<_>>>().map(median)
    })
}

/// User and system time.
fn cpu_seconds((command, expected): &mut Solver) -> f64 {
    let children = || {
        let usage = getrusage(UsageWho::RUSAGE_CHILDREN).unwrap();
        (usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6
    };
    let before = children();
    let outcome = run(command, "");
    assert!(
        outcome.code == Some(0) && outcome.out.contains(*expected),
        "{outcome:?}"
    );
    children() - before
}
