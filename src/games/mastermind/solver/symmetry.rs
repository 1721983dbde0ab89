//! Finds the guesses that need not be tried, because an earlier one is just as good.
//!
//! A *rearrangement* reorders the places and renames the colours. One that leaves
//! every guess so far as it is also leaves the possible secrets as they are, and
//! so turns any next guess into an equally good one. After AABB:
//!
//! ```text
//! rearrangement                         AABB becomes   so next   is as good as
//! swap places 1 and 2                   AABB           BACC      ABCC
//! swap the halves, and swap A with B    AABB           BBBA      ABAA
//! rename the unplayed F to C            AABB           AAFF      AACC
//! ```
//!
//! Ties go to the alphabetically first guess, so only that one is tried.

use super::super::rules::{Board, Clue, Code, MOST_COLOURS};

/// Beyond this many places only swaps are listed: fewer symmetries, never wrong ones.
const MOST_PLACES_PERMUTED: u8 = 7;
const UNPLAYED: u8 = u8::MAX;

#[derive(Clone, Copy)]
struct Rearrangement {
    /// Which place each peg comes from.
    places: Code,
    /// What each played colour becomes. The others may be renamed freely.
    colours: [u8; MOST_COLOURS as usize],
}

#[derive(Clone)]
pub struct Symmetry {
    rearrangements: Vec<Rearrangement>,
    /// One bit per colour that no guess has used.
    unplayed: u32,
}

impl Symmetry {
    /// Before the first guess, all places and all colours are alike.
    pub fn full(board: Board) -> Self {
        let orders: Vec<Code> = if board.places <= MOST_PLACES_PERMUTED {
            Board {
                colours: board.places,
                repeats: false,
                ..board
            }
            .codes()
            .collect()
        } else {
            let swap = |a, b| {
                (0..board.places)
                    .map(|place| {
                        if place == a {
                            b
                        } else if place == b {
                            a
                        } else {
                            place
                        }
                    })
                    .collect()
            };
            let swaps = (0..board.places).flat_map(|b| (0..b).map(move |a| swap(a, b)));
            [swap(0, 0)].into_iter().chain(swaps).collect()
        };
        let colours = [UNPLAYED; MOST_COLOURS as usize];
        Self {
            rearrangements: orders
                .into_iter()
                .map(|places| Rearrangement { places, colours })
                .collect(),
            unplayed: (1 << board.colours) - 1,
        }
    }

    /// Treats no two guesses as alike.
    fn none() -> Self {
        Self {
            rearrangements: Vec::new(),
            unplayed: 0,
        }
    }

    pub fn is_trivial(&self) -> bool {
        self.rearrangements.len() <= 1 && self.unplayed.count_ones() <= 1
    }

    /// What is left of the symmetry once `guess` has been played.
    pub fn after(&self, guess: &Code) -> Self {
        if self.is_trivial() {
            return Self::none();
        }
        let is_new = |colour: u8| self.unplayed & 1 << colour != 0;
        let keeping_guess = self.rearrangements.iter().filter_map(|&(mut kept)| {
            for (&source, &target) in kept.places.iter().zip(guess.iter()) {
                let image = &mut kept.colours[usize::from(guess[usize::from(source)])];
                if *image == UNPLAYED && is_new(target) {
                    *image = target;
                }
                if *image != target {
                    return None;
                }
            }
            Some(kept)
        });
        Self {
            rearrangements: keeping_guess.collect(),
            unplayed: guess
                .iter()
                .fold(self.unplayed, |unplayed, colour| unplayed & !(1 << colour)),
        }
    }

    /// A hint keeps its place where it is, and its colours as they are.
    pub fn after_clue(&self, clue: &Clue) -> Self {
        let (place, named) = match *clue {
            Clue::Move { guess, .. } => return self.after(&guess),
            Clue::Place { place, colours, .. } => (Some(place), colours),
            Clue::Count { colour, .. } => (None, 1 << colour),
        };
        let keeping_hint = self.rearrangements.iter().filter_map(|&(mut kept)| {
            for colour in (0..MOST_COLOURS).filter(|colour| named >> colour & 1 == 1) {
                let image = &mut kept.colours[usize::from(colour)];
                *image = Some(colour).filter(|_| [colour, UNPLAYED].contains(image))?;
            }
            place
                .is_none_or(|place| kept.places[usize::from(place)] == place)
                .then_some(kept)
        });
        Self {
            rearrangements: keeping_hint.collect(),
            unplayed: self.unplayed & !named,
        }
    }

    /// False if a guess that is just as good comes earlier in the alphabet.
    pub fn is_first(&self, guess: &Code) -> bool {
        self.rearrangements.iter().all(|rearrangement| {
            let (mut colours, mut unused) = (rearrangement.colours, self.unplayed);
            let image = rearrangement.places.iter().map(|&source| {
                let image = &mut colours[usize::from(guess[usize::from(source)])];
                if *image == UNPLAYED {
                    *image = unused.trailing_zeros() as u8;
                    unused &= unused - 1;
                }
                *image
            });
            image.ge(guess.iter().copied())
        })
    }
}

/// Colours that no secret has are all alike, so only the first ones need trying.
/// `colours` are those of a guess; both sets have one bit for each.
#[inline(always)]
pub fn has_earlier_twin(board: Board, colours: u32, absent: u32) -> bool {
    let used = colours & absent;
    let available = if board.repeats {
        absent
    } else {
        absent & !used
    };
    used.checked_ilog2()
        .is_some_and(|last| available.trailing_zeros() < last)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn distinct_guesses(symmetry: &Symmetry) -> Vec<Code> {
        Board::CLASSIC
            .codes()
            .filter(|guess| symmetry.is_first(guess))
            .collect()
    }

    #[test]
    fn the_classic_board_has_five_different_openings() {
        let openings = distinct_guesses(&Symmetry::full(Board::CLASSIC));
        assert_eq!(
            openings,
            ["AAAA", "AAAB", "AABB", "AABC", "ABCD"].map(Code::from)
        );
    }
}
