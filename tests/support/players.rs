//! Programs as a student might write them, with their own idea of the rules.

use std::collections::HashMap;

use super::{Client, GUESS};

/// A game's guesses so far, each with the numbers of its hint.
pub type History = [(String, Vec<u32>)];

pub fn bits_hint(number: u32, operation: usize, guess: u32) -> u32 {
    [number & guess, number | guess, number ^ guess][operation].count_ones()
}

/// The smallest number that contradicts no hint.
pub fn smallest_possible(history: &History) -> String {
    let turns: Vec<(u32, u32)> = history
        .iter()
        .map(|(guess, hint)| (guess.parse().unwrap(), hint[0]))
        .collect();
    let fits = |number, operation| {
        turns
            .iter()
            .all(|&(guess, hint)| guess != number && bits_hint(number, operation, guess) == hint)
    };
    (0..256)
        .find(|&number| (0..3).any(|operation| fits(number, operation)))
        .unwrap()
        .to_string()
}

/// How many letters occur, and how many match.
pub fn code_hint(guess: &str, secret: &str) -> Vec<u32> {
    let occur = ('A'..='Z').map(|letter| {
        guess
            .matches(letter)
            .count()
            .min(secret.matches(letter).count())
    });
    let matching = guess.chars().zip(secret.chars()).filter(|(a, b)| a == b);
    vec![occur.sum::<usize>() as u32, matching.count() as u32]
}

pub fn classic_codes() -> Vec<String> {
    let code = |rank: usize| {
        [216, 36, 6, 1]
            .map(|unit| char::from(b'A' + (rank / unit % 6) as u8))
            .iter()
            .collect()
    };
    (0..1296).map(code).collect()
}

/// Knuth's minimax among the codes still possible, which needs six guesses at most.
pub fn possible_minimax() -> impl FnMut(&History) -> String {
    let codes = classic_codes();
    let mut known = HashMap::new();
    move |history| {
        let choose = || {
            let left: Vec<_> = codes
                .iter()
                .filter(|code| {
                    history
                        .iter()
                        .all(|(guess, hint)| code_hint(guess, code) == *hint)
                })
                .collect();
            let largest_part = |guess: &&&String| {
                let mut parts = HashMap::new();
                left.iter()
                    .for_each(|secret| *parts.entry(code_hint(guess, secret)).or_insert(0) += 1);
                parts.into_values().max()
            };
            left.iter().min_by_key(largest_part).unwrap().to_string()
        };
        known.entry(history.to_vec()).or_insert_with(choose).clone()
    }
}

/// Plays an exam that has been started, up to the first words of its verdict, which it returns.
pub fn sit_exam(client: &mut Client, mut strategy: impl FnMut(&History) -> String) -> &'static str {
    const VERDICTS: [&str; 2] = ["\nBestanden: ", "\nNicht bestanden: "];
    let mut history: Vec<(String, Vec<u32>)> = Vec::new();
    loop {
        let text = client.until_any(&[GUESS, "Ihr Vorschlag? ", VERDICTS[0], VERDICTS[1]]);
        if let Some(verdict) = VERDICTS.iter().find(|verdict| text.ends_with(*verdict)) {
            return verdict.trim_start();
        }
        if text.contains("Spiel ") {
            history.clear();
        } else if let Some((_, hint)) = history.last_mut() {
            let numbers = text
                .lines()
                .next()
                .unwrap()
                .split_once(':')
                .unwrap()
                .1
                .split([' ', ',']);
            *hint = numbers.filter_map(|word| word.parse().ok()).collect();
        }
        let guess = strategy(&history);
        client.line(&guess);
        history.push((guess, Vec::new()));
    }
}
