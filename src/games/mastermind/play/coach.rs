//! `geheimcode` outside an exam: the game, with tips and a review.

use super::super::candidates::Candidates;
use super::super::rules::{Board, Clue, Code, Symbols};
use super::super::solver::Strategy;
use super::super::{notation, search};
use super::advice::Advice;
use super::board_keys::BoardKeys;
use super::casebook::{Casebook, Guesser};
use super::{CODE, REVIEW, SecretGame, text};
use crate::dialogue::input::{self, TIP};
use crate::dialogue::{Dialogue, Keys, Refusal, Screen, Started, Step, Text, WorkResult};
use crate::games::Shared;
use crate::job::{Cost, Job};

struct Coach {
    game: SecretGame,
    board: Board,
    secret: Code,
    /// With the wrong guesses. `None` on a board that is too large for advice.
    casebook: Option<Casebook>,
    wants_review: bool,
}

pub fn start(keys: &Keys, shared: &Shared) -> Started {
    let (board, symbols) = BoardKeys::read(keys)?.or_classic()?;
    let fixed = keys.parse(CODE, |typed| notation::code(typed, board, &symbols))?;
    let mut dice = keys.dice()?;
    let secret = fixed.unwrap_or(board.random_code(&mut dice));
    let guesser = Guesser {
        prescribed: Default::default(),
        strategy: Strategy::Minimax,
        dice,
        resources: shared.mastermind.clone(),
    };
    let casebook = Candidates::new(board, &shared.mastermind.memory)
        .map(|candidates| Casebook::new(board, Symbols::clone(&symbols), candidates, guesser));
    let mut coach = Coach {
        game: SecretGame::new(board, symbols, secret),
        board,
        secret,
        casebook,
        wants_review: keys.flag(REVIEW)?.unwrap_or(false),
    };
    if coach.wants_review {
        coach.casebook()?;
    }
    Ok(Box::new(coach))
}

impl Coach {
    fn casebook(&mut self) -> Result<&mut Casebook, Refusal> {
        let board = self.board;
        self.casebook.as_mut().ok_or_else(|| {
            Refusal::Unavailable(text::too_large(board.colours, search::most_places(board)))
        })
    }

    fn tip(&mut self, job: &Job, out: &mut Screen) -> WorkResult {
        let casebook = self
            .casebook
            .as_mut()
            .expect("it was there when the tip was asked for");
        let count = casebook.update(true, job)?;
        let advice = Advice::on(casebook, job)?;
        let largest = advice.parts(&advice.best, casebook, job)?.largest();
        out.say(text::still_possible(text::count(count)));
        out.say(text::tip(&casebook.show(&advice.best), largest));
        Ok(Step::Ask)
    }

    fn review(&mut self, job: &Job, out: &mut Screen) -> WorkResult {
        let mut casebook = self
            .casebook
            .take()
            .expect("it was there when the review was asked for");
        out.say(text::review_heading());
        let moves = casebook.take_clues();
        casebook.update(true, job)?;
        for (index, clue) in moves.into_iter().enumerate() {
            let Clue::Move { guess, .. } = clue else {
                continue;
            };
            let advice = Advice::on(&mut casebook, job)?;
            let parts = advice.parts(&advice.best, &casebook, job)?;
            let would_leave = parts.behind(self.board.answer(&advice.best, &self.secret));
            let possible = if casebook.allows(&guess) {
                text::could_be_right()
            } else {
                text::could_not_be_right()
            };
            casebook.put(index, clue);
            let left = text::count(casebook.update(true, job)?);
            out.say(text::reviewed(
                index + 1,
                &casebook.show(&guess),
                possible,
                left,
            ));
            out.say(text::would_have_left(
                &casebook.show(&advice.best),
                would_leave,
                parts.largest(),
            ));
        }
        Ok(Step::Done)
    }
}

impl Dialogue for Coach {
    fn prompt(&self) -> Option<Text> {
        self.game.prompt()
    }

    fn answer(&mut self, line: &str, out: &mut Screen) -> Result<Step, Refusal> {
        let is_move = self.is_move(line);
        if !is_move && input::is(line, TIP) {
            return Ok(Step::compute(
                Cost::open_ended(Advice::memory(self.casebook()?)),
                Self::tip,
            ));
        } else if !is_move && input::is(line, REVIEW) {
            self.casebook()?;
            self.wants_review = true;
            out.say(text::review_follows());
            return Ok(Step::Ask);
        }
        let step = self.game.answer(line, out)?;
        let Some(casebook) = &mut self.casebook else {
            return Ok(step);
        };
        if is_move && !casebook.is_full() {
            let guess = self.game.last_move().0;
            casebook.put(
                casebook.clues().len(),
                Clue::Move {
                    guess,
                    answer: self.board.answer(&guess, &self.secret),
                },
            );
        }
        Ok(match step {
            Step::Done if self.wants_review => {
                Step::compute(Cost::open_ended(Advice::memory(casebook)), Self::review)
            }
            step => step,
        })
    }

    fn is_move(&self, line: &str) -> bool {
        self.game.is_move(line)
    }
}
