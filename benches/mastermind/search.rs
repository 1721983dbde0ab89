//! Boards past the table: whole games, Number Mind, estimates, and play from a sample.

use std::process::Command;
use std::time::Instant;

use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use crate::Args;
use crate::plain_search::{Move, Search, score};
use crate::support::{Client, MENU, median, percentile, run};

const EULER_185: &str = include_str!("../../tests/fixtures/number-mind.txt");

fn random_code(colours: u8, places: usize, dice: &mut ChaCha8Rng) -> Vec<u8> {
    (0..places).map(|_| dice.random_range(0..colours)).collect()
}

fn show(code: &[u8], first: u8) -> String {
    code.iter().map(|peg| char::from(first + peg)).collect()
}

fn with_spiel<T>(work: impl FnOnce(&mut Client) -> T) -> T {
    let (mut client, mut spiel) = Client::spiel("menue");
    client.until(MENU);
    let result = work(&mut client);
    client.finish();
    spiel.wait().unwrap();
    result
}

/// The guesses that `mastermind` takes, the right one included, and its slowest move in seconds.
fn play(client: &mut Client, keys: &str, secret: &[u8]) -> (f64, f64) {
    let mut line = format!("mastermind wiederholung=j weiss=j {keys}");
    let mut guesses = 1.0;
    let mut slowest = 0_f64;
    loop {
        let start = Instant::now();
        client.line(&line);
        let text = client.until_any(&["vor? ", "Einverstanden? "]);
        slowest = slowest.max(start.elapsed().as_secs_f64());
        let Some((_, rest)) = text.split_once("Mein Vorschlag: ") else {
            assert!(text.contains(&show(secret, b'A')));
            client.ask("", MENU);
            return (guesses, slowest);
        };
        let guess = Vec::from_iter(rest.bytes().take(secret.len()).map(|letter| letter - b'A'));
        let (occur, matching) = score(&guess, secret);
        guesses += f64::from(guess != secret);
        line = format!("{matching}s {}w", occur - matching);
    }
}

pub fn games() {
    println!(
        "\n| board | games | spiel, ms | plain search, ms | plain / spiel | games that it gave up |"
    );
    for (colours, places, games) in [(12, 12, 200), (16, 16, 40), (26, 16, 20)] {
        let mut dice = ChaCha8Rng::seed_from_u64(1);
        let mut ours = 0.0;
        let mut theirs = 0.0;
        let mut given_up = 0;
        with_spiel(|client| {
            for seed in 0..games {
                let secret = random_code(colours, places, &mut dice);
                let start = Instant::now();
                play(
                    client,
                    &format!("farben={colours} stellen={places} seed={seed}"),
                    &secret,
                );
                ours += 1e3 * start.elapsed().as_secs_f64() / f64::from(games);
                let mut moves = Vec::<Move>::new();
                let start = Instant::now();
                while moves.last().is_none_or(|(guess, ..)| *guess != secret) {
                    let mut order = Vec::from_iter(0..colours);
                    order.shuffle(&mut dice);
                    let Some(guess) = Search::any_code(&moves, order, places) else {
                        given_up += 1;
                        break;
                    };
                    let (occur, matching) = score(&guess, &secret);
                    moves.push((guess, occur, matching));
                }
                theirs += 1e3 * start.elapsed().as_secs_f64() / f64::from(games);
            }
        });
        println!(
            "| {colours} × {places} | {games} | {ours:.1} | {theirs:.1} | {:.1} | {given_up} |",
            theirs / ours
        );
    }
}

pub fn means(games: u32) {
    println!("\n| board, `erwartung` | games | mean guesses | standard error | slowest move, s |");
    for (colours, places) in [(10, 7), (12, 8)] {
        let mut dice = ChaCha8Rng::seed_from_u64(1);
        let keys =
            |seed| format!("farben={colours} stellen={places} strategie=erwartung seed={seed}");
        let played = with_spiel(|client| {
            Vec::from_iter((0..games).map(|seed| {
                play(
                    client,
                    &keys(seed),
                    &random_code(colours, places, &mut dice),
                )
            }))
        });
        let count = f64::from(games);
        let mean = played.iter().map(|game| game.0).sum::<f64>() / count;
        let variance = played
            .iter()
            .map(|game| (game.0 - mean).powi(2))
            .sum::<f64>()
            / (count - 1.0);
        let slowest = played.iter().map(|game| game.1).fold(0.0, f64::max);
        println!(
            "| {colours} × {places} | {games} | {mean:.3} | {:.3} | {slowest:.2} |",
            (variance / count).sqrt()
        );
    }
}

