//! What the trials have taught of a coin game's wording.
//!
//! The best reading tells what happened in them. Every spot that agrees with
//! it is then trusted to hold the computer's take, or the coins left.

use std::collections::HashSet;

use super::reading::{self, CoinReading, ComputersMove, Quantity, is_legal};
use super::sides::announced_take;
use super::trial::CoinTrial;
use crate::course::check::talk::{Question, Reply, Run, Sentence, Shape, Spot, Spots};

pub struct CoinWording {
    pub takes: Spots,
    pub rests: Spots,
    /// The coins of a game that neither asks for them nor ever shows them.
    pub fixed_pile: Option<i64>,
    /// The shapes of the sentences before a game, and around a legal move.
    familiar: HashSet<Shape>,
    /// The shapes of the last sentences before a move.
    prompts: HashSet<Shape>,
}

/// What a reply tells of the computer's move.
#[derive(Clone, Copy)]
pub struct Told {
    pub take: Option<i64>,
    pub rest: Option<i64>,
}

impl CoinWording {
    /// `None` if the moves cannot be read, or if the first one has answered some other question.
    pub fn learn(trials: &[CoinTrial], question: &Question) -> Option<Self> {
        let reading = reading::best(trials, question)?;
        let replies = || reading.legal_moves.iter().map(|made| &made.after.reply);
        let mut familiar: HashSet<Shape> = replies().flat_map(Reply::shapes).cloned().collect();
        // Another number of coins than the way's own may have got a complaint.
        for trial in trials.iter().filter(|trial| trial.pile == trials[0].pile) {
            familiar.extend(trial.opening.shapes().cloned());
        }
        let prompt =
            |reply: &Reply| Question::ending(&Vec::from_iter(reply.texts()).join("\n")).prompt;
        let wording = Self {
            takes: trusted_spots(Quantity::Take, &reading, question),
            rests: trusted_spots(Quantity::Rest, &reading, question),
            fixed_pile: reading.fixed_pile,
            familiar,
            prompts: replies()
                .map(prompt)
                .chain([question.prompt.clone()])
                .collect(),
        };
        let begun = Vec::from_iter(trials.iter().filter(|trial| !trial.moves.is_empty()));
        let with_a_move = begun
            .iter()
            .filter(|trial| wording.begins_with_a_move(trial, &reading));
        (3 * with_a_move.count() >= 2 * begun.len()).then_some(wording)
    }

    fn begins_with_a_move(&self, trial: &CoinTrial, reading: &CoinReading) -> bool {
        let first = &trial.moves[0];
        let is_legal = reading
            .legal_moves
            .iter()
            .any(|made| std::ptr::eq(made.after, first));
        let Told { take, rest } = self.read(&first.reply);
        let has_changed = rest.is_some() && rest != self.read(&trial.opening).rest.or(trial.pile);
        is_legal || trial.repeats_its_question && (take.is_some() || has_changed)
    }

    pub fn read(&self, reply: &Reply) -> Told {
        Told {
            take: self.takes.value_in(reply),
            rest: self.rests.value_in(reply),
        }
    }

    /// Reads all that `run` has said before the player's first move, with so many coins `entered`.
    pub fn read_opening(&self, run: &Run, entered: Option<i64>) -> Told {
        let Told { take, rest } = self.read(&Reply::of(&run.output_since(0)));
        // The first move may have a sentence of its own, such as "Ich eröffne mit 2".
        let reply = run.reply();
        let missing = entered.zip(rest).map(|(entered, rest)| entered - rest);
        let by_the_rest =
            missing.filter(|&take| is_legal(take) && (self.takes.is_empty() || reply.writes(take)));
        let announced = || announced_take(&reply).filter(|_| missing.is_none());
        // A table that lists the computer's latest move shows a 0 before the first.
        let take = take
            .filter(|&take| take != 0)
            .or(by_the_rest)
            .or_else(announced);
        Told { take, rest }
    }

    /// The take that a new sentence seems to tell, if the computer had so many `coins` before it.
    pub fn likely_take(&self, reply: &Reply, coins: i64) -> Option<i64> {
        let news = Reply {
            sentences: self.news_in(reply).cloned().collect(),
        };
        let rests = news.sentences.iter().flat_map(Sentence::written_values);
        let by_the_rest = rests.map(|rest| coins - rest).find(|&take| is_legal(take));
        announced_take(&news).or(by_the_rest.filter(|_| self.takes.is_empty()))
    }

    pub fn is_a_moves_prompt(&self, question: &Question) -> bool {
        self.prompts.contains(&question.prompt)
    }

    pub fn news_in<'a>(&self, reply: &'a Reply) -> impl Iterator<Item = &'a Sentence> {
        let sentences = reply.sentences.iter();
        sentences.filter(|sentence| !self.familiar.contains(&sentence.shape))
    }

    pub fn has_news(&self, reply: &Reply) -> bool {
        self.news_in(reply).next().is_some()
    }

    /// Adds the sentences of an opening that the trials did not have.
    pub fn get_used_to(&mut self, opening: &Reply) {
        self.familiar.extend(opening.shapes().cloned());
    }
}

/// The spots whose number nearly always is this `quantity`, and not by chance.
fn trusted_spots(quantity: Quantity, reading: &CoinReading, question: &Question) -> Spots {
    const TELLING_AGREEMENTS: usize = 4;
    let truth = |made: &ComputersMove| match quantity {
        Quantity::Take => made.take,
        Quantity::Rest => made.rest,
    };
    let replies = Vec::from_iter(reading.legal_moves.iter().map(|made| &made.after.reply));
    let is_trusted = |spot: &&Spot| {
        let pairs = reading
            .legal_moves
            .iter()
            .filter_map(|made| Some((made.after.reply.at(spot)?, truth(made))));
        let (agreeing, others): (Vec<_>, Vec<_>) = pairs.partition(|(value, truth)| value == truth);
        let varies = agreeing.iter().any(|pair| *pair != agreeing[0]);
        // A computer may always take the same number, but then its sentence must name it.
        let alone = Spots([(*spot).clone()].into());
        let is_habit = quantity == Quantity::Take
            && replies
                .iter()
                .any(|reply| reading::is_said_of_the_computer(&alone, reply, question));
        let is_read = quantity == reading.quantity && reading.spots.0.contains(spot);
        let is_telling = agreeing.len() >= TELLING_AGREEMENTS && (varies || is_habit);
        // One miscount spoils all later rests of its game, but large ones hardly agree by chance.
        let has_large_ones = spot.is_written() && agreeing.iter().any(|&(value, _)| value > 4);
        let agreements_per_slip = if has_large_ones { 1 } else { 4 };
        agreeing.len() >= agreements_per_slip * others.len() && (is_read || is_telling)
    };
    let mut trusted = Vec::from_iter(Spots::all_in(&replies).into_iter().filter(is_trusted));
    // A drawing may leave coins out, so it counts only where a reply may lack the written number.
    let is_written_in = |reply: &&Reply| {
        trusted
            .iter()
            .any(|spot| spot.is_written() && reply.at(spot).is_some())
    };
    if replies.iter().all(is_written_in) {
        trusted.retain(|spot| spot.is_written());
    }
    Spots(trusted.into_iter().cloned().collect())
}
