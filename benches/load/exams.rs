//! A whole class sits a recorded exam at once, while one more student plays.

use std::collections::HashMap;
use std::net::SocketAddr;
use std::thread;
use std::time::Instant;

use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;
use tokio::task::JoinSet;

use crate::latency::{SAMPLES, latencies, print_ratio};
use crate::support::players::{bits_hint, smallest_possible};
use crate::support::{Daemon, enrol, spield};

const STUDENTS: usize = 300;
const ROUNDS: usize = 3;

/// The guess for each sequence of hints.
type Tree = HashMap<Vec<u32>, String>;

pub fn report() {
    let tree: &Tree = Box::leak(Box::new(decision_tree()));
    let round = |_| {
        // Not in the temporary directory, which may be memory where a sync costs nothing.
        let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let state = folder.path().to_str().unwrap();
        let tokens = enrol(state, STUDENTS);
        let daemon = Daemon::start(&["--state-dir", state]);
        let idle = latencies(&daemon, |samples| samples < SAMPLES);
        let address = daemon.address(0);
        let start = Instant::now();
        let class = thread::spawn(move || sit_exams(address, tokens, tree));
        let busy = latencies(&daemon, |_| !class.is_finished());
        class.join().unwrap();
        let stored = spield(&["results", "--state-dir", state])
            .out
            .matches(",bits,passed,1,4941,9,")
            .count();
        println!(
            "{stored} of {STUDENTS} exams stored in {:.1} s",
            start.elapsed().as_secs_f64()
        );
        assert_eq!(stored, STUDENTS);
        (idle, busy)
    };
    print_ratio("beside 300 exams", &Vec::from_iter((0..ROUNDS).map(round)));
}

/// Worked out beforehand, so that the students' thinking does not load the machine.
fn decision_tree() -> Tree {
    let mut tree = Tree::new();
    for (number, operation) in (0..768).map(|case| (case / 3, case as usize % 3)) {
        let mut history = Vec::new();
        let mut hints = Vec::new();
        loop {
            let guess = tree
                .entry(hints.clone())
                .or_insert_with(|| smallest_possible(&history))
                .clone();
            if guess == number.to_string() {
                break;
            }
            hints.push(bits_hint(number, operation, guess.parse().unwrap()));
            history.push((guess, hints[hints.len() - 1..].to_vec()));
        }
    }
    tree
}

#[tokio::main(flavor = "current_thread")]
async fn sit_exams(address: SocketAddr, tokens: Vec<String>, tree: &'static Tree) {
    let exams = tokens
        .into_iter()
        .map(|token| sit_exam(address, token, tree));
    exams.collect::<JoinSet<_>>().join_all().await;
}

async fn sit_exam(address: SocketAddr, token: String, tree: &Tree) {
    let (reader, mut writer) = TcpStream::connect(address).await.unwrap().into_split();
    writer
        .write_all(format!("pruefung bits zeilen=ja token={token}\n").as_bytes())
        .await
        .unwrap();
    let mut lines = BufReader::new(reader).lines();
    let mut hints = Vec::new();
    loop {
        let line = lines.next_line().await.unwrap().unwrap();
        assert!(!line.starts_with("Nicht "), "{line}");
        if line.starts_with("Bitte ") {
            writer
                .write_all(format!("{}\n", tree[&hints]).as_bytes())
                .await
                .unwrap();
        } else if let Some((_, hint)) = line
            .strip_prefix("Hinweis")
            .and_then(|rest| rest.split_once(": "))
        {
            hints.push(hint.parse().unwrap());
        } else if line.starts_with("Spiel ") {
            hints.clear();
        } else if line == "Gespeichert." {
            return;
        }
    }
}
