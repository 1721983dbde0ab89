//! Walks the search tree: all of it, or a random part that stands for the rest.
//!
//! A walk hopes to reach some number of leaves. Each fork divides that number between
//! its branches, by its guess at where the codes are. A branch that is left with 0.25
//! leaves is taken one time in four, and what it finds then counts four times. So the
//! sum is the true count on average (Knuth 1975), and exactly that if no branch was skipped.

use super::super::rules::{Board, Clue, Code};
use super::{Fork, bags, places};
use crate::dialogue::Dice;
use crate::job::{Cancelled, Job};

/// The job is checked once for this many nodes.
const NODES_PER_CHECK: u64 = 64;

#[derive(Clone, Copy)]
pub struct WalkPlan {
    /// How many leaves the walk hopes to reach. For the whole tree, this is infinite.
    pub leaves: f32,
    /// The walk stops after this many steps. A step is one row at one node.
    pub steps: u64,
    /// How many codes the walk keeps.
    pub codes: usize,
    /// Whether the walk stops once it has that many codes.
    pub stops_when_full: bool,
    /// Whether each node is also tested with a matching, which is dear but sees more dead ends.
    pub uses_matching: bool,
}

impl WalkPlan {
    pub fn whole_tree(steps: u64, codes: usize) -> Self {
        Self {
            leaves: f32::INFINITY,
            steps,
            codes,
            stops_when_full: false,
            uses_matching: false,
        }
    }
}

#[derive(Default)]
pub struct Findings {
    /// The number of codes in the leaves that the walk reached.
    pub count: u128,
    /// The estimates are for the whole tree. They mean nothing if the walk stopped early.
    pub estimated_count: f64,
    pub estimated_steps: f64,
    pub steps: u64,
    pub stopped_early: bool,
    pub skipped_branches: bool,
    /// Different codes that fit. After a whole walk that kept fewer than it might, these are all.
    pub codes: Vec<Code>,
}

struct Walk<'a> {
    bags: &'a bags::BagConstraints,
    places: places::PlaceConstraints,
    plan: WalkPlan,
    dice: &'a mut Dice,
    job: &'a Job<'a>,
    findings: Findings,
    nodes: u64,
}

/// What a branch of the walk has been allotted.
#[derive(Clone, Copy)]
struct Quota {
    /// How many leaves it hopes to reach.
    leaves: f32,
    /// How many times each of its codes counts, to make up for skipped branches.
    weight: f64,
}

/// Why a walk ends before the end of the tree.
enum WalkEnd {
    /// It has the codes that it wanted, or has used up its steps.
    Enough,
    Cancelled,
}

pub fn walk(
    board: Board,
    clues: &[Clue],
    plan: WalkPlan,
    dice: &mut Dice,
    job: &Job,
) -> Result<Findings, Cancelled> {
    let (bags, root) = bags::BagConstraints::of(board, clues);
    let mut walk = Walk {
        bags: &bags,
        places: places::PlaceConstraints::of(board, clues),
        plan,
        dice,
        job,
        findings: Findings::default(),
        nodes: 0,
    };
    match walk.through_root(root) {
        Ok(()) => {}
        Err(WalkEnd::Enough) => walk.findings.stopped_early = true,
        Err(WalkEnd::Cancelled) => return Err(Cancelled),
    }
    Ok(walk.findings)
}

/// Whether the places cannot be filled, whichever bag is chosen. A walk would
/// find that out anew for each of perhaps billions of bags.
pub fn fails_for_every_bag(board: Board, clues: &[Clue]) -> bool {
    let (bags, root) = bags::BagConstraints::of(board, clues);
    let mut places = places::PlaceConstraints::of(board, clues);
    let for_any_bag = bags.propagate(root).and_then(|root| places.enter(&root));
    for_any_bag.is_none_or(|node| !places.has_matching(&node))
}

