//! Plays one game of Viele Bits against a student's program, and records it.
//!
//! It guesses numbers that the hints have ruled out, until one number is left. So it knows
//! beforehand whether a reply must be a hint or the end. Where the hints lead nowhere, it
//! tries every number, so that wrong hints do not hide the other requirements.

use std::time::{Duration, Instant};
use std::{io, thread};

use super::mistakes::GivenHint;
use super::possible::Possible;
use super::wording::BitsWording;
use crate::course::check::talk::{Entrance, Reply, Run, Transcript};
use crate::dialogue::Dice;

/// A long game has at least the first so many guesses, and more while there is time.
const LONG_GAME: [usize; 2] = [21, 200];
const TIME_FOR_A_LONG_GAME: Duration = Duration::from_secs(3);
const TIME_TO_TRY_ALL: Duration = Duration::from_secs(60);
/// So many guesses narrow any secret down, unless their hints cannot be read.
const MOST_TO_NARROW_DOWN: usize = 40;

/// What a game does between finding the secret and guessing it.
#[derive(Clone, Copy)]
pub enum Detour {
    None,
    /// It guesses 0 and 255.
    Ends,
    /// It makes many wrong guesses, which shows a program that gives up.
    Length,
    /// It waits so long, which shows a program that seeds again for each guess.
    Pause(Duration),
}

/// A guess after which the game went on.
pub struct Miss {
    pub guess: u8,
    pub reply: Reply,
    /// Where the guess stands in the transcript.
    pub exchange: usize,
}

/// The guess after which the game did not go on.
pub struct LastGuess {
    pub guess: u8,
    pub reply: Reply,
    /// Whether the hints before it had shown that it is not the secret.
    pub was_ruled_out: bool,
    /// Whether the hints before it had shown that it is.
    pub was_certain: bool,
}

pub struct BitsRecord {
    pub transcript: Transcript,
    pub misses: Vec<Miss>,
    /// The hints that could be read.
    pub hints: Vec<GivenHint>,
    /// What those hints have left possible.
    pub possible: Possible,
    pub last: Option<LastGuess>,
    /// Whether the program took the secret once more after its last words, and counted on.
    pub outlasts_its_end: bool,
    /// Whether a guess that could be right got an unusual reply. Another game may have begun
    /// since, so nothing that went wrong afterwards proves a fault.
    pub may_have_won: bool,
    /// Whether a real second has passed since the game before it began.
    pub has_own_second: bool,
}

impl BitsRecord {
    pub fn guesses(&self) -> usize {
        self.misses.len() + usize::from(self.last.is_some())
    }

    /// The guess that has won the game.
    pub fn hit(&self) -> Option<&LastGuess> {
        let is_in_order = self.transcript.breakdown().is_none() && !self.may_have_won;
        let last = self.last.as_ref();
        last.filter(|last| is_in_order && !last.was_ruled_out)
    }

    /// The secret number, if the end or the hints have shown it.
    pub fn number(&self) -> Option<u8> {
        let by_hints = self.possible.only_number().filter(|_| !self.may_have_won);
        self.hit().map(|hit| hit.guess).or(by_hints)
    }

    /// Whether all numbers from 0 to 255 were guessed in vain.
    pub fn is_unwinnable(&self) -> bool {
        self.misses.len() > u8::MAX.into() && !self.may_have_won
    }

    /// Whether a number that is no coin game's move has ended it, with that number or the count.
    pub fn is_a_guessing_game(&self) -> bool {
        const MOST_COINS: u8 = 30;
        let count = self.guesses() as i64;
        let is_all_answered = self.misses.iter().all(|miss| !miss.reply.is_empty());
        self.last
            .as_ref()
            .is_some_and(|LastGuess { guess, reply, .. }| {
                let mut telling = [count - 1, count, count + 1, i64::from(*guess)].into_iter();
                let tells = telling.any(|value| reply.writes(value));
                count > 3 && is_all_answered && *guess > MOST_COINS && tells
            })
    }
}

pub fn play(
    entrance: Entrance,
    wording: &BitsWording,
    detour: Detour,
    seed: u64,
) -> io::Result<BitsRecord> {
    Ok(play_from(
        entrance.enter(seed)?,
        entrance,
        wording,
        detour,
        seed,
    ))
}

