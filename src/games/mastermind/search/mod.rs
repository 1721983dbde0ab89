//! Finds the codes that fit the clues by backtracking, on boards too large for a strike table.
//!
//! The search tree has two stages. The first decides the code's bag of colours (`bags`),
//! and the second decides which peg stands where (`places`). A `walk` goes through that
//! tree, or through a random part of it. Effort is counted in steps and not in time, and
//! all chance comes from the game's dice, so a seed repeats a game.

mod bags;
mod matching;
mod places;
mod walk;

use super::rules::{Board, Clue, Code, Count};
use crate::dialogue::Dice;
use crate::job::{Cancelled, Cost, Job};
use walk::{Findings, WalkPlan, fails_for_every_bag, walk};

/// This many steps take about a twentieth of a second.
const QUICK: u64 = 6_000_000;
/// This many codes are kept between moves. They take as much memory as a table that is not charged.
pub const KEPT: usize = 1000;
const MOST_SAMPLED: usize = 8192;
/// An estimate from this many leaves is good enough.
const ENOUGH_LEAVES: usize = 2000;

/// A question with two answers. An answer that no code can give has no node.
struct Fork<Node> {
    /// A rough guess at the fraction of the codes that lie behind `yes`.
    chance: f32,
    yes: Option<Node>,
    no: Option<Node>,
}

/// What a search has found out about the codes that fit its clues.
pub struct CodeSearch {
    board: Board,
    clues: Vec<Clue>,
    /// Some codes that fit, in alphabetical order. There are at least two, unless fewer fit.
    known: Vec<Code>,
    count: Count,
}

/// On up to this many places the search answers in seconds; docs/mastermind.md has the measurements.
pub fn most_places(board: Board) -> u8 {
    let most = match (board.colours, board.whites) {
        (..=3, _) => 24,
        (4, _) => 20,
        (_, true) | (5..=6, false) => 18,
        (7..=12, false) => 16,
        (13..=16, false) => 14,
        (_, false) => 12,
    };
    // White pegs say next to nothing when every code has nearly all colours.
    if board.repeats { most } else { most.min(16) }
}

impl CodeSearch {
    pub const COST: Cost = Cost::open_ended(4 << 20);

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

    /// Takes the `clues` as they are now. A count of none or one is always proved.
    /// Unless it is `counting`, any other count only means "at least two".
    pub fn update(
        &mut self,
        clues: &[Clue],
        counting: bool,
        dice: &mut Dice,
        job: &Job,
    ) -> Result<(), Cancelled> {
        // If all codes were known and clues have only been added, filtering is all it takes.
        let still_knows_all = self.knows_all() && clues.starts_with(&self.clues);
        self.clues = clues.to_vec();
        self.known
            .retain(|code| clues.iter().all(|clue| clue.allows(code)));
        if still_knows_all {
            self.count = Count::Exact(self.known.len() as u128);
            return Ok(());
        }
        self.count = Count::About(2.0);
        if counting {
            self.adopt(count_if_quick(self.board, clues, dice, job)?);
        }
        if counting && !self.has_exact_count() {
            self.known = self.sample(KEPT, dice, job)?;
        }
        if self.known.len() < 2 && !self.has_exact_count() {
            self.adopt(find(self.board, clues, 2, dice, job)?);
        }
        if clues.is_empty() {
            self.count = Count::Exact(self.board.exact_size());
        }
        Ok(())
    }

    /// Up to `most` codes that fit, from all over the tree. It estimates the count on the way.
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
        let findings = self.widest_affordable_walk(most.max(ENOUGH_LEAVES), dice, job)?;
        let walked_whole_tree = findings.steps > 0 && !findings.skipped_branches;
        if walked_whole_tree {
            self.count = Count::Exact(findings.count);
        }

        let mut codes = findings.codes;
        dice.shuffle(&mut codes);
        let lacking = most.saturating_sub(codes.len());
        codes.extend(self.known.iter().take(lacking));
        codes.truncate(most);
        codes.sort_unstable();
        codes.dedup();

