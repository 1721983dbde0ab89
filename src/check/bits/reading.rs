//! Finding the hint in a reply whose wording is the student's own.
//!
//! Every number in a reply is described in three ways, and the check keeps each
//! description for as long as the numbers that it picks fit a secret. In
//! `Versuch 3: 17 ergibt 1 (0-255)?`, the echo of the guess, the counter and the
//! range all stop fitting within a few guesses, and only the hint is left.

use std::collections::HashSet;

use super::super::words::{Words, number};

/// No sentence needs more, and a table of them should not slow the check down.
const MOST_NUMBERS: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Spot {
    FromStart(usize),
    FromEnd(usize),
    /// The how-manieth number behind this word.
    Behind(String, usize),
}

/// The numbers of a reply, from left to right, each under all its descriptions.
pub fn spots(reply: &str) -> Vec<(Spot, i64)> {
    let words = Words::of(reply);
    let count = words.numbers().count();
    let (mut found, mut index, mut behind) = (Vec::new(), 0, ("", 0));
    for word in &words.0 {
        let Some(value) = number(word) else {
            behind = (word, 0);
            continue;
        };
        if index < MOST_NUMBERS / 2 || count - index <= MOST_NUMBERS / 2 {
            let all = [
                Spot::FromStart(index),
                Spot::FromEnd(count - index),
                Spot::Behind(behind.0.into(), behind.1),
            ];
            found.extend(all.map(|spot| (spot, value)));
        }
        (index, behind.1) = (index + 1, behind.1 + 1);
    }
    found
}

/// The lines that have been seen in answer to a wrong guess, without their numbers.
#[derive(Default)]
pub struct Misses(HashSet<Vec<String>>);

impl Misses {
    pub fn learn(&mut self, reply: &str) {
        self.0.extend(reply.lines().map(shape));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// For a program that does not end with its game, but offers another.
    pub fn sounds_like_a_win(&self, reply: &str) -> bool {
        const WIN: &[&str] = &[
            "erraten",
            "richtig",
            "korrekt",
            "gewonnen",
            "gefunden",
            "geschafft",
            "glueckwunsch",
            "gratul*",
            "treffer",
            "volltreffer",
            "bravo",
            "correct",
            "right",
            "won",
            "win",
            "found",
            "guessed",
            "congrat*",
            "got",
        ];
        const NOT: &[&str] = &[
            "nicht", "kein*", "falsch", "leider", "fast", "not", "no", "t", "wrong", "almost",
        ];
        reply.lines().any(|line| {
            let words = Words::of(line);
            words.has(WIN) && !words.has(NOT) && !self.0.contains(&shape(line))
        })
    }
}

fn shape(line: &str) -> Vec<String> {
    let mut words = Words::of(line).0;
    words.retain(|word| number(word).is_none());
    words
}
