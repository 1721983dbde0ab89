//! `muenzen-programm`: is this the coin game, with the sheet's features 1 to 3?
//!
//! `opening` suggests answers to the first questions, and `trial` plays some games
//! blindly. From those, `reading` and `wording` learn which numbers are the computer's
//! take and the coins left. `first` finds out how to choose who begins. `series` then
//! plays each `plan`, with `game` keeping the count, and `winner` compares the endings.

mod first;
mod game;
mod invalid;
mod opening;
mod plan;
mod played;
mod reading;
mod requirements;
mod series;
mod sides;
mod text;
mod trial;
mod winner;
mod wording;

use std::io;

use super::program::Program;
use super::talk::{self, Answers, Question, Table, Way};
use super::verdict::{Requirement, Verdict};
use crate::dialogue::{Dice, Outcome};
use crate::job::Job;
use requirements::PILE;

/// Hardly a program finds so many coins too few.
const GENEROUS_PILE: u32 = 25;

pub fn check(program: &Program, dice: Dice, job: &Job) -> io::Result<Verdict> {
    talk::search(program, Coins { program, dice, job })
}

struct Coins<'a> {
    program: &'a Program<'a>,
    dice: Dice,
    job: &'a Job<'a>,
}

impl talk::Game for Coins<'_> {
    const REQUIREMENTS: &'static [Requirement] = &requirements::ALL;

    fn seems_begun(&self, way: &Way, question: &Question) -> bool {
        opening::pile_of(way).is_some() && !opening::asks_who_begins(question)
    }

    fn answers(&self, way: &Way, question: &Question) -> Answers {
        opening::answers(way, question)
    }

    fn judge(&mut self, way: &Way, question: &Question) -> io::Result<Option<Verdict>> {
        let table = Table {
            program: self.program,
            way,
            question,
        };
        if !trial::takes_moves(table)? {
            return Ok(None);
        }
        let verdict = series::play(table, &mut self.dice, self.job)?;
        let Some(verdict) = verdict else {
            return Ok(None);
        };
        if !verdict.has_fault_in(PILE) || opening::pile_of(way).is_none() {
            return Ok(Some(verdict));
        }
        // A program may replace a number that it finds too small by its own.
        let way = &opening::with_pile(way, GENEROUS_PILE);
        let second = series::play(Table { way, ..table }, &mut self.dice, self.job)?;
        Ok(Some(match second {
            Some(second) if second.outcome() == Outcome::Passed => second,
            _ => verdict,
        }))
    }
}
