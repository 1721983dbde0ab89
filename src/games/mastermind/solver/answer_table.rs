//! Counts into how many parts each guess splits a small set of secrets.
//!
//! That is nearly all that `optimal` asks of such a set, and it asks very often.
//! So each secret's answers to all guesses are kept, a byte each. An answer stands
//! for a bit, and the right guess for two. A guess's *marks* are the bits that come up:
//!
//! ```text
//! occur, match   0 0      1 0      1 1      2 0      right
//! bits           000001   000010   000100   001000   110000
//!
//! guess          CC       AB       AC
//! secret AB      000001   110000   000100
//! secret BA      000001   001000   000010
//! secret CA      000100   000010   001000
//! marks          2        4        3
//! ```
//!
//! The first secret of each part needs two guesses, each further one three, and the
//! guess itself one. So the total is at least three for each secret, less the marks.

use std::sync::OnceLock;

use fearless_simd::{Level, dispatch, prelude::*, u8x32};

use super::kernel::LANES;
use super::scan::Rating;
use super::space::{CodeId, Space};
use crate::job::{Cancelled, Job};

/// The answers of more codes would take over 100 MB.
const MOST_CODES: u64 = 10_000;
/// This number stands for the answer to the right guess, and takes the two highest of the 16 bits.
const RIGHT: u8 = 14;
/// So many vectors of guesses fit into the registers at once.
const BLOCKS: usize = 4;

pub struct AnswerTable {
    /// For each place, the colour that each guess has there.
    pegs: Vec<Vec<u8>>,
    /// For each colour, how often each guess has it.
    counts: Vec<Vec<u8>>,
    /// For each secret, its answer to each guess, once that was needed.
    answers: Vec<OnceLock<Vec<u8>>>,
}

impl AnswerTable {
    /// The most bytes that it takes on a board of so many codes.
    pub fn memory(codes: u64) -> u64 {
        if codes <= MOST_CODES {
            codes * (codes + 256)
        } else {
            0
        }
    }

    /// Returns `None` if the board has too many codes or answers.
    pub fn new(space: &Space) -> Option<Self> {
        let board = space.board;
        if board.size() > MOST_CODES || space.wrong_answers() >= RIGHT.into() {
            return None;
        }
        let mut pegs = vec![Vec::new(); board.places.into()];
        let mut counts = vec![Vec::new(); board.colours.into()];
        for guess in space.ids().map(|id| space.code(id)) {
            for (column, &colour) in pegs.iter_mut().zip(guess.iter()) {
                column.push(colour);
            }
            for (column, count) in counts.iter_mut().zip(guess.counts()) {
                column.push(if board.whites { count } else { 0 });
            }
        }
        Some(Self {
            pegs,
            counts,
            answers: vec![OnceLock::new(); space.ids().len()],
        })
    }

    /// Visits the guesses that split the `secrets` and may keep their total below
    /// `limit`. What `visit` returns is the new limit.
    pub fn scan(
        &self,
        space: &Space,
        secrets: &[CodeId],
        limit: u32,
        visit: &mut dyn FnMut(Rating) -> u32,
        job: &Job,
    ) -> Result<(), Cancelled> {
        let rows = job.collect(secrets.iter().map(|&secret| self.answers(space, secret)))?;
        let size = secrets.len() as u32;
        let marks_to_beat = |limit| (3 * size).saturating_sub(limit).max(1) as u8;
        let mut bar = marks_to_beat(limit);
        let bits = |answer| {
            if answer == RIGHT {
                3 << RIGHT
            } else {
                1_u16 << answer
            }
        };
        dispatch!(Level::new(), simd => {
            // A vector has one byte per guess, so the 16 bits come in a low and a high half.
            let [low_bits, high_bits] = [0, 8].map(|shift| {
                u8x32::from_fn(simd, |lane| (bits(lane as u8 % 16) >> shift) as u8)
            });
            for start in (0..rows[0].len()).step_by(BLOCKS * LANES) {
                let mut seen = [[u8x32::splat(simd, 0); 2]; BLOCKS];
                for row in &rows {
                    let blocks = row[start..start + BLOCKS * LANES].chunks_exact(LANES);
                    for ([low, high], answers) in seen.iter_mut().zip(blocks) {
                        let answers = u8x32::from_slice(simd, answers);
                        *low |= low_bits.swizzle_dyn_within_blocks(answers);
                        *high |= high_bits.swizzle_dyn_within_blocks(answers);
                    }
                }
                for (first, [low, high]) in (start..).step_by(LANES).zip(seen) {
                    let marks = low.count_ones() + high.count_ones();
                    let mut better = marks.simd_gt(bar).to_bitmask();
                    while better != 0 {
                        let lane = better.trailing_zeros() as usize;
                        let may_be_right = high[lane] >> 7;
                        let parts = u32::from(marks[lane] - may_be_right);
                        let limit = visit(Rating {
                            value: (size - parts).into(),
                            surely_wrong: may_be_right == 0,
                            guess: (first + lane) as CodeId,
                        });
                        bar = marks_to_beat(limit);
                        // This lane is done, and the new bar may rule out others.
                        better &= (better - 1) & marks.simd_gt(bar).to_bitmask();
                    }
                }
            }
        });
        Ok(())
    }

    /// The secret's answer to each guess. Spare lanes give every secret the same answer, and so split nothing.
    fn answers(&self, space: &Space, secret: CodeId) -> &[u8] {
        self.answers[secret as usize].get_or_init(|| {
            let length = self.answers.len().next_multiple_of(BLOCKS * LANES);
            let mut answers = vec![0; length];
            let mut occurring = vec![0; length];
            for ((colour, times), pegs) in space.code(secret).numbered().zip(&self.pegs) {
                let guesses = pegs.iter().zip(&self.counts[usize::from(colour)]);
                let sums = answers.iter_mut().zip(&mut occurring);
                for ((matching, occur), (&peg, &count)) in sums.zip(guesses) {
                    *matching += u8::from(peg == colour);
                    *occur += u8::from(count >= times);
                }
            }
            // So far an answer is the number of matches. The triangular number makes it unique.
            for (answer, occur) in answers.iter_mut().zip(occurring) {
                *answer += occur * (occur + 1) / 2;
            }
            answers[secret as usize] = RIGHT;
            answers
        })
    }
}
