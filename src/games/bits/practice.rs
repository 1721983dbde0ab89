//! `bits` outside an exam: the game, with a history and a word on the sheet's limit.

use super::{GUESSES_ALLOWED, Guessing, Secret, text};
use crate::dialogue::input::{self, GIVE_UP, HISTORY};
use crate::dialogue::{Dialogue, Refusal, Screen, Step, Text, WorkResult};
use crate::job::Job;

const MOST_LISTED: usize = 100;

pub struct Practice {
    game: Guessing,
    is_mean: bool,
    /// The first wrong guesses, each with its hint.
    listed: Vec<(u8, u8)>,
    wrong_guesses: usize,
}

impl Practice {
    pub fn new(secret: Secret) -> Self {
        Self::of(Guessing::new(secret), false)
    }

    pub fn mean() -> Self {
        Self::of(Guessing::mean(), true)
    }

    fn of(game: Guessing, is_mean: bool) -> Self {
        Self {
            game,
            is_mean,
            listed: Vec::new(),
            wrong_guesses: 0,
        }
    }

    /// Takes note of a guess that the game has just answered.
    fn note_guess(&mut self, out: &mut Screen) {
        match self.game.last_move() {
            (guess, Some(ones)) => {
                self.wrong_guesses += 1;
                if self.listed.len() < MOST_LISTED {
                    self.listed.push((guess, ones));
                }
            }
            (_, None) if self.is_mean => out.remark(self.word_on_the_limit()),
            (_, None) => {}
        }
    }

    fn word_on_the_limit(&self) -> Text {
        if self.wrong_guesses < GUESSES_ALLOWED {
            text::limit_kept(GUESSES_ALLOWED)
        } else {
            text::limit_exceeded(GUESSES_ALLOWED)
        }
    }

    fn show_history(&self, out: &mut Screen) {
        for (number, &(guess, ones)) in (1..).zip(&self.listed) {
            out.say(text::past_guess(
                number,
                guess,
                &format!("{guess:08b}"),
                ones,
            ));
        }
        if self.wrong_guesses == 0 {
            out.say(text::no_guess_yet());
        } else if self.wrong_guesses > MOST_LISTED {
            out.say(text::more_guesses(self.wrong_guesses - MOST_LISTED));
        }
    }
}

impl Dialogue for Practice {
    fn prompt(&self) -> Option<Text> {
        self.game.prompt()
    }

    fn answer(&mut self, line: &str, out: &mut Screen) -> Result<Step, Refusal> {
        if input::is(line, HISTORY) {
            self.show_history(out);
            return Ok(Step::Ask);
        }
        let step = self.game.answer(line, out)?;
        let is_answered = !matches!(step, Step::Work(_));
        if is_answered && !input::is(line, GIVE_UP) {
            self.note_guess(out);
        }
        Ok(step)
    }

    fn work(&mut self, job: &Job, out: &mut Screen) -> WorkResult {
        let step = self.game.work(job, out)?;
        self.note_guess(out);
        Ok(step)
    }
}
