//! Plays one game of Viele Bits against a student's program, and judges it.
//!
//! It guesses numbers that the hints have ruled out, until one number is left.
//! So it knows beforehand whether a reply must be a hint or the end of the game.

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};
use std::{io, thread};

use super::mistakes::{self, Hint};
use super::requirements::{ENDING, HINTS};
use super::text;
use super::variety::second_of_the_clock;
use super::wording::Wording;
use crate::check::talk::{Reply, Run, Table};
use crate::check::verdict::{Finding, Requirement};
use crate::dialogue::{Dice, Text};
use crate::games::bits::{Operation, Secret, numbers};

/// A long game has this many guesses, or as many of them as fit into [`TIME_FOR_EXTRAS`].
const LONG_GAME: RangeInclusive<usize> = 21..=200;
const TIME_FOR_EXTRAS: Duration = Duration::from_secs(3);
/// So many guesses narrow any secret down, unless their hints cannot be read.
const MOST_TO_NARROW_DOWN: usize = 40;

/// What a game does beside finding the secret.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extra {
    None,
    /// It also guesses 0 and 255.
    Edges,
    /// It makes many wrong guesses, which shows a program that gives up.
    Length,
    /// It lets a second pass, which shows a program that seeds again for each guess.
    Pause,
}

pub struct Played<'a> {
    pub run: Run<'a>,
    /// The seconds of the clock in which the program may have drawn its secret.
    pub seconds: RangeInclusive<u64>,
    pub number: Option<u8>,
    pub operation: Option<Operation>,
    /// All output up to the first hint.
    pub beginning: String,
    pub end: End,
    /// The number of guesses, if the last one hit the secret.
    pub guesses: Option<usize>,
}

pub enum End {
    /// All hints and the ending were right.
    Right,
    /// A guess may have hit the secret by luck, so the rest proves nothing.
    Lucky,
    Found(Requirement, Finding),
}

struct Game<'a> {
    table: Table<'a>,
    wording: &'a Wording,
    run: Run<'a>,
    dice: Dice,
    /// The secrets that fit all hints so far.
    secrets: Vec<Secret>,
    /// In random order.
    unguessed: Vec<u8>,
    hints: Vec<Hint>,
    beginning: Option<String>,
    may_have_won: bool,
    /// A guess that got no hint may not have been counted.
    is_count_sure: bool,
    hit: Option<u8>,
}

pub fn play<'a>(
    table: Table<'a>,
    wording: &'a Wording,
    extra: Extra,
    mut dice: Dice,
) -> io::Result<Played<'a>> {
    let first_second = *second_of_the_clock().start();
    let run = table.way.walk(table.program)?;
    let seconds = first_second..=*second_of_the_clock().end();
    let mut unguessed: Vec<u8> = (0..=u8::MAX).collect();
    dice.shuffle(&mut unguessed);
    let mut game = Game {
        table,
        wording,
        run,
        dice,
        secrets: Secret::all(),
        unguessed,
        hints: Vec::new(),
        beginning: None,
        may_have_won: false,
        is_count_sure: true,
        hit: None,
    };
    let end = game.play(extra).err().unwrap_or(End::Right);
    game.run.stop();
    let is_right = matches!(end, End::Right);
    Ok(Played {
        seconds,
        number: game
            .hit
            .or(game.only_number().filter(|_| !game.may_have_won)),
        operation: match game.secrets[..] {
            [secret] if is_right => Some(secret.operation),
            _ => None,
        },
        guesses: (game.hit.is_some() && game.is_count_sure).then(|| game.guesses()),
        beginning: game.beginning.unwrap_or_default(),
        run: game.run,
        end,
    })
}

