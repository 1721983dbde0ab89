//! Random boards and clues for the property tests.

use proptest::prelude::*;

use super::rules::{Board, Clue, MOST_PLACES};
use crate::dialogue::Dice;

pub fn board(colours: u8, places: u8, repeats: bool, whites: bool) -> Board {
    Board {
        colours,
        places,
        repeats,
        whites,
        any_guess: false,
    }
}

/// A board of any of the four kinds, with at most `most` codes.
pub fn any_board(most: u64) -> impl Strategy<Value = Board> {
    let mut boards = Vec::new();
    for colours in [1, 2, 3, 4, 5, 6, 7, 8, 10, 13, 26] {
        for places in 1..=if colours == 1 { 2 } else { 16 } {
            for (repeats, whites) in [(true, true), (true, false), (false, true), (false, false)] {
                boards.push(Board {
                    colours,
                    places,
                    repeats,
                    whites,
                    any_guess: !repeats && colours % 3 == 0,
                });
            }
        }
    }
    boards.retain(|board| board.size() > 0 && board.guesses().size() <= most);
    proptest::sample::select(boards)
}

/// A move with the answer of a random secret.
pub fn any_move(board: Board, dice: &mut Dice) -> Clue {
    let guess = board.guesses().random_code(dice);
    Clue::Move {
        guess,
        answer: board.answer(&guess, &board.random_code(dice)),
    }
}

pub fn any_clue(board: Board, dice: &mut Dice) -> Clue {
    let colour = dice.below(board.colours.into()) as u8;
    let place = dice.below(board.places.into()) as u8;
    let least = dice.below(u64::from(board.places) + 1) as u8;
    let another = dice.below(board.colours.into());
    match dice.below(10) {
        0 => Clue::Place {
            place,
            colours: 1 << colour | (dice.below(2) as u32) << another,
            there: dice.below(2) == 0,
        },
        1 => Clue::Count {
            colours: 1 << colour,
            least: least.min(2),
            most: MOST_PLACES,
        },
        2 => Clue::Count {
            colours: 1 << colour,
            least: dice.pick(&[0, least]),
            most: least,
        },
        3 => Clue::Count {
            colours: board.all_colours(),
            least: 0,
            most: least.clamp(1, 2),
        },
        4 => Clue::Count {
            colours: (1 << colour | 1 << another) & !1,
            least: 0,
            most: 0,
        },
        _ => any_move(board, dice),
    }
}
