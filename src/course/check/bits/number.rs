//! The number is drawn from all of 0 to 255.
//!
//! - It must occur: 10 different numbers, among which every bit is both 0 and 1, one is
//!   below 55 and one above 200. `survey` then looks for 0 and 255 themselves.
//! - It is broken by a gap that lasts for more draws than chance allows, and by a game that
//!   gives right hints although no number from 0 to 255 ends it.

use std::collections::BTreeSet;

use super::game::BitsRecord;
use super::{draws, mistakes, text};
use crate::course::check::text::proof;
use crate::course::check::verdict::{Finding, Requirement};
use crate::dialogue::Text;

pub const REQUIREMENT: Requirement = Requirement {
    name: "number",
    wording: text::must_draw_the_number,
    half_points: 2,
};

/// A pass needs so many different numbers, for faults that show only with some.
const DIFFERENT_NUMBERS: usize = 10;
const DRAWS_FOR_A_CONSTANT: usize = 5;
const DRAWS_FOR_FEW_NUMBERS: usize = 16;

/// Something that no number so far has shown.
struct Gap {
    fault: Text,
    draws_needed: usize,
}

/// The finding is `Met` as soon as the games leave no gap.
pub fn judge(games: &[BitsRecord]) -> Finding {
    let can_be_won = games.iter().any(|game| game.hit().is_some());
    let is_above_255 = |game: &&BitsRecord| {
        let is_all_read = game.is_unwinnable() && game.hints.len() == game.misses.len();
        // With AND, the higher bits do not show in the hints.
        is_all_read && mistakes::higher_ones(&game.hints).is_some_and(|ones| ones > 0 || can_be_won)
    };
    if let Some(game) = games.iter().find(is_above_255) {
        return game
            .transcript
            .fault(text::above_255(), text::expected_a_byte());
    }
    judge_gaps(&numbers_in(games), draws::among(games).len())
}

pub fn numbers_in(games: &[BitsRecord]) -> BTreeSet<u8> {
    games.iter().filter_map(BitsRecord::number).collect()
}

fn judge_gaps(numbers: &BTreeSet<u8>, draws: usize) -> Finding {
    let gaps = gaps(numbers);
    let proved = gaps.iter().find(|gap| draws >= gap.draws_needed);
    let (Some(gap), Some(&least), Some(&most)) = (proved, numbers.first(), numbers.last()) else {
        return Finding::met_if(gaps.is_empty());
    };
    let mut expected = vec![text::expected_all_numbers(draws)];
    expected.extend((least == most).then(text::cause_no_seed));
    let seen = text::numbers_seen(draws, least, most);
    Finding::Fault(proof(gap.fault.clone(), seen, Text::join(expected, "\n")))
}

fn gaps(numbers: &BTreeSet<u8>) -> Vec<Gap> {
    let mut gaps = Vec::new();
    let mut note = |fault: Text, draws_needed| {
        gaps.push(Gap {
            fault,
            draws_needed,
        })
    };
    if numbers.len() == 1 {
        note(text::constant_number(), DRAWS_FOR_A_CONSTANT);
    }
    if numbers.len() < DIFFERENT_NUMBERS {
        note(text::few_numbers(numbers.len()), DRAWS_FOR_FEW_NUMBERS);
    }
    for range in [128..=255, 201..=255, 0..=54] {
        if numbers.range(range.clone()).next().is_none() {
            let fault = text::never_within(*range.start(), *range.end());
            note(fault, draws::needed_for(range.len() as f64 / 256.0));
        }
    }
    for bit in (0..u8::BITS).rev() {
        for value in [0, 1] {
            if numbers.iter().all(|number| number >> bit & 1 != value) {
                note(text::bit_is_never(1 << bit, value), draws::needed_for(0.5));
            }
        }
    }
    gaps
}

#[cfg(test)]
mod tests {
    use super::super::survey;
    use super::*;
    use crate::dialogue::Dice;

    #[test]
    fn a_right_program_fails_less_than_once_in_ten_thousand_checks() {
        let all_miss = |chance: f64, draws: usize| (1.0 - chance).powi(draws as i32);
        let constant = all_miss(255.0 / 256.0, DRAWS_FOR_A_CONSTANT - 1);
        let few = (DIFFERENT_NUMBERS - 1) as f64;
        let sets_of_few: f64 = (1..DIFFERENT_NUMBERS)
            .map(|taken| 256.0 / taken as f64)
            .product();
        let few_numbers = sets_of_few * all_miss(1.0 - few / 256.0, DRAWS_FOR_FEW_NUMBERS);
        let operations = 3;
        let other_gaps = gaps(&BTreeSet::new()).len() - 1 + operations;
        let ends = 2.0 * all_miss(1.0 / 256.0, survey::STARTS);
        let sum = constant + few_numbers + other_gaps as f64 * draws::CHANCE_OF_BAD_LUCK + ends;
        assert!((7.8e-5..7.9e-5).contains(&sum), "{sum}");
    }

    #[test]
    fn a_range_that_is_too_small_is_proved_and_the_whole_one_passes() {
        let judge = |number: fn(u64) -> u64| {
            let mut dice = Dice::seeded(1);
            let numbers = (0..70).map(|_| number(dice.below(1 << 30)) as u8);
            judge_gaps(&numbers.collect(), 70)
        };
        assert!(matches!(judge(|chance| chance % 256), Finding::Met));
        let too_small: [fn(u64) -> u64; 6] = [
            |_| 42,
            |chance| chance % 128,
            |chance| chance % 200,
            |chance| chance % 128 * 2,
            |chance| 100 + chance % 156,
            |chance| chance % 2 * 255,
        ];
        for number in too_small {
            assert!(judge(number).is_fault());
        }
    }
}
