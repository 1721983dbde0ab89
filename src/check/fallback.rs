//! `bits-ersatz`: given guesses and their hints, does it name a number that fits them all?

use std::time::{Duration, Instant};

use super::process::{Program, State};
use super::report::{self, Exchange, Notes, Stop};
use super::words::Words;
use super::{Setting, text};
use crate::dialogue::{Dice, Text, join};
use crate::games::bits::{self, Operation, Secret, numbers};

/// Up to this length, every single hint is made to matter once.
const THOROUGH_UP_TO: usize = 8;
const LONGEST: usize = 40;
const TIME_LIMIT: Duration = Duration::from_secs(25);

/// Wrong guesses, each with its hint.
type History = Vec<(u8, u8)>;

pub fn check(setting: &mut Setting, notes: &mut Notes) -> Result<Text, Stop> {
    notes.unchecked.push(text::author_unseen());
    let (histories, began) = (histories(&mut setting.dice), Instant::now());
    let program = Program {
        errors_apart: true,
        ..setting.program
    };
    setting.job.plan(histories.len() as u64);
    let mut tried = 0;
    for history in histories
        .iter()
        .take_while(|_| began.elapsed() < TIME_LIMIT)
    {
        judge(program, history)?;
        setting.job.advance(1);
        tried += 1;
    }
    let longest = histories[tried - 1].len();
    if tried < histories.len() {
        notes.unchecked.push(text::longer_histories(longest));
    }
    Ok(text::fallback_passed(tried, longest))
}

fn judge(program: Program, history: &History) -> Result<(), Stop> {
    let lines: String = history
        .iter()
        .map(|(guess, hint)| format!("{guess} {hint}\n"))
        .collect();
    let mut process = program.start()?;
    let (output, state) = process.feed(&lines);
    let mut digits = Words::of(&output)
        .0
        .into_iter()
        .filter_map(|word| word.parse::<i64>().ok());
    let fits: Vec<u8> = numbers(&fitting(history)).collect();
    let (requirement, why) = match (&state, digits.next_back().map(u8::try_from)) {
        (State::Broken(fault), _) => (fault.clone(), None),
        (State::Exited(_), Some(Ok(number))) if fits.contains(&number) => return Ok(()),
        (State::Exited(_), Some(Ok(number))) => (
            text::must_fit_all(number),
            Some(objections(number, history)),
        ),
        (State::Exited(_), _) => (text::must_name_a_number(), None),
        _ => (text::must_stop_at_the_end(), None),
    };
    let exchange = Exchange {
        input: Some(format!("{lines}^D")),
        output,
    };
    let mut evidence = vec![report::dialogue(&[exchange], |_| true, &state)];
    evidence.extend(report::excerpt(&process.errors(), text::error_line));
    evidence.extend(why);
    let expected = text::expected_one_of(fits.len(), &join(fits.iter().take(8), ", "));
    Err(Stop::failed(
        requirement,
        Text::join(evidence, "\n"),
        expected,
    ))
}

/// For each operation, the first line that rules `number` out.
fn objections(number: u8, history: &History) -> Text {
    let objections = Operation::ALL.into_iter().filter_map(|operation| {
        let secret = Secret { number, operation };
        let &(guess, hint) = history
            .iter()
            .find(|&&(guess, hint)| secret.hint(guess) != Some(hint))?;
        let name = bits::text::operation(operation);
        Some(match secret.hint(guess) {
            Some(other) => text::other_hint_under(name, number, guess, other, hint),
            None => text::already_guessed(name, number),
        })
    });
    Text::join(objections, "\n")
}

fn fitting(history: &[(u8, u8)]) -> Vec<Secret> {
    let mut secrets = Secret::all();
    secrets.retain(|secret| {
        history
            .iter()
            .all(|&(guess, hint)| secret.hint(guess) == Some(hint))
    });
    secrets
}

/// Shortest first, so that the first failure is the easiest to follow.
fn histories(dice: &mut Dice) -> Vec<History> {
    let mut histories = vec![Vec::new()];
    for length in 1..=LONGEST {
        let telling = match length {
            ..=THOROUGH_UP_TO => (0..length).collect(),
            ..=12 | LONGEST => vec![0, length - 1],
            _ => vec![dice.below(length as u64) as usize],
        };
        histories.extend(telling.into_iter().flat_map(|at| twins(length, at, dice)));
    }
    for length in [1, 2, 3, 4, 5, 6] {
        histories.extend([false, true].map(|largest| with_a_tempting_guess(length, largest, dice)));
    }
    histories.sort_by_key(Vec::len);
    histories
}

