//! The second stage: which peg stands where.
//!
//! A *row* is a guess that must match in so many places. "C occurs twice" is one
//! too: CCCC matches in two. A node has a bit mask for each row, of the places
//! where it can still match. With ABCA needing one match:
//!
//! ```text
//! place 1 is known to be A    ABCA has its match, so its other places are struck:
//!                             2 is not B, 3 is not C, 4 is not A
//! in the row DBBA             places 2 and 4 agree with ABCA, so they go too
//! ```

use fearless_simd::{Level, dispatch, prelude::*, u32x8};

use super::super::rules::{Board, Clue, Code};
use super::{Fork, bags};

/// A bit for each place.
type Places = u32;
/// So many rows are checked at once. Spare ones can match nowhere, and need not.
const LANES: usize = 8;

pub struct Rules {
    board: Board,
    level: Level,
    /// How many matches each row may have. A row for each colour comes first, then the moves.
    least: Vec<u32>,
    most: Vec<u32>,
    /// For each pair of rows, the places in which they have the same colour.
    agreement: Vec<Vec<Places>>,
    /// For each row, its places; first those where most other moves have its colour.
    busiest: Vec<Vec<u8>>,
    root: Node,
}

/// For each row, the places where it can match.
#[derive(Clone)]
pub struct Node(Vec<Places>);

impl Rules {
    pub fn of(board: Board, clues: &[Clue]) -> Self {
        let colours = usize::from(board.colours);
        let mut rows = Vec::from_iter(
            (0..board.colours).map(|colour| Code::from_iter(vec![colour; board.places.into()])),
        );
        let mut wanted = vec![0; colours];
        for clue in clues {
            if let Clue::Move { guess, answer } = *clue {
                rows.push(guess);
                wanted.push(answer.matching.into());
            }
        }
        let agreeing = |a: &Code, b: &Code| {
            (0..)
                .zip(a.iter().zip(b.iter()))
                .map(|(place, (a, b))| Places::from(a == b) << place)
                .sum()
        };
        let busiest = rows.iter().map(|row| {
            let mut places = Vec::from_iter(0..board.places);
            let others = |&place: &u8| {
                rows.iter()
                    .filter(|other| other[usize::from(place)] == row[usize::from(place)])
                    .count()
            };
            places.sort_by_cached_key(|place| std::cmp::Reverse(others(place)));
            places
        });
        let padded = |mut column: Vec<u32>| {
            column.resize(rows.len().next_multiple_of(LANES), 0);
            column
        };
        let agreement = rows
            .iter()
            .map(|a| rows.iter().map(|b| agreeing(a, b)).collect());
        let mut rules = Self {
            board,
            level: Level::new(),
            agreement: agreement.map(padded).collect(),
            busiest: busiest.collect(),
            root: Node(padded(vec![Places::MAX >> (32 - board.places); rows.len()])),
            least: padded(wanted.clone()),
            most: padded(wanted),
        };
        let mut root = rules.root.clone();
        for clue in clues {
            if let Clue::Place {
                place,
                colours: named,
                there,
            } = *clue
            {
                let ruled_out = (0..colours).filter(|colour| (named >> colour & 1 == 1) != there);
                ruled_out.for_each(|colour| rules.strike(&mut root, colour, 1 << place));
            }
        }
        rules.root = root;
        rules
    }

    pub fn rows(&self) -> usize {
        self.agreement.len()
    }

    /// Starts on the codes of one bag, or of a range of bags.
    pub fn enter(&mut self, bag: &bags::Node) -> Option<Node> {
        for colour in 0..usize::from(self.board.colours) {
            self.least[colour] = bag.least[colour].into();
            self.most[colour] = bag.most[colour].into();
        }
        dispatch!(self.level, simd => self.settle(simd, self.root.clone()))
    }

    /// Some row matches at some place, or it does not; `None` once no row cares any more.
    pub fn fork(&self, node: &Node) -> Option<Fork<Node>> {
        dispatch!(self.level, simd => self.fork_with(simd, node))
    }

    #[inline(always)]
    fn fork_with<S: Simd>(&self, simd: S, node: &Node) -> Option<Fork<Node>> {
        let known = self.known_places(node)?;
        let row = self.tightest_row(node, known)?;
        let (sure, open) = (node.0[row] & known, node.0[row] & !known);
        let place = 1
            << self.busiest[row]
                .iter()
                .find(|&place| open >> place & 1 == 1)?;
        let (mut matches, mut differs) = (node.clone(), node.clone());
        self.place(&mut matches, row, place);
        self.strike(&mut differs, row, place);
        let chance = match self.least[row] == self.most[row] {
            true => (self.least[row] - sure.count_ones()) as f32 / open.count_ones() as f32,
            false => 1.0 / self.colours_at(node, place.trailing_zeros()).count() as f32,
        };
        Some(Fork {
            chance,
            yes: self.settle(simd, matches),
            no: self.settle(simd, differs),
        })
    }

