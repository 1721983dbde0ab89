//! The largest matching between pegs and places, by augmenting paths.
//!
//! Ten places that each allow only A to I cannot be filled without repetition. Trying
//! the orders of nine colours takes long to find that out, but a matching sees it at once.

/// A set of places has one bit for each.
pub type Places = u32;

/// The most pegs that can stand on places of their own. Each colour has as many pegs
/// as `pegs` says, and they may stand only on its `allowed` places.
pub fn largest_matching(allowed: &[Places], pegs: &[u32]) -> u32 {
    let mut matching = Matching {
        allowed,
        colour_at: [None; Places::BITS as usize],
    };
    let mut size = 0;
    for (colour, &pegs) in pegs.iter().enumerate() {
        // Once one peg of a colour finds no place, no further one will.
        let placed = (0..pegs).take_while(|_| matching.place(colour, &mut 0));
        size += placed.count() as u32;
    }
    size
}

struct Matching<'a> {
    allowed: &'a [Places],
    colour_at: [Option<usize>; Places::BITS as usize],
}

impl Matching<'_> {
    /// Finds a place for one more peg of `colour`, if need be by moving other pegs on.
    /// The `visited` places have already been tried for this peg.
    fn place(&mut self, colour: usize, visited: &mut Places) -> bool {
        loop {
            let untried = self.allowed[colour] & !*visited;
            if untried == 0 {
                return false;
            }
            let place = untried.trailing_zeros() as usize;
            *visited |= 1 << place;
            let occupant = self.colour_at[place];
            if occupant.is_none_or(|other| self.place(other, visited)) {
                self.colour_at[place] = Some(colour);
                return true;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::invariants::seeded;

    /// Tries every free place for the first peg, and leaving it out.
    fn naive(pegs: &[Places], free: Places) -> u32 {
        let Some((allowed, rest)) = pegs.split_first() else {
            return 0;
        };
        let places = (0..6).filter(|place| (allowed & free) >> place & 1 == 1);
        let placed = places.map(|place| 1 + naive(rest, free & !(1 << place)));
        placed.fold(naive(rest, free), u32::max)
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn the_matching_is_as_large_as_trying_everything_finds(colours in vec((0..64_u32, 0..3_u32), 0..5)) {
            let (allowed, pegs): (Vec<_>, Vec<_>) = colours.iter().copied().unzip();
            let each_peg = colours.iter().flat_map(|&(places, pegs)| vec![places; pegs as usize]);
            prop_assert_eq!(largest_matching(&allowed, &pegs), naive(&Vec::from_iter(each_peg), 63));
        }
    }
}
