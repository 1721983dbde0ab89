//! Runs one game after another, watches the player, and gives the verdict.

use std::sync::Arc;

use tracing::{error, info};

use super::subjects::Subject;
use super::text;
use super::tree::{Branch, Tree};
use crate::dialogue::input::{self, GIVE_UP};
use crate::dialogue::{Cancelled, Dialogue, Dice, Effort, Job, Refusal, Screen, Step, Text};
use crate::gradebook::{Gradebook, Pass, Score, Token};

/// A broken program would otherwise repeat its mistake for ever.
const MOST_REFUSALS_IN_A_ROW: u32 = 5;

/// A student whose attempt is recorded.
pub struct Candidate {
    pub token: Token,
    pub gradebook: Arc<Gradebook>,
}

enum Stage {
    Preparing,
    CheckingToken,
    Playing,
    Recording(Option<Pass>),
}

pub struct Proctor<S: Subject> {
    candidate: Option<Candidate>,
    stage: Stage,
    cases: Vec<S::Case>,
    tree: Tree<S>,
    best_possible: Score,
    score: Score,
    refusals: u32,
    /// The number of the current game, from 1.
    number: usize,
    game: S::Game,
    turns: Vec<(S::Guess, Option<S::Hint>)>,
    branch: Branch<S>,
}

impl<S: Subject> Proctor<S> {
    pub fn new(mut dice: Dice, candidate: Option<Candidate>) -> Self {
        let mut cases = S::cases();
        dice.shuffle(&mut cases);
        Self {
            candidate,
            stage: Stage::Preparing,
            tree: Tree::new(),
            best_possible: Score::default(),
            score: Score::default(),
            refusals: 0,
            number: 0,
            game: S::game(cases[0]),
            cases,
            turns: Vec::new(),
            branch: None,
        }
    }

    fn next_game(&mut self, out: &mut Screen) -> Step {
        let Some(&case) = self.cases.get(self.number) else {
            let (Score { total, maximum }, best) = (self.score, self.best_possible);
            out.say(text::passed(
                self.number,
                total,
                maximum,
                best.total,
                best.maximum,
            ));
            return self.conclude(Some(Pass {
                score: self.score,
                tree: self.tree.render(),
            }));
        };
        (self.stage, self.game, self.branch) = (Stage::Playing, S::game(case), None);
        self.turns.clear();
        self.number += 1;
        out.say(text::game(self.number, self.cases.len()));
        Step::Ask
    }

    fn judge_turn(&mut self, out: &mut Screen) -> Step {
        let (guess, hint) = S::last_turn(&self.game);
        self.turns.push((guess, hint));
        let node = self.tree.visit(self.branch, guess, self.number);
        if node.guess != guess {
            let (earlier, now) = (S::show_guess(node.guess), S::show_guess(guess));
            let reason = text::not_a_strategy(self.turns.len(), &now, node.game, &earlier);
            return self.fail(reason, out);
        }
        self.branch = hint.map(|hint| (node.id, hint));
        let guesses = self.turns.len();
        if hint.is_none() {
            self.score.total += guesses as u32;
            self.score.maximum = self.score.maximum.max(guesses as u32);
            self.next_game(out)
        } else if guesses == S::MOST_GUESSES {
            self.fail(text::too_many_guesses(guesses), out)
        } else {
            Step::Ask
        }
    }

    fn fail(&mut self, reason: Text, out: &mut Screen) -> Step {
        out.say(text::failed(self.number, reason));
        for (number, &(guess, hint)) in (1..).zip(&self.turns) {
            out.say(text::turn(
                number,
                &S::show_guess(guess),
                hint.map_or_else(text::right, S::show_hint),
            ));
        }
        out.say(text::replay(S::replay(self.cases[self.number - 1])));
        self.conclude(None)
    }

    fn conclude(&mut self, pass: Option<Pass>) -> Step {
        let ending = ending(pass.as_ref());
        self.stage = Stage::Recording(pass);
        if self.candidate.is_some() {
            Step::Work(Effort::Storage)
        } else {
            ending
        }
    }
}

fn ending(pass: Option<&Pass>) -> Step {
    if pass.is_some() {
        Step::Done
    } else {
        Step::Failed
    }
}

impl Candidate {
    /// Whether to go on. A gradebook that cannot be read may be back by the end.
    fn admit(&self, out: &mut Screen) -> bool {
        match self.gradebook.knows(&self.token) {
            Ok(true) => {}
            Ok(false) => {
                out.say(Refusal::invalid(text::unknown_token()).0);
                return false;
            }
            Err(cause) => {
                error!("cannot check a token: {cause}");
                out.say(text::token_unchecked());
            }
        }
        true
    }

    fn record(&self, exam: &str, pass: Option<&Pass>) -> Text {
        match self.gradebook.record(&self.token, exam, pass) {
            Ok(Some(student)) => {
                info!(student, exam, passed = pass.is_some(), "result stored");
                text::stored()
            }
            Ok(None) => text::token_gone(),
            Err(cause) => {
                error!(exam, passed = pass.is_some(), "result not stored: {cause}");
                text::not_stored()
            }
        }
    }
}

impl<S: Subject> Dialogue for Proctor<S> {
    fn begin(&mut self, _: &mut Screen) -> Result<Step, Refusal> {
        Ok(Step::Work(S::EFFORT))
    }

    fn prompt(&self) -> Option<Text> {
        self.game.prompt()
    }

    fn answer(&mut self, line: &str, out: &mut Screen) -> Result<Step, Refusal> {
        if input::is(line, GIVE_UP) {
            return Err(Refusal::invalid(text::no_giving_up()));
        }
        // Programs read this, and they expect the bare transcript.
        let remarks = std::mem::take(&mut out.style.remarks);
        let played = self.game.answer(line, out);
        out.style.remarks = remarks;
        played?;
        self.refusals = 0;
        Ok(self.judge_turn(out))
    }

    fn is_batch(&self) -> bool {
        matches!(self.stage, Stage::Playing)
    }

    fn after_refusal(&mut self, out: &mut Screen) -> Step {
        self.refusals += 1;
        match self.refusals {
            ..MOST_REFUSALS_IN_A_ROW => Step::Ask,
            refusals => self.fail(text::too_many_refusals(refusals), out),
        }
    }

    fn work(&mut self, job: &Job, out: &mut Screen) -> Result<Step, Cancelled> {
        Ok(match (&self.stage, &self.candidate) {
            (Stage::CheckingToken, Some(candidate)) if !candidate.admit(out) => Step::Done,
            (Stage::CheckingToken, _) => self.next_game(out),
            (Stage::Recording(pass), Some(candidate)) => {
                out.say(candidate.record(S::NAMES[0], pass.as_ref()));
                ending(pass.as_ref())
            }
            (_, candidate) => {
                self.best_possible = S::best_possible(job)?;
                self.stage = Stage::CheckingToken;
                if candidate.is_some() {
                    Step::Work(Effort::Storage)
                } else {
                    self.next_game(out)
                }
            }
        })
    }
}
