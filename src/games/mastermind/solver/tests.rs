use std::collections::{BTreeMap, HashMap};

use proptest::prelude::{Strategy as _, prop_assert_eq, proptest};
use proptest::sample::select;

use super::super::rules::{Board, Clue, Code};
use super::super::samples::{any_board, any_clue, any_move, board};
use super::answer_table::AnswerTable;
use super::scan::Rating;
use super::space::Space;
use super::subgame::Depth;
use super::*;
use crate::dialogue::Dice;
use crate::invariants::seeded;
use crate::job::Job;

fn totals(board: Board, strategy: Strategy) -> (u64, usize) {
    let analysis = AnalysisRequest::new(board, strategy)
        .run(&Job::default())
        .unwrap()
        .unwrap();
    assert_eq!(analysis.histogram().iter().sum::<u64>(), board.size());
    (analysis.total(), analysis.maximum())
}

#[test]
fn the_heuristics_reach_the_known_totals() {
    for (board, expected) in [
        (Board::CLASSIC, [(5801, 5), (5668, 6), (5696, 6)]),
        (
            board(7, 4, true, true),
            [(11613, 6), (11388, 6), (11409, 6)],
        ),
        (
            board(6, 4, true, false),
            [(9100, 10), (9038, 10), (9043, 10)],
        ),
        (
            board(10, 4, false, true),
            [(27139, 7), (26751, 8), (26551, 7)],
        ),
    ] {
        let strategies = [Strategy::Minimax, Strategy::Parts, Strategy::Expectation];
        assert_eq!(
            strategies.map(|strategy| totals(board, strategy)),
            expected,
            "{board:?}"
        );
    }
    assert_eq!(totals(Board::CLASSIC, Strategy::Entropy), (5722, 6));
    assert_eq!(totals(Board::CLASSIC, Strategy::First), (7471, 9));
}

#[test]
fn the_search_reaches_the_known_optimal_totals() {
    for (board, total) in [
        (board(4, 4, true, true), 905),
        (board(5, 4, true, true), 2463),
        (board(6, 3, true, true), 854),
        (board(7, 4, false, true), 3639),
        (Board::CLASSIC, 5625),
    ] {
        assert_eq!(totals(board, Strategy::OPTIMAL).0, total, "{board:?}");
    }
}

#[test]
fn a_fifth_guess_at_most_costs_one_more_in_all_and_four_are_too_few() {
    let within = |depth| Strategy::Optimal { depth: Some(depth) };
    assert_eq!(totals(Board::CLASSIC, within(5)), (5626, 5));
    assert!(
        AnalysisRequest::new(Board::CLASSIC, within(4))
            .run(&Job::default())
            .unwrap()
            .is_none()
    );
}

#[test]
fn a_wider_lookahead_comes_closer_to_the_optimum() {
    let [narrow, wide] =
        [1, 50].map(|width| totals(Board::CLASSIC, Strategy::Lookahead { width, depth: None }).0);
    assert!(
        (5625..5640).contains(&wide) && wide < narrow,
        "{narrow} {wide}"
    );
}

/// The solver packs features into 128 bits, and sizes its arrays by the places.
#[test]
fn the_most_extreme_boards_within_the_limits_work() {
    for (colours, places) in
        (1..=26).flat_map(|colours| (1..=32).map(move |places| (colours, places)))
    {
        let board = board(colours, places, false, true);
        assert!(
            board.size() == 0
                || !Strategy::First.can_analyse(board, false)
                || u32::from(colours) * u32::from(places) <= 128
        );
    }
    for strategy in Strategy::ALL {
        assert_eq!(totals(board(1, 32, true, true), strategy), (1, 1));
        assert_eq!(totals(board(26, 1, true, false), strategy), (351, 26));
    }
}

#[test]
fn a_strategy_stays_within_the_memory_that_it_declares() {
    for (board, strategy) in [
        (board(8, 5, true, true), Strategy::First),
        (board(2, 13, true, true), Strategy::Random),
        (board(3, 8, true, true), Strategy::Entropy),
        (board(2, 12, true, true), Strategy::Minimax),
        (board(26, 2, true, true), Strategy::Parts),
        (board(14, 3, false, true), Strategy::Expectation),
        (board(6, 4, true, false), Strategy::Minimax),
        (Board::CLASSIC, Strategy::OPTIMAL),
    ] {
        let used = allocation_counter::measure(|| _ = totals(board, strategy)).bytes_max;
        // The scheduler adds 256 KiB, half of it for the stack.
        assert!(
            used <= strategy.cost_of_an_analysis(board).memory + (128 << 10),
            "{board:?} {strategy:?}: {used}"
        );
    }
}

