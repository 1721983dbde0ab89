//! `bits-programm`: is this the game Viele Bits? docs/checks.md has the arithmetic.

mod game;
mod reading;

use std::thread;
use std::time::{Duration, Instant, SystemTime};

use super::report::{Notes, Stop};
use super::run::Run;
use super::{Setting, text};
use crate::dialogue::{Lang, Text};
use crate::games::bits::{self, Operation};
use game::{Game, Wording};

/// So many games in which an operation never shows are evidence that it is missing.
const GAMES_TO_MISS_AN_OPERATION: usize = 27;
/// So many games that begin alike are evidence that they always will.
const GAMES_TO_SEE_A_HABIT: usize = 4;
/// For faults that show only with some secrets. A quick program gets more.
const FEWEST_GAMES: usize = 20;
const MOST_GAMES: usize = 200;
const TIME_FOR_MORE_GAMES: Duration = Duration::from_secs(4);
const TIME_LIMIT: Duration = Duration::from_millis(28_500);

struct Played {
    number: u8,
    operation: Option<Operation>,
    guesses: usize,
    /// The last input, and the program's last words.
    ending: Text,
}

struct Judge<'a, 'b> {
    setting: &'a mut Setting<'b>,
    notes: &'a mut Notes,
    wording: Wording,
    began: Instant,
    /// Whether the program repeats its game within a second, as with `srand(time(NULL))`.
    follows_the_clock: bool,
    /// Only games with a secret drawn of their own.
    played: Vec<Played>,
}

pub fn check(setting: &mut Setting, notes: &mut Notes) -> Result<Text, Stop> {
    notes
        .unchecked
        .extend([text::bits_unseen(), text::author_unseen()]);
    setting.job.plan(FEWEST_GAMES as u64 + 4);
    let mut judge = Judge {
        setting,
        notes,
        wording: Wording::default(),
        began: Instant::now(),
        follows_the_clock: false,
        played: Vec::new(),
    };
    judge.learn_wording()?;
    while judge.wants_more() {
        let Some(game) = judge.play()? else { break };
        let repeated = judge
            .played
            .last()
            .is_some_and(|last| last.number == game.number);
        if repeated && !judge.follows_the_clock {
            judge.follows_the_clock = true;
            await_next_second();
        } else {
            judge.played.push(game);
            judge.setting.job.advance(1);
            judge.judge_series()?;
        }
    }
    judge.conclude()
}

impl Judge<'_, '_> {
    /// A hint may read like praise, as in "richtige Bits: 3". It cannot be a win three times running.
    fn learn_wording(&mut self) -> Result<(), Stop> {
        for tries_left in (0..3).rev() {
            let mut run = Run::start(self.setting.program)?;
            run.send(1 + self.setting.dice.below(254))?;
            if run.is_waiting()
                && (tries_left == 0 || !self.wording.misses.sounds_like_a_win(run.reply()))
            {
                self.wording.misses.learn(run.reply());
                break;
            }
        }
        Ok(())
    }

    fn wants_more(&self) -> bool {
        let quick = !self.follows_the_clock && self.began.elapsed() < TIME_FOR_MORE_GAMES;
        self.played.len() < if quick { MOST_GAMES } else { FEWEST_GAMES }
            || self.missing_operations().next().is_some()
    }

    /// `None` if time runs out.
    fn play(&mut self) -> Result<Option<Played>, Stop> {
        let mut game = Game::new(Run::start(self.setting.program)?);
        self.compare(
            game.run.reply(),
            bits::text::prompt(),
            text::other_opening(),
        );
        // The wait for the next second falls inside the game, where it also
        // shows up a program that seeds again for each guess.
        let mut must_wait = self.follows_the_clock;
        while self.began.elapsed() < TIME_LIMIT {
            let guess = game.next_guess(&mut self.setting.dice);
            game.run.send(guess)?;
            game.judge(guess, &mut self.wording)?;
            if must_wait && (game.guesses() == 3 || game.outcome().is_some()) {
                must_wait = false;
                await_next_second();
            }
            if let Some((number, operation)) = game.outcome() {
                let guesses = game.guesses();
                if guesses > 1 {
                    self.compare(
                        game.run.reply(),
                        bits::text::found(number, guesses as u64),
                        text::other_ending(),
                    );
                }
                let ending = game.run.show(|index| index + 1 == game.run.exchanges.len());
                return Ok(Some(Played {
                    number,
                    operation,
                    guesses,
                    ending,
                }));
            } else if let Some((guess, hint)) = game.last_hint().filter(|_| !self.played.is_empty())
            {
                let first_line = game
                    .run
                    .reply()
                    .trim_start()
                    .lines()
                    .next()
                    .unwrap_or_default();
                self.compare(
                    first_line,
                    bits::text::hint(guess, hint as u8),
                    text::other_hint(),
                );
            }
        }
        if self.played.is_empty() {
            return Err(game.run.fail(text::too_slow(), text::expected_a_reply()));
        }
        Ok(None)
    }