    /// Of the rows that still care, the one with the fewest ways to choose its matches.
    #[inline(always)]
    fn tightest_row(&self, node: &Node, known: Places) -> Option<usize> {
        let mut tightest = u32::MAX;
        for (row, ((&can, &least), &most)) in
            (0..).zip(node.0.iter().zip(&self.least).zip(&self.most))
        {
            let (sure, possible) = ((can & known).count_ones(), can.count_ones());
            let (open, needed) = (possible - sure, least.saturating_sub(sure));
            // Roughly their logarithm.
            let ways = if least == most {
                needed.min(open - needed) * (open + 4)
            } else {
                1024 + open
            };
            let cares = (sure < least) | (possible > most);
            tightest = tightest.min(if cares { ways << 16 | row } else { u32::MAX });
        }
        (tightest != u32::MAX).then_some(tightest as u16 as usize)
    }

    /// For a node without a fork: the colours that each place may have, whatever the others have.
    pub fn choices(&self, node: &Node) -> Vec<Vec<u8>> {
        (0..self.board.places)
            .map(|place| self.colours_at(node, place.into()).collect())
            .collect()
    }

    /// How many codes such a node stands for.
    pub fn size(&self, node: &Node) -> u128 {
        let open = self
            .known_places(node)
            .map_or(0, |known| self.root_places() & !known);
        (0..32)
            .filter(|place| open >> place & 1 == 1)
            .map(|place| self.colours_at(node, place).count() as u128)
            .product()
    }

    fn colours_at(&self, node: &Node, place: u32) -> impl Iterator<Item = u8> {
        (0..self.board.colours).filter(move |&colour| node.0[usize::from(colour)] >> place & 1 == 1)
    }

    /// Draws all conclusions; `None` if no code is left.
    #[inline(always)]
    fn settle<S: Simd>(&self, simd: S, mut node: Node) -> Option<Node> {
        let mut changed = true;
        while std::mem::take(&mut changed) {
            let known = self.known_places(&node)?;
            for first in (0..node.0.len()).step_by(LANES).rev() {
                let lanes = first..first + LANES;
                let can = u32x8::from_slice(simd, &node.0[lanes.clone()]);
                let least = u32x8::from_slice(simd, &self.least[lanes.clone()]);
                let most = u32x8::from_slice(simd, &self.most[lanes]);
                let (sure, possible) = ((can & known).count_ones(), can.count_ones());
                if (sure.simd_gt(most) | least.simd_gt(possible)).any_true() {
                    return None;
                }
                let (has_all, needs_all) = (sure.simd_eq(most), possible.simd_eq(least));
                let mut decided = (possible.simd_gt(sure) & (has_all | needs_all)).to_bitmask();
                while decided != 0 {
                    let lane = decided.trailing_zeros() as usize;
                    match sure[lane] == most[lane] {
                        true => self.strike(&mut node, first + lane, can[lane] & !known),
                        false => self.place(&mut node, first + lane, can[lane] & !known),
                    }
                    (decided, changed) = (decided & (decided - 1), true);
                }
            }
        }
        // Colours that are too few for the places would be found out only after trying every order.
        let mut pegs = 0;
        for (can, &most) in node.0[..self.board.colours.into()].iter().zip(&self.most) {
            pegs += can.count_ones().min(most);
        }
        (pegs >= self.board.places.into()).then_some(node)
    }

    /// Those with only one colour left; `None` if one has none.
    #[inline(always)]
    fn known_places(&self, node: &Node) -> Option<Places> {
        let colours = node.0[..self.board.colours.into()].iter();
        let (once, twice) = colours.fold((0, 0), |(once, twice), can| {
            (once | can, twice | once & can)
        });
        (once == self.root_places()).then_some(once & !twice)
    }

    #[inline(always)]
    fn root_places(&self) -> Places {
        Places::MAX >> (32 - self.board.places)
    }

    /// `row` does not match at `places`, and so no row does that agrees with it there.
    #[inline(always)]
    fn strike(&self, node: &mut Node, row: usize, places: Places) {
        for (can, agreeing) in node.0.iter_mut().zip(&self.agreement[row]) {
            *can &= !(places & agreeing);
        }
    }

    /// `row` matches at `places`, and so no row does that differs from it there.
    #[inline(always)]
    fn place(&self, node: &mut Node, row: usize, places: Places) {
        for (can, agreeing) in node.0.iter_mut().zip(&self.agreement[row]) {
            *can &= !places | agreeing;
        }
    }
}
