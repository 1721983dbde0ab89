//! What a newcomer waits for beside clients that make a student's mistakes.

use std::process::{Child, Command};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use crate::support::{Client, Daemon, GUESS, MENU, median, status_of};

const ROUNDS: usize = 5;
const CLASSIC: &str = "farben=6 stellen=4 wiederholung=j weiss=j";
const ENDLESS: &str = "analyse farben=3 stellen=11 strategie=entropie\n";
pub const BUSY: &str = "keep-busy";

/// Starts the neighbours, and then calls the newcomer.
type Neighbours = fn(&Daemon, &mut dyn FnMut());
type Newcomer = fn(&mut Client);

pub fn report() {
    let rows: [(&str, Neighbours, &str, Newcomer); 11] = [
        (
            "20 that reconnect for `modus=gemein`",
            reconnecting,
            "two moves",
            two_moves,
        ),
        (
            "150 with `bitknacker` typed ahead",
            typed_ahead,
            "two moves",
            two_moves,
        ),
        (
            "six `optimal` after a hint",
            optimal,
            "two moves",
            two_moves,
        ),
        (
            "six `optimal` after a hint",
            optimal,
            "`pruefung geheimcode`",
            exam,
        ),
        (
            "60 that analyse `optimal` on 7 × 4",
            many_optimal,
            "an automaton's verdict",
            automaton,
        ),
        (
            "60 that do not read a list of 13 MB",
            long_lists,
            "two moves",
            two_moves,
        ),
        (
            "ten endless analyses",
            endless::<10>,
            "`analyse` 8 × 5",
            analysis,
        ),
        (
            "busy programs on every core",
            busy_machine,
            "`analyse` 8 × 5",
            analysis,
        ),
        (
            "20 that reconnect for `modus=gemein`",
            reconnecting,
            "`analyse` 8 × 5",
            analysis,
        ),
        (
            "500 endless analyses",
            endless::<500>,
            "two moves",
            two_moves,
        ),
        (
            "500 endless analyses",
            endless::<500>,
            "`analyse` 8 × 5",
            analysis,
        ),
    ];
    println!("| neighbours | newcomer | alone, ms | median, ms | worst, ms | ratio | peak, MiB |");
    for (setting, neighbours, name, newcomer) in rows {
        let rounds =
            |neighbours| Vec::from_iter((0..ROUNDS).map(|_| measure(neighbours, newcomer)));
        let alone = median(rounds(|_, newcomer| newcomer()).iter().map(|round| round.0));
        let beside = rounds(neighbours);
        let times = || beside.iter().map(|round| round.0);
        let typical = median(times());
        let worst = times().fold(0.0, f64::max);
        let peak = beside.iter().map(|round| round.1).max().unwrap() / 1024;
        println!(
            "| {setting} | {name} | {alone:.1} | {typical:.1} | {worst:.1} | {:.1} | {peak} |",
            typical / alone
        );
    }
    memory_returns();
}

/// On a new daemon, so that no guess is cached: milliseconds, and its peak in KiB.
fn measure(neighbours: Neighbours, newcomer: Newcomer) -> (f64, u64) {
    let daemon = Daemon::start(&[]);
    let mut time = 0.0;
    let address = daemon.address(0);
    neighbours(&daemon, &mut || {
        thread::sleep(Duration::from_secs(1));
        let start = Instant::now();
        let mut client = Client::connect(address);
        client.until(MENU);
        newcomer(&mut client);
        time = 1e3 * start.elapsed().as_secs_f64();
    });
    (time, status_of(daemon.id(), "VmHWM"))
}

/// A whole class types one line at the same moment, and just then another player moves.
pub fn report_on_a_class() {
    println!("| class | their line | alone, ms | median, ms | worst, ms | ratio |");
    for (size, line) in [
        (300, "analyse"),
        (900, "analyse"),
        (300, "bits modus=gemein\n15"),
    ] {
        let rounds = |size| Vec::from_iter((0..ROUNDS).map(|_| move_beside(size, line)));
        let alone = median(rounds(0));
        let beside = rounds(size);
        let worst = beside.iter().copied().fold(0.0, f64::max);
        let typical = median(beside);
        let ratio = typical / alone;
        println!("| {size} | {line:?} | {alone:.1} | {typical:.1} | {worst:.1} | {ratio:.1} |");
    }
}