#[test]
fn a_long_opening_stays_within_the_declared_memory() {
    // The second opening first leaves many small sets, and then splits none of them.
    let useless = vec![Code::from("AAAA"); 190];
    let spread = (0..8).map(|first| Code::from_iter([first, first + 1, first + 2, first + 3]));
    let late_useless: Vec<Code> = spread.chain(useless.clone()).collect();
    let symmetric = vec![Code::from("AAAAAAA"); 190];
    for (board, strategy, opening) in [
        (board(12, 4, true, false), Strategy::First, &useless),
        (board(12, 4, true, true), Strategy::Random, &late_useless),
        (board(3, 7, true, true), Strategy::Minimax, &symmetric),
    ] {
        for keeps_whole_tree in [false, true] {
            let request = AnalysisRequest {
                opening,
                keeps_whole_tree,
                ..AnalysisRequest::new(board, strategy)
            };
            let used = allocation_counter::measure(|| _ = request.run(&Job::default())).bytes_max;
            assert!(
                used <= request.cost().memory + (128 << 10),
                "{board:?}: {used}"
            );
        }
    }
}

#[test]
fn a_lookahead_keeps_to_its_depth() {
    let within = |depth| Strategy::Lookahead { width: 4, depth };
    assert_eq!(totals(Board::CLASSIC, within(None)).1, 6);
    assert_eq!(totals(Board::CLASSIC, within(Some(5))).1, 5);
}

/// A search that did not rename each place by itself found the same total.
#[test]
fn the_search_reaches_the_optimal_total_without_white_pegs() {
    let persona = board(5, 4, true, false);
    assert_eq!(totals(persona, Strategy::OPTIMAL).0, 3742);
}

#[test]
fn threads_change_no_result() {
    for (board, strategy) in [
        (board(8, 5, true, true), Strategy::Parts),
        (board(7, 4, true, true), Strategy::Random),
        (
            Board::CLASSIC,
            Strategy::Lookahead {
                width: 3,
                depth: None,
            },
        ),
        (board(5, 4, true, true), Strategy::OPTIMAL),
    ] {
        let [alone, together] = [false, true].map(|parallel| {
            let request = AnalysisRequest {
                seed: 7,
                keeps_whole_tree: true,
                ..AnalysisRequest::new(board, strategy)
            };
            let job = Job {
                parallel,
                ..Job::default()
            };
            request.run(&job).unwrap().unwrap().nodes().to_vec()
        });
        assert_eq!(alone, together);
    }
}

fn naive_split(board: Board, secrets: &[Code], guess: &Code) -> Vec<Vec<Code>> {
    let mut parts = BTreeMap::<_, Vec<Code>>::new();
    for secret in secrets {
        parts
            .entry(board.answer(guess, secret))
            .or_default()
            .push(*secret);
    }
    parts.into_values().collect()
}

/// Rates every code, with no vectors, bounds or symmetry.
fn naive_choice(
    board: Board,
    secrets: &[Code],
    mut cost: impl FnMut(&Code, Vec<Vec<Code>>) -> u64,
) -> Code {
    let rating = |guess: &Code| {
        (
            cost(guess, naive_split(board, secrets, guess)),
            !secrets.contains(guess),
        )
    };
    board.guesses().codes().min_by_key(rating).unwrap()
}

fn naive_cost(strategy: Strategy, parts: &[Vec<Code>]) -> u64 {
    let sizes = parts.iter().map(|part| part.len() as u64);
    match strategy {
        Strategy::Minimax => sizes.max().unwrap(),
        Strategy::Parts => u64::MAX - parts.len() as u64,
        Strategy::Expectation => sizes.map(|size| size * size).sum(),
        _ => (sizes
            .map(|size| size as f64 * (size as f64).log2())
            .sum::<f64>()
            * 1e6)
            .round() as u64,
    }
}

