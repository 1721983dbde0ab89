//! What the trials have taught of a coin game's wording.
//!
//! The best reading tells what happened in them. Every place in a sentence that
//! agrees with it is then trusted to hold the computer's take, or the rest.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::reading::{self, Explanation, Meaning, Place, Reading, TELLING_MOVES, is_legal};
use super::sides::names_the_computer;
use super::trial::Trial;
use crate::course::check::talk::{Number, Question, Reply, Run, Sentence, Shape};

pub struct Wording {
    reading: Reading,
    takes: BTreeSet<Place>,
    rests: BTreeSet<Place>,
    /// The shapes of all sentences before and during a game.
    familiar: HashSet<Shape>,
}

impl Wording {
    pub fn learn(trials: &[Trial], question: &Question) -> Option<Self> {
        let explanation = reading::best(trials, question)?;
        let takes = trusted_places(Meaning::Take, &explanation, question);
        let rests = trusted_places(Meaning::Rest, &explanation, question);
        let reading = explanation.reading;

        let replies = reading::turns(trials).map(|turn| &turn.reply);
        let mut familiar: HashSet<Shape> = replies.flat_map(Reply::shapes).cloned().collect();
        // Another number of coins than the way's own may have got a complaint.
        for trial in trials.iter().filter(|trial| trial.pile == trials[0].pile) {
            familiar.extend(trial.opening.shapes().cloned());
        }
        Some(Self {
            reading,
            takes,
            rests,
            familiar,
        })
    }

    pub fn take_in(&self, reply: &Reply) -> Option<i64> {
        Some(self.told_take(reply)?.value)
    }

    pub fn told_take<'a>(&self, reply: &'a Reply) -> Option<Number<'a>> {
        self.reading.last_among(&self.takes, reply)
    }

    /// The take in a run that has just been through its opening.
    pub fn first_take_in(&self, run: &Run) -> Option<i64> {
        let told = self.take_in(&Reply::of(&run.output_since(0)));
        let announced = || Some(reading::announced_take(&run.reply())?.value);
        told.or_else(|| announced().filter(|_| !self.knows_the_rest()))
    }

    /// Without the rest, one move that is overlooked spoils the count for good.
    pub fn knows_the_rest(&self) -> bool {
        !self.rests.is_empty()
    }

    pub fn rest_in(&self, reply: &Reply) -> Option<i64> {
        Some(self.reading.last_among(&self.rests, reply)?.value)
    }

    /// The take that a sentence of a new shape seems to tell, if there were so many coins `before`.
    pub fn likely_take(&self, reply: &Reply, before: i64) -> Option<i64> {
        let is_news = |number: &Number| self.is_news(number.sentence);
        let at_the_spot = reply.at(&self.reading.spot).filter(is_news);
        let value = at_the_spot.or_else(|| reply.numbers().find(is_news))?.value;
        let take = match self.reading.meaning {
            Meaning::Take => value,
            Meaning::Rest => before - value,
        };
        (is_legal(take) && take <= before).then_some(take)
    }

    pub fn is_news(&self, sentence: &Sentence) -> bool {
        !self.familiar.contains(&sentence.shape)
    }

    pub fn has_news(&self, reply: &Reply) -> bool {
        reply.shapes().any(|shape| !self.familiar.contains(shape))
    }

    /// Adds the sentences of an opening that the trials did not have.
    pub fn get_used_to(&mut self, opening: &Reply) {
        self.familiar.extend(opening.shapes().cloned());
    }
}

/// How one place has agreed with a reading.
#[derive(Default)]
struct Tally {
    seen: usize,
    agreeing: Vec<i64>,
    /// Whether the reading itself has taken its number from here.
    is_read: bool,
    names_the_computer: bool,
}

/// The places whose last number in a reply nearly always has this `meaning`.
fn trusted_places(
    meaning: Meaning,
    explanation: &Explanation,
    question: &Question,
) -> BTreeSet<Place> {
    let reading = &explanation.reading;
    let mut tallies: BTreeMap<Place, Tally> = BTreeMap::new();
    for made in &explanation.legal_moves {
        let reply = &made.turn.reply;
        let truth = match meaning {
            Meaning::Take => made.take,
            Meaning::Rest => made.rest,
        };
        let read_place = reply.at(&reading.spot).map(Place::of);
        let numbers = reading
            .numbers_in(reply)
            .map(|number| (Place::of(number), number));
        for (place, number) in BTreeMap::from_iter(numbers) {
            let is_read = meaning == reading.meaning && read_place.as_ref() == Some(&place);

            let tally = tallies.entry(place).or_default();
            tally.seen += 1;
            tally
                .agreeing
                .extend((number.value == truth).then_some(truth));
            tally.is_read |= is_read;
            tally.names_the_computer = names_the_computer(number.sentence);
        }
    }
    tallies.retain(|place, tally| {
        let agreeing = &tally.agreeing;
        let varies = agreeing.iter().any(|&value| value != agreeing[0]);
        // A computer may always take the same number, but then its sentence must name it.
        let is_habit =
            meaning == Meaning::Take && tally.names_the_computer && place.shape != question.prompt;
        let is_telling = agreeing.len() >= TELLING_MOVES && (varies || is_habit);
        5 * agreeing.len() >= 4 * tally.seen && (tally.is_read || is_telling)
    });
    tallies.into_keys().collect()
}