/// The milliseconds of one Mastermind move, sent right behind the `line` of so many connected players.
fn move_beside(class_size: usize, line: &str) -> f64 {
    let daemon = Daemon::start(&[]);
    let mut class = Vec::from_iter((0..class_size).map(|_| daemon.connect()));
    class.iter_mut().for_each(|player| _ = player.until(MENU));
    let mut mover = daemon.play(&format!("mastermind {CLASSIC} strategie=minimax"));
    mover.until("vor? ");
    mover.ask("1", "überein? ");

    // The stop makes all lines arrive at once, however slowly this program sends them.
    let mut start = Instant::now();
    daemon.while_stopped(|| {
        class.iter_mut().for_each(|player| player.line(line));
        mover.line("0");
        start = Instant::now();
    });
    mover.until("vor? ");
    1e3 * start.elapsed().as_secs_f64()
}

fn two_moves(client: &mut Client) {
    client.ask(&format!("mastermind {CLASSIC} strategie=minimax"), "vor? ");
    client.ask("1", "überein? ");
    client.ask("0", "vor? ");
}

fn exam(client: &mut Client) {
    client.ask("pruefung geheimcode", "Ihr Vorschlag? ");
}

fn automaton(client: &mut Client) {
    client.ask(
        "pruefung donau\nstart: a\nziel: b\na golf b\nfertig",
        "Nicht bestanden: ",
    );
}

fn analysis(client: &mut Client) {
    client.ask("analyse farben=8 stellen=5", "Summe: 183966");
}

fn reconnecting(daemon: &Daemon, newcomer: &mut dyn FnMut()) {
    let done = AtomicBool::new(false);
    thread::scope(|scope| {
        for script in 0..20 {
            let done = &done;
            scope.spawn(move || {
                for guess in (script..).take_while(|_| !done.load(Relaxed)) {
                    let mut client = daemon.play("bits modus=gemein");
                    client.until(GUESS);
                    client.ask(&(guess % 256).to_string(), GUESS);
                }
            });
        }
        newcomer();
        done.store(true, Relaxed);
    });
}

fn typed_ahead(daemon: &Daemon, newcomer: &mut dyn FnMut()) {
    let lines = format!("bitknacker\n{}", "1 4\nzurueck\n".repeat(200));
    beside(daemon, 150, &lines, newcomer);
}

fn optimal(daemon: &Daemon, newcomer: &mut dyn FnMut()) {
    let lines = "assistent farben=9 stellen=4 wiederholung=j weiss=j strategie=optimal\n1!=A\n2!=B\nraten\n";
    beside(daemon, 6, lines, newcomer);
}

fn many_optimal(daemon: &Daemon, newcomer: &mut dyn FnMut()) {
    beside(
        daemon,
        60,
        "analyse farben=7 stellen=4 strategie=optimal",
        newcomer,
    );
}

fn long_lists(daemon: &Daemon, newcomer: &mut dyn FnMut()) {
    let names = ["a", "b", "c"].map(|letter| letter.repeat(20)).join(",");
    let lines = format!("assistent brett=klassisch symbole={names} stellen=12\nliste alle");
    beside(daemon, 60, &lines, newcomer);
}

fn endless<const COUNT: usize>(daemon: &Daemon, newcomer: &mut dyn FnMut()) {
    beside(daemon, COUNT, ENDLESS, newcomer);
}

fn beside(daemon: &Daemon, count: usize, lines: &str, newcomer: &mut dyn FnMut()) {
    let _neighbours = Vec::from_iter((0..count).map(|_| daemon.play(lines.trim_end())));
    newcomer();
}

fn busy_machine(_: &Daemon, newcomer: &mut dyn FnMut()) {
    let start = |_| {
        Command::new(std::env::current_exe().unwrap())
            .arg(BUSY)
            .spawn()
            .unwrap()
    };
    let programs: Vec<Child> = (0..thread::available_parallelism().unwrap().get())
        .map(start)
        .collect();
    newcomer();
    for mut program in programs {
        program.kill().unwrap();
        program.wait().unwrap();
    }
}

/// This program, started again. It stops by itself, in case nobody is left to end it.
pub fn keep_busy() {
    let start = Instant::now();
    while start.elapsed() < Duration::from_secs(60) {}
}

fn memory_returns() {
    let daemon = Daemon::start(&[]);
    daemon.play("analyse").until("Summe: ");
    let before = status_of(daemon.id(), "VmRSS");
    let searches = [(); 4].map(|()| daemon.play("analyse farben=4 stellen=6 strategie=optimal"));
    for mut search in searches {
        search.until("Summe: ");
    }
    let [peak, after] = ["VmHWM", "VmRSS"].map(|field| status_of(daemon.id(), field));
    println!(
        "KiB resident around four optimal searches: {before} before, {peak} at most, {after} after"
    );
}