pub fn number_mind(args: &Args) {
    println!(
        "\n| puzzle | typed in, s | solved afresh, ms | CP-SAT, ms | CP-SAT / spiel | count |"
    );
    let mut dice = ChaCha8Rng::seed_from_u64(1);
    // Like the original: 22 moves that each match in one to three places, or in none just once.
    let mut generated = || {
        let secret = random_code(10, 16, &mut dice);
        let wanted = EULER_185
            .lines()
            .map(|line| line.split(' ').nth(1).unwrap().parse::<usize>().unwrap());
        let mut guess = |matching| {
            std::iter::repeat_with(|| random_code(10, 16, &mut dice))
                .find(|guess| score(guess, &secret).1 == matching)
                .unwrap()
        };
        String::from_iter(
            wanted.map(|matching| format!("{} {matching}\n", show(&guess(matching), b'0'))),
        )
    };
    let puzzles = [("Project Euler 185", EULER_185.to_owned())]
        .into_iter()
        .chain((0..6).map(|_| ("generated", generated())));
    for (name, puzzle) in puzzles {
        let (typed, ours, count) = with_spiel(|client| {
            client.ask(
                "assistent symbole=0123456789 stellen=16 wiederholung=j weiss=n",
                "Befehl? ",
            );
            let start = Instant::now();
            puzzle
                .lines()
                .for_each(|line| _ = client.ask(line, "Befehl? "));
            let typed = start.elapsed().as_secs_f64();
            let mut count = String::new();
            // Taking an entry back makes it count all solutions from the start.
            let times = Vec::from_iter((0..5).map(|_| {
                client.ask(puzzle.lines().next().unwrap(), "Befehl? ");
                let start = Instant::now();
                count = client.ask("zurueck", "Befehl? ");
                1e3 * start.elapsed().as_secs_f64()
            }));
            (typed, median(times), count)
        });
        let theirs = args.python.as_ref().map_or(f64::NAN, |python| {
            let printed = run(
                Command::new(python).arg("benches/mastermind/cp_sat.py"),
                &puzzle,
            )
            .out;
            let (solutions, seconds) = printed
                .rsplit_once("solutions ")
                .unwrap()
                .1
                .trim()
                .split_once(' ')
                .unwrap();
            assert!(
                count.contains("etwa")
                    || count.starts_with(&format!("Noch möglich: {solutions}\n")),
                "{count}"
            );
            1e3 * seconds.parse::<f64>().unwrap()
        });
        println!(
            "| {name} | {typed:.1} | {ours:.1} | {theirs:.0} | {:.1} | {} |",
            theirs / ours,
            count.lines().next().unwrap()
        );
    }
}

/// The boards are just past the table, which more memory lets count them exactly.
pub fn estimates() {
    println!("\n| board | estimates | median error | worst error |");
    for (colours, places) in [(12, 9), (26, 7), (5, 14)] {
        let mut dice = ChaCha8Rng::seed_from_u64(1);
        let mut errors = Vec::new();
        let keys = format!("assistent farben={colours} stellen={places} wiederholung=j weiss=j");
        for seed in 0..4 {
            let mut players = ["", "--table-memory 1024"]
                .map(|flag| Client::spiel(&format!("{flag} {keys} seed={seed}")));
            players
                .iter_mut()
                .for_each(|(client, _)| _ = client.until("Befehl? "));
            let secret = random_code(colours, places, &mut dice);
            for _ in 0..7 {
                let guess = random_code(colours, places, &mut dice);
                let (occur, matching) = score(&guess, &secret);
                let line = format!("{} {occur} {matching}", show(&guess, b'A'));
                let [searched, exact] = players
                    .each_mut()
                    .map(|(client, _)| client.ask(&line, "Befehl? "));
                let number = |text: &str| {
                    text.lines()
                        .next()
                        .unwrap()
                        .rsplit(' ')
                        .next()
                        .unwrap()
                        .parse::<f64>()
                        .unwrap()
                };
                match searched.contains("etwa") {
                    true => errors.push(100.0 * (number(&searched) / number(&exact) - 1.0).abs()),
                    false => assert_eq!(searched, exact),
                }
            }
            for (mut client, mut spiel) in players {
                client.finish();
                spiel.wait().unwrap();
            }
        }
        let typical = percentile(errors.iter().copied(), 50);
        let worst = errors.iter().copied().fold(0.0, f64::max);
        println!(
            "| {colours} × {places} | {} | {typical:.1} % | {worst:.0} % |",
            errors.len()
        );
    }
}
