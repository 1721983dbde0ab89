//! The first stage of the search decides how often each colour occurs.
//!
//! How many pegs of a guess occur is the sum, over the colours, of the smaller of
//! the two counts. A node knows a least and a most for each colour, and each
//! answer narrows them. If two pegs of AABC occur and there is surely a B, then
//! only one more can come from the rest, so there is at most one A.

use std::cmp::Reverse;

use super::super::rules::{Board, Clue, MOST_COLOURS, members};
use super::Fork;

/// The number of colours, padded to a length that suits vector instructions.
const PADDED_COLOURS: usize = 32;
/// A count for each colour.
type Counts = [u8; PADDED_COLOURS];

/// The constraint that of these `pegs`, exactly so many `occur` in the code.
struct OccurRow {
    pegs: Counts,
    occur: u8,
}

pub struct BagConstraints {
    /// There is a row for each move with white pegs. A last row has plenty of every
    /// colour, and so says that the counts add up to the number of places.
    rows: Vec<OccurRow>,
    /// The colours in the order in which they are decided: those in the most guesses come first.
    colours: Vec<usize>,
}

/// Stands for all bags whose counts lie within these bounds.
#[derive(Clone, PartialEq, Eq)]
pub struct BagRange {
    pub least: Counts,
    pub most: Counts,
}

/// How much freedom a node has left in one row.
#[derive(Clone, Copy)]
struct Slack {
    /// So many more pegs must occur than the least counts provide.
    needed: u8,
    /// So many more pegs would occur with the most counts than are allowed to.
    spare: u8,
}

impl BagConstraints {
    /// Returns the constraints, and the node for every bag that the hints allow.
    pub fn of(board: Board, clues: &[Clue]) -> (Self, BagRange) {
        let colour_count = usize::from(board.colours);
        let mut root = BagRange {
            least: [0; PADDED_COLOURS],
            most: [0; PADDED_COLOURS],
        };
        root.most[..colour_count].fill(board.most_of_a_colour());

        let mut rows = Vec::new();
        for clue in clues {
            match *clue {
                Clue::Move { guess, answer } => {
                    let mut pegs = [0; PADDED_COLOURS];
                    pegs[..MOST_COLOURS.into()].copy_from_slice(&guess.counts());
                    rows.extend(answer.occur.map(|occur| OccurRow { pegs, occur }));
                }
                Clue::Count {
                    colours,
                    least,
                    most,
                } => {
                    for colour in members(colours).map(usize::from) {
                        root.least[colour] = root.least[colour].max(least);
                        root.most[colour] = root.most[colour].min(most);
                    }
                }
                Clue::Place { .. } => {}
            }
        }

        let mut colours: Vec<usize> = (0..colour_count).collect();
        let guesses_with = |colour: usize| rows.iter().filter(|row| row.pegs[colour] > 0).count();
        colours.sort_by_key(|&colour| Reverse(guesses_with(colour)));

        let mut plenty = [0; PADDED_COLOURS];
        plenty[..colour_count].fill(board.places);
        rows.push(OccurRow {
            pegs: plenty,
            occur: board.places,
        });
        (Self { rows, colours }, root)
    }

    pub fn rows(&self) -> usize {
        self.rows.len()
    }

    /// Narrows the bounds until no row narrows them further. Returns `None` if no bag is left.
    pub fn propagate(&self, mut node: BagRange) -> Option<BagRange> {
        loop {
            let before = node.clone();
            for row in &self.rows {
                node.narrow(row)?;
            }
            let mut bounds = node.least.iter().zip(node.most);
            if bounds.any(|(&least, most)| least > most) {
                return None;
            }
            if node == before {
                return Some(node);
            }
        }
    }

    /// Asks whether some colour occurs once more than its least count. Returns `None`
    /// once the bag is known, or if no move's answer depends on the bag.
    pub fn fork(&self, node: &BagRange) -> Option<Fork<BagRange>> {
        let (length_row, move_rows) = self.rows.split_last()?;
        if move_rows.is_empty() {
            return None;
        }
        // The row with the least freedom fails soonest, which keeps the tree small.
        let slacks = move_rows
            .iter()
            .filter_map(|row| Some((row, node.slack(row)?)));
        let open_rows = slacks.filter(|(_, slack)| slack.needed > 0);
        let tightest =
            open_rows.min_by_key(|(_, slack)| u16::from(slack.needed) * u16::from(slack.spare));
        let row = tightest.map_or(length_row, |(row, _)| row);

        let is_open =
            |&&colour: &&usize| node.least[colour] < node.most[colour].min(row.pegs[colour]);
        let colour = *self.colours.iter().find(is_open)?;
        let open_colours = self.colours.iter().filter(is_open).count() as f32;
        // The pegs that the row still needs fall on its open colours, roughly at random.
        let Slack { needed, spare } = node.slack(row)?;
        let chance = if tightest.is_some() {
            let by_colours = f32::from(needed) / open_colours;
            let by_pegs = f32::from(needed) / f32::from(needed + spare);
            by_colours.min(by_pegs + 0.2)
        } else {
            let chance_to_miss = 1.0 - 1.0 / open_colours;
            1.0 - power(chance_to_miss, needed)
        };

        let mut more = node.clone();
        more.least[colour] += 1;
        let mut no_more = node.clone();
        no_more.most[colour] = node.least[colour];
        Some(Fork {
            chance,
            yes: self.propagate(more),
            no: self.propagate(no_more),
        })
    }
}

impl BagRange {
    /// Returns `None` if no bag within the bounds meets the row.
    fn slack(&self, row: &OccurRow) -> Option<Slack> {
        let occurring = |counts: &Counts| -> u32 {
            let pairs = counts.iter().zip(row.pegs);
            pairs.map(|(&count, pegs)| u32::from(count.min(pegs))).sum()
        };
        let needed = u32::from(row.occur).checked_sub(occurring(&self.least))?;
        let spare = occurring(&self.most).checked_sub(row.occur.into())?;
        Some(Slack {
            needed: needed as u8,
            // The cap keeps sums within a byte. So much spare rules nothing out anyway.
            spare: spare.min(100) as u8,
        })
    }

    /// No colour may supply more than the row still needs, or withhold more than it can spare.
    fn narrow(&mut self, row: &OccurRow) -> Option<()> {
        let Slack { needed, spare } = self.slack(row)?;
        for colour in 0..PADDED_COLOURS {
            let pegs = row.pegs[colour];
            let least = self.least[colour];
            let most = self.most[colour];
            // A count above the row's own pegs adds nothing, so a row with few pegs sets no limit.
            let row_limits_count = pegs > least + needed;
            self.most[colour] = if row_limits_count {
                most.min(least + needed)
            } else {
                most
            };
            self.least[colour] = least.max(most.min(pegs).saturating_sub(spare));
        }
        Some(())
    }
}

/// Raises by repeated squaring. `f32::powi` may round differently on another platform,
/// and a seed would then give another game.
fn power(mut base: f32, mut exponent: u8) -> f32 {
    let mut result = 1.0;
    while exponent > 0 {
        if exponent % 2 == 1 {
            result *= base;
        }
        base *= base;
        exponent /= 2;
    }
    result
}
