//! A row of pegs, and the answer that one row gives to another.

use std::ops::Deref;

use super::{MOST_COLOURS, MOST_PLACES};

/// Colours are numbered from 0. Codes of one length sort alphabetically.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Code {
    pegs: [u8; MOST_PLACES as usize],
    length: u8,
}

impl Code {
    pub fn push(&mut self, colour: u8) {
        self.pegs[usize::from(self.length)] = colour;
        self.length += 1;
    }

    /// The pegs, followed by zeros.
    pub fn padded(&self) -> &[u8; MOST_PLACES as usize] {
        &self.pegs
    }

    /// The colours that occur, one bit each.
    pub fn colours(&self) -> u32 {
        self.iter().fold(0, |colours, colour| colours | 1 << colour)
    }

    /// How often each colour occurs.
    pub fn counts(&self) -> [u8; MOST_COLOURS as usize] {
        let mut counts = [0; MOST_COLOURS as usize];
        for &colour in self.iter() {
            counts[usize::from(colour)] += 1;
        }
        counts
    }

    /// Each peg as its colour and its number among the pegs of that colour, from 1.
    pub fn numbered(&self) -> impl Iterator<Item = (u8, u8)> {
        let mut seen = [0; MOST_COLOURS as usize];
        self.iter().map(move |&colour| {
            seen[usize::from(colour)] += 1;
            (colour, seen[usize::from(colour)])
        })
    }

    pub fn has_repeats(&self) -> bool {
        self.numbered().any(|(_, number)| number > 1)
    }
}

impl Deref for Code {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.pegs[..usize::from(self.length)]
    }
}

impl FromIterator<u8> for Code {
    fn from_iter<I: IntoIterator<Item = u8>>(colours: I) -> Self {
        let mut code = Self::default();
        for colour in colours {
            code.push(colour);
        }
        code
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Answer {
    /// Black and white pegs together; `None` on a board without white pegs.
    pub occur: Option<u8>,
    /// Black pegs.
    pub matching: u8,
}

impl Answer {
    pub fn of_pegs(blacks: u8, whites: u8) -> Self {
        Self {
            occur: Some(blacks + whites),
            matching: blacks,
        }
    }

    /// The pegs that occur, but at another place.
    pub fn whites(self) -> u8 {
        self.occur.map_or(0, |occur| occur - self.matching)
    }

    pub fn between(guess: &Code, secret: &Code, whites: bool) -> Self {
        let counts = guess.counts().into_iter().zip(secret.counts());
        let occur = counts.map(|(guessed, hidden)| guessed.min(hidden)).sum();
        let pegs = guess.iter().zip(secret.iter());
        let matching = pegs.filter(|(guessed, hidden)| guessed == hidden).count();
        Self {
            occur: whites.then_some(occur),
            matching: matching as u8,
        }
    }
}

#[cfg(test)]
impl From<&str> for Code {
    fn from(letters: &str) -> Self {
        letters.bytes().map(|letter| letter - b'A').collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_peg_counts_once_however_often_its_colour_is_guessed() {
        for (guess, secret, occur, matching) in [
            ("AABB", "ABCD", 2, 1),
            ("ABCD", "AAAA", 1, 1),
            ("AA", "AB", 1, 1),
        ] {
            let answer = Answer::between(&guess.into(), &secret.into(), true);
            assert_eq!(
                answer,
                Answer {
                    occur: Some(occur),
                    matching
                }
            );
        }
    }
}
