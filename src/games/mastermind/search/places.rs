//! The second stage of the search decides which peg stands where.
//!
//! A *row* is a guess that must match in so many places. "C occurs twice" is one
//! too: CCCC matches in two. A node has a bit mask for each row, of the places
//! where it can still match. With ABCA needing one match:
//!
//! ```text
//! place 1 is known to be A    ABCA has its match, so its other places are ruled out:
//!                             2 is not B, 3 is not C, 4 is not A
//! in the row DBBA             places 2 and 4 agree with ABCA, so they go too
//! ```

use std::cmp::Reverse;

use fearless_simd::{Level, dispatch, prelude::*, u32x8};

use super::super::rules::{Board, Clue, Code};
use super::matching::{Places, largest_matching};
use super::{Fork, bags};

/// This many rows are checked at once. The rows that pad the last vector can match nowhere, and need not.
const LANES: usize = 8;

/// The rows. There is one for each colour, and then one for each move.
pub struct PlaceConstraints {
    board: Board,
    simd_level: Level,
    /// For each row, the least and the most matches that it may have.
    least: Vec<u32>,
    most: Vec<u32>,
    /// For each pair of rows, the places in which they have the same colour.
    agreement: Vec<Vec<Places>>,
    /// For each row, its places in the order in which they are decided. A place comes
    /// early if many other rows have the same colour there, so that deciding it tells much.
    place_order: Vec<Vec<u8>>,
    /// What the hints on places allow.
    root: Placement,
}

#[derive(Clone)]
pub struct Placement {
    /// For each row, the places where it can still match.
    can_match: Vec<Places>,
}

impl PlaceConstraints {
    pub fn of(board: Board, clues: &[Clue]) -> Self {
        let one_colour = |colour| Code::from_iter(vec![colour; board.places.into()]);
        let mut rows: Vec<Code> = (0..board.colours).map(one_colour).collect();
        // The colours' rows get their numbers later, from each bag.
        let mut matches = vec![0; rows.len()];
        for clue in clues {
            if let Clue::Move { guess, answer } = *clue {
                rows.push(guess);
                matches.push(answer.matching.into());
            }
        }
        let agreement_with = |row| padded(rows.iter().map(|other| agreeing(row, other)).collect());
        let mut constraints = Self {
            board,
            simd_level: Level::new(),
            least: padded(matches.clone()),
            most: padded(matches),
            agreement: rows.iter().map(agreement_with).collect(),
            place_order: rows.iter().map(|row| busiest_first(row, &rows)).collect(),
            root: Placement {
                can_match: padded(vec![all_places(board); rows.len()]),
            },
        };
        constraints.root = constraints.root_after_hints(clues);
        constraints
    }

    fn root_after_hints(&self, clues: &[Clue]) -> Placement {
        let mut root = self.root.clone();
        for clue in clues {
            let Clue::Place {
                place,
                colours,
                there,
            } = *clue
            else {
                continue;
            };
            for colour in 0..usize::from(self.board.colours) {
                let is_named = colours >> colour & 1 == 1;
                if is_named != there {
                    self.rule_out(&mut root, colour, 1 << place);
                }
            }
        }
        root
    }

    pub fn rows(&self) -> usize {
        self.agreement.len()
    }

    /// Starts on the codes of one bag, or of a range of bags. Returns `None` if none fits.
    pub fn enter(&mut self, bag: &bags::BagRange) -> Option<Placement> {
        for colour in 0..usize::from(self.board.colours) {
            self.least[colour] = bag.least[colour].into();
            self.most[colour] = bag.most[colour].into();
        }
        dispatch!(self.simd_level, simd => self.propagate(simd, self.root.clone()))
    }

    /// Whether every place can get a peg, and every peg that must occur can get a place.
    pub fn has_matching(&self, node: &Placement) -> bool {
        let allowed = self.colour_rows(node);
        let least = &self.least[..allowed.len()];
        let most = &self.most[..allowed.len()];
        let fills_all_places = largest_matching(allowed, most) == u32::from(self.board.places);
        fills_all_places && largest_matching(allowed, least) == least.iter().sum::<u32>()
    }

