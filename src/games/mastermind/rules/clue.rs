//! Anything that is known about the secret: a move or a moderator's hint.

use super::{Answer, Code, members};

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
    /// `2xC`, `-C` and `alle verschieden`: each of these colours, which have a bit each, occurs so often.
    /// Without an upper bound, `most` is [`super::MOST_PLACES`].
    Count {
        colours: u32,
        least: u8,
        most: u8,
    },
}

/// Something that a code has or has not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Feature {
    At { place: u8, colour: u8 },
    AtLeast { times: u8, colour: u8 },
}

/// The demand that a code has exactly so many of these features.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tally {
    pub features: Vec<Feature>,
    pub exactly: u8,
}

impl Clue {
    pub fn allows(&self, code: &Code) -> bool {
        self.corrected(code) == *self
    }

    /// The colours that the clue names, one bit each.
    pub fn colours(&self) -> u32 {
        match *self {
            Self::Move { guess, .. } => guess.colours(),
            Self::Place { colours, .. } | Self::Count { colours, .. } => colours,
        }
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
                colours,
                least,
                most,
            } => {
                let counts = secret.counts();
                let times = |colour: u8| counts[usize::from(colour)];
                let wrong =
                    members(colours).find(|&colour| !(least..=most).contains(&times(colour)));
                wrong.map_or(*self, |colour| Self::Count {
                    colours: 1 << colour,
                    least: times(colour),
                    most: times(colour),
                })
            }
        }
    }

    /// The same clue in the one form that the strike table understands.
    pub fn tallies(&self) -> Vec<Tally> {
        match *self {
            Self::Move { guess, answer } => {
                let mut tallies = vec![Tally::matching(&guess, answer.matching)];
                if let Some(occur) = answer.occur {
                    tallies.push(Tally::occurring(&guess, occur));
                }
                tallies
            }
            Self::Place {
                place,
                colours,
                there,
            } => {
                let features = members(colours).map(|colour| Feature::At { place, colour });
                vec![Tally::new(features, there.into())]
            }
            Self::Count {
                colours,
                least,
                most,
            } => {
                // All of the colours reach the least count, and none exceeds the most.
                let at_least =
                    |times| members(colours).map(move |colour| Feature::AtLeast { times, colour });
                vec![
                    Tally::new(at_least(least), colours.count_ones() as u8),
                    Tally::new(at_least(most + 1), 0),
                ]
            }
        }
    }
}

impl Tally {
    fn new(features: impl IntoIterator<Item = Feature>, exactly: u8) -> Self {
        let features = features.into_iter().collect();
        Self { features, exactly }
    }

    fn matching(guess: &Code, count: u8) -> Self {
        let pegs = (0..).zip(guess.iter());
        Self::new(
            pegs.map(|(place, &colour)| Feature::At { place, colour }),
            count,
        )
    }

    /// The guess's second C occurs if the secret has at least two Cs, and so on.
    fn occurring(guess: &Code, count: u8) -> Self {
        let pegs = guess.numbered();
        Self::new(
            pegs.map(|(colour, times)| Feature::AtLeast { times, colour }),
            count,
        )
    }
}
