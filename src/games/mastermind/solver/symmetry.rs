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

use super::super::rules::{Board, Clue, Code, MOST_COLOURS, MOST_PLACES, members};
use super::space::{CodeId, Space};

/// On a wider board, only swaps of two places are listed. That finds fewer symmetries, but no wrong ones.
const MOST_PLACES_PERMUTED: u8 = 7;
/// In [`Rearrangement::colours`], this marks a colour that may still be renamed freely.
const UNPLAYED: u8 = u8::MAX;

#[derive(Clone, Copy)]
struct Rearrangement {
    /// For each place, the place that its peg comes from.
    places: Code,
    /// For each colour that has been played, the colour that it becomes.
    colours: [u8; MOST_COLOURS as usize],
}

impl Rearrangement {
    /// Names the colours that `guess` plays for the first time, so that it stays as
    /// it is. Returns `None` if no names do that.
    fn keeping_guess(mut self, guess: &Code, unplayed: u32) -> Option<Self> {
        for (&source, &target) in self.places.iter().zip(guess.iter()) {
            let colour = guess[usize::from(source)];
            let image = &mut self.colours[usize::from(colour)];
            if *image == UNPLAYED && unplayed >> target & 1 == 1 {
                *image = target;
            }
            if *image != target {
                return None;
            }
        }
        Some(self)
    }

    /// Returns `None` if this moves a hint's `place`, or renames one of its `colours`.
    fn keeping_hint(mut self, place: Option<u8>, colours: u32) -> Option<Self> {
        if place.is_some_and(|place| self.places[usize::from(place)] != place) {
            return None;
        }
        for colour in members(colours) {
            let image = &mut self.colours[usize::from(colour)];
            if *image != colour && *image != UNPLAYED {
                return None;
            }
            *image = colour;
        }
        Some(self)
    }

    /// The pegs of the alphabetically first code that this can turn `guess` into.
    fn apply(mut self, guess: &Code, mut unplayed: u32) -> impl Iterator<Item = u8> {
        (0..guess.len()).map(move |place| {
            let colour = guess[usize::from(self.places[place])];
            let image = &mut self.colours[usize::from(colour)];
            if *image == UNPLAYED {
                // An unplayed colour takes the first name that is still free.
                *image = unplayed.trailing_zeros() as u8;
                unplayed &= !(1 << *image);
            }
            *image
        })
    }
}

/// The rearrangements that leave all clues so far as they are.
#[derive(Clone)]
pub struct Symmetry {
    rearrangements: Vec<Rearrangement>,
    /// This has one bit for each colour that no clue has used.
    unplayed: u32,
}

impl Symmetry {
    /// The most bytes that the symmetries of a search take. Each guess leaves far fewer than the one before.
    pub fn memory(board: Board) -> u64 {
        let places = u64::from(board.places);
        let orders = if board.places <= MOST_PLACES_PERMUTED {
            (1..=places).product()
        } else {
            places * places
        };
        4 * orders * size_of::<Rearrangement>() as u64
    }

    /// Before the first guess, all places and all colours are alike.
    pub fn full(board: Board) -> Self {
        let colours = [UNPLAYED; MOST_COLOURS as usize];
        let orders = orders_of_places(board).into_iter();
        Self {
            rearrangements: orders
                .map(|places| Rearrangement { places, colours })
                .collect(),
            unplayed: (1 << board.colours) - 1,
        }
    }

    /// Whether it treats no two guesses as alike.
    pub fn is_trivial(&self) -> bool {
        self.rearrangements.len() <= 1 && self.unplayed.count_ones() <= 1
    }

    /// What is left of the symmetry once `guess` has been played.
    pub fn after(&self, guess: &Code) -> Self {
        if self.is_trivial() {
            // An empty list needs no allocation, and this case is by far the commonest.
            return Self {
                rearrangements: Vec::new(),
                unplayed: 0,
            };
        }
        let rearrangements = self.rearrangements.iter();
        let kept = rearrangements.filter_map(|each| each.keeping_guess(guess, self.unplayed));
        Self {
            rearrangements: kept.collect(),
            unplayed: self.unplayed & !guess.colours(),
        }
    }

