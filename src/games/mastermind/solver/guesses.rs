//! The guesses to choose from, laid out for vector instructions.
//!
//! How many pegs of a guess occur depends only on its bag: its colours without
//! their order. So guesses are grouped by bag, in blocks of 32, and the bags in
//! turn stand on shelves of 32.

use super::kernel::{self, Column, LANES};
use super::space::{Id, Space};
use crate::job::{Cancelled, Job};

/// Fills a column beyond the board's places, and matches no peg.
const NO_PEG: u8 = u8::MAX;

pub struct Shelf {
    /// For each of [`Space::numbered_pegs`], which bags hold that peg.
    pub columns: Vec<Column>,
    pub bags: Vec<Bag>,
}

pub struct Bag {
    /// One bit per colour; none on a board without white pegs.
    pub colours: u32,
    /// In alphabetical order.
    pub guesses: Vec<Id>,
    /// For each block of the guesses, a column per place.
    pub columns: Vec<Column>,
}

/// Shelves the codes that `wanted` picks.
pub fn shelve(
    space: &Space,
    wanted: impl Fn(Id) -> bool,
    job: &Job,
) -> Result<Vec<Shelf>, Cancelled> {
    let (mut shelves, mut bags) = (Vec::new(), Vec::new());
    for bag in &space.bags {
        let mut guesses = Vec::new();
        job.for_each(bag.iter(), |&id| guesses.extend(wanted(id).then_some(id)))?;
        if !guesses.is_empty() {
            bags.push(Bag::new(space, guesses));
        }
        if bags.len() == LANES {
            shelves.push(Shelf::new(space, std::mem::take(&mut bags)));
        }
    }
    if !bags.is_empty() {
        shelves.push(Shelf::new(space, bags));
    }
    Ok(shelves)
}

impl Shelf {
    fn new(space: &Space, bags: Vec<Bag>) -> Self {
        let board = space.board;
        // Without white pegs any number may match, just as if all pegs always occurred.
        let mut columns =
            vec![[u8::from(!board.whites); LANES]; 1 + usize::from(board.colours * board.places)];
        columns[0] = [0; LANES];
        for (lane, bag) in bags.iter().enumerate() {
            for &peg in space.numbered_pegs(bag.guesses[0]).iter() {
                columns[usize::from(peg)][lane] = 1;
            }
        }
        Self { columns, bags }
    }
}

impl Bag {
    fn new(space: &Space, guesses: Vec<Id>) -> Self {
        let width = kernel::width(space.board.places);
        let mut columns = vec![[NO_PEG; LANES]; guesses.len().div_ceil(LANES) * width];
        for at in 0..guesses.len().next_multiple_of(LANES) {
            // Spare lanes repeat the last guess.
            let guess = space.code(guesses[at.min(guesses.len() - 1)]);
            for (column, &colour) in columns[at / LANES * width..].iter_mut().zip(guess.iter()) {
                column[at % LANES] = colour;
            }
        }
        Self {
            colours: if space.board.whites {
                space.code(guesses[0]).colours()
            } else {
                0
            },
            guesses,
            columns,
        }
    }
}