/// Two histories that differ only in the hint `at`, and that no number fits both
/// of. A program that overlooks that hint answers both alike, and so one wrongly.
fn twins(length: usize, at: usize, dice: &mut Dice) -> [History; 2] {
    loop {
        let first = dice.pick(&Secret::all());
        let second = Secret {
            number: first.number
                ^ 1 << dice.below(8)
                ^ 1 << dice.below(8)
                ^ (dice.below(2) as u8) << dice.below(8),
            ..first
        };
        let wrong = (0..=u8::MAX).filter(|guess| ![first.number, second.number].contains(guess));
        let (mut guesses, telling): (Vec<u8>, Vec<u8>) =
            wrong.partition(|&guess| first.hint(guess) == second.hint(guess));
        if telling.is_empty() || guesses.len() < length {
            continue;
        }
        dice.shuffle(&mut guesses);
        guesses.truncate(length);
        guesses[at] = dice.pick(&telling);
        let twins = [first, second].map(|secret| played(secret, &guesses));
        let [a, b] = twins.each_ref().map(|history| fitting(history));
        if !numbers(&a).any(|number| numbers(&b).any(|other| other == number)) {
            return twins;
        }
    }
}

/// A history whose smallest or largest fitting number would be its last guess,
/// if that were not known to be wrong.
fn with_a_tempting_guess(length: usize, largest: bool, dice: &mut Dice) -> History {
    loop {
        let secret = dice.pick(&Secret::all());
        let guesses: Vec<u8> = (0..length).map(|_| dice.below(256) as u8).collect();
        let history = played(secret, &guesses);
        let mut tempting = Secret::all().into_iter().filter(|other| {
            history
                .iter()
                .all(|&(guess, hint)| other.ones(guess) == hint)
        });
        let extreme = if largest {
            tempting.next_back()
        } else {
            tempting.next()
        };
        if history.len() == length
            && extreme.is_some_and(|extreme| guesses.contains(&extreme.number))
        {
            return history;
        }
    }
}

fn played(secret: Secret, guesses: &[u8]) -> History {
    guesses
        .iter()
        .filter_map(|&guess| Some((guess, secret.hint(guess)?)))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    type Fits<'a> = &'a dyn Fn(u8, &History) -> bool;

    fn under(operations: &[Operation], number: u8, lines: &[(u8, u8)]) -> bool {
        operations.iter().any(|&operation| {
            lines
                .iter()
                .all(|&(guess, hint)| Secret { number, operation }.hint(guess) == Some(hint))
        })
    }

    #[test]
    fn the_histories_show_up_each_usual_mistake_and_no_right_answer() {
        let all = Operation::ALL;
        let mistakes: [(&str, Fits); 7] = [
            ("mixes operations", &|number, history| {
                history.iter().all(|&line| under(&all, number, &[line]))
            }),
            ("forgets XOR", &|number, history| {
                under(&all[..2], number, history)
            }),
            ("skips the first", &|number, history| {
                under(&all, number, history.get(1..).unwrap_or_default())
            }),
            ("skips the last", &|number, history| {
                under(&all, number, &history[..history.len().saturating_sub(1)])
            }),
            ("keeps ten", &|number, history| {
                under(&all, number, &history[..history.len().min(10)])
            }),
            ("keeps the last 32", &|number, history| {
                under(&all, number, &history[history.len().saturating_sub(32)..])
            }),
            ("names a wrong guess", &|number, history| {
                all.iter().any(|&operation| {
                    history
                        .iter()
                        .all(|&(guess, hint)| Secret { number, operation }.ones(guess) == hint)
                })
            }),
        ];
        for seed in 0..3 {
            let histories = histories(&mut Dice::seeded(seed));
            assert!(
                (0..=LONGEST).all(|length| histories.iter().any(|history| history.len() == length))
            );
            assert!(histories.iter().all(|history| !fitting(history).is_empty()));
            for ((mistake, fits), largest) in mistakes
                .iter()
                .flat_map(|mistake| [(mistake, false), (mistake, true)])
            {
                let is_caught = |history: &History| {
                    let mut answers = (0..=u8::MAX).filter(|&number| fits(number, history));
                    let answer = if largest {
                        answers.next_back()
                    } else {
                        answers.next()
                    };
                    answer.is_none_or(|number| !under(&all, number, history))
                };
                assert!(histories.iter().any(is_caught), "{mistake}");
            }
        }
    }
}
