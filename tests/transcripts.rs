//! Replays every file in `tests/transcripts/`, and every `transcript` block of
//! the docs, against the real programs. That folder's README has the format.

mod support;

use std::fs;
use std::path::{Path, PathBuf};

use libtest_mimic::{Arguments, Trial};
use support::{Client, Daemon};

/// A line that stands for any number of lines.
const GAP: &str = "…\n";

fn main() {
    let mut trials = Vec::new();
    for path in files("tests/transcripts", "txt") {
        let name = path.file_stem().unwrap().to_string_lossy();
        trials.extend(trials_for(&name, &fs::read_to_string(&path).unwrap()));
    }
    for path in [".", "docs", "docs/solutions"]
        .into_iter()
        .flat_map(|folder| files(folder, "md"))
    {
        let name = path.file_name().unwrap().to_string_lossy();
        let text = fs::read_to_string(&path).unwrap();
        for (number, block) in text.split("```transcript\n").enumerate().skip(1) {
            trials.extend(trials_for(
                &format!("{name}#{number}"),
                block.split("```").next().unwrap(),
            ));
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

fn files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let paths = Path::new(folder)
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let mut paths: Vec<_> = paths
        .filter(|path| path.extension().is_some_and(|found| found == extension))
        .collect();
    paths.sort();
    paths
}

fn trials_for(name: &str, text: &str) -> Vec<Trial> {
    let (_comments, text) = text
        .split_once("$ ")
        .expect("a transcript has a command line");
    let (command, script) = text.split_once('\n').unwrap();
    type Way = fn(&str, &str);
    let (start_line, ways): (_, &[(&str, Way)]) = match command.strip_prefix("spiel") {
        Some(start_line) => (
            start_line.trim(),
            &[
                ("spiel", in_spiel),
                ("direct port", on_a_direct_port),
                ("menu", from_the_menu),
            ],
        ),
        None => ("menue", &[("telnet", on_a_direct_port)]),
    };
    let trial = |&(way, play): &(&str, Way)| {
        let start_line = start_line.to_owned();
        let script = script.to_owned();
        Trial::test(format!("{name} ({way})"), move || {
            play(&start_line, &script);
            Ok(())
        })
    };
    ways.iter().map(trial).collect()
}

fn in_spiel(start_line: &str, script: &str) {
    let (mut client, mut child) = Client::spiel(start_line);
    if replay(&mut client, script, "\n") {
        assert_eq!(client.rest(), "");
    }
    client.finish();
    let exam_failed = script.contains("Nicht bestanden: ") || script.contains("Not passed: ");
    assert_eq!(child.wait().unwrap().code(), Some(exam_failed.into()));
}

fn has_verdict(script: &str) -> bool {
    ["estanden: ", "assed: "]
        .iter()
        .any(|verdict| script.contains(verdict))
}

fn on_a_direct_port(start_line: &str, script: &str) {
    let daemon = Daemon::direct(start_line);
    let mut client = daemon.connect();
    if replay(&mut client, script, "\r\n") {
        // Only a daemon says that an exam was practice.
        assert_eq!(
            client.rest().lines().count(),
            usize::from(has_verdict(script))
        );
    }
}

fn from_the_menu(start_line: &str, script: &str) {
    let daemon = Daemon::start(&[]);
    let mut client = daemon.play(start_line);
    if replay(&mut client, script, "\r\n") {
        let remark = client.until(support::MENU);
        assert!(remark.lines().count() <= 2, "{remark}");
    }
}

/// Sends each «input» once all that stands before it has come. Returns whether
/// the script runs to the end of its game.
fn replay(client: &mut Client, script: &str, line_end: &str) -> bool {
    client.hide_progress = true;
    for turn in script.split_inclusive("»\n") {
        let (output, input) = match turn.strip_suffix("»\n") {
            Some(turn) => turn
                .rsplit_once('«')
                .map(|(output, input)| (output, Some(input)))
                .unwrap(),
            None => (turn, None),
        };
        for (index, piece) in output.split(GAP).enumerate() {
            match piece.replace('\n', line_end) {
                exactly if index == 0 => client.expect(exactly),
                later => _ = client.until(&later),
            }
        }
        if let Some(input) = input {
            client.line(input);
        }
    }
    !script.ends_with(GAP)
}
