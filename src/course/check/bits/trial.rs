//! Short games of random guesses, played before anything is understood.

use std::io;

use super::game::Miss;
use crate::course::check::program::ProgramState;
use crate::course::check::talk::{Entrance, Reply, Spots, Transcript};
use crate::dialogue::Dice;
use crate::games::bits::Secret;

const TRIALS: usize = 8;
pub const GUESSES: usize = 8;
/// Fewer hints than this could fit a secret by chance.
const TELLING_HINTS: usize = 5;

pub struct BitsTrial {
    /// The guesses after which the program replied, and asked again.
    pub misses: Vec<Miss>,
    /// Whether the first guess was followed by the very question that it answered.
    pub repeats_its_question: bool,
    /// Whether the program has spoken of 255 before it.
    pub names_the_range: bool,
    pub first_reply: Reply,
    pub transcript: Transcript,
}

pub fn play_all(entrance: Entrance) -> io::Result<Vec<BitsTrial>> {
    // No guess is made twice, so that at most one trial hits a secret that they share.
    let mut guesses: Vec<u8> = (1..u8::MAX).collect();
    Dice::seeded(entrance.program.seed()).shuffle(&mut guesses);
    let mut trials: Vec<BitsTrial> = Vec::new();
    for guesses in guesses.chunks(GUESSES).take(TRIALS) {
        trials.push(BitsTrial::play(entrance, guesses, entrance.program.seed())?);
        // A lucky guess ends one trial early, but not two.
        let is_hopeless = trials.len() == 2 && !trials.iter().any(BitsTrial::has_got_going);
        let mut states = trials.iter().map(|trial| trial.transcript.state);
        if is_hopeless && !trials[0].names_the_range || states.any(ProgramState::was_costly) {
            break;
        }
    }
    Ok(trials)
}

impl BitsTrial {
    pub fn play(entrance: Entrance, guesses: &[u8], seed: u64) -> io::Result<Self> {
        let mut run = entrance.enter(seed)?;
        let names_the_range = Reply::of(&run.output_since(0)).writes(u8::MAX.into());
        let mut misses = Vec::new();
        let mut repeats_its_question = false;
        for &guess in guesses {
            let exchange = run.length();
            run.try_out(&guess.to_string());
            entrance.go_on(&mut run, |_| false);
            let reply = run.reply();
            if !run.is_waiting() || reply.is_empty() {
                break;
            }
            repeats_its_question |= misses.is_empty() && entrance.is_asked_by(&run);
            misses.push(Miss {
                guess,
                reply,
                exchange,
            });
        }
        Ok(Self {
            first_reply: misses
                .first()
                .map_or_else(|| run.reply(), |miss| miss.reply.clone()),
            misses,
            repeats_its_question,
            names_the_range,
            transcript: run.transcript,
        })
    }

    pub fn has_got_going(&self) -> bool {
        !self.misses.is_empty()
    }

    pub fn keeps_asking(&self) -> bool {
        self.repeats_its_question && self.misses.len() > 3
    }

    pub fn begins_with(&self, hint: &Spots) -> bool {
        // The first hint may have a sentence of its own.
        let tells = |first: &Miss| {
            self.secrets(hint).any(|secret| {
                let ones = secret.ones(first.guess).into();
                hint.value_in(&first.reply).is_some()
                    || self.repeats_its_question && first.reply.writes(ones)
            })
        };
        self.misses.first().is_some_and(tells)
    }

    /// Whether the numbers at these spots are the hints for some secret.
    pub fn fits(&self, hint: &Spots) -> bool {
        let misses = self.misses.iter();
        let values = Vec::from_iter(misses.filter_map(|miss| hint.value_in(&miss.reply)));
        let varies = values.iter().any(|&value| value != values[0]);
        values.len() >= TELLING_HINTS && varies && self.secrets(hint).next().is_some()
    }

    fn secrets(&self, hint: &Spots) -> impl Iterator<Item = Secret> {
        let read = |miss: &Miss| Some((miss.guess, hint.value_in(&miss.reply)?));
        let hints = Vec::from_iter(self.misses.iter().filter_map(read));
        Secret::all().into_iter().filter(move |secret| {
            let fits = |&(guess, ones): &(u8, i64)| secret.hint(guess).map(i64::from) == Some(ones);
            hints.iter().all(fits)
        })
    }
}
