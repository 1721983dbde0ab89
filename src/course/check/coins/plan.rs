//! The games that a check plays against a coin game.

use super::first::Start;
use super::invalid::LETTER;
use super::opening::{MORE_COINS, pile_of, stated_limits, with_pile};

use crate::course::check::talk::Way;
use crate::dialogue::Dice;
use crate::games::coins::{MOST_PER_MOVE, Side, best_move};

/// Each list is typed before every move of one game.
const INVALID_MOVES: [&[&str]; 6] = [
    &["4"],
    &["0"],
    &["-1"],
    &["5", "4", "0"],
    &["12"],
    &[LETTER],
];
const SMALL_PILES: [u32; 6] = [1, 2, 3, 4, 5, 6];
/// A computer that tries every move needs seconds for a few more than this.
const LARGE_PILE: u32 = 21;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tactic {
    Win,
    /// It leaves the computer one coin, where it can.
    Lose,
    Chance,
}

impl Tactic {
    pub fn choose(self, coins: u32, dice: &mut Dice) -> u32 {
        match self {
            Self::Win => best_move(coins),
            Self::Lose => best_move(coins - 1),
            Self::Chance => 1 + dice.below(coins.min(MOST_PER_MOVE).into()) as u32,
        }
    }
}

pub struct Plan {
    pub way: Way,
    pub first: Option<Side>,
    /// Whether there is also a way that lets the other side begin.
    pub has_counterpart: bool,
    pub tactic: Tactic,
    pub invalid_moves: &'static [&'static str],
    /// Whether it also tries to take more coins than are left.
    pub is_greedy: bool,
    /// Whether it may be left out for a program that is slow to start.
    pub is_optional: bool,
    pub seed: u64,
}

/// The optional plans come last.
pub fn plans(starts: &[Start], dice: &mut Dice) -> Vec<Plan> {
    let usual = pile_of(&starts[0].way).unwrap_or_default();
    let mut plain = |start: &Start, coins, tactic| Plan {
        way: with_pile(&start.way, coins),
        first: start.side,
        has_counterpart: starts.len() > 1,
        tactic,
        invalid_moves: &[],
        is_greedy: false,
        is_optional: false,
        seed: dice.below(u64::MAX),
    };
    let mut plans = Vec::new();
    for (start, invalid_moves) in starts.iter().cycle().zip(INVALID_MOVES) {
        plans.push(Plan {
            invalid_moves,
            ..plain(start, usual, Tactic::Chance)
        });
    }
    for start in starts {
        for coins in usual..=usual + MORE_COINS {
            for tactic in [Tactic::Win, Tactic::Lose, Tactic::Chance] {
                plans.push(Plan {
                    is_greedy: coins % 2 == 1,
                    is_optional: tactic == Tactic::Chance || coins > usual + 1,
                    ..plain(start, coins, tactic)
                });
            }
        }
        for coins in SMALL_PILES.into_iter().chain([LARGE_PILE]) {
            plans.push(Plan {
                is_greedy: true,
                is_optional: coins > MOST_PER_MOVE,
                ..plain(start, coins, Tactic::Win)
            });
        }
    }
    let allowed = stated_limits(&starts[0].way);
    plans.retain(|plan| pile_of(&plan.way).is_none_or(|coins| allowed.contains(&coins)));
    plans.sort_by_key(|plan| plan.is_optional);
    plans
}