    /// Asks whether some row matches at some place. Returns `None` once every row is met,
    /// whatever the open places hold.
    pub fn fork(&self, node: &Placement) -> Option<Fork<Placement>> {
        dispatch!(self.simd_level, simd => self.fork_with(simd, node))
    }

    #[inline(always)]
    fn fork_with<S: Simd>(&self, simd: S, node: &Placement) -> Option<Fork<Placement>> {
        let known = self.known_places(node)?;
        let row = self.tightest_row(node, known)?;
        let open = node.can_match[row] & !known;
        let place = *self.place_order[row]
            .iter()
            .find(|&place| open >> place & 1 == 1)?;

        let chance = if self.least[row] == self.most[row] {
            let sure = (node.can_match[row] & known).count_ones();
            (self.least[row] - sure) as f32 / open.count_ones() as f32
        } else {
            1.0 / self.colours_at(node, place).count() as f32
        };
        let mut matches = node.clone();
        self.fix(&mut matches, row, 1 << place);
        let mut differs = node.clone();
        self.rule_out(&mut differs, row, 1 << place);
        Some(Fork {
            chance,
            yes: self.propagate(simd, matches),
            no: self.propagate(simd, differs),
        })
    }

    /// Of the rows that are not met yet, the one with the fewest ways to choose its matches.
    #[inline(always)]
    fn tightest_row(&self, node: &Placement, known: Places) -> Option<usize> {
        // The number of ways and the row share one integer, so that the compiler vectorises the minimum.
        const ROW_BITS: u32 = 16;
        let mut tightest = u32::MAX;
        let bounds = self.least.iter().zip(&self.most);
        for (row, (&can_match, (&least, &most))) in (0..).zip(node.can_match.iter().zip(bounds)) {
            let sure = (can_match & known).count_ones();
            let possible = can_match.count_ones();
            let open = possible - sure;
            let needed = least.saturating_sub(sure);
            // This grows roughly like the logarithm of the ways. Rows with a range of matches come last.
            let ways = if least == most {
                needed.min(open - needed) * (open + 4)
            } else {
                1024 + open
            };
            let is_unmet = (sure < least) | (possible > most);
            tightest = tightest.min(if is_unmet {
                ways << ROW_BITS | row
            } else {
                u32::MAX
            });
        }
        (tightest != u32::MAX).then_some(tightest as usize % (1 << ROW_BITS))
    }

    /// For a node without a fork, the colours that each place may have, whatever the others have.
    pub fn choices(&self, node: &Placement) -> Vec<Vec<u8>> {
        let places = 0..self.board.places;
        places
            .map(|place| self.colours_at(node, place).collect())
            .collect()
    }

    /// How many codes a node without a fork stands for.
    pub fn size(&self, node: &Placement) -> u128 {
        let known = self.known_places(node).unwrap_or(0);
        let open = (0..self.board.places).filter(|place| known >> place & 1 == 0);
        open.map(|place| self.colours_at(node, place).count() as u128)
            .product()
    }

    fn colours_at(&self, node: &Placement, place: u8) -> impl Iterator<Item = u8> {
        let allows = move |&colour: &u8| node.can_match[usize::from(colour)] >> place & 1 == 1;
        (0..self.board.colours).filter(allows)
    }

