//! Runs one game after another, watches the player, and gives the verdict.

use std::collections::VecDeque;

use super::candidate::{Candidate, Verdict};
use super::subjects::Subject;
use super::text;
use super::tree::{Branch, Tree};
use crate::dialogue::input::{self, GIVE_UP, quote};
use crate::dialogue::{Dialogue, Dice, Refusal, Screen, Step, Text};
use crate::gradebook::{Pass, Score};

/// A broken program would otherwise repeat its mistake for ever.
const MOST_REFUSALS_IN_A_ROW: usize = 5;

pub struct Proctor<S: Subject> {
    candidate: Candidate,
    cases: Vec<S::Case>,
    tree: Tree<S>,
    score: Score,
    /// The latest invalid lines of this game, each with its refusal.
    refused: VecDeque<Text>,
    refusals_in_a_row: usize,
    /// The number of the current game, from 1.
    number: usize,
    game: S::Game,
    turns: Vec<(S::Guess, Option<S::Hint>)>,
    branch: Branch<S>,
}

impl<S: Subject> Proctor<S> {
    pub fn start(mut dice: Dice, candidate: Candidate) -> Box<dyn Dialogue> {
        let mut cases = S::cases();
        dice.shuffle(&mut cases);
        Box::new(Self {
            candidate,
            tree: Tree::new(),
            score: Score::default(),
            refused: VecDeque::new(),
            refusals_in_a_row: 0,
            number: 0,
            game: S::game(cases[0]),
            cases,
            turns: Vec::new(),
            branch: None,
        })
    }

    fn next_game(&mut self, out: &mut Screen) -> Step {
        let Some(&case) = self.cases.get(self.number) else {
            return self.pass(out);
        };
        (self.game, self.branch) = (S::game(case), None);
        self.turns.clear();
        self.refused.clear();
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
            let earlier = (usize::from(node.game), node.guess);
            return self.fail(reason, Some(earlier));
        }
        self.branch = hint.map(|hint| (node.id, hint));
        let guesses = self.turns.len();
        if hint.is_none() {
            self.score.total += guesses as u32;
            self.score.maximum = self.score.maximum.max(guesses as u32);
            self.next_game(out)
        } else if guesses == S::MOST_GUESSES {
            self.fail(text::too_many_guesses(guesses), None)
        } else {
            Step::Ask
        }
    }

    fn pass(&mut self, out: &mut Screen) -> Step {
        let (games, score) = (self.number, self.score);
        // Not behind the verdict, where programs expect to read whether it was stored.
        out.say(text::figures(score.total, score.maximum));
        let tree = std::mem::replace(&mut self.tree, Tree::new());
        self.candidate
            .conclude(S::NAMES[0], S::memory(), move |job| {
                let best = S::best_possible(job)?;
                Ok(Verdict {
                    report: text::passed(
                        games,
                        score.total,
                        score.maximum,
                        best.total,
                        best.maximum,
                    ),
                    pass: Some(Pass {
                        score: Some(score),
                        tree: Some(tree.render()),
                    }),
                })
            })
    }

    /// `earlier` is a game that went on with another guess after the same hints.
    fn fail(&self, reason: Text, earlier: Option<(usize, S::Guess)>) -> Step {
        let turn = |number, guess, hint: Text| text::turn(number, &S::show_guess(guess), hint);
        let mut turns: Vec<Text> = (1..)
            .zip(&self.turns)
            .map(|(number, &(guess, hint))| {
                turn(number, guess, hint.map_or_else(text::right, S::show_hint))
            })
            .collect();
        let mut lines = vec![text::failed(self.number, reason)];
        lines.extend(turns.iter().cloned());
        if let Some((game, guess)) = earlier {
            turns.pop();
            turns.push(turn(self.turns.len(), guess, text::other_guess()));
            lines.push(text::earlier_game(game, S::replay(self.cases[game - 1])));
            lines.extend(turns);
        }
        if !self.refused.is_empty() {
            lines.push(text::invalid_lines());
            lines.extend(self.refused.iter().cloned());
        }
        lines.push(text::replay(S::replay(self.cases[self.number - 1])));
        let verdict = Verdict {
            pass: None,
            report: Text::join(lines, "\n"),
        };
        self.candidate.conclude(S::NAMES[0], 0, |_| Ok(verdict))
    }
}

impl<S: Subject> Dialogue for Proctor<S> {
    fn begin(&mut self, out: &mut Screen) -> Result<Step, Refusal> {
        Ok(self.next_game(out))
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
        self.refusals_in_a_row = 0;
        Ok(self.judge_turn(out))
    }

    fn after_refusal(&mut self, line: Option<&str>, reason: &Text) -> Step {
        if self.refused.len() == MOST_REFUSALS_IN_A_ROW {
            self.refused.pop_front();
        }
        let line = line.map_or_else(|| "?".into(), quote);
        self.refused
            .push_back(text::invalid_line(&line, Refusal::cause(reason)));
        self.refusals_in_a_row += 1;
        match self.refusals_in_a_row {
            ..MOST_REFUSALS_IN_A_ROW => Step::Ask,
            refusals => self.fail(text::too_many_refusals(refusals), None),
        }
    }

    /// A second prompt would make a program guess twice.
    fn skips_empty_lines(&self) -> bool {
        true
    }

    fn on_unfinished_line(&self) -> Option<Text> {
        Some(text::line_break_missing())
    }
}
