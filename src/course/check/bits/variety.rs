//! Judges whether the secret is drawn by chance. These are the only findings
//! that a right program can meet by bad luck; docs/checks.md has the arithmetic.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::time::{Duration, SystemTime};

use super::text;
use crate::course::check::text::proof;
use crate::course::check::verdict::Finding;
use crate::dialogue::Text;
use crate::games::bits::{self, Operation};

/// A pass needs so many different secrets, for faults that show only with some.
pub const DIFFERENT_SECRETS: usize = 10;

// So many independent draws prove that what none of them shows is missing.
const DRAWS_FOR_A_CONSTANT: usize = 4;
const DRAWS_FOR_FEW_SECRETS: usize = 16;
const DRAWS_FOR_A_BIT: usize = 19;
const DRAWS_FOR_AN_OPERATION: usize = 29;
const DRAWS_FOR_AN_EDGE: usize = 50;

/// The edges of the range, of which a program with `% 200` never reaches the upper one.
const EDGES: [RangeInclusive<u8>; 2] = [201..=255, 0..=54];

/// Java's first number drifts with a seed in milliseconds, once round in 11 seconds.
const SECONDS_TO_TRUST_QUICK_DRAWS: u64 = 12;

/// C's `time()` may lag this far behind the true second.
const CLOCK_LAG: Duration = Duration::from_millis(20);

/// The values that `time()` may have now.
pub fn second_of_the_clock() -> RangeInclusive<u64> {
    let now = since_1970();
    now.saturating_sub(CLOCK_LAG).as_secs()..=now.as_secs()
}

pub fn time_to_next_second() -> Duration {
    let into_the_second = since_1970().saturating_sub(CLOCK_LAG).subsec_nanos();
    Duration::from_secs(1) - Duration::from_nanos(into_the_second.into())
}

fn since_1970() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}

/// One game's secret.
pub struct Draw {
    pub number: u8,
    pub operation: Option<Operation>,
    pub seconds: RangeInclusive<u64>,
}

pub fn different_numbers<'a>(draws: impl IntoIterator<Item = &'a Draw>) -> usize {
    HashSet::<u8>::from_iter(draws.into_iter().map(|draw| draw.number)).len()
}

/// With `srand(time(NULL))`, the games of one second share one draw. So games count
/// as independent if their seconds do not overlap, or if their secrets differ.
fn independent(mut draws: Vec<&Draw>) -> usize {
    draws.sort_by_key(|draw| draw.seconds.end());
    let mut last_seconds: Vec<u64> = Vec::new();
    for draw in &draws {
        if last_seconds
            .last()
            .is_none_or(|last| last < draw.seconds.start())
        {
            last_seconds.push(*draw.seconds.end());
        }
    }
    match last_seconds[..] {
        [first, .., last] if last - first >= SECONDS_TO_TRUST_QUICK_DRAWS => {
            last_seconds.len().max(different_numbers(draws))
        }
        _ => last_seconds.len(),
    }
}

pub fn is_constant(draws: &[Draw]) -> bool {
    different_numbers(draws) == 1 && independent(Vec::from_iter(draws)) >= DRAWS_FOR_A_CONSTANT
}

/// Something that no secret so far has shown.
struct Gap {
    fault: Text,
    draws_needed: usize,
}

pub fn judge_numbers(draws: &[Draw]) -> Finding {
    let gaps = gaps(draws);
    let count = independent(Vec::from_iter(draws));
    let Some(gap) = gaps.iter().find(|gap| count >= gap.draws_needed) else {
        return if gaps.is_empty() {
            Finding::Met
        } else {
            Finding::NotReached
        };
    };
    let mut numbers: Vec<u8> = draws.iter().map(|draw| draw.number).collect();
    numbers.sort_unstable();
    let seen = text::numbers_seen(draws.len(), numbers[0], numbers[numbers.len() - 1]);
    let mut expected = vec![text::expected_all_numbers(count)];
    expected.extend(is_constant(draws).then(text::cause_no_seed));
    Finding::Fault(proof(gap.fault.clone(), seen, Text::join(expected, "\n")))
}

