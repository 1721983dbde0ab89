//! One player's latency on an idle server, and beside clients that hog it.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpStream};
use std::thread;
use std::time::{Duration, Instant};

use crate::BITS;
use crate::support::{Daemon, GUESS, median, percentile};

const ROUNDS: usize = 5;
pub const SAMPLES: usize = 3000;

const HUGE_BOARD: (&str, &str) = (
    "assistent farben=16 stellen=8 wiederholung=j weiss=j\n",
    "ABCDEFGH 3 0\nzurueck\n",
);

/// What each hog sends first, and then again and again without waiting for an answer.
const HOGS: [(&str, &str); 8] = [
    HUGE_BOARD,
    HUGE_BOARD,
    ("", "analyse farben=8 stellen=6\n"),
    ("", "analyse farben=7 stellen=4 strategie=optimal\n"),
    ("", "analyse\n"),
    ("bits zahl=199 op=und\n", "17\n"),
    ("", "hilfe\n"),
    ("", "a line that never ends "),
];

pub fn report() {
    let daemon = Daemon::start(&[]);
    let round = |_| {
        let idle = latencies(&daemon, |samples| samples < SAMPLES);
        let hogs = HOGS.map(|hog| start_hog(&daemon, hog));
        thread::sleep(Duration::from_secs(1));
        let busy = latencies(&daemon, |samples| samples < SAMPLES);
        for hog in hogs {
            socket2::SockRef::from(&hog)
                .set_linger(Some(Duration::ZERO))
                .unwrap();
            hog.shutdown(Shutdown::Both)
                .expect("every hog was served to the end");
        }
        thread::sleep(Duration::from_secs(2));
        (idle, busy)
    };
    print_ratio("beside eight hogs", &Vec::from_iter((0..ROUNDS).map(round)));
}

/// Prints the medians over `rounds` of latencies on the idle and on the busy server.
pub fn print_ratio(setting: &str, rounds: &[(Vec<f64>, Vec<f64>)]) {
    let worst = |latencies: &[f64]| percentile(latencies.iter().copied(), 99);
    let idle = median(rounds.iter().map(|(idle, _)| worst(idle)));
    let busy = median(rounds.iter().map(|(_, busy)| worst(busy)));
    let ratios: Vec<String> = rounds
        .iter()
        .map(|(idle, busy)| format!("{:.1}", worst(busy) / worst(idle)))
        .collect();
    println!(
        "99th percentile in µs: idle {idle:.0}, {setting} {busy:.0} ({:.1}×; by round {})",
        busy / idle,
        ratios.join(" ")
    );
}

/// The microseconds of each round trip of a player who guesses once a millisecond.
pub fn latencies(daemon: &Daemon, go_on: impl Fn(usize) -> bool) -> Vec<f64> {
    let mut player = daemon.play(BITS);
    player.until(GUESS);
    let mut latencies = Vec::new();
    while go_on(latencies.len()) {
        thread::sleep(Duration::from_millis(1));
        let start = Instant::now();
        player.ask("17", GUESS);
        latencies.push(1e6 * start.elapsed().as_secs_f64());
    }
    latencies
}

/// Writes and reads as fast as the daemon lets it, until its socket is shut down.
fn start_hog(daemon: &Daemon, (first, again): (&'static str, &'static str)) -> TcpStream {
    let stream = TcpStream::connect(daemon.address(0)).unwrap();
    let mut reader = stream.try_clone().unwrap();
    let mut writer = stream.try_clone().unwrap();
    thread::spawn(move || {
        let flood = again.repeat(1000);
        writer.write_all(first.as_bytes()).unwrap();
        while writer.write_all(flood.as_bytes()).is_ok() {}
    });
    thread::spawn(move || while reader.read(&mut [0; 1 << 16]).is_ok_and(|count| count > 0) {});
    stream
}
