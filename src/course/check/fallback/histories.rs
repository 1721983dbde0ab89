//! The lists of hints that `bits-ersatz` puts to a program.

use crate::dialogue::Dice;
use crate::games::bits::{Secret, numbers};

pub const LONGEST: usize = 40;
/// In histories of these lengths, every single hint is made to matter once.
const THOROUGH: [usize; 4] = [1, 2, 3, 10];
/// In histories of these lengths, the first and the last hint are.
const OTHERS: [usize; 7] = [4, 5, 7, 12, 17, 25, LONGEST];

/// A wrong guess.
#[derive(Clone, Copy, Debug)]
pub struct HintLine {
    pub guess: u8,
    pub hint: u8,
}

impl HintLine {
    pub fn fits(self, secret: Secret) -> bool {
        secret.hint(self.guess) == Some(self.hint)
    }
}

pub type History = Vec<HintLine>;

pub fn fitting_numbers(history: &[HintLine]) -> Vec<u8> {
    let mut secrets = Secret::all();
    secrets.retain(|&secret| history.iter().all(|line| line.fits(secret)));
    numbers(&secrets).collect()
}

/// Shortest first, so that the first failure is the easiest to follow.
pub fn histories(dice: &mut Dice) -> Vec<History> {
    let mut histories = vec![Vec::new()];
    for length in THOROUGH {
        histories.extend((0..length).flat_map(|index| twins(length, index, dice)));
    }
    for length in OTHERS {
        histories.extend(twins(length, 0, dice));
        histories.extend(twins(length, length - 1, dice));
    }
    for length in 1..=4 {
        histories.push(with_a_tempting_guess(length, <[_]>::first, dice));
        histories.push(with_a_tempting_guess(length, <[_]>::last, dice));
    }
    histories.sort_by_key(Vec::len);
    histories
}

/// Two histories that differ only in the hint at `index`, and that no number fits
/// both of. A program that overlooks that hint answers both alike, and so one wrongly.
fn twins(length: usize, index: usize, dice: &mut Dice) -> [History; 2] {
    loop {
        let first = dice.pick(&Secret::all());
        // Secrets that differ in few bits share the hints for many guesses.
        let mut second = first;
        for _ in 0..2 + dice.below(2) {
            second.number ^= 1 << dice.below(8);
        }
        let wrong = (0..=u8::MAX).filter(|guess| ![first.number, second.number].contains(guess));
        let (mut guesses, telling): (Vec<u8>, Vec<u8>) =
            wrong.partition(|&guess| first.hint(guess) == second.hint(guess));
        if telling.is_empty() || guesses.len() < length {
            continue;
        }
        dice.shuffle(&mut guesses);
        guesses.truncate(length);
        guesses[index] = dice.pick(&telling);
        let twins = [first, second].map(|secret| played(secret, &guesses));
        let answers = fitting_numbers(&twins[0]);
        if !fitting_numbers(&twins[1])
            .iter()
            .any(|number| answers.contains(number))
        {
            return twins;
        }
    }
}

/// A history for which a program that `picks` the smallest or the largest number
/// would name one of the guesses, if it forgot that those were wrong.
fn with_a_tempting_guess(
    length: usize,
    picks: fn(&[Secret]) -> Option<&Secret>,
    dice: &mut Dice,
) -> History {
    loop {
        let secret = dice.pick(&Secret::all());
        let guesses: Vec<u8> = (0..length).map(|_| dice.below(256) as u8).collect();
        let history = played(secret, &guesses);
        let mut tempting = Secret::all();
        tempting.retain(|other| {
            history
                .iter()
                .all(|line| other.ones(line.guess) == line.hint)
        });
        let is_tempted = picks(&tempting).is_some_and(|picked| guesses.contains(&picked.number));
        if history.len() == length && is_tempted {
            return history;
        }
    }
}

fn played(secret: Secret, guesses: &[u8]) -> History {
    let line = |&guess: &u8| secret.hint(guess).map(|hint| HintLine { guess, hint });
    guesses.iter().filter_map(line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::bits::Operation;

    type Fits<'a> = &'a dyn Fn(u8, &History) -> bool;

    fn under(operations: &[Operation], number: u8, lines: &[HintLine]) -> bool {
        operations.iter().any(|&operation| {
            lines.iter().all(|&HintLine { guess, hint }| {
                Secret { number, operation }.hint(guess) == Some(hint)
            })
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
                    history.iter().all(|&HintLine { guess, hint }| {
                        Secret { number, operation }.ones(guess) == hint
                    })
                })
            }),
        ];
        for seed in 0..3 {
            let histories = histories(&mut Dice::seeded(seed));
            assert!(
                histories
                    .iter()
                    .all(|history| !fitting_numbers(history).is_empty())
            );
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
