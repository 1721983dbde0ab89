//! The exam of a strategy: it runs one game after another, watches the player, and gives the verdict.

mod games;
mod tree;

use std::collections::VecDeque;

use super::candidate::{Candidate, Decision};
use super::{Exam, text};
use crate::dialogue::input::{self, GIVE_UP};
use crate::dialogue::{Dialogue, Dice, Refusal, Screen, Step, Text};
use crate::gradebook::{Pass, Score};
use crate::job::Cost;
use crate::strings::quote;
use games::{ExaminedGame, ManyBits, SecretCode};
use tree::{Branch, Node, Tree};

pub(super) const BITS: Exam = Proctor::<ManyBits>::EXAM;
pub(super) const SECRET_CODE: Exam = Proctor::<SecretCode>::EXAM;

/// Without this limit, a broken program would repeat its mistake for ever.
const MOST_REFUSALS_IN_A_ROW: usize = 5;

struct Proctor<G: ExaminedGame> {
    candidate: Candidate,
    /// Every possible secret, in the order in which they are played.
    cases: Vec<G::Case>,
    tree: Tree<G>,
    score: Score,
    refusals_in_a_row: usize,

    /// The fields from here on describe the current game. Its number counts from 1.
    game_number: usize,
    game: G::Round,
    /// Each guess so far with its hint. The right guess has none.
    moves: Vec<(G::Guess, Option<G::Hint>)>,
    /// Where in the tree the next guess belongs.
    branch: Branch<G>,
    /// The latest invalid lines, each worded with the reason for its refusal.
    invalid_lines: VecDeque<Text>,
}

impl<G: ExaminedGame> Proctor<G> {
    const EXAM: Exam = Exam {
        help: || text::games_to_play(G::cases().len(), G::MOST_GUESSES),
        start: Self::start,
        is_guess: Self::is_guess,
    };

    fn start(mut dice: Dice, candidate: Candidate) -> Box<dyn Dialogue> {
        let mut cases = G::cases();
        dice.shuffle(&mut cases);
        Box::new(Self {
            candidate,
            tree: Tree::new(),
            score: Score::default(),
            refusals_in_a_row: 0,
            game_number: 0,
            game: G::game(cases[0]),
            cases,
            moves: Vec::new(),
            branch: None,
            invalid_lines: VecDeque::new(),
        })
    }

    fn is_guess(line: &str) -> bool {
        let mut game = G::game(G::ANY_CASE);
        game.answer(line, &mut Screen::default()).is_ok()
    }

    fn next_game(&mut self, out: &mut Screen) -> Step {
        let Some(&case) = self.cases.get(self.game_number) else {
            return self.pass(out);
        };
        self.game_number += 1;
        self.game = G::game(case);
        self.moves.clear();
        self.branch = None;
        self.invalid_lines.clear();
        out.say(text::game(self.game_number, self.cases.len()));
        Step::Ask
    }

    /// Compares the latest guess with the tree, and with the limit on guesses.
    fn judge_move(&mut self, out: &mut Screen) -> Step {
        let (guess, hint) = G::last_move(&self.game);
        self.moves.push((guess, hint));
        let guesses = self.moves.len();

        let node = self.tree.visit(self.branch, guess, self.game_number);
        if node.guess != guess {
            let now = G::show_guess(guess);
            let earlier = G::show_guess(node.guess);
            let reason = text::not_a_strategy(guesses, &now, node.game_number, &earlier);
            return self.fail(reason, Some(node));
        }
        let Some(hint) = hint else {
            self.score.total += guesses as u32;
            self.score.maximum = self.score.maximum.max(guesses as u32);
            return self.next_game(out);
        };
        if guesses == G::MOST_GUESSES {
            return self.fail(text::too_many_guesses(guesses), None);
        }
        self.branch = Some((node.id, hint));
        Step::Ask
    }

    fn pass(&mut self, out: &mut Screen) -> Step {
        let games = self.game_number;
        let score = self.score;
        let Score { total, maximum } = score;
        // This line comes first, because behind the verdict programs expect to read whether it was stored.
        out.say(text::figures(total, maximum));
        let tree = std::mem::replace(&mut self.tree, Tree::new());
        let cost = G::cost_of_best_possible() + Cost::brief(Tree::<G>::MEMORY_TO_RENDER);
        self.candidate.conclude(G::TASK, cost, move |job| {
            let best = G::best_possible(job)?;
            let report = text::passed(games, total, maximum, best.total, best.maximum);
            let pass = Pass {
                score: Some(score),
                tree: Some(tree.render()),
            };
            Ok(Decision::Passed(pass, report).into())
        })
    }

    /// `conflict` is the other guess that an earlier game made after the same hints.
    fn fail(&self, reason: Text, conflict: Option<Node<G>>) -> Step {
        let mut lines = vec![text::failed(self.game_number, reason)];
        lines.extend(self.move_lines());
        if let Some(node) = conflict {
            let earlier_game = usize::from(node.game_number);
            lines.push(text::earlier_game(earlier_game, self.replay(earlier_game)));
            // The earlier game had the same moves, up to the last one.
            lines.extend(self.move_lines());
            lines.pop();
            let other_guess = G::show_guess(node.guess);
            lines.push(text::turn(
                self.moves.len(),
                &other_guess,
                text::other_guess(),
            ));
        }
        if !self.invalid_lines.is_empty() {
            lines.push(text::invalid_lines());
            lines.extend(self.invalid_lines.iter().cloned());
        }
        lines.push(text::replay(self.replay(self.game_number)));
        let report = Text::join(lines, "\n");
        self.candidate.conclude(G::TASK, Cost::brief(0), move |_| {
            Ok(Decision::Failed(report.clone()).into())
        })
    }

    fn move_lines(&self) -> impl Iterator<Item = Text> {
        (1..).zip(&self.moves).map(|(number, &(guess, hint))| {
            let hint = hint.map_or_else(text::right, G::show_hint);
            text::turn(number, &G::show_guess(guess), hint)
        })
    }

    /// The start line that plays the game with this number again.
    fn replay(&self, game_number: usize) -> Text {
        G::replay(self.cases[game_number - 1])
    }
}

impl<G: ExaminedGame> Dialogue for Proctor<G> {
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
        // Programs read an exam, and they expect the game's transcript without remarks.
        let remarks = std::mem::replace(&mut out.style.remarks, false);
        let played = self.game.answer(line, out);
        out.style.remarks = remarks;
        played?;
        self.refusals_in_a_row = 0;
        Ok(self.judge_move(out))
    }

    fn after_refusal(&mut self, line: Option<&str>, refusal: &Refusal) -> Step {
        if self.invalid_lines.len() == MOST_REFUSALS_IN_A_ROW {
            self.invalid_lines.pop_front();
        }
        let line = line.map_or_else(|| "?".into(), quote);
        self.invalid_lines
            .push_back(text::invalid_line(&line, refusal.reason()));
        self.refusals_in_a_row += 1;
        if self.refusals_in_a_row < MOST_REFUSALS_IN_A_ROW {
            return Step::Ask;
        }
        self.fail(text::too_many_refusals(self.refusals_in_a_row), None)
    }

    /// An empty line gets no second prompt, because that would make a program guess twice.
    fn skips_empty_lines(&self) -> bool {
        true
    }

    fn on_unfinished_line(&self) -> Option<Text> {
        Some(text::line_break_missing())
    }
}