fn gaps(draws: &[Draw]) -> Vec<Gap> {
    let mut gaps = Vec::new();
    let mut note = |is_missing: bool, fault: Text, draws_needed| {
        if is_missing {
            gaps.push(Gap {
                fault,
                draws_needed,
            });
        }
    };
    let never = |is_so: &dyn Fn(u8) -> bool| !draws.iter().any(|draw| is_so(draw.number));
    let different = different_numbers(draws);
    note(
        different == 1,
        text::constant_number(),
        DRAWS_FOR_A_CONSTANT,
    );
    note(
        different < DIFFERENT_SECRETS,
        text::few_numbers(different),
        DRAWS_FOR_FEW_SECRETS,
    );
    note(
        never(&|number| number >= 128),
        text::never_within(128, u8::MAX),
        DRAWS_FOR_A_BIT,
    );
    for bit in (0..u8::BITS).rev() {
        for value in [0, 1] {
            let is_missing = never(&|number| number >> bit & 1 == value);
            note(
                is_missing,
                text::bit_is_never(1 << bit, value),
                DRAWS_FOR_A_BIT,
            );
        }
    }
    for edge in EDGES {
        let is_missing = never(&|number| edge.contains(&number));
        note(
            is_missing,
            text::never_within(*edge.start(), *edge.end()),
            DRAWS_FOR_AN_EDGE,
        );
    }
    gaps
}

pub fn judge_operations(draws: &[Draw]) -> Finding {
    let mut missing = Vec::from(Operation::ALL);
    missing.retain(|&operation| games_with(operation, draws) == 0);
    let count = independent(
        draws
            .iter()
            .filter(|draw| draw.operation.is_some())
            .collect(),
    );
    if missing.is_empty() {
        Finding::Met
    } else if count < DRAWS_FOR_AN_OPERATION {
        Finding::NotReached
    } else {
        let missing = Text::join(missing.into_iter().map(bits::text::operation), ", ");
        let expected = text::expected_all_operations(count);
        Finding::Fault(proof(
            text::operation_missing(missing),
            tally(draws),
            expected,
        ))
    }
}

pub fn tally(draws: &[Draw]) -> Text {
    let [and, or, xor] = Operation::ALL.map(|operation| games_with(operation, draws));
    text::operations_seen(and, or, xor)
}

fn games_with(operation: Operation, draws: &[Draw]) -> usize {
    draws
        .iter()
        .filter(|draw| draw.operation == Some(operation))
        .count()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dialogue::Dice;

    #[test]
    fn a_right_program_fails_less_than_once_in_ten_thousand_checks() {
        let all_miss = |chance: f64, draws: usize| (1.0 - chance).powi(draws as i32);
        let constant = all_miss(255.0 / 256.0, DRAWS_FOR_A_CONSTANT - 1);
        let few = (DIFFERENT_SECRETS - 1) as f64;
        let sets_of_few: f64 = (1..DIFFERENT_SECRETS)
            .map(|taken| 256.0 / taken as f64)
            .product();
        let few_secrets = sets_of_few * all_miss(1.0 - few / 256.0, DRAWS_FOR_FEW_SECRETS);
        let bit = 16.0 * all_miss(0.5, DRAWS_FOR_A_BIT);
        let edge: f64 = EDGES
            .map(|edge| all_miss(edge.len() as f64 / 256.0, DRAWS_FOR_AN_EDGE))
            .iter()
            .sum();
        // The secret 0 hides whether its operation is OR or XOR.
        let operation = 3.0 * all_miss(255.0 / 256.0 / 3.0, DRAWS_FOR_AN_OPERATION);
        let sum = constant + few_secrets + bit + edge + operation;
        assert!((6e-5..7e-5).contains(&sum), "{sum}");
    }

    fn draws(games: u64, games_a_second: u64, number: impl Fn(u64) -> u64) -> Vec<Draw> {
        let draw = |game| {
            let second = game / games_a_second;
            Draw {
                number: number(Dice::seeded(second).below(1 << 30)) as u8,
                operation: None,
                seconds: second..=second,
            }
        };
        (0..games).map(draw).collect()
    }

    #[test]
    fn the_games_of_one_second_prove_nothing() {
        let one_second = draws(100, 100, |chance| chance % 256);
        assert!(matches!(judge_numbers(&one_second), Finding::NotReached));
    }

    #[test]
    fn a_range_that_is_too_small_is_proved_and_the_whole_one_passes() {
        let judge = |number: fn(u64) -> u64| judge_numbers(&draws(50, 1, number));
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
            assert!(matches!(judge(number), Finding::Fault(_)));
        }
    }
}
