//! The guesses to choose from, laid out for vector instructions.
//!
//! How many pegs of a guess occur depends only on its bag: its colours without
//! their order. So guesses are grouped by bag, and within a bag they stand in
//! columns, 32 guesses side by side.

use std::ops::Range;

use super::space::{Id, Space};

pub const LANES: usize = 32;
pub type Column = [u8; LANES];
/// Fills a column beyond the board's places, and matches no peg.
const NO_PEG: u8 = u8::MAX;

pub struct Bag {
    /// Each colour and how often it occurs; nothing on a board without white pegs.
    pub counts: Vec<(u8, u8)>,
    /// The same colours, one bit each.
    pub colours: u32,
    pub blocks: Range<usize>,
}

pub struct Guesses {
    pub bags: Vec<Bag>,
    /// How many columns a block has: the places, rounded up to a kernel's width.
    pub width: usize,
    /// Where each block's guesses are in `ids`, in alphabetical order.
    blocks: Vec<Range<usize>>,
    ids: Vec<Id>,
    columns: Vec<Column>,
}

impl Guesses {
    pub fn new(space: &Space, ids: impl Iterator<Item = Id>) -> Self {
        let mut ids: Vec<Id> = ids.collect();
        ids.sort_by_cached_key(|&id| std::cmp::Reverse(space.bag(id).reverse_bits()));
        let width = super::kernel::width(space.board.places.into());
        let (mut bags, mut blocks, mut columns) =
            (Vec::new(), Vec::<Range<usize>>::new(), Vec::new());
        for members in ids.chunk_by(|&a, &b| space.bag(a) == space.bag(b)) {
            let first_block = blocks.len();
            for block in members.chunks(LANES) {
                let start = blocks.last().map_or(0, |last| last.end);
                blocks.push(start..start + block.len());
                // Spare lanes repeat the last guess.
                let codes: [_; LANES] =
                    std::array::from_fn(|lane| space.code(block[lane.min(block.len() - 1)]));
                columns.extend(
                    (0..width).map(|place| codes.map(|code| *code.get(place).unwrap_or(&NO_PEG))),
                );
            }
            let counts = (0..).zip(space.code(members[0]).counts());
            let counts: Vec<(u8, u8)> = counts
                .filter(|&(_, count)| count > 0 && space.board.whites)
                .collect();
            bags.push(Bag {
                colours: counts
                    .iter()
                    .fold(0, |colours, (colour, _)| colours | 1 << colour),
                counts,
                blocks: first_block..blocks.len(),
            });
        }
        Self {
            bags,
            width,
            blocks,
            ids,
            columns,
        }
    }

    #[inline(always)]
    pub fn ids(&self, block: usize) -> &[Id] {
        &self.ids[self.blocks[block].clone()]
    }

    #[inline(always)]
    pub fn columns(&self, block: usize) -> &[Column] {
        &self.columns[block * self.width..][..self.width]
    }
}