    pub fn after_clue(&self, clue: &Clue) -> Self {
        let (place, colours) = match *clue {
            Clue::Move { guess, .. } => return self.after(&guess),
            Clue::Place { place, colours, .. } => (Some(place), colours),
            Clue::Count { colours, .. } => (None, colours),
        };
        let rearrangements = self.rearrangements.iter();
        let kept = rearrangements.filter_map(|each| each.keeping_hint(place, colours));
        Self {
            rearrangements: kept.collect(),
            unplayed: self.unplayed & !colours,
        }
    }

    /// Returns false if a guess that is just as good comes earlier in the alphabet.
    pub fn is_first(&self, guess: &Code) -> bool {
        self.rearrangements.iter().all(|rearrangement| {
            let image = rearrangement.apply(guess, self.unplayed);
            image.ge(guess.iter().copied())
        })
    }
}

/// Each order lists, for each place, the place that its peg comes from.
fn orders_of_places(board: Board) -> Vec<Code> {
    if board.places <= MOST_PLACES_PERMUTED {
        // The orders of n places are the codes of n different colours.
        let permutations = Board {
            colours: board.places,
            repeats: false,
            ..board
        };
        return permutations.codes().collect();
    }
    let unchanged: Vec<u8> = (0..board.places).collect();
    let mut orders = vec![Code::from_iter(unchanged.clone())];
    for second in 0..unchanged.len() {
        for first in 0..second {
            let mut swapped = unchanged.clone();
            swapped.swap(first, second);
            orders.push(Code::from_iter(swapped));
        }
    }
    orders
}

/// Whether a guess with these `colours` uses an `absent` colour where an earlier one would do.
/// Colours that no secret has are all alike. Both sets have one bit for each colour.
#[inline(always)]
pub fn has_earlier_twin(board: Board, colours: u32, absent: u32) -> bool {
    let used = colours & absent;
    let available = if board.repeats {
        absent
    } else {
        absent & !used
    };
    let last_used = used.checked_ilog2();
    last_used.is_some_and(|last| available.trailing_zeros() < last)
}

/// On a board with independent places, two colours are *twins* at a place if swapping
/// them there alone leaves the secrets as they are. A guess needs only the first of them.
pub struct PlaceTwins {
    /// For each place, this has a bit for each colour that has an earlier twin.
    later_twins: [u32; MOST_PLACES as usize],
}

impl PlaceTwins {
    pub fn of(space: &Space, secrets: &[CodeId]) -> Self {
        let board = space.board;
        let mut later_twins = [0; MOST_PLACES as usize];
        if !board.has_independent_places() {
            return Self { later_twins };
        }
        for place in 0..board.places {
            // A code's id is the code read as a number, so this is the value of the place's digit.
            let unit = CodeId::from(board.colours).pow((board.places - 1 - place).into());
            // For each colour, these are the secrets that have it here, with this place blanked out.
            let mut rests = vec![Vec::new(); board.colours.into()];
            for &secret in secrets {
                let colour = space.code(secret)[usize::from(place)];
                rests[usize::from(colour)].push(secret - unit * CodeId::from(colour));
            }
            for (colour, own) in rests.iter().enumerate() {
                let has_earlier_twin = rests[..colour].contains(own);
                later_twins[usize::from(place)] |= u32::from(has_earlier_twin) << colour;
            }
        }
        Self { later_twins }
    }

    /// Returns false if a guess that is just as good comes earlier in the alphabet.
    pub fn is_first(&self, guess: &Code) -> bool {
        let mut pegs = guess.iter().zip(self.later_twins);
        pegs.all(|(colour, later_twins)| later_twins >> colour & 1 == 0)
    }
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
