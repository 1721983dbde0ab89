//! Anything that is known about the secret: a move or a moderator's hint.

use super::{Answer, Code, MOST_COLOURS};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Clue {
    Move {
        guess: Code,
        answer: Answer,
    },
    /// `2=C`: the place, from 0, holds one of these colours, which have a bit each.
    /// With `there` false, as in `2!=C`, it holds none of them.
    Place {
        place: u8,
        colours: u32,
        there: bool,
    },
    /// `2xC`, `+C` and `-C`. Without an upper bound, `most` is [`super::MOST_PLACES`].
    Count {
        colour: u8,
        least: u8,
        most: u8,
    },
}

/// Something that a code has or has not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    At { place: u8, colour: u8 },
    AtLeast { times: u8, colour: u8 },
}

/// The demand that a code has exactly so many of these features.
#[derive(Debug)]
pub struct Tally {
    pub features: Vec<Feature>,
    pub exactly: u8,
}

impl Clue {
    pub fn allows(&self, code: &Code) -> bool {
        self.corrected(code) == *self
    }

    /// The clue as it should have been if `secret` is the secret.
    pub fn corrected(&self, secret: &Code) -> Self {
        match *self {
            Self::Move { guess, answer } => Self::Move {
                guess,
                answer: Answer::between(&guess, secret, answer.occur.is_some()),
            },
            Self::Place { place, colours, .. } => Self::Place {
                place,
                colours,
                there: colours >> secret[usize::from(place)] & 1 == 1,
            },
            Self::Count {
                colour,
                least,
                most,
            } => match secret.counts()[usize::from(colour)] {
                times if (least..=most).contains(&times) => *self,
                times => Self::Count {
                    colour,
                    least: times,
                    most: times,
                },
            },
        }
    }

    /// The same clue in the one form that the strike table understands.
    pub fn tallies(&self) -> Vec<Tally> {
        let at = |place, colour| Feature::At { place, colour };
        let at_least = |times, colour| Feature::AtLeast { times, colour };
        let tally = |features, exactly| Tally { features, exactly };
        match *self {
            Self::Move { guess, answer } => {
                let places = (0..)
                    .zip(guess.iter())
                    .map(|(place, &colour)| at(place, colour));
                // The guess's second C occurs if the secret has at least two.
                let pegs = guess
                    .numbered()
                    .map(|(colour, number)| at_least(number, colour));
                let occurring = answer.occur.map(|occur| tally(pegs.collect(), occur));
                [tally(places.collect(), answer.matching)]
                    .into_iter()
                    .chain(occurring)
                    .collect()
            }
            Self::Place {
                place,
                colours,
                there,
            } => {
                let named = (0..MOST_COLOURS).filter(|colour| colours >> colour & 1 == 1);
                vec![tally(
                    named.map(|colour| at(place, colour)).collect(),
                    there.into(),
                )]
            }
            Self::Count {
                colour,
                least,
                most,
            } => vec![tally(
                vec![at_least(least, colour), at_least(most + 1, colour)],
                1,
            )],
        }
    }
}
