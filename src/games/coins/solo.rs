//! `muenzen` against the computer.

use super::pile::{Extras, Pile};
use super::rules::{MOST_COINS, best_move};
use super::text;
use crate::dialogue::input::{self, Word};
use crate::dialogue::{Dialogue, Refusal, Screen, Step, Text};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Player,
    Computer,
}

impl Side {
    pub const WORDS: &[(Word, Self)] = &[
        (
            &["spieler", "player", "s", "p", "ich", "i", "me"],
            Self::Player,
        ),
        (
            &["computer", "computer", "c", "rechner", "du", "you"],
            Self::Computer,
        ),
    ];

    pub fn other(self) -> Self {
        match self {
            Self::Player => Self::Computer,
            Self::Computer => Self::Player,
        }
    }
}

/// The two opening questions, as far as the start line left them open.
pub struct Setup {
    pub coins: Option<u32>,
    pub first: Option<Side>,
    pub extras: Extras,
}

impl Setup {
    fn next(&self) -> Step {
        match (self.coins, self.first) {
            (Some(coins), Some(first)) => {
                let pile = Pile {
                    coins,
                    extras: self.extras.clone(),
                };
                Step::Become(Box::new(Match { pile, first }))
            }
            _ => Step::Ask,
        }
    }
}

impl Dialogue for Setup {
    fn begin(&mut self, _: &mut Screen) -> Result<Step, Refusal> {
        Ok(self.next())
    }

    fn prompt(&self) -> Option<Text> {
        Some(if self.coins.is_none() {
            text::ask_count()
        } else {
            text::ask_first()
        })
    }

    fn answer(&mut self, line: &str, _: &mut Screen) -> Result<Step, Refusal> {
        if self.coins.is_none() {
            self.coins = Some(input::number(line, 1..=MOST_COINS)?);
        } else {
            let first = input::choice(line, Side::WORDS);
            self.first = Some(first.ok_or_else(|| Refusal::invalid(text::sides()))?);
        }
        Ok(self.next())
    }
}

struct Match {
    pile: Pile,
    first: Side,
}

impl Match {
    fn computer_moves(&mut self, out: &mut Screen) -> Step {
        let take = best_move(self.pile.coins);
        self.pile.coins -= take;
        self.pile.announce(text::i_take(text::coins(take)), out);
        if self.pile.coins == 0 {
            self.pile.announce(text::i_won(), out);
            return Step::Done;
        }
        self.pile.show(out);
        Step::Ask
    }
}

impl Dialogue for Match {
    fn begin(&mut self, out: &mut Screen) -> Result<Step, Refusal> {
        if self.first == Side::Computer {
            return Ok(self.computer_moves(out));
        }
        self.pile.show(out);
        Ok(Step::Ask)
    }

    fn prompt(&self) -> Option<Text> {
        Some(text::ask_move())
    }

    fn answer(&mut self, line: &str, out: &mut Screen) -> Result<Step, Refusal> {
        Ok(match self.pile.play(line, out)? {
            None => Step::Ask,
            Some(_) if self.pile.coins > 0 => self.computer_moves(out),
            Some(_) => {
                self.pile.announce(text::you_won(), out);
                Step::Done
            }
        })
    }
}
