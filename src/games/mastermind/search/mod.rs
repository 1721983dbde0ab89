//! For boards past the table: finds the codes that fit by searching.
//!
//! First the bag of colours is chosen (`bags`), then its pegs are placed
//! (`places`). `walk` goes through both. All effort is counted in steps and all
//! chance comes from the game's dice, so a seed repeats a game.

mod bags;
mod places;
mod walk;

use super::rules::{Board, Clue, Code, Count};
use crate::dialogue::Dice;
use crate::job::{Cancelled, Job};
use walk::{Findings, Goal, walk};

/// About a twentieth of a second.
const QUICK: u64 = 6_000_000;
/// So many codes are kept between moves; they take as much as an uncounted table.
pub const KEPT: usize = 1000;
const MOST_SAMPLED: usize = 8192;
/// An estimate from so many leaves is good enough.
const ENOUGH_LEAVES: usize = 2000;

/// A question with two answers, each with its node unless that is impossible.
struct Fork<N> {
    /// A guess at the share of the codes behind `yes`.
    chance: f32,
    yes: Option<N>,
    no: Option<N>,
}

pub struct Search {
    board: Board,
    clues: Vec<Clue>,
    /// Codes that fit, in alphabetical order. There are two unless there are fewer in all.
    known: Vec<Code>,
    count: Count,
}

/// Up to so many places the search answers in seconds; docs/mastermind.md has the measurements.
pub fn most_places(board: Board) -> u8 {
    // Up to so many colours: the places with white pegs, and without.
    const LIMITS: [(u8, u8, u8); 6] = [
        (3, 24, 24),
        (4, 20, 20),
        (6, 18, 18),
        (12, 18, 16),
        (16, 18, 14),
        (26, 18, 12),
    ];
    let (_, with_whites, without) = LIMITS
        .into_iter()
        .find(|&(most, ..)| board.colours <= most)
        .unwrap_or_default();
    let most = if board.whites { with_whites } else { without };
    // White pegs say next to nothing when every code has nearly all colours.
    if board.repeats { most } else { most.min(16) }
}

impl Search {
    pub const MEMORY: u64 = 4 << 20;

    pub fn new(board: Board) -> Self {
        Self {
            board,
            clues: Vec::new(),
            known: Vec::new(),
            count: Count::About(0.0),
        }
    }

    pub fn count(&self) -> Count {
        self.count
    }

    pub fn known(&self) -> &[Code] {
        &self.known
    }

    /// Takes the `clues` as they are now. None left and one left are proved; any
    /// other count is a mere placeholder unless it is `counting`.
    pub fn update(
        &mut self,
        clues: &[Clue],
        counting: bool,
        dice: &mut Dice,
        job: &Job,
    ) -> Result<(), Cancelled> {
        let knew_all = self.knows_all() && clues.starts_with(&self.clues);
        self.clues = clues.to_vec();
        self.known
            .retain(|code| clues.iter().all(|clue| clue.allows(code)));
        self.count = if knew_all {
            Count::Exact(self.known.len() as u128)
        } else {
            Count::About(2.0)
        };
        if counting && !knew_all {
            self.keep(count_if_quick(self.board, clues, dice, job)?);
            if matches!(self.count, Count::About(_)) {
                self.known = self.sample(KEPT, dice, job)?;
            }
        }
        if self.known.len() < 2 && matches!(self.count, Count::About(_)) {
            self.keep(find(self.board, clues, 2, dice, job)?);
        }
        if clues.is_empty() {
            self.count = Count::Exact(self.board.exact_size());
        }
        Ok(())
    }

    /// Up to `most` codes that fit, from all over the tree. Estimates the count on the way.
    pub fn sample(
        &mut self,
        most: usize,
        dice: &mut Dice,
        job: &Job,
    ) -> Result<Vec<Code>, Cancelled> {
        if self.knows_all() {
            return Ok(self.known.clone());
        }
        let most = most.min(MOST_SAMPLED);
        let (wanted, mut share, mut spent) = (most.max(ENOUGH_LEAVES) as f32, 64.0, 0);
        let mut best = Findings::default();
        // Most leaves are dead ends, so each round shows what share the next one needs.
        loop {
            let goal = Goal {
                share,
                steps: 3 * QUICK,
                codes: 4 * wanted as usize,
                stop_when_full: false,
            };
            let found = walk(self.board, &self.clues, goal, dice, job)?;
            if found.stopped {
                break;
            }
            spent += found.steps;
            let affordable = (2 * QUICK).saturating_sub(spent) as f32 / found.steps as f32;
            let growth = (1.3 * wanted / found.codes.len() as f32)
                .min(affordable)
                .min(16.0);
            (best, share) = (found, share * growth);
            if !best.left_out || growth < 1.5 {
                break;
            }
        }
        let mut codes = best.codes;
        if best.steps > 0 && !best.left_out {
            self.count = Count::Exact(best.count);
        }
        dice.shuffle(&mut codes);
        codes.extend(self.known.iter().take(most.saturating_sub(codes.len())));
        codes.truncate(most);
        codes.sort_unstable();
        codes.dedup();
        if let Count::About(_) = self.count {
            self.count = Count::About(best.estimate.max(codes.len() as f64).max(2.0));
        }
        if codes.len() <= KEPT {
            self.known = codes.clone();
        }
        Ok(codes)
    }