/// `run` stands at the question for the first guess.
pub fn play_from<'a>(
    run: Run<'a>,
    entrance: Entrance<'a>,
    wording: &'a BitsWording,
    detour: Detour,
    seed: u64,
) -> BitsRecord {
    let record = BitsRecord {
        transcript: run.transcript.clone(),
        misses: Vec::new(),
        hints: Vec::new(),
        possible: Possible::new(Dice::seeded(seed)),
        last: None,
        outlasts_its_end: false,
        may_have_won: false,
        has_own_second: false,
    };
    let mut game = BitsGame {
        entrance,
        wording,
        run,
        record,
    };
    if let Some(number) = game.narrow_down() {
        game.take_detour(detour, number);
        game.guess(number);
        game.guess_again(number);
    }
    game.try_every_number();
    game.record.transcript = game.run.transcript;
    game.record
}

struct BitsGame<'a> {
    entrance: Entrance<'a>,
    wording: &'a BitsWording,
    run: Run<'a>,
    record: BitsRecord,
}

impl BitsGame<'_> {
    fn goes_on(&self) -> bool {
        self.run.is_waiting() && self.record.last.is_none()
    }

    fn narrow_down(&mut self) -> Option<u8> {
        for _ in 0..MOST_TO_NARROW_DOWN {
            let possible = &mut self.record.possible;
            if possible.only_number().is_some() || possible.is_nothing() {
                break;
            }
            let guess = possible.telling_guess();
            self.guess(guess);
        }
        self.record.possible.only_number()
    }

    fn take_detour(&mut self, detour: Detour, number: u8) {
        let mut wrong = self.record.possible.unguessed.clone();
        wrong.retain(|&guess| guess != number);
        let [least, most] = LONG_GAME;
        match detour {
            Detour::None => wrong.clear(),
            Detour::Ends => wrong.retain(|guess| [0, u8::MAX].contains(guess)),
            Detour::Length => wrong.truncate(most),
            Detour::Pause(time) => {
                thread::sleep(time);
                wrong.truncate(3);
            }
        }
        let began = Instant::now();
        for guess in wrong {
            if self.record.guesses() < least || began.elapsed() < TIME_FOR_A_LONG_GAME {
                self.guess(guess);
            }
        }
    }

    fn try_every_number(&mut self) {
        let began = Instant::now();
        for guess in self.record.possible.unguessed.clone() {
            if began.elapsed() < TIME_TO_TRY_ALL {
                self.guess(guess);
            }
        }
    }

    /// Makes a guess, unless the game is over.
    fn guess(&mut self, guess: u8) {
        if !self.goes_on() {
            return;
        }
        let (wording, record) = (self.wording, &mut self.record);
        let is_certain = record.possible.only_number() == Some(guess);
        let is_possible = record.possible.has_number(guess);
        let is_blind = record.possible.is_nothing() || wording.hint.is_empty();
        // A game may begin anew by itself, so after the secret any new sentence is its end.
        let is_over = |run: &Run| {
            let has_new_question = wording.is_news(&run.question.prompt);
            let lacks_a_hint = || wording.hint_in(&run.reply()).is_none();
            !run.is_waiting()
                || is_certain && wording.has_news(&run.reply())
                || has_new_question && (is_blind || run.question.is_choice()) && lacks_a_hint()
        };
        let exchange = self.run.length();
        record.possible.note_guess(guess);
        self.run.say(&guess.to_string());
        self.entrance.go_on(&mut self.run, is_over);

        let reply = self.run.reply();
        if is_over(&self.run) {
            record.last = Some(LastGuess {
                guess,
                reply,
                was_ruled_out: !is_possible && !is_blind,
                was_certain: is_certain,
            });
            return;
        }
        record.may_have_won |= is_possible && !is_blind && wording.has_news(&reply);
        if let Some(ones) = wording.hint_in(&reply) {
            let hint = GivenHint {
                guess,
                ones,
                exchange,
            };
            record.possible.note_hint(hint);
            record.hints.push(hint);
        }
        record.misses.push(Miss {
            guess,
            reply,
            exchange,
        });
    }

    /// A program that asks on after its last words has begun another game, or has forgotten to stop.
    fn guess_again(&mut self, number: u8) {
        let Some(last) = self
            .record
            .last
            .as_ref()
            .filter(|_| self.entrance.is_asked_by(&self.run))
        else {
            return;
        };
        let (length, count) = (self.run.length(), self.record.guesses() as i64);
        let mut counts_on = |count| {
            self.run.try_out(&number.to_string());
            let reply = self.run.reply();
            reply.is_like(&last.reply) && reply.writes(count)
        };
        self.record.outlasts_its_end = counts_on(count + 1) && counts_on(count + 2);
        if !self.record.outlasts_its_end {
            self.run.transcript = self.run.transcript.up_to(length);
        }
    }
}
