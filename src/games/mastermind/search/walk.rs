//! Walks the tree of both stages: all of it, or a random part that stands for the rest.
//!
//! A walk has a *share*: how many leaves it hopes to reach. A fork divides it by
//! its guess at where the codes are. A branch with a share of 0.25 is taken one
//! time in four, and what it finds then counts four times. So the sum is the true
//! count on average (Knuth 1975), and exactly that if no branch was left out.

use std::ops::ControlFlow::{self, Break, Continue};

use super::super::rules::{Board, Clue, Code};
use super::{Fork, bags, places};
use crate::dialogue::Dice;
use crate::job::{Cancelled, Job};

/// When a walk stops.
#[derive(Clone, Copy)]
pub struct Goal {
    /// Infinite for the whole tree.
    pub share: f32,
    /// A step is one row at one fork.
    pub steps: u64,
    /// How many codes to keep, and whether that many end the walk.
    pub codes: usize,
    pub stop_when_full: bool,
}

#[derive(Default)]
pub struct Findings {
    /// Of the codes in the leaves that it reached.
    pub count: u128,
    /// Of all codes, if it was not stopped.
    pub estimate: f64,
    /// Likewise, of the steps that the whole tree takes.
    pub effort: f64,
    pub steps: u64,
    pub stopped: bool,
    pub left_out: bool,
    /// Different ones. After a whole walk that did not fill this, all there are.
    pub codes: Vec<Code>,
}

struct Walk<'a> {
    bags: &'a bags::Rules,
    places: places::Rules,
    goal: Goal,
    dice: &'a mut Dice,
    job: &'a Job<'a>,
    findings: Findings,
    forks: u64,
}

/// A branch's share, and how many times its codes count.
#[derive(Clone, Copy)]
struct Stake {
    share: f32,
    weight: f64,
}

type Flow = ControlFlow<Option<Cancelled>>;

pub fn walk(
    board: Board,
    clues: &[Clue],
    goal: Goal,
    dice: &mut Dice,
    job: &Job,
) -> Result<Findings, Cancelled> {
    let (bags, root) = bags::Rules::of(board, clues);
    let places = places::Rules::of(board, clues);
    let mut walk = Walk {
        bags: &bags,
        places,
        goal,
        dice,
        job,
        findings: Findings::default(),
        forks: 0,
    };
    let flow = bags.settle(root).map_or(Continue(()), |root| {
        walk.through_bags(
            root,
            Stake {
                share: goal.share,
                weight: 1.0,
            },
        )
    });
    match flow {
        Break(Some(cancelled)) => Err(cancelled),
        flow => Ok(Findings {
            stopped: flow.is_break(),
            ..walk.findings
        }),
    }
}

impl Walk<'_> {
    fn through_bags(&mut self, node: bags::Node, stake: Stake) -> Flow {
        self.spend(self.bags.rows(), stake)?;
        match self.bags.fork(&node) {
            Some(fork) => self.branch(fork, stake, Self::through_bags),
            None => self
                .places
                .enter(&node)
                .map_or(Continue(()), |root| self.through_places(root, stake)),
        }
    }

    fn through_places(&mut self, node: places::Node, stake: Stake) -> Flow {
        self.spend(self.places.rows(), stake)?;
        match self.places.fork(&node) {
            Some(fork) => self.branch(fork, stake, Self::through_places),
            None => self.harvest(&node, stake),
        }
    }

    fn branch<N>(
        &mut self,
        fork: Fork<N>,
        stake: Stake,
        go: fn(&mut Self, N, Stake) -> Flow,
    ) -> Flow {
        let (yes, no) = match (fork.yes, fork.no) {
            (Some(yes), Some(no)) => (yes, no),
            (yes, no) => {
                return yes
                    .or(no)
                    .map_or(Continue(()), |only| go(self, only, stake));
            }
        };
        // One draw orders the branches and thins them out, so that a share of 1 takes just one.
        let (chance, draw) = (fork.chance.clamp(0.02, 0.98), self.dice.fraction());
        let mut branches = [(yes, chance, draw), (no, 1.0 - chance, 1.0 - draw)];
        if draw >= chance {
            branches.reverse();
        }
        for (node, chance, draw) in branches {
            let share = stake.share * chance;
            if draw < share {
                go(
                    self,
                    node,
                    Stake {
                        share: share.max(1.0),
                        weight: stake.weight / f64::from(share.min(1.0)),
                    },
                )?;
            } else {
                self.findings.left_out = true;
            }
        }
        Continue(())
    }

    fn harvest(&mut self, leaf: &places::Node, stake: Stake) -> Flow {
        let (size, found) = (self.places.size(leaf), &mut self.findings);
        found.count += size;
        found.estimate += size as f64 * stake.weight;
        let room = self.goal.codes - found.codes.len();
        if room > 0 {
            let choices = self.places.choices(leaf);
            // From a random code on, in strides that change many places at once.
            let stride = if size > room as u128 {
                self.dice.below(u64::MAX) as u128 % size
            } else {
                1
            };
            let stride = (stride..)
                .find(|&stride| coprime(stride, size))
                .unwrap_or(1);
            let [high, low] = [(); 2].map(|()| u128::from(self.dice.below(u64::MAX)));
            let mut rank = (high << 64 | low) % size;
            for _ in 0..size.min(room as u128).min(stake.share as u128) {
                let mut digits = rank;
                found
                    .codes
                    .push(Code::from_iter(choices.iter().map(|colours| {
                        let digit = digits % colours.len() as u128;
                        digits /= colours.len() as u128;
                        colours[digit as usize]
                    })));
                rank = (rank + stride) % size;
            }
        }
        if self.goal.stop_when_full && found.codes.len() == self.goal.codes {
            Break(None)
        } else {
            Continue(())
        }
    }

    fn spend(&mut self, steps: usize, stake: Stake) -> Flow {
        self.findings.effort += steps as f64 * stake.weight;
        self.findings.steps += steps as u64;
        self.forks += 1;
        if self.forks.is_multiple_of(64) && self.job.check().is_err() {
            return Break(Some(Cancelled));
        }
        if self.findings.steps > self.goal.steps {
            Break(None)
        } else {
            Continue(())
        }
    }
}

fn coprime(a: u128, b: u128) -> bool {
    if b == 0 { a == 1 } else { coprime(b, a % b) }
}
