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

use fearless_simd::{Level, dispatch};

use super::super::rules::{Board, Clue, Code};
use super::{Fork, bags};

/// A bit for each place.
type Places = u32;

pub struct Rules {
    board: Board,
    level: Level,
    /// First a row for each colour, then the moves.
    rows: Vec<Code>,
    /// How many matches each row may have, at least and at most.
    pub wanted: Vec<(u32, u32)>,
    /// For each pair of rows, the places in which they have the same colour.
    agreement: Vec<Places>,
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
        let mut wanted = vec![(0, 0); colours];
        for clue in clues {
            if let Clue::Move { guess, answer } = *clue {
                rows.push(guess);
                wanted.push((answer.matching.into(), answer.matching.into()));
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
        let mut rules = Self {
            board,
            level: Level::new(),
            agreement: rows
                .iter()
                .flat_map(|a| rows.iter().map(move |b| agreeing(a, b)))
                .collect(),
            busiest: busiest.collect(),
            root: Node(vec![Places::MAX >> (32 - board.places); rows.len()]),
            rows,
            wanted,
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
        self.rows.len()
    }

    /// Starts on the codes of one bag, or of a range of bags.
    pub fn enter(&mut self, bag: &bags::Node) -> Option<Node> {
        for colour in 0..usize::from(self.board.colours) {
            self.wanted[colour] = (bag.least[colour].into(), bag.most[colour].into());
        }
        self.settle(self.root.clone())
    }

    /// Some row matches at some place, or it does not; `None` once no row cares any more.
    pub fn fork(&self, node: &Node) -> Option<Fork<Node>> {
        let known = self.known_places(node)?;
        let (_, row, needed, open) = dispatch!(self.level, _ => {
            let mut tightest = (u32::MAX, 0, 0, 0);
            for (row, (&can, &(least, most))) in node.0.iter().zip(&self.wanted).enumerate() {
                let (sure, open) = ((can & known).count_ones(), (can & !known).count_ones());
                let needed = least.saturating_sub(sure);
                // Roughly the logarithm of the ways to choose its matches.
                let ways = if least == most { needed.min(open - needed) * (open + 4) } else { 1024 + open };
                if (sure < least || sure + open > most) && ways < tightest.0 {
                    tightest = (ways, row, needed, open);
                }
            }
            tightest
        });
        let is_open = |place: &&u8| open > 0 && (node.0[row] & !known) >> **place & 1 == 1;
        let place = 1 << self.busiest[row].iter().find(is_open)?;
        let (mut matches, mut differs) = (node.clone(), node.clone());
        self.place(&mut matches, row, place);
        self.strike(&mut differs, row, place);
        let chance = match self.wanted[row] {
            (least, most) if least == most => needed as f32 / open as f32,
            _ => 1.0 / self.colours_at(node, place.trailing_zeros()).count() as f32,
        };
        Some(Fork {
            chance,
            yes: self.settle(matches),
            no: self.settle(differs),
        })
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
    fn settle(&self, mut node: Node) -> Option<Node> {
        let is_possible = dispatch!(self.level, _ => 'passes: loop {
            let Some(mut known) = self.known_places(&node) else { break false };
            let mut changed = false;
            for (row, &(least, most)) in self.wanted.iter().enumerate().rev() {
                let (can, open) = (node.0[row], node.0[row] & !known);
                let (sure, possible) = ((can & known).count_ones(), can.count_ones());
                if sure > most || possible < least {
                    break 'passes false;
                } else if open != 0 && sure == most {
                    self.strike(&mut node, row, open);
                    changed = true;
                } else if open != 0 && possible == least {
                    self.place(&mut node, row, open);
                    (known, changed) = (known | open, true);
                }
            }
            if !changed {
                // Colours that are too few for the places would be found out only after trying every order.
                let colours = node.0.iter().zip(&self.wanted).take(self.board.colours.into());
                let pegs: u32 = colours.map(|(can, &(_, most))| can.count_ones().min(most)).sum();
                break pegs >= self.board.places.into();
            }
        });
        is_possible.then_some(node)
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
        for (can, agreeing) in node
            .0
            .iter_mut()
            .zip(&self.agreement[row * self.rows.len()..])
        {
            *can &= !(places & agreeing);
        }
    }

    /// `row` matches at `places`, and so no row does that differs from it there.
    #[inline(always)]
    fn place(&self, node: &mut Node, row: usize, places: Places) {
        for (can, agreeing) in node
            .0
            .iter_mut()
            .zip(&self.agreement[row * self.rows.len()..])
        {
            *can &= !places | agreeing;
        }
    }
}
