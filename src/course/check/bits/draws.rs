//! Which games show a secret that was drawn anew, and how many of those prove a gap.
//!
//! A program whose clock is out of our reach has one secret a second. Games that share a
//! secret in this way are one draw.

use std::collections::HashSet;

use super::game::BitsRecord;

/// The chance that a right program shows one particular gap. docs/checks.md adds them up.
pub const CHANCE_OF_BAD_LUCK: f64 = 1e-7;

/// So many draws prove a gap that a right program's draw would fill with this `chance`.
pub fn needed_for(chance: f64) -> usize {
    CHANCE_OF_BAD_LUCK.log(1.0 - chance).ceil() as usize
}

/// The games that began in a second of their own, or whose number no game just before them had.
pub fn among(games: &[BitsRecord]) -> Vec<&BitsRecord> {
    const SIDE_BY_SIDE: usize = 8;
    let is_new = |&(index, game): &(usize, &BitsRecord)| {
        let mut before = games[..index].iter().rev().take(SIDE_BY_SIDE);
        game.has_own_second || before.all(|other| other.number() != game.number())
    };
    let draws = games
        .iter()
        .enumerate()
        .filter(is_new)
        .map(|(_, game)| game);
    draws.filter(|game| game.number().is_some()).collect()
}

/// Whether the first games had so few numbers that each further one needs a second of its own.
pub fn need_real_seconds(games: &[BitsRecord]) -> bool {
    const FIRST_GAMES: usize = 4;
    let numbers = Vec::from_iter(
        games
            .iter()
            .filter_map(BitsRecord::number)
            .take(FIRST_GAMES),
    );
    numbers.len() == FIRST_GAMES && HashSet::<u8>::from_iter(numbers).len() <= FIRST_GAMES / 2
}

/// Whether every start draws anew, however soon it follows the one before.
pub fn come_with_every_start(games: &[BitsRecord]) -> bool {
    let numbers = Vec::from_iter(games.iter().filter_map(BitsRecord::number));
    let repeats = numbers.windows(2).filter(|pair| pair[0] == pair[1]).count();
    !need_real_seconds(games) && repeats <= 2
}
