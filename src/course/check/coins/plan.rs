//! The games that a check plays, so that the situations which the requirements need occur.

use super::first::Start;
use super::opening::{MORE_COINS, pile_of, stated_limits, with_pile};
use super::refusals::LETTER;
use crate::course::check::talk::{Reply, Way};
use crate::dialogue::Dice;
use crate::games::coins::{MOST_PER_MOVE, Side, best_move};

/// Each list is typed before every move of one game. Many programs spin on the last.
const INVALID_MOVES: [&[&str]; 6] = [
    &["4"],
    &["0"],
    &["-1"],
    &["5", "4", "0"],
    &["12"],
    &[LETTER],
];
/// A computer that tries every move needs seconds for a few more than the last of these.
const UNUSUAL_PILES: [u32; 7] = [2, 1, 3, 4, 5, 6, 21];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tactic {
    /// It leaves the computer four coins where it can, and so may get to see fewer than three.
    Win,
    /// It leaves the computer one coin where it can.
    Lose,
    Chance,
}

impl Tactic {
    /// All valid takes of so many `coins`, the preferred one first.
    pub fn takes(self, coins: i64, dice: &mut Dice) -> Vec<i64> {
        let Ok(coins @ 1..) = u32::try_from(coins) else {
            return Vec::new();
        };
        let mut takes = Vec::from_iter(1..=coins.min(MOST_PER_MOVE));
        let preferred = match self {
            Self::Win => best_move(coins),
            Self::Lose => best_move(coins - 1),
            Self::Chance => dice.pick(&takes),
        };
        takes.sort_by_key(|&take| take != preferred);
        takes.into_iter().map(i64::from).collect()
    }
}

pub struct GamePlan {
    pub way: Way,
    pub first: Option<Side>,
    /// What the program says before the first move, with the usual number of coins.
    pub usual_opening: Reply,
    /// Whether the computer may have begun without our seeing it.
    pub may_hide_a_move: bool,
    pub tactic: Tactic,
    /// Whether it tries to take more coins than are left.
    pub is_greedy: bool,
    always_invalid: &'static [&'static str],
}

impl GamePlan {
    /// The plan for the game with this `index`. Two games in a row differ only in their start.
    pub fn new(index: usize, starts: &[Start], may_hide_a_move: bool) -> Self {
        let start = &starts[index % starts.len()];
        let usual = pile_of(&start.way).unwrap_or_default();
        let pair = index / 2;
        let near = usual + pair as u32 % (MORE_COINS + 1);
        let (pile, tactic, is_greedy, always_invalid) = match pair {
            0..3 => (usual, Tactic::Chance, false, INVALID_MOVES[index]),
            3..7 => (near, Tactic::Win, true, &[][..]),
            7..11 => (near, Tactic::Lose, false, &[][..]),
            11..18 => (UNUSUAL_PILES[pair - 11], Tactic::Win, true, &[][..]),
            18..21 => (near, Tactic::Chance, true, INVALID_MOVES[(index - 35) % 5]),
            _ if pair.is_multiple_of(3) => (near, Tactic::Chance, false, &[][..]),
            _ => (near, Tactic::Win, true, &[][..]),
        };
        let pile = if stated_limits(&start.way).contains(&pile) {
            pile
        } else {
            usual
        };
        Self {
            way: with_pile(&start.way, pile),
            first: start.side,
            usual_opening: start.opening.clone(),
            may_hide_a_move,
            tactic,
            is_greedy,
            always_invalid,
        }
    }

    /// The lines to type before the valid move, when so many `coins` are left.
    pub fn invalid_moves(&self, coins: i64) -> Vec<String> {
        let overdrafts = (coins + 1..=MOST_PER_MOVE.into()).filter(|_| self.is_greedy);
        let always = self.always_invalid.iter().map(|&line| line.to_owned());
        always
            .chain(overdrafts.map(|take| take.to_string()))
            .collect()
    }
}
