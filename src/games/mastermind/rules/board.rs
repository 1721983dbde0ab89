//! The dimensions of a game, and the numbering of its codes.

use super::{Answer, Code};
use crate::dialogue::Dice;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    pub colours: u8,
    pub places: u8,
    /// Whether a colour may occur more than once in a code.
    pub repeats: bool,
    /// Whether answers also say how many pegs occur at all.
    pub whites: bool,
    /// Whether a guess may repeat a colour even though the secret may not.
    pub any_guess: bool,
}

/// How many codes fit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Count {
    Exact(u128),
    /// This is an estimate, and there are at least two codes.
    About(f64),
}

impl Count {
    pub fn roughly(self) -> f64 {
        match self {
            Self::Exact(count) => count as f64,
            Self::About(count) => count,
        }
    }
}

impl Board {
    pub const CLASSIC: Self = Self {
        colours: 6,
        places: 4,
        repeats: true,
        whites: true,
        any_guess: false,
    };

    /// The board whose codes may be guessed on this one.
    pub fn guesses(self) -> Self {
        Self {
            repeats: self.repeats || self.any_guess,
            any_guess: false,
            ..self
        }
    }

    /// Whether `code`, of the right length and colours, may be the secret.
    pub fn allows(self, code: &Code) -> bool {
        self.repeats || !code.has_repeats()
    }

    /// The set of all colours, with one bit for each.
    pub fn all_colours(self) -> u32 {
        (1 << self.colours) - 1
    }

    /// How often one colour can occur in a code.
    pub fn most_of_a_colour(self) -> u8 {
        if self.repeats { self.places } else { 1 }
    }

    /// Whether no rule ties a colour at one place to the same colour at another.
    pub fn has_independent_places(self) -> bool {
        self.repeats && !self.whites
    }

    /// The board of what follows the first `pegs` pegs of a code. Without repetition,
    /// its colours are those that these pegs leave, numbered anew.
    pub fn after(self, pegs: u8) -> Self {
        let used_up = if self.repeats { 0 } else { pegs };
        Self {
            colours: self.colours - used_up,
            places: self.places - pegs,
            ..self
        }
    }

    /// How many colours there are to choose from at each place in turn.
    pub fn choices(self) -> impl DoubleEndedIterator<Item = u8> + ExactSizeIterator {
        (0..self.places).map(move |place| match self.repeats {
            true => self.colours,
            false => self.colours.saturating_sub(place),
        })
    }

    /// The number of codes, or `u64::MAX` if there are more than that.
    pub fn size(self) -> u64 {
        self.exact_size().try_into().unwrap_or(u64::MAX)
    }

    /// The number of codes, which is exact for every board that can be played.
    pub fn exact_size(self) -> u128 {
        self.choices().map(u128::from).fold(1, u128::saturating_mul)
    }

    /// The number of codes roughly, however many they are.
    pub fn magnitude(self) -> f64 {
        self.choices().map(f64::from).product()
    }

    /// The code with this rank in alphabetical order.
    pub fn code_at(self, rank: u64) -> Code {
        self.code_of(self.picks_at(rank).iter().copied())
    }

    /// The digits of a rank. Each is a *pick*: it says which of the colours that are
    /// still available stands at its place. With repetition, a pick is the colour itself.
    pub fn picks_at(self, mut rank: u64) -> Code {
        let mut picks = [0; super::MOST_PLACES as usize];
        for (place, choices) in self.choices().enumerate().rev() {
            picks[place] = (rank % u64::from(choices)) as u8;
            rank /= u64::from(choices);
        }
        picks.into_iter().take(self.places.into()).collect()
    }

    pub fn codes(self) -> impl Iterator<Item = Code> {
        (0..self.size()).map(move |rank| self.code_at(rank))
    }

    /// Any code, each equally likely.
    pub fn random_code(self, dice: &mut Dice) -> Code {
        let picks = self
            .choices()
            .map(|choices| dice.below(choices.into()) as u8);
        self.code_of(picks)
    }

    fn code_of(self, picks: impl Iterator<Item = u8>) -> Code {
        if self.repeats {
            return picks.collect();
        }
        let mut available = u32::MAX;
        let colours = picks.map(|pick| {
            // `bits & (bits - 1)` clears the lowest bit, and so skips one available colour.
            let from_pick_on = (0..pick).fold(available, |bits, _| bits & (bits - 1));
            let colour = from_pick_on.trailing_zeros();
            available ^= 1 << colour;
            colour as u8
        });
        colours.collect()
    }

    pub fn answer(self, guess: &Code, secret: &Code) -> Answer {
        Answer::between(guess, secret, self.whites)
    }

    /// The fewest pegs that any two codes have in common.
    pub fn fewest_occurring(self) -> u8 {
        if self.guesses().repeats {
            0
        } else {
            (2 * self.places).saturating_sub(self.colours)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_follow_the_alphabet_and_miss_no_code() {
        for (repeats, size) in [(true, 125), (false, 60)] {
            let board = Board {
                colours: 5,
                places: 3,
                repeats,
                ..Board::CLASSIC
            };
            let codes: Vec<Code> = board.codes().collect();
            assert_eq!(codes.len(), size);
            assert!(codes.is_sorted_by(|a, b| a < b));
            assert!(
                codes
                    .iter()
                    .all(|code| code.iter().all(|&colour| colour < 5)
                        && (repeats || !code.has_repeats()))
            );
        }
    }

    #[test]
    fn the_largest_board_does_not_overflow() {
        let board = Board {
            colours: 26,
            places: 32,
            ..Board::CLASSIC
        };
        assert_eq!(board.size(), u64::MAX);
        assert_eq!(format!("{:.1e}", board.magnitude()), "1.9e45");
        assert_eq!(
            Board {
                repeats: false,
                ..board
            }
            .size(),
            0
        );
    }
}