    /// For clues that contradict each other: those without which the others agree.
    pub fn suspects(&self, job: &Job) -> Result<Vec<usize>, Cancelled> {
        let mut suspects = Vec::new();
        job.plan(self.clues.len() as u64);
        for index in 0..self.clues.len() {
            job.check()?;
            let others = [&self.clues[..index], &self.clues[index + 1..]].concat();
            if find(self.board, &others, 1, &mut Dice::seeded(0), job)?.count > 0 {
                suspects.push(index);
            }
            job.advance(1);
        }
        Ok(suspects)
    }

    fn knows_all(&self) -> bool {
        self.count == Count::Exact(self.known.len() as u128)
    }

    /// Takes what a walk found that left nothing out. If it got through, it has counted.
    fn keep(&mut self, found: Findings) {
        if found.codes.len() >= self.known.len() {
            self.known = found.codes;
            self.known.sort_unstable();
        }
        if !found.stopped {
            self.count = Count::Exact(found.count);
        }
    }
}

/// Walks the whole tree, but gives up soon unless a few probes say that it is small.
fn count_if_quick(
    board: Board,
    clues: &[Clue],
    dice: &mut Dice,
    job: &Job,
) -> Result<Findings, Cancelled> {
    let probes = Goal {
        share: 128.0,
        steps: QUICK,
        codes: 0,
        stop_when_full: false,
    };
    let probed = walk(board, clues, probes, dice, job)?;
    let is_small = !probed.stopped && probed.effort < 4.0 * QUICK as f64;
    let goal = Goal {
        share: f32::INFINITY,
        steps: if is_small { 8 * QUICK } else { QUICK / 8 },
        codes: KEPT,
        ..probes
    };
    walk(board, clues, goal, dice, job)
}

/// Walks until it has so many `codes`, or has seen that there are fewer.
fn find(
    board: Board,
    clues: &[Clue],
    codes: usize,
    dice: &mut Dice,
    job: &Job,
) -> Result<Findings, Cancelled> {
    let mut goal = Goal {
        share: f32::INFINITY,
        steps: QUICK / 8,
        codes,
        stop_when_full: true,
    };
    // One bad turn can cost hours, so a walk starts again: a few times for luck,
    // then with ever more steps, which a proof needs.
    let mut walks = 0;
    loop {
        let found = walk(board, clues, goal, dice, job)?;
        if !found.stopped || found.codes.len() == codes {
            return Ok(found);
        }
        walks += 1;
        if walks >= 4 {
            goal.steps *= 4;
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::samples::{any_board, any_clue};
    use super::*;
    use crate::invariants::seeded;

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn the_search_finds_what_checking_each_code_finds(board in any_board(20_000), seed: u64, counting: bool) {
            let (mut dice, job) = (Dice::seeded(seed), Job::default());
            let (secret, mut search, mut clues) = (board.random_code(&mut dice), Search::new(board), Vec::new());
            let fitting = |clues: &[Clue]| Vec::from_iter(board.codes().filter(|code| clues.iter().all(|clue| clue.allows(code))));
            for step in 0..8 {
                let clue = any_clue(board, &mut dice);
                match step {
                    3 => _ = clues.remove(0),
                    ..5 => clues.push(clue.corrected(&secret)),
                    _ => clues.push(clue),
                }
                search.update(&clues, counting, &mut dice, &job).unwrap();
                let left = fitting(&clues);
                prop_assert!(search.known.iter().all(|code| left.contains(code)) && search.known.is_sorted_by(|a, b| a < b));
                if counting || left.len() < 2 {
                    prop_assert_eq!(search.count, Count::Exact(left.len() as u128));
                    prop_assert_eq!(search.known.len(), left.len().min(KEPT));
                } else {
                    prop_assert!(search.known.len() >= 2);
                }
                if left.is_empty() {
                    let without = |&at: &usize| !fitting(&[&clues[..at], &clues[at + 1..]].concat()).is_empty();
                    prop_assert_eq!(search.suspects(&job), Ok((0..clues.len()).filter(without).collect()));
                    break;
                }
            }
        }
    }

    #[test]
    fn a_bad_turn_does_not_keep_the_search_from_a_first_code() {
        let board = Board {
            colours: 14,
            places: 12,
            repeats: false,
            ..Board::CLASSIC
        };
        for seed in 0..30 {
            let found = find(board, &[], 2, &mut Dice::seeded(seed), &Job::default()).unwrap();
            assert!(found.codes.len() == 2 && found.steps < QUICK, "seed {seed}");
        }
    }

    #[test]
    fn an_estimate_is_near_the_known_count() {
        let board = Board {
            colours: 11,
            places: 11,
            repeats: false,
            ..Board::CLASSIC
        };
        let guess = "ABCDEFGHIJK".into();
        let mut search = Search::new(board);
        let clue = Clue::Move {
            guess,
            answer: board.answer(&guess, &"BCDEFGHIJKA".into()),
        };
        search
            .update(&[clue], true, &mut Dice::seeded(1), &Job::default())
            .unwrap();
        // The derangements of eleven things.
        assert!(
            matches!(search.count, Count::About(about) if (about / 14_684_570.0 - 1.0).abs() < 0.05),
            "{:?}",
            search.count
        );
    }
}
