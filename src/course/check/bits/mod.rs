//! `bits-programm`: is this the game Viele Bits?
//!
//! `wording` learns where the hint stands, `game` plays and judges one game, and
//! `series` plays until `variety`, `count` and `secrecy` have seen enough.

mod count;
mod game;
mod mistakes;
mod played;
mod possible;
mod requirements;
mod secrecy;
mod series;
mod text;
mod trial;
mod variety;
mod wording;

use std::io;

use super::program::Program;
use super::talk::{self, Answer, Answers, NAME, Question, Table, Way};
use super::verdict::{Requirement, Verdict};
use crate::dialogue::Dice;
use crate::job::Job;
use wording::{Lesson, asks_for_a_guess};

pub fn check(program: &Program, dice: Dice, job: &Job) -> io::Result<Verdict> {
    talk::search(program, Bits { program, dice, job })
}

struct Bits<'a> {
    program: &'a Program<'a>,
    dice: Dice,
    job: &'a Job<'a>,
}

impl talk::Game for Bits<'_> {
    const REQUIREMENTS: &'static [Requirement] = &requirements::ALL;

    fn seems_begun(&self, _: &Way, question: &Question) -> bool {
        let is_open = question.offers().is_empty() && !question.asks_for_a_name();
        is_open || asks_for_a_guess(question)
    }

    fn answers(&self, _: &Way, question: &Question) -> Answers {
        let mut guesses = Answer::lines([NAME, "", "j", "y", "ja", "yes", "start", "n"]);
        guesses.push(Answer::Setting(1));
        Answers {
            choices: Answer::lines(question.offers()),
            guesses,
        }
    }

    fn judge(&mut self, way: &Way, question: &Question) -> io::Result<Option<Verdict>> {
        let table = Table {
            program: self.program,
            way,
            question,
        };
        Ok(match wording::learn(table, &mut self.dice)? {
            Lesson::Learnt(wording) => {
                let mut verdict = series::play(table, &wording, &mut self.dice, self.job)?;
                if spins_on_a_letter(table)? {
                    verdict.remark(text::spins_on_a_letter());
                }
                Some(verdict)
            }
            // What goes wrong at another question says nothing about the game.
            Lesson::Stopped(requirement, finding) if asks_for_a_guess(question) => {
                let mut verdict = Verdict::new(&requirements::ALL);
                verdict.record(requirement, finding);
                Some(verdict)
            }
            Lesson::Stopped(..) | Lesson::Nothing => None,
        })
    }
}

/// The sheet says nothing of invalid input, so this is only worth a remark.
fn spins_on_a_letter(table: Table) -> io::Result<bool> {
    let mut run = table.way.walk(table.program)?;
    run.try_out("x");
    Ok(run.is_looping())
}
