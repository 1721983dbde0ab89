//! The guesses to choose from, laid out for vector instructions.
//!
//! How many pegs of a guess occur depends only on its bag: its colours without
//! their order. So the guesses are grouped by bag. One vector instruction works on
//! 32 bytes, so a bag's guesses come in blocks of 32, and so do the bags themselves.

use super::kernel::{self, Column, LANES};
use super::space::{CodeId, Space};
use crate::job::{Cancelled, Job};

/// This value fills a column beyond the board's places, and matches no peg.
const NO_PEG: u8 = u8::MAX;

/// Up to 32 bags.
pub struct BagBlock {
    /// For each of [`Space::numbered_pegs`], which bags hold that peg.
    pub columns: Vec<Column>,
    pub bags: Vec<Bag>,
}

pub struct Bag {
    /// One bit per colour; none on a board without white pegs.
    pub colours: u32,
    /// In alphabetical order.
    pub guesses: Vec<CodeId>,
    /// For each block of the guesses, a column per place.
    pub columns: Vec<Column>,
}

/// Lays out the codes that `wanted` picks.
pub fn lay_out(
    space: &Space,
    wanted: impl Fn(CodeId) -> bool,
    job: &Job,
) -> Result<Vec<BagBlock>, Cancelled> {
    let mut bag_blocks = Vec::new();
    let mut bags = Vec::new();
    for bag in &space.bags {
        let mut guesses = Vec::new();
        job.for_each(bag.iter(), |&id| {
            if wanted(id) {
                guesses.push(id);
            }
        })?;
        if !guesses.is_empty() {
            bags.push(Bag::new(space, guesses));
        }
        if bags.len() == LANES {
            bag_blocks.push(BagBlock::new(space, std::mem::take(&mut bags)));
        }
    }
    if !bags.is_empty() {
        bag_blocks.push(BagBlock::new(space, bags));
    }
    Ok(bag_blocks)
}

impl BagBlock {
    fn new(space: &Space, bags: Vec<Bag>) -> Self {
        let board = space.board;
        // Without white pegs any number of pegs may match, just as if every bag held every peg.
        let holds_every_peg = u8::from(!board.whites);
        let pegs = usize::from(board.colours * board.places);
        let mut columns = vec![[holds_every_peg; LANES]; 1 + pegs];
        // The number 0 pads a code to the kernel's width, so no bag holds it.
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
    fn new(space: &Space, guesses: Vec<CodeId>) -> Self {
        let width = kernel::width(space.board.places);
        let mut columns = vec![[NO_PEG; LANES]; guesses.len().div_ceil(LANES) * width];
        for at in 0..guesses.len().next_multiple_of(LANES) {
            // Spare lanes repeat the last guess.
            let guess = space.code(guesses[at.min(guesses.len() - 1)]);
            let block = &mut columns[at / LANES * width..];
            for (column, &colour) in block.iter_mut().zip(guess.iter()) {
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
