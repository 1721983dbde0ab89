//! Plays one game of Viele Bits against a student's program, and judges it.
//!
//! It guesses numbers that the hints have ruled out, until one number is left.
//! So it knows beforehand whether a reply must be a hint or the end of the game.

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};
use std::{io, thread};

use super::mistakes::{self, Hint};
use super::played::{End, Extra, Played};
use super::possible::Possible;
use super::requirements::{ENDING, HINTS};
use super::text;
use super::variety::second_of_the_clock;
use super::wording::Wording;
use crate::course::check::talk::{Reply, Run, Table};
use crate::course::check::verdict::{Finding, Requirement};
use crate::dialogue::{Dice, Text};

/// A long game has this many guesses, or as many of them as fit into [`TIME_FOR_EXTRAS`].
const LONG_GAME: RangeInclusive<usize> = 21..=200;
const TIME_FOR_EXTRAS: Duration = Duration::from_secs(3);
/// So many guesses narrow any secret down, unless their hints cannot be read.
const MOST_TO_NARROW_DOWN: usize = 40;

struct Game<'a> {
    table: Table<'a>,
    wording: &'a Wording,
    run: Run<'a>,
    possible: Possible,
    hints: Vec<Hint>,
    beginning: Option<String>,
    /// Whether a guess that could be right got an unusual reply. Another game may have begun since.
    may_have_won: bool,
    /// A guess that got no hint may not have been counted.
    is_count_sure: bool,
    /// The guess that ended the game.
    hit: Option<u8>,
}

pub fn play<'a>(
    table: Table<'a>,
    wording: &'a Wording,
    extra: Extra,
    dice: Dice,
) -> io::Result<Played<'a>> {
    let first_second = *second_of_the_clock().start();
    let run = table.way.walk(table.program)?;
    let seconds = first_second..=*second_of_the_clock().end();
    let mut game = Game {
        table,
        wording,
        run,
        possible: Possible::new(dice),
        hints: Vec::new(),
        beginning: None,
        may_have_won: false,
        is_count_sure: true,
        hit: None,
    };
    let end = game.play(extra).err().unwrap_or(End::Right);
    game.run.stop();
    let narrowed_down = game.possible.only_number().filter(|_| !game.may_have_won);
    let is_right = matches!(end, End::Right);
    let has_count = game.hit.is_some() && game.is_count_sure && !game.may_have_won;
    Ok(Played {
        seconds,
        number: game.hit.or(narrowed_down),
        operation: game.possible.only_operation().filter(|_| is_right),
        guesses: has_count.then(|| game.possible.guesses()),
        beginning: game.beginning.unwrap_or_default(),
        run: game.run,
        end,
    })
}

impl Game<'_> {
    fn play(&mut self, extra: Extra) -> Result<(), End> {
        let number = loop {
            if let Some(number) = self.possible.only_number() {
                break number;
            } else if self.possible.guesses() == MOST_TO_NARROW_DOWN {
                return Err(self.found(HINTS, self.run.lost(text::hint_not_found())));
            }
            let guess = self.possible.telling_guess();
            self.miss(guess)?;
        };
        let began = Instant::now();
        let mut wrong = self.possible.unguessed.clone();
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
            if self.possible.guesses() < *LONG_GAME.start() || began.elapsed() < TIME_FOR_EXTRAS {
                self.miss(guess)?;
            }
        }
        self.win(number)
    }

    fn say(&mut self, guess: u8) {
        self.possible.note_guess(guess);
        self.run.say(&guess.to_string());
    }

    /// Makes a guess that is most likely wrong, and judges its hint.
    fn miss(&mut self, guess: u8) -> Result<(), End> {
        self.say(guess);
        let exchange = self.run.length() - 1;
        self.table.go_on(&mut self.run, |_| false);
        let reply = self.run.reply();
        self.beginning
            .get_or_insert_with(|| self.run.output_since(0));
        if let Some(finding) = self.run.breakdown() {
            return Err(self.found(HINTS, finding));
        }
        self.may_have_won |= self.possible.has_number(guess)
            && (self.run.has_exited() || self.wording.has_news(&reply));
        if self.run.has_exited() {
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
        let is_possible = |ones| self.possible.has_hint(guess, ones);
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
        self.possible.note_hint(hint);
        if !self.possible.is_nothing() {
            return Ok(());
        } else if self.may_have_won {
            return Err(End::Lucky);
        }
        let proof = mistakes::shortest_proof(&self.hints);
        let is_shown = |index| proof.iter().any(|hint| hint.exchange == index);
        let evidence = self.run.show_only(is_shown);
        self.try_every_number();
        let cause = self
            .hit
            .and_then(|number| mistakes::cause(&self.hints, number));
        let expected = with_cause(mistakes::expected_hint(&proof), cause);
        let finding = self
            .run
            .fault_shown_by(evidence, text::hints_contradict(), expected);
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
        let fault = |fault, cause| {
            let expected = with_cause(text::expected_the_end(number), cause);
            self.run.fault_shown_by(evidence, fault, expected)
        };
        Err(match self.hit {
            Some(other) => {
                let cause = mistakes::cause(&self.hints, other);
                End::Found(HINTS, fault(text::hints_mislead(number, other), cause))
            }
            None => {
                let cause = Some(text::cause_above_255());
                End::Found(ENDING, fault(text::does_not_end(number), cause))
            }
        })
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
        for guess in self.possible.unguessed.clone() {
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

fn with_cause(expected: Text, cause: Option<Text>) -> Text {
    Text::join([expected].into_iter().chain(cause), "\n")
}
