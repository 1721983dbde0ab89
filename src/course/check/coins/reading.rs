//! Finds the reading of a coin game's replies that explains its trials best.
//!
//! The computer's takes are hidden numbers from 1 to 3. A *reading* says that one
//! spot holds the take, or the coins that are left. A right reading leads through
//! a trial from its first coin to its last, and a wrong one soon breaks the rules.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::sides::{PLAYER_NOUNS, names_the_computer};
use super::trial::{Trial, Turn};
use crate::course::check::talk::{Number, Question, Reply, Shape, Spot};
use crate::games::coins::MOST_PER_MOVE;

/// Fewer moves than this could fit a reading by chance.
pub const TELLING_MOVES: usize = 6;

pub fn is_legal(take: i64) -> bool {
    (1..=MOST_PER_MOVE.into()).contains(&take)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Meaning {
    Take,
    Rest,
}

/// A number's position in all sentences of one shape.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub shape: Shape,
    rank: Option<usize>,
}

impl Place {
    pub fn of(number: Number) -> Self {
        Self {
            shape: number.sentence.shape.clone(),
            rank: number.rank,
        }
    }
}

pub struct Reading {
    pub meaning: Meaning,
    pub spot: Spot,
}

/// One of the computer's moves, as a reading sees it.
pub struct Move<'a> {
    pub turn: &'a Turn,
    pub take: i64,
    pub rest: i64,
}

impl Move<'_> {
    fn is_legal(&self) -> bool {
        is_legal(self.take) && self.rest > 0
    }
}

/// What a reading makes of all trials.
pub struct Explanation<'a> {
    pub reading: Reading,
    pub legal_moves: Vec<Move<'a>>,
    /// The trials that it follows legally to their last coin.
    whole_games: usize,
}

/// `None` if no reading has held often enough to prove anything.
pub fn best<'a>(trials: &'a [Trial], question: &Question) -> Option<Explanation<'a>> {
    let spots: BTreeSet<&Spot> = turns(trials).flat_map(|turn| turn.reply.spots()).collect();
    let mut explanations = Vec::new();
    // The last of equals wins, and the spots that name a word should.
    for spot in spots.into_iter().rev() {
        for meaning in [Meaning::Take, Meaning::Rest] {
            let spot = spot.clone();
            explanations.push(Reading { meaning, spot }.explain(trials));
        }
    }
    explanations.retain(|explanation| explanation.has_held(trials, question));
    explanations.into_iter().max_by_key(Explanation::merit)
}

/// The computer's first move may have a sentence of its own, such as "Ich eröffne mit 2".
pub fn announced_take(reply: &Reply) -> Option<Number<'_>> {
    let is_take = |number: &Number| {
        let sentence = number.sentence;
        let mut numbers = reply
            .numbers()
            .filter(|other| other.sentence.text == sentence.text);
        let is_statement = !sentence.text.ends_with('?') && !sentence.words.has(PLAYER_NOUNS);
        is_legal(number.value)
            && numbers.nth(1).is_none()
            && is_statement
            && names_the_computer(sentence)
    };
    reply.numbers().find(is_take)
}

pub fn turns<'a>(trials: &'a [Trial]) -> impl Iterator<Item = &'a Turn> {
    trials.iter().flat_map(|trial| &trial.turns)
}

impl Reading {
    /// The written numbers, and then the drawing if this reading counts one.
    pub fn numbers_in<'a>(&self, reply: &'a Reply) -> impl Iterator<Item = Number<'a>> {
        let drawn = reply.at(&self.spot).filter(|number| number.rank.is_none());
        reply.numbers().chain(drawn)
    }

    pub fn last_among<'a>(&self, places: &BTreeSet<Place>, reply: &'a Reply) -> Option<Number<'a>> {
        let is_among = |&number: &Number| places.contains(&Place::of(number));
        self.numbers_in(reply).filter(is_among).last()
    }

    fn explain<'a>(self, trials: &'a [Trial]) -> Explanation<'a> {
        // An opening has other numbers too, so there only the sentences of a move count.
        let numbers = turns(trials).filter_map(|turn| turn.reply.at(&self.spot));
        let places: BTreeSet<Place> = numbers.map(Place::of).collect();
        let mut legal_moves = Vec::new();
        let mut whole_games = 0;
        for trial in trials {
            let announced =
                announced_take(&trial.first_reply).filter(|_| self.meaning == Meaning::Take);
            let in_opening = self.last_among(&places, &trial.opening).or(announced);
            let mut pile = trial.pile.map(i64::from);
            if let Some(number) = in_opening {
                pile = self.rest_after(pile, number.value);
            }
            let moves_before = legal_moves.len();
            for turn in &trial.turns {
                let before = pile.map(|coins| coins - turn.take);
                let value = turn.reply.value_at(&self.spot);
                pile = value.and_then(|value| self.rest_after(before, value));
                if let (Some(before), Some(rest)) = (before, pile) {
                    let take = before.saturating_sub(rest);
                    legal_moves.extend(Some(Move { turn, take, rest }).filter(Move::is_legal));
                }
            }
            let is_all_legal = legal_moves.len() - moves_before == trial.turns.len();
            if is_all_legal && pile.is_some_and(|coins| may_end(coins, trial)) {
                whole_games += 1;
            }
        }
        Explanation {
            reading: self,
            legal_moves,
            whole_games,
        }
    }

    fn rest_after(&self, before: Option<i64>, value: i64) -> Option<i64> {
        match self.meaning {
            Meaning::Take => before.map(|coins| coins - value),
            Meaning::Rest => Some(value),
        }
    }
}

/// Whether a trial's last move can have ended it, if there were so many `coins` before it.
fn may_end(coins: i64, trial: &Trial) -> bool {
    // The computer takes up to three, and may hand the very last coin to the player.
    let may_vanish = 0..=i64::from(MOST_PER_MOVE) + 1;
    trial
        .last_take
        .is_some_and(|take| may_vanish.contains(&(coins - take)))
}

/// How well a reading explains the trials. The fields stand in the order of their weight.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    whole_games: usize,
    legal_moves: usize,
    /// The rest is the surer meaning, because each value checks the one before.
    meaning: Meaning,
    /// A program that shows the rest after both sides' moves shows the smaller one last.
    rests: Reverse<i64>,
}

impl Explanation<'_> {
    fn merit(&self) -> Merit {
        Merit {
            whole_games: self.whole_games,
            legal_moves: self.legal_moves.len(),
            meaning: self.reading.meaning,
            rests: Reverse(self.legal_moves.iter().map(|made| made.rest).sum()),
        }
    }

    fn has_held(&self, trials: &[Trial], question: &Question) -> bool {
        let moves = &self.legal_moves;
        if moves.len() < TELLING_MOVES {
            return false;
        } else if self.reading.meaning == Meaning::Rest {
            return 2 * moves.len() >= turns(trials).count();
        }
        // A constant and the echo of the player's move look like legal takes too.
        let varies = moves.iter().any(|made| made.take != moves[0].take);
        let is_echo = moves.iter().all(|made| made.take == made.turn.take);
        if varies && !is_echo {
            return 2 * self.whole_games >= trials.len();
        }
        let number = moves[0].turn.reply.at(&self.reading.spot);
        let is_in_prompt = number.is_some_and(|number| number.sentence.shape == question.prompt);
        self.whole_games == trials.len() && !is_in_prompt
    }
}
