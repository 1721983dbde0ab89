//! Neither the number nor the operation is printed beforehand.
//!
//! - It must occur: games whose secret is known begin without naming it.
//! - It is broken if every game has its own secret at one place of its first words, as a
//!   forgotten line for debugging does.

use std::collections::HashSet;

use super::game::BitsRecord;
use super::{operation, text};
use crate::course::check::talk::Transcript;
use crate::course::check::verdict::{Finding, Requirement};
use crate::games::bits::Operation;
use crate::strings::fold;

pub const REQUIREMENT: Requirement = Requirement {
    name: "secrecy",
    wording: text::must_keep_the_secret,
    half_points: 1,
};

/// One word is no secret by chance in games with so many different numbers.
const DIFFERENT_NUMBERS: usize = 4;

/// A game's first words, and the ways to write what they must not say.
struct Beginning {
    transcript: Transcript,
    words: Vec<String>,
    secret: Vec<String>,
}

pub fn judge(games: &[&BitsRecord]) -> Finding {
    let games = Vec::from_iter(games.iter().filter(|game| !game.misses.is_empty()));
    let with_numbers = games.iter().filter_map(|game| {
        let number = game.number()?;
        let spellings = [
            format!("{number}"),
            format!("{number:03}"),
            format!("{number:b}"),
            format!("{number:08b}"),
            format!("0b{number:b}"),
            format!("{number:x}"),
            format!("{number:02x}"),
            format!("0x{number:x}"),
            format!("0x{number:02x}"),
        ];
        Some(Beginning::new(game, spellings.into()))
    });
    let with_operations = games.iter().filter_map(|game| {
        let spellings = operation::of(game)?
            .word()
            .iter()
            .map(|&name| name.to_owned());
        Some(Beginning::new(game, spellings.collect()))
    });
    let operations = Operation::ALL.len();
    match find_leak(with_numbers.collect(), DIFFERENT_NUMBERS) {
        Finding::Met => match find_leak(with_operations.collect(), operations) {
            fault @ Finding::Fault(_) => fault,
            _ => Finding::Met,
        },
        finding => finding,
    }
}

/// A leak is a place at which every game has its own secret, with so many `different` ones.
fn find_leak(beginnings: Vec<Beginning>, different: usize) -> Finding {
    let Some(first) = beginnings.first() else {
        return Finding::NotReached;
    };
    let tells_at = |place: &usize| {
        beginnings
            .iter()
            .all(|beginning| beginning.tells_at(*place))
    };
    let Some(place) = (0..first.words.len()).find(tells_at) else {
        return Finding::Met;
    };
    let secrets: HashSet<_> = beginnings
        .iter()
        .map(|beginning| &beginning.secret)
        .collect();
    if secrets.len() < different {
        return Finding::NotReached;
    }
    let fault = text::tells_the_secret(&first.words[place]);
    first
        .transcript
        .fault(fault, text::expected_secrecy(beginnings.len()))
}

impl Beginning {
    /// The first words reach up to the first hint.
    fn new(game: &BitsRecord, secret: Vec<String>) -> Self {
        let transcript = game.transcript.up_to(game.misses[0].exchange + 1);
        let outputs = transcript.exchanges.iter().map(|exchange| &exchange.output);
        let words =
            outputs.flat_map(|output| output.split(|character: char| !character.is_alphanumeric()));
        let words = words.filter(|word| !word.is_empty()).map(fold).collect();
        Self {
            transcript,
            words,
            secret,
        }
    }

    fn tells_at(&self, place: usize) -> bool {
        self.words
            .get(place)
            .is_some_and(|word| self.secret.contains(word))
    }
}