        if !self.has_exact_count() {
            let at_least = codes.len().max(2) as f64;
            self.count = Count::About(findings.estimated_count.max(at_least));
        }
        if codes.len() <= KEPT {
            self.known = codes.clone();
        }
        Ok(codes)
    }

    /// Walks ever wider random parts of the tree, until one yields about `wanted` codes
    /// or the steps run out. Most leaves are dead ends, so only a walk can show how wide is enough.
    fn widest_affordable_walk(
        &self,
        wanted: usize,
        dice: &mut Dice,
        job: &Job,
    ) -> Result<Findings, Cancelled> {
        const MOST_GROWTH: f32 = 16.0;
        const LEAST_GROWTH: f32 = 1.5;
        let mut plan = WalkPlan {
            leaves: 64.0,
            ..WalkPlan::whole_tree(3 * QUICK, 4 * wanted)
        };
        let mut widest = Findings::default();
        let mut spent = 0;
        loop {
            let findings = walk(self.board, &self.clues, plan, dice, job)?;
            if findings.stopped_early {
                return Ok(widest);
            }
            widest = findings;
            spent += widest.steps;
            let needed = 1.3 * wanted as f32 / widest.codes.len() as f32;
            let affordable = (2 * QUICK).saturating_sub(spent) as f32 / widest.steps as f32;
            let growth = needed.min(affordable).min(MOST_GROWTH);
            if !widest.skipped_branches || growth < LEAST_GROWTH {
                return Ok(widest);
            }
            plan.leaves *= growth;
        }
    }

    /// For clues that contradict each other, the indices of those without which the others agree.
    pub fn suspects(&self, job: &Job) -> Result<Vec<usize>, Cancelled> {
        let mut suspects = Vec::new();
        job.plan(self.clues.len() as u64);
        for index in 0..self.clues.len() {
            job.check()?;
            let mut others = self.clues.clone();
            others.remove(index);
            let findings = find(self.board, &others, 1, &mut Dice::seeded(0), job)?;
            if findings.count > 0 {
                suspects.push(index);
            }
            job.advance(1);
        }
        Ok(suspects)
    }

    fn has_exact_count(&self) -> bool {
        matches!(self.count, Count::Exact(_))
    }

    fn knows_all(&self) -> bool {
        self.count == Count::Exact(self.known.len() as u128)
    }

    /// Takes over the findings of a walk that skipped no branch. If it got to the end, it has counted.
    fn adopt(&mut self, findings: Findings) {
        if findings.codes.len() >= self.known.len() {
            self.known = findings.codes;
            self.known.sort_unstable();
        }
        if !findings.stopped_early {
            self.count = Count::Exact(findings.count);
        }
    }
}

/// Whether some code fits the `clues`, or `None` if a short search cannot tell.
pub fn fits_any(board: Board, clues: &[Clue], job: &Job) -> Result<Option<bool>, Cancelled> {
    const WALKS: usize = 4;
    if fails_for_every_bag(board, clues) {
        return Ok(Some(false));
    }
    let mut dice = Dice::seeded(0);
    let plan = WalkPlan {
        stops_when_full: true,
        ..WalkPlan::whole_tree(QUICK / 64, 1)
    };
    for _ in 0..WALKS {
        let findings = walk(board, clues, plan, &mut dice, job)?;
        if findings.count > 0 || !findings.stopped_early {
            return Ok(Some(findings.count > 0));
        }
    }
    Ok(None)
}

/// Walks the whole tree, but gives up soon unless a few probes say that it is small.
fn count_if_quick(
    board: Board,
    clues: &[Clue],
    dice: &mut Dice,
    job: &Job,
) -> Result<Findings, Cancelled> {
    let probes = WalkPlan {
        leaves: 128.0,
        ..WalkPlan::whole_tree(QUICK, 0)
    };
    let probed = walk(board, clues, probes, dice, job)?;
    let is_small = !probed.stopped_early && probed.estimated_steps < 4.0 * QUICK as f64;
    let steps = if is_small { 8 * QUICK } else { QUICK / 8 };
    walk(board, clues, WalkPlan::whole_tree(steps, KEPT), dice, job)
}