    /// For each colour, the places where it can stand.
    #[inline(always)]
    fn colour_rows<'a>(&self, node: &'a Placement) -> &'a [Places] {
        &node.can_match[..self.board.colours.into()]
    }

    /// Draws conclusions until no row yields another. Returns `None` if no code is left.
    #[inline(always)]
    fn propagate<S: Simd>(&self, simd: S, mut node: Placement) -> Option<Placement> {
        let mut changed = true;
        while changed {
            changed = false;
            let known = self.known_places(&node)?;
            for first in (0..node.can_match.len()).step_by(LANES).rev() {
                changed |= self.propagate_rows(simd, &mut node, first, known)?;
            }
        }
        // Without this count, too few pegs for the places would show only after trying every order.
        let colours = self.colour_rows(&node).iter().zip(&self.most);
        let pegs: u32 = colours
            .map(|(places, &most)| places.count_ones().min(most))
            .sum();
        (pegs >= self.board.places.into()).then_some(node)
    }

    /// Draws the conclusions of one vector of rows, from the row `first` on.
    /// Returns whether there were any, or `None` if one of the rows cannot be met.
    #[inline(always)]
    fn propagate_rows<S: Simd>(
        &self,
        simd: S,
        node: &mut Placement,
        first: usize,
        known: Places,
    ) -> Option<bool> {
        let rows = first..first + LANES;
        let can_match = u32x8::from_slice(simd, &node.can_match[rows.clone()]);
        let least = u32x8::from_slice(simd, &self.least[rows.clone()]);
        let most = u32x8::from_slice(simd, &self.most[rows]);
        let sure = (can_match & known).count_ones();
        let possible = can_match.count_ones();
        if (sure.simd_gt(most) | least.simd_gt(possible)).any_true() {
            return None;
        }
        let has_open_places = possible.simd_gt(sure);
        let has_all_matches = sure.simd_eq(most);
        let needs_all_places = possible.simd_eq(least);
        let mut decided = (has_open_places & (has_all_matches | needs_all_places)).to_bitmask();
        let changed = decided != 0;
        while decided != 0 {
            let lane = decided.trailing_zeros() as usize;
            let open = can_match[lane] & !known;
            if sure[lane] == most[lane] {
                self.rule_out(node, first + lane, open);
            } else {
                self.fix(node, first + lane, open);
            }
            decided &= decided - 1;
        }
        Some(changed)
    }

    /// The places with only one colour left. Returns `None` if a place has no colour left.
    #[inline(always)]
    fn known_places(&self, node: &Placement) -> Option<Places> {
        let mut with_a_colour = 0;
        let mut with_several = 0;
        for places in self.colour_rows(node) {
            with_several |= with_a_colour & places;
            with_a_colour |= places;
        }
        (with_a_colour == all_places(self.board)).then_some(with_a_colour & !with_several)
    }

    /// Notes that `row` does not match at `places`. Then no row does that agrees with it there.
    #[inline(always)]
    fn rule_out(&self, node: &mut Placement, row: usize, places: Places) {
        for (can_match, agreeing) in node.can_match.iter_mut().zip(&self.agreement[row]) {
            *can_match &= !(places & agreeing);
        }
    }

    /// Notes that `row` matches at `places`. Then no row does that differs from it there.
    #[inline(always)]
    fn fix(&self, node: &mut Placement, row: usize, places: Places) {
        for (can_match, agreeing) in node.can_match.iter_mut().zip(&self.agreement[row]) {
            *can_match &= !places | agreeing;
        }
    }
}

#[inline(always)]
fn all_places(board: Board) -> Places {
    Places::MAX >> (Places::BITS - u32::from(board.places))
}

/// The places in which two rows have the same colour.
fn agreeing(first: &Code, second: &Code) -> Places {
    let pairs = first.iter().zip(second.iter()).enumerate();
    pairs
        .map(|(place, (a, b))| Places::from(a == b) << place)
        .sum()
}

/// The places of `row`, sorted by how many of the `rows` have its colour there.
fn busiest_first(row: &Code, rows: &[Code]) -> Vec<u8> {
    let mut places: Vec<u8> = (0..row.len() as u8).collect();
    places.sort_by_cached_key(|&place| {
        let place = usize::from(place);
        Reverse(
            rows.iter()
                .filter(|other| other[place] == row[place])
                .count(),
        )
    });
    places
}

/// Pads a column with a value for each row to whole vectors.
fn padded(mut column: Vec<u32>) -> Vec<u32> {
    column.resize(column.len().next_multiple_of(LANES), 0);
    column
}
