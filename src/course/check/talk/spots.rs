//! The spots at which a program tells one thing, in whichever of its wordings.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::reply::{Number, Reply, Spot};

#[derive(Clone, Debug, Default)]
pub struct Spots(pub BTreeSet<Spot>);

impl Spots {
    /// All spots of the `replies`: the written before the drawn, and the commonest first.
    pub fn all_in<'a>(replies: &[&'a Reply]) -> Vec<&'a Spot> {
        let mut counts: BTreeMap<&Spot, usize> = BTreeMap::new();
        for number in replies.iter().flat_map(|reply| reply.numbers()) {
            *counts.entry(&number.spot).or_default() += 1;
        }
        let mut spots = Vec::from_iter(counts.keys().copied());
        spots.sort_by_key(|spot| (!spot.is_written(), Reverse(counts[spot])));
        spots
    }

    /// `first`, and those of the `others` that may be other wordings of it. A reply
    /// tells a thing in one wording, so those never share a reply.
    pub fn alternatives(first: &Spot, others: &[&Spot], replies: &[&Reply]) -> Self {
        let mut spots = Self([first.clone()].into());
        let mut untold = replies.to_vec();
        untold.retain(|reply| reply.at(first).is_none());
        for &other in others {
            let count =
                |replies: &[&Reply]| replies.iter().flat_map(|reply| reply.at(other)).count();
            if !untold.is_empty() && count(&untold) == count(replies) {
                spots.0.insert(other.clone());
                untold.retain(|reply| reply.at(other).is_none());
            }
        }
        spots
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The last number at any of the spots.
    pub fn number_in<'a>(&self, reply: &'a Reply) -> Option<&'a Number> {
        reply
            .numbers()
            .rfind(|number| self.0.contains(&number.spot))
    }

    pub fn value_in(&self, reply: &Reply) -> Option<i64> {
        Some(self.number_in(reply)?.value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_wordings_of_one_thing_are_those_that_never_share_a_reply() {
        let replies = ["Einsen: 3\nZug 1", "4 Bits\nZug 2", "Einsen: 5\nZug 3"].map(Reply::of);
        let replies = Vec::from_iter(&replies);
        let first = &replies[0].sentences[0].numbers[0].spot;
        let spots = Spots::alternatives(first, &Spots::all_in(&replies), &replies);
        let values = replies.iter().filter_map(|reply| spots.value_in(reply));
        assert_eq!(Vec::from_iter(values), [3, 4, 5]);
    }
}