/// Walks until it has so many `codes`, or has seen that there are fewer.
///
/// One bad decision near the root can cost hours. So a walk that finds too little starts
/// again in another order: a few times for luck, and then with ever more steps, which a proof needs.
fn find(
    board: Board,
    clues: &[Clue],
    codes: usize,
    dice: &mut Dice,
    job: &Job,
) -> Result<Findings, Cancelled> {
    const WALKS_FOR_LUCK: u32 = 4;
    let has_hints_on_places = clues.iter().any(|clue| matches!(clue, Clue::Place { .. }));
    let mut plan = WalkPlan {
        stops_when_full: true,
        ..WalkPlan::whole_tree(QUICK / 8, codes)
    };
    let mut walks = 0;
    loop {
        let findings = walk(board, clues, plan, dice, job)?;
        if !findings.stopped_early || findings.codes.len() == codes {
            return Ok(findings);
        }
        walks += 1;
        // The shortcuts begin only after the short walks, whose draws a seed has to repeat.
        if walks == WALKS_FOR_LUCK && fails_for_every_bag(board, clues) {
            return Ok(Findings::default());
        }
        if walks >= WALKS_FOR_LUCK {
            plan.steps *= 4;
        }
        // A matching at each node pays where hints crowd colours into too few places.
        plan.uses_matching = has_hints_on_places && walks > WALKS_FOR_LUCK;
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::rules::Answer;
    use super::super::samples::{any_board, any_clue, any_move};
    use super::*;
    use crate::invariants::seeded;

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn the_search_finds_what_checking_each_code_finds(board in any_board(20_000), seed: u64, counting: bool) {
            let mut dice = Dice::seeded(seed);
            let job = Job::default();
            let secret = board.random_code(&mut dice);
            let mut search = CodeSearch::new(board);
            let mut clues = Vec::new();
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

    /// Each colour occurs at most once, and the `crowded` places allow only the first `colours`.
    fn crowding(board: Board, crowded: std::ops::Range<u8>, colours: u32) -> Vec<Clue> {
        let at_most_once = |colour: u8| Clue::Count {
            colours: 1 << colour,
            least: 0,
            most: 1,
        };
        let few_colours = |place| Clue::Place {
            place,
            colours: (1 << colours) - 1,
            there: true,
        };
        (0..board.colours)
            .map(at_most_once)
            .chain(crowded.map(few_colours))
            .collect()
    }

    #[test]
    fn too_few_colours_for_some_places_are_seen_without_trying_every_order() {
        let board = Board {
            colours: 26,
            places: 14,
            ..Board::CLASSIC
        };
        let at_the_root = crowding(board, 4..14, 9);
        assert!(fails_for_every_bag(board, &at_the_root));
        assert!(!fails_for_every_bag(board, &at_the_root[1..]));

        // Eleven places need all eleven colours, but the move wants one of them elsewhere.
        let mut further_down = crowding(board, 3..14, 11);
        let guess = "ABCZZZZZZZZZZZ".into();
        let answer = Answer {
            occur: None,
            matching: 1,
        };
        further_down.push(Clue::Move { guess, answer });
        assert!(!fails_for_every_bag(board, &further_down));

        for clues in [at_the_root, further_down] {
            let findings = find(board, &clues, 2, &mut Dice::seeded(1), &Job::default()).unwrap();
            assert!(
                findings.count == 0 && findings.steps < QUICK,
                "{}",
                findings.steps
            );
        }
    }

    #[test]
    fn hints_that_contradict_each_other_are_seen_without_trying_every_bag() {
        let board = Board {
            colours: 26,
            places: 16,
            ..Board::CLASSIC
        };
        let mut dice = Dice::seeded(1);
        let mut clues = vec![any_move(board, &mut dice)];
        clues.extend([true, false].map(|there| Clue::Place {
            place: 0,
            colours: 1,
            there,
        }));
        let findings = find(board, &clues, 2, &mut dice, &Job::default()).unwrap();
        assert_eq!((findings.count, findings.steps), (0, 0));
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
        let mut search = CodeSearch::new(board);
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