impl Walk<'_> {
    fn through_root(&mut self, root: bags::BagRange) -> Result<(), WalkEnd> {
        let Some(root) = self.bags.propagate(root) else {
            return Ok(());
        };
        let quota = Quota {
            leaves: self.plan.leaves,
            weight: 1.0,
        };
        self.through_bags(root, quota)
    }

    fn through_bags(&mut self, node: bags::BagRange, quota: Quota) -> Result<(), WalkEnd> {
        self.spend(self.bags.rows(), quota)?;
        if let Some(fork) = self.bags.fork(&node) {
            return self.branch(fork, quota, Self::through_bags);
        }
        match self.places.enter(&node) {
            Some(root) => self.through_places(root, quota),
            None => Ok(()),
        }
    }

    fn through_places(&mut self, node: places::Placement, quota: Quota) -> Result<(), WalkEnd> {
        self.spend(self.places.rows(), quota)?;
        if self.plan.uses_matching && !self.places.has_matching(&node) {
            return Ok(());
        }
        match self.places.fork(&node) {
            Some(fork) => self.branch(fork, quota, Self::through_places),
            None => self.visit_leaf(&node, quota),
        }
    }

    /// Calls `descend` for the branches of `fork`, or for those that the dice choose.
    fn branch<Node>(
        &mut self,
        fork: Fork<Node>,
        quota: Quota,
        descend: fn(&mut Self, Node, Quota) -> Result<(), WalkEnd>,
    ) -> Result<(), WalkEnd> {
        let (yes, no) = match (fork.yes, fork.no) {
            (Some(yes), Some(no)) => (yes, no),
            (Some(only), None) | (None, Some(only)) => return descend(self, only, quota),
            (None, None) => return Ok(()),
        };
        // The guess may be far off, so no branch is treated as certain.
        let chance = fork.chance.clamp(0.02, 0.98);
        // One draw both orders the branches and thins them out. So a quota of one leaf takes just one branch.
        let draw = self.dice.fraction();
        let mut branches = [(yes, chance, draw), (no, 1.0 - chance, 1.0 - draw)];
        if draw >= chance {
            branches.reverse();
        }
        for (node, chance, draw) in branches {
            let leaves = quota.leaves * chance;
            if draw >= leaves {
                self.findings.skipped_branches = true;
                continue;
            }
            let probability = f64::from(leaves.min(1.0));
            let quota = Quota {
                leaves: leaves.max(1.0),
                weight: quota.weight / probability,
            };
            descend(self, node, quota)?;
        }
        Ok(())
    }

    /// A leaf stands for all codes that take any of the allowed colours at each place.
    fn visit_leaf(&mut self, leaf: &places::Placement, quota: Quota) -> Result<(), WalkEnd> {
        let size = self.places.size(leaf);
        self.findings.count += size;
        self.findings.estimated_count += size as f64 * quota.weight;
        let room = (self.plan.codes - self.findings.codes.len()) as u128;
        if room > 0 {
            // The codes are taken from a random one on. A random stride changes many places at
            // once, and a stride that is coprime to the size never reaches a code twice.
            let mut stride = 1;
            if size > room {
                stride = self.random_bits() % size;
            }
            while greatest_common_divisor(stride, size) != 1 {
                stride += 1;
            }
            let mut rank = (self.random_bits() << 64 | self.random_bits()) % size;
            let choices = self.places.choices(leaf);
            for _ in 0..size.min(room).min(quota.leaves as u128) {
                self.findings.codes.push(code_at(rank, &choices));
                rank = (rank + stride) % size;
            }
        }
        if self.plan.stops_when_full && self.findings.codes.len() == self.plan.codes {
            return Err(WalkEnd::Enough);
        }
        Ok(())
    }

    fn random_bits(&mut self) -> u128 {
        self.dice.below(u64::MAX).into()
    }

    /// Accounts for one node, which takes so many `steps`.
    fn spend(&mut self, steps: usize, quota: Quota) -> Result<(), WalkEnd> {
        self.findings.estimated_steps += steps as f64 * quota.weight;
        self.findings.steps += steps as u64;
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_PER_CHECK) {
            self.job.check().map_err(|Cancelled| WalkEnd::Cancelled)?;
        }
        if self.findings.steps > self.plan.steps {
            return Err(WalkEnd::Enough);
        }
        Ok(())
    }
}

/// Reads `rank` as a number whose digits choose among each place's `choices`.
fn code_at(mut rank: u128, choices: &[Vec<u8>]) -> Code {
    let mut code = Code::default();
    for colours in choices {
        let base = colours.len() as u128;
        code.push(colours[(rank % base) as usize]);
        rank /= base;
    }
    code
}

fn greatest_common_divisor(a: u128, b: u128) -> u128 {
    if b == 0 {
        a
    } else {
        greatest_common_divisor(b, a % b)
    }
}
