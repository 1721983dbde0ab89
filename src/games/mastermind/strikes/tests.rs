use proptest::prelude::*;

use super::super::rules::Answer;
use super::super::samples::{any_board, any_clue, board};
use super::*;
use crate::dialogue::Dice;
use crate::invariants::seeded;

fn strike(table: &mut StrikeTable, guess: &str, occur: Option<u8>, matching: u8) -> u64 {
    let clue = Clue::Move {
        guess: guess.into(),
        answer: Answer { occur, matching },
    };
    let clues = [&table.clues[..], &[clue]].concat();
    table.update(&clues, &Job::default()).unwrap();
    table.count()
}

#[test]
fn one_move_leaves_the_known_counts() {
    for (board, guess, occur, matching, left) in [
        (board(6, 4, true, true), "AABC", Some(2), 1, 230),
        (board(4, 4, true, true), "ABCD", Some(4), 0, 9),
        (board(8, 4, false, true), "ABCD", Some(0), 0, 24),
        (board(2, 2, true, true), "AB", Some(0), 0, 0),
        (board(6, 4, true, false), "CBDA", None, 1, 500),
        (board(8, 5, true, true), "AABCD", Some(3), 1, 3510),
        (board(10, 9, true, true), "ABCDEFGHI", Some(9), 0, 133_496),
        // The derangements of eleven things.
        (
            board(11, 11, false, true),
            "ABCDEFGHIJK",
            Some(11),
            0,
            14_684_570,
        ),
    ] {
        let mut table = StrikeTable::new(board, TableMemory::alone(1 << 30));
        assert_eq!(
            strike(&mut table, guess, occur, matching),
            left,
            "{board:?}"
        );
    }
}

#[test]
fn the_originals_example_narrows_down_to_beba() {
    let mut table = StrikeTable::new(Board::CLASSIC, TableMemory::alone(0));
    assert_eq!(table.count(), 1296);
    let moves = [
        ("CBDA", 2, 1),
        ("CACF", 1, 0),
        ("FBBD", 2, 1),
        ("ABAB", 3, 0),
    ];
    let counts =
        moves.map(|(guess, occur, matching)| strike(&mut table, guess, Some(occur), matching));
    assert_eq!(counts, [252, 55, 7, 1]);
    assert_eq!(table.select([0], &Job::default()), Ok(vec!["BEBA".into()]));
}

#[test]
fn a_table_takes_little_more_than_one_bit_per_entry() {
    for (colours, places, repeats) in [
        (16, 8, true),
        (12, 12, false),
        (10, 9, true),
        (26, 6, false),
        (2, 32, true),
    ] {
        let board = board(colours, places, repeats, true);
        let layout = BlockLayout::of(board);
        let bits = layout.blocks * (64 * layout.words_per_block + 32);
        assert!(
            (1.0..1.02).contains(&(bits as f64 / board.magnitude())),
            "{board:?}"
        );
    }
}

#[test]
fn a_cancelled_pass_stops() {
    let job = Job::default();
    let clues = [any_clue(Board::CLASSIC, &mut Dice::seeded(0))];
    job.status.cancel();
    assert_eq!(
        StrikeTable::new(Board::CLASSIC, TableMemory::alone(0)).update(&clues, &job),
        Err(Cancelled)
    );
    assert_eq!(suspects(Board::CLASSIC, &clues, &job), Err(Cancelled));
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn a_table_is_the_same_without_memory_and_once_it_gets_some(seed: u64, repeats: bool) {
        let board = board(if repeats { 11 } else { 14 }, 7, repeats, true);
        let job = Job::default();
        let mut dice = Dice::seeded(seed);
        let secret = board.random_code(&mut dice);
        let scarce = TableMemory::alone(4 << 20);
        let mut others = scarce.budget.reserve(4 << 20, 0);
        let mut tables = [TableMemory::alone(4 << 20), scarce].map(|memory| StrikeTable::new(board, memory));
        let mut clues = Vec::new();
        for step in 0..4 {
            others.take_if(|_| step == 2);
            clues.push(any_clue(board, &mut dice).corrected(&secret));
            let [rich, poor] = tables.each_mut().map(|table| {
                table.update(&clues, &job).unwrap();
                (table.count(), table.select((0..table.count()).step_by(1 + table.count() as usize / 99), &job).unwrap())
            });
            prop_assert!(poor.1.iter().all(|code| clues.iter().all(|clue| clue.allows(code))));
            prop_assert_eq!((rich, tables[1].words.is_some()), (poor, step >= 2));
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn masks_strike_what_checking_each_code_strikes(board in any_board(50_000), seed: u64) {
        let mut dice = Dice::seeded(seed);
        let job = Job::default();
        let secret = board.random_code(&mut dice);
        let mut table = StrikeTable::new(board, TableMemory::alone(0));
        let mut clues = Vec::new();
        for (kept, added) in [(0, 0), (0, 1), (1, 2), (3, 1), (1, 0)] {
            clues.truncate(kept);
            clues.extend((0..added).map(|_| any_clue(board, &mut dice).corrected(&secret)));
            table.update(&clues, &job).unwrap();
            let left = Vec::from_iter(board.codes().filter(|code| clues.iter().all(|clue| clue.allows(code))));
            prop_assert_eq!(table.select(0..table.count(), &job), Ok(left));
        }
    }

    #[test]
    fn suspects_are_those_found_by_leaving_out_each_clue(board in any_board(20_000), seed: u64) {
        let mut dice = Dice::seeded(seed);
        let agree = |clues: &[Clue]| board.codes().any(|code| clues.iter().all(|clue| clue.allows(&code)));
        let mut clues = Vec::new();
        while agree(&clues) {
            clues.extend([any_clue(board, &mut dice), any_clue(board, &mut dice)]);
        }
        let without = |&at: &usize| agree(&[&clues[..at], &clues[at + 1..]].concat());
        let expected: Vec<usize> = (0..clues.len()).filter(without).collect();
        prop_assert_eq!(suspects(board, &clues, &Job::default()), Ok(expected));
    }
}
