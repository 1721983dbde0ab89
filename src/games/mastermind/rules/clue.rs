//! Anything that is known about the secret: a move or a moderator's hint.

use super::{Answer, Code};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Clue {
    Move {
        guess: Code,
        answer: Answer,
    },
    /// `2=C`, or with `there` false `2!=C`. Places count from 0.
    Place {
        place: u8,
        colour: u8,
        there: bool,
    },
    /// `+C`
    Occurs {
        colour: u8,
    },
    /// `2xC`, and `-C` as zero times.
    Count {
        colour: u8,
        times: u8,
    },
}

/// Something that a code has or has not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Feature {
    At { place: u8, colour: u8 },
    AtLeast { times: u8, colour: u8 },
}

/// The demand that a code has exactly so many of these features.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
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
        let count = |colour| Self::Count {
            colour,
            times: secret.counts()[usize::from(colour)],
        };
        match *self {
            Self::Move { guess, answer } => Self::Move {
                guess,
                answer: Answer::between(&guess, secret, answer.occur.is_some()),
            },
            Self::Place { place, colour, .. } => Self::Place {
                place,
                colour,
                there: secret[usize::from(place)] == colour,
            },
            Self::Occurs { colour } if secret.contains(&colour) => *self,
            Self::Occurs { colour } | Self::Count { colour, .. } => count(colour),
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
                colour,
                there,
            } => vec![tally(vec![at(place, colour)], there.into())],
            Self::Occurs { colour } => vec![tally(vec![at_least(1, colour)], 1)],
            Self::Count { colour, times } => {
                vec![tally(
                    vec![at_least(times, colour), at_least(times + 1, colour)],
                    1,
                )]
            }
        }
    }
}
