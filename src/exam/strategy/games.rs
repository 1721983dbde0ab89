//! What an exam needs to know of a game, and the two games that have one.

use std::sync::OnceLock;

use crate::dialogue::input::spelling;
use crate::dialogue::{Dialogue, Text};
use crate::exam::text;
use crate::games::bits::{self, Operation, Plan, Secret};
use crate::games::mastermind::{
    self, AnalysisRequest, Answer, Board, Code, SecretGame, Strategy, Symbols,
};
use crate::gradebook::Score;
use crate::job::{Cancelled, Cost, Job};
use crate::tasks::Task;

pub trait ExaminedGame: 'static {
    const TASK: Task;
    const MOST_GUESSES: usize;
    /// A game refuses the same lines in every case, so this one stands for all.
    const ANY_CASE: Self::Case;

    type Case: Copy + Send;
    type Guess: Copy + Eq + Send;
    type Hint: Copy + Ord + Send;
    type Round: Dialogue;

    fn cases() -> Vec<Self::Case>;
    fn game(case: Self::Case) -> Self::Round;
    /// The latest guess, and its hint unless it was right.
    fn last_move(game: &Self::Round) -> (Self::Guess, Option<Self::Hint>);
    /// The least total and the least maximum that any strategy reaches.
    fn best_possible(job: &Job) -> Result<Score, Cancelled>;
    /// What [`Self::best_possible`] costs.
    fn cost_of_best_possible() -> Cost;

    fn show_guess(guess: Self::Guess) -> String;
    fn show_hint(hint: Self::Hint) -> Text;
    /// The start line that plays this case again.
    fn replay(case: Self::Case) -> Text;
}

pub struct ManyBits;

impl ExaminedGame for ManyBits {
    const TASK: Task = Task::Bits;
    const MOST_GUESSES: usize = bits::GUESSES_ALLOWED;
    const ANY_CASE: Secret = Secret {
        number: 0,
        operation: Operation::And,
    };

    type Case = Secret;
    type Guess = u8;
    type Hint = u8;
    type Round = bits::Guessing;

    fn cases() -> Vec<Secret> {
        Secret::all()
    }

    fn game(secret: Secret) -> bits::Guessing {
        bits::Guessing::new(secret)
    }

    fn last_move(game: &bits::Guessing) -> (u8, Option<u8>) {
        game.last_move()
    }

    fn best_possible(_: &Job) -> Result<Score, Cancelled> {
        let guesses = Plan::best().guesses_for(&Secret::all());
        Ok(Score {
            total: guesses.total,
            maximum: guesses.worst,
        })
    }

    fn cost_of_best_possible() -> Cost {
        Cost::brief(0)
    }

    fn show_guess(guess: u8) -> String {
        guess.to_string()
    }

    fn show_hint(ones: u8) -> Text {
        text::ones(ones)
    }

    fn replay(secret: Secret) -> Text {
        text::replay_bits(secret.number, spelling(secret.operation.word()))
    }
}

pub struct SecretCode;

/// A code of the classic board. An exam keeps thousands, so they are small.
type ClassicCode = [u8; Board::CLASSIC.places as usize];

fn pegs(code: Code) -> ClassicCode {
    std::array::from_fn(|place| code[place])
}

fn letters() -> Symbols {
    Symbols::letters(Board::CLASSIC.colours)
}

impl ExaminedGame for SecretCode {
    const TASK: Task = Task::SecretCode;
    const MOST_GUESSES: usize = 6;
    const ANY_CASE: ClassicCode = [0; _];

    type Case = ClassicCode;
    type Guess = ClassicCode;
    type Hint = Answer;
    type Round = SecretGame;

    fn cases() -> Vec<ClassicCode> {
        Board::CLASSIC.codes().map(pegs).collect()
    }

    fn game(secret: ClassicCode) -> SecretGame {
        SecretGame::new(Board::CLASSIC, letters(), secret.into_iter().collect())
    }

    fn last_move(game: &SecretGame) -> (ClassicCode, Option<Answer>) {
        let (guess, answer) = game.last_move();
        (pegs(guess), answer)
    }

    /// Minimax has the least maximum: a test of the solver shows that one guess fewer is impossible.
    fn best_possible(job: &Job) -> Result<Score, Cancelled> {
        static BEST: OnceLock<Score> = OnceLock::new();
        if let Some(&best) = BEST.get() {
            return Ok(best);
        }
        let tree = |strategy| {
            let tree = AnalysisRequest::new(Board::CLASSIC, strategy).run(job)?;
            Ok(tree.expect("its depth is unlimited"))
        };
        let best = Score {
            total: tree(Strategy::OPTIMAL)?.total() as u32,
            maximum: tree(Strategy::Minimax)?.maximum() as u32,
        };
        Ok(*BEST.get_or_init(|| best))
    }

    fn cost_of_best_possible() -> Cost {
        Strategy::OPTIMAL.cost_of_an_analysis(Board::CLASSIC)
    }

    fn show_guess(guess: ClassicCode) -> String {
        letters().show(&guess)
    }

    fn show_hint(answer: Answer) -> Text {
        mastermind::text::answer(answer)
    }

    fn replay(secret: ClassicCode) -> Text {
        text::replay_code(&letters().show(&secret))
    }
}