impl Game<'_> {
    fn play(&mut self, extra: Extra) -> Result<(), End> {
        let number = loop {
            if let Some(number) = self.only_number() {
                break number;
            } else if self.guesses() == MOST_TO_NARROW_DOWN {
                return Err(self.found(HINTS, self.run.lost(text::hint_not_found())));
            }
            let guess = self.telling_guess();
            self.miss(guess)?;
        };
        let began = Instant::now();
        let mut wrong = self.unguessed.clone();
        wrong.retain(|&guess| guess != number);
        match extra {
            Extra::None => wrong.clear(),
            Extra::Edges => wrong.retain(|guess| [0, u8::MAX].contains(guess)),
            Extra::Length => wrong.truncate(*LONG_GAME.end()),
            Extra::Pause => {
                thread::sleep(Duration::from_secs(1));
                wrong.truncate(2);
            }
        }
        for guess in wrong {
            if self.guesses() < *LONG_GAME.start() || began.elapsed() < TIME_FOR_EXTRAS {
                self.miss(guess)?;
            }
        }
        self.win(number)
    }

    fn guesses(&self) -> usize {
        usize::from(u8::MAX) + 1 - self.unguessed.len()
    }

    fn only_number(&self) -> Option<u8> {
        let first = self.secrets.first()?.number;
        numbers(&self.secrets)
            .all(|number| number == first)
            .then_some(first)
    }

    fn may_be(&self, guess: u8) -> bool {
        numbers(&self.secrets).any(|number| number == guess)
    }

    /// Of some guesses that cannot be right, the one whose hint leaves the fewest secrets.
    fn telling_guess(&mut self) -> u8 {
        const TRIED: usize = 8;
        // No hint tells 0 with OR from 255 with AND.
        if numbers(&self.secrets).eq([0, u8::MAX]) && self.unguessed.contains(&u8::MAX) {
            return u8::MAX;
        }
        self.dice.shuffle(&mut self.unguessed);
        let wrong = self
            .unguessed
            .iter()
            .copied()
            .filter(|&guess| !self.may_be(guess));
        let most_left = |&guess: &u8| {
            let mut secrets_by_hint = [0; u8::BITS as usize + 1];
            for secret in &self.secrets {
                secrets_by_hint[usize::from(secret.ones(guess))] += 1;
            }
            secrets_by_hint.into_iter().max()
        };
        wrong
            .take(TRIED)
            .min_by_key(most_left)
            .unwrap_or(self.unguessed[0])
    }

    fn say(&mut self, guess: u8) {
        self.unguessed.retain(|&other| other != guess);
        self.run.say(&guess.to_string());
    }

    /// Makes a guess that is most likely wrong, and judges its hint.
    fn miss(&mut self, guess: u8) -> Result<(), End> {
        self.say(guess);
        let exchange = self.run.length() - 1;
        let was_interrupted = self.table.go_on(&mut self.run, |_| false);
        let reply = self.run.reply();
        self.beginning
            .get_or_insert_with(|| self.run.output_since(0));
        if let Some(finding) = self.run.breakdown() {
            return Err(self.found(HINTS, finding));
        }
        self.may_have_won |=
            self.may_be(guess) && (self.run.has_exited() || self.wording.has_news(&reply));
        if self.run.has_exited() {
            self.run.is_doubtful |= was_interrupted;
            let finding = self
                .run
                .fault(text::ends_too_early(), text::expected_no_end(guess));
            return Err(self.found(ENDING, finding));
        }
        match self.hint_in(&reply, guess)? {
            Some(ones) => self.narrow_down(Hint {
                guess,
                ones,
                exchange,
            }),
            None => Ok(()),
        }
    }

    /// `None` for a hint in a sentence of a new shape, which cannot be held against the program.
    fn hint_in(&mut self, reply: &Reply, guess: u8) -> Result<Option<i64>, End> {
        let is_possible = |ones: i64| {
            let mut hints = self.secrets.iter().filter_map(|secret| secret.hint(guess));
            hints.any(|hint| i64::from(hint) == ones)
        };
        match reply.at(&self.wording.hint) {
            Some(number) if self.wording.hint_shapes.contains(&number.sentence.shape) => {
                return Ok(Some(number.value));
            }
            Some(number) if is_possible(number.value) => {
                self.run.is_doubtful = true;
                return Ok(Some(number.value));
            }
            _ => {}
        }
        let mut new_numbers = reply
            .numbers()
            .filter(|number| self.wording.is_news(number.sentence));
        // No ones and all ones may be put into words.
        let may_be_worded = self.wording.has_news(reply) && (is_possible(0) || is_possible(8));
        if may_be_worded || new_numbers.any(|number| is_possible(number.value)) {
            self.is_count_sure = false;
            return Ok(None);
        }
        let finding = self
            .run
            .fault(text::no_hint(guess), text::expected_a_hint());
        Err(self.found(HINTS, finding))
    }

    fn narrow_down(&mut self, hint: Hint) -> Result<(), End> {
        self.hints.push(hint);
        self.secrets.retain(|&secret| hint.fits(secret));
        if !self.secrets.is_empty() {
            return Ok(());
        } else if self.may_have_won {
            return Err(End::Lucky);
        }
        let proof = mistakes::shortest_proof(&self.hints);
        let is_shown = |index| proof.iter().any(|hint| hint.exchange == index);
        let evidence = self.run.show_only(is_shown);
        let mut expected = vec![mistakes::expected_hint(&proof)];
        self.try_every_number();
        expected.extend(
            self.hit
                .and_then(|number| mistakes::cause(&self.hints, number)),
        );
        let finding = self.run.fault_shown_by(
            evidence,
            text::hints_contradict(),
            Text::join(expected, "\n"),
        );
        Err(End::Found(HINTS, finding))
    }

    /// Guesses the one number that is left.
    fn win(&mut self, number: u8) -> Result<(), End> {
        if self.is_hit(number) {
            return Ok(());
        } else if let Some(finding) = self.run.breakdown() {
            return Err(self.found(ENDING, finding));
        } else if self.may_have_won {
            return Err(End::Lucky);
        }
        let evidence = self.run.show();
        self.try_every_number();
        let (requirement, fault, cause) = match self.hit {
            Some(other) => (
                HINTS,
                text::hints_mislead(number, other),
                mistakes::cause(&self.hints, other),
            ),
            None => (
                ENDING,
                text::does_not_end(number),
                Some(text::cause_above_255()),
            ),
        };
        let expected = [text::expected_the_end(number)].into_iter().chain(cause);
        let finding = self
            .run
            .fault_shown_by(evidence, fault, Text::join(expected, "\n"));
        Err(End::Found(requirement, finding))
    }

    /// Makes a guess, and returns whether it ended the game.
    fn is_hit(&mut self, guess: u8) -> bool {
        self.say(guess);
        let has_news = |run: &Run| self.wording.has_news(&run.reply());
        self.table.go_on(&mut self.run, has_news);
        let has_ended = self.run.has_exited() || self.run.is_waiting() && has_news(&self.run);
        self.hit = has_ended.then_some(guess);
        has_ended
    }

    /// Finds the secret without the hints, so that the other requirements can still be judged.
    fn try_every_number(&mut self) {
        let began = Instant::now();
        for guess in self.unguessed.clone() {
            if began.elapsed() > TIME_FOR_EXTRAS || !self.run.is_waiting() {
                return;
            }
            // A hint of a new shape is news too, but no hit.
            let is_hit = self.is_hit(guess);
            if is_hit && (self.run.has_exited() || !self.table.asks_for_a_move(&self.run)) {
                return;
            }
            self.hit = None;
        }
    }

    fn found(&self, requirement: Requirement, finding: Finding) -> End {
        if self.may_have_won {
            End::Lucky
        } else {
            End::Found(requirement, finding)
        }
    }
}