/// With at most `depth` guesses, `guess` included; `u32::MAX` or more if that is too few.
fn naive_total(
    board: Board,
    guess: &Code,
    parts: &[Vec<Code>],
    depth: u8,
    known: &mut HashMap<(Vec<Code>, u8), u64>,
) -> u64 {
    if depth == 0 || parts.len() == 1 && parts[0] != [*guess] {
        return u32::MAX.into();
    }
    let mut total = parts.iter().map(|part| part.len() as u64).sum();
    let depth = Depth::of(depth).after_a_guess().as_byte();
    for part in parts.iter().filter(|part| **part != [*guess]) {
        let key = (part.clone(), depth);
        if !known.contains_key(&key) {
            let totals = board.guesses().codes().map(|next| {
                naive_total(board, &next, &naive_split(board, part, &next), depth, known)
            });
            let least = totals.min().unwrap();
            known.insert(key.clone(), least);
        }
        total += known[&key];
    }
    total
}

/// Up to three true clues, mostly moves, and the codes that they leave.
fn position(board: Board, seed: u64) -> (Vec<Clue>, Vec<Code>) {
    let mut dice = Dice::seeded(seed);
    let secret = board.random_code(&mut dice);
    let draw = if seed.is_multiple_of(4) {
        any_clue
    } else {
        any_move
    };
    let clues: Vec<Clue> = (0..dice.below(4))
        .map(|_| draw(board, &mut dice).corrected(&secret))
        .collect();
    let secrets = board
        .codes()
        .filter(|code| clues.iter().all(|clue| clue.allows(code)))
        .collect();
    (clues, secrets)
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn each_heuristic_picks_what_rating_every_code_picks(
        board in any_board(1100),
        strategy in select(&Strategy::ALL[2..6]),
        seed: u64,
    ) {
        let (clues, secrets) = position(board, seed);
        let expected = naive_choice(board, &secrets, |_, parts| naive_cost(strategy, &parts));
        prop_assert_eq!(next_guess(board, strategy, &clues, &Job::default()), Ok(expected));
    }

    #[test]
    fn the_answer_table_counts_the_parts_that_splitting_finds(
        board in any_board(700).prop_filter("few answers", |board| board.places <= 4),
        seed: u64,
        saved in 0..16_u32,
    ) {
        let job = Job::default();
        let (_, mut secrets) = position(board, seed);
        secrets.truncate(40);
        let space = Space::new(board.guesses(), &job).unwrap();
        let size = secrets.len();
        let limit = (3 * size as u32).saturating_sub(saved);
        let expected = board.guesses().codes().filter_map(|guess| {
            let parts = naive_split(board, &secrets, &guess).len();
            let may_win = secrets.contains(&guess);
            let rating = Rating { value: (size - parts) as u64, surely_wrong: !may_win, guess: space.id(&guess) };
            (parts + usize::from(may_win) > saved.max(1) as usize).then_some(rating)
        });
        let ids = Vec::from_iter(secrets.iter().map(|code| space.id(code)));
        let mut visited = Vec::new();
        AnswerTable::new(&space).unwrap().scan(&space, &ids, limit, &mut |rating| { visited.push(rating); limit }, &job).unwrap();
        prop_assert_eq!(visited, Vec::from_iter(expected));
    }

    #[test]
    fn the_search_picks_what_trying_everything_picks(
        board in any_board(32).prop_filter("quick", |board| board.colours <= 8),
        seed: u64,
        depth in proptest::option::of(2..6_u8),
    ) {
        let (clues, secrets) = position(board, seed);
        let mut known = HashMap::new();
        let moves = clues.iter().filter(|clue| matches!(clue, Clue::Move { .. })).count() as u8;
        let mut total = |guess: &Code, depth| naive_total(board, guess, &naive_split(board, &secrets, guess), depth, &mut known);
        let mut depths = depth.map_or(u8::MAX, |depth| depth.saturating_sub(moves))..=u8::MAX;
        let enough = depths.find(|&depth| board.guesses().codes().any(|guess| total(&guess, depth) < u32::MAX.into())).unwrap();
        let expected = naive_choice(board, &secrets, |guess, _| total(guess, enough));
        prop_assert_eq!(next_guess(board, Strategy::Optimal { depth }, &clues, &Job::default()), Ok(expected));
    }
}