    fn compare(&mut self, output: &str, on_the_sheet: Text, remark: Text) {
        if output.trim() != on_the_sheet.get(Lang::German).trim() {
            self.notes.remark(remark);
        }
    }

    fn judge_series(&self) -> Result<(), Stop> {
        let (games, first) = (self.played.len(), &self.played[0]);
        let endings = |count| {
            let games = (1..).zip(self.played.iter().take(count));
            Text::join(
                games.map(|(number, game)| text::game_ending(number, game.ending.clone())),
                "\n",
            )
        };
        let always = |habit: &dyn Fn(&Played) -> bool| {
            games == GAMES_TO_SEE_A_HABIT && self.played.iter().all(habit)
        };
        if always(&|game| game.guesses == 1) {
            Err(Stop::failed(
                text::must_end_on_secret(),
                endings(2),
                text::expected_more_guesses(games),
            ))
        } else if always(&|game| game.number == first.number) {
            Err(Stop::failed(
                text::must_vary(),
                endings(2),
                text::expected_other_secrets(games, first.number),
            ))
        } else if games >= GAMES_TO_MISS_AN_OPERATION && self.missing_operations().next().is_some()
        {
            let missing = Text::join(self.missing_operations().map(bits::text::operation), ", ");
            Err(Stop::failed(
                text::must_use_all(missing),
                self.tally(),
                text::expected_all_operations(games),
            ))
        } else {
            Ok(())
        }
    }

    fn count(&self, operation: Operation) -> usize {
        self.played
            .iter()
            .filter(|game| game.operation == Some(operation))
            .count()
    }

    fn missing_operations(&self) -> impl Iterator<Item = Operation> {
        Operation::ALL
            .into_iter()
            .filter(|&operation| self.count(operation) == 0)
    }

    fn tally(&self) -> Text {
        let [and, or, xor] = Operation::ALL.map(|operation| self.count(operation));
        text::operations_seen(and, or, xor)
    }

    fn conclude(self) -> Result<Text, Stop> {
        let games = self.played.len();
        let largest = self
            .played
            .iter()
            .map(|game| game.number)
            .max()
            .unwrap_or_default();
        if games < FEWEST_GAMES || self.missing_operations().next().is_some() {
            self.notes.unchecked.push(text::too_few_games(games));
        } else if largest < 128 {
            self.notes.remark(text::only_small_secrets(games, largest));
        }
        Ok(Text::join([text::bits_passed(games), self.tally()], "\n"))
    }
}

/// `time()` may lag a clock tick behind the true second.
fn await_next_second() {
    let now = SystemTime::now()
        .duration_since(SystemTime::UNIX_EPOCH)
        .unwrap_or_default();
    thread::sleep(Duration::from_millis(1020 - u64::from(now.subsec_millis())));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_right_program_fails_less_than_once_in_ten_thousand_checks() {
        // Only a secret among the first three guesses can leave the operation unclear.
        let unseen_in_a_game: f64 = 1.0 - 253.0 / 256.0 / 3.0;
        let operation_missed = 3.0 * unseen_in_a_game.powi(GAMES_TO_MISS_AN_OPERATION as i32);
        let habit_by_chance = 254_f64.powi(1 - GAMES_TO_SEE_A_HABIT as i32);
        assert!(operation_missed + 3.0 * habit_by_chance < 1e-4);
    }

    #[test]
    fn the_hints_for_0_and_255_tell_the_operation_of_any_other_secret() {
        for number in 1..u8::MAX {
            let [and, or, xor] = Operation::ALL.map(|operation| {
                [0, 255].map(|guess| bits::Secret { number, operation }.hint(guess))
            });
            assert!(and != or && or != xor && and != xor);
        }
    }
}
