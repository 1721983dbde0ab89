//! Plays one game of Viele Bits against a student's program, and judges it.

use super::super::report::Stop;
use super::super::run::Run;
use super::super::text;
use super::super::words::Words;
use super::reading::{Misses, Spot, spots};
use crate::dialogue::{Dice, Text, join};
use crate::games::bits::{Operation, Secret};

/// Guesses made before any that aim at the secret, to see enough hints.
pub const PROBES: usize = 6;

/// What earlier games have taught of the program's wording.
#[derive(Default)]
pub struct Wording {
    /// Where the hint may stand; `None` before the first one.
    spots: Option<Vec<Spot>>,
    pub misses: Misses,
}

struct Turn {
    guess: u8,
    /// The numbers in the reply; `None` if the game ended.
    numbers: Option<Vec<(Spot, i64)>>,
}

impl Turn {
    /// As [`Secret::hint`] would give it; `None` if there is no number at `spot`.
    fn hint(&self, spot: &Spot) -> Option<Option<i64>> {
        let Some(numbers) = &self.numbers else {
            return Some(None);
        };
        numbers
            .iter()
            .find(|(at, _)| at == spot)
            .map(|&(_, value)| Some(value))
    }

    fn fits(&self, spot: &Spot, secret: Secret) -> bool {
        self.hint(spot) == Some(secret.hint(self.guess).map(i64::from))
    }
}

pub struct Game {
    pub run: Run,
    turns: Vec<Turn>,
    /// Each spot that is still believed, with the secrets that fit its hints.
    readings: Vec<(Spot, Vec<Secret>)>,
}

impl Game {
    pub fn new(run: Run) -> Self {
        Self {
            run,
            turns: Vec::new(),
            readings: Vec::new(),
        }
    }

    pub fn guesses(&self) -> usize {
        self.turns.len()
    }

    /// The number on which the game ended, and the operation if the hints leave only one.
    pub fn outcome(&self) -> Option<(u8, Option<Operation>)> {
        let last = self.turns.last().filter(|turn| turn.numbers.is_none())?;
        let operation = match self.secrets() {
            &[secret] => Some(secret.operation),
            _ => None,
        };
        Some((last.guess, operation))
    }

    /// The latest guess with its hint.
    pub fn last_hint(&self) -> Option<(u8, i64)> {
        let turn = self.turns.last()?;
        Some((turn.guess, turn.hint(&self.readings.first()?.0)??))
    }

    /// After a random one, 0 and 255: the edges of the range, and together with
    /// the secret their hints tell the operation.
    pub fn next_guess(&self, dice: &mut Dice) -> u8 {
        let is_new = |guess: &u8| self.turns.iter().all(|turn| turn.guess != *guess);
        match self.guesses() {
            1 => 0,
            2 => u8::MAX,
            ..PROBES => dice.pick(&Vec::from_iter((1..u8::MAX).filter(is_new))),
            _ => dice.pick(self.secrets()).number,
        }
    }

    /// Judges the reply to `guess`, which has been sent.
    pub fn judge(&mut self, guess: u8, wording: &mut Wording) -> Result<(), Stop> {
        let reply = self.run.reply();
        let may_be_right =
            self.turns.is_empty() || self.secrets().iter().any(|secret| secret.number == guess);
        let announced =
            !wording.misses.is_empty() && may_be_right && wording.misses.sounds_like_a_win(reply);
        let numbers = (self.run.is_waiting() && !announced).then(|| spots(reply));
        if let Some(numbers) = &numbers {
            wording.misses.learn(reply);
            wording
                .spots
                .get_or_insert_with(|| numbers.iter().map(|(spot, _)| spot.clone()).collect());
        }
        let believed = wording.spots.as_deref().unwrap_or_default();
        if self.turns.is_empty() {
            self.readings = believed
                .iter()
                .map(|spot| (spot.clone(), Secret::all()))
                .collect();
        }
        let turn = Turn { guess, numbers };
        self.readings.retain_mut(|(spot, secrets)| {
            secrets.retain(|&secret| turn.fits(spot, secret));
            !secrets.is_empty()
        });
        let ended = turn.numbers.is_none();
        self.turns.push(turn);
        if self.readings.is_empty() && wording.spots.is_some() {
            return Err(self.contradiction(believed));
        }
        if ended && self.guesses() > 1 {
            wording.spots = Some(self.readings.iter().map(|(spot, _)| spot.clone()).collect());
            // A single guess may be "at the first attempt", so it is not held to this.
            if !Words::of(self.run.reply())
                .numbers()
                .any(|number| number == self.guesses() as i64)
            {
                return Err(self
                    .run
                    .fail(text::must_count(), text::expected_count(self.guesses())));
            }
        }
        Ok(())
    }

    fn secrets(&self) -> &[Secret] {
        self.readings.first().map_or(&[], |(_, secrets)| secrets)
    }

    /// No reading fits. Explains that by the one which a person would take.
    fn contradiction(&self, believed: &[Spot]) -> Stop {
        let first = self.run.exchanges.len() - self.turns.len();
        let no_hint = |turn: usize| {
            let evidence = self.run.show(|index| index == first + turn);
            Stop::failed(
                text::must_hint(),
                evidence,
                text::expected_a_hint(self.turns[turn].guess),
            )
        };
        if self.turns[0].numbers.is_some() && !self.has_seen_a_hint(first) {
            return no_hint(0);
        }
        let Some(spot) = believed
            .iter()
            .filter(|spot| !self.is_echo(spot))
            .min_by_key(|spot| self.oddness(spot))
        else {
            return no_hint(0);
        };
        let fit = |turns: &[Turn]| {
            Secret::all()
                .into_iter()
                .any(|secret| turns.iter().all(|turn| turn.fits(spot, secret)))
        };
        let last = (0..self.turns.len())
            .find(|&last| !fit(&self.turns[..=last]))
            .unwrap_or(self.turns.len() - 1);
        let Some(hint) = self.turns[last].hint(spot) else {
            return no_hint(last);
        };
        let mut proof = self.shortest_proof(spot, last);
        let guess = self.turns[last].guess;
        let mut possible: Vec<Option<u8>> = Secret::all()
            .into_iter()
            .filter(|&secret| {
                proof
                    .iter()
                    .all(|&turn| self.turns[turn].fits(spot, secret))
            })
            .map(|secret| secret.hint(guess))
            .collect();
        possible.sort_unstable();
        possible.dedup();
        let (requirement, expected) = match (hint, &possible[..]) {
            (None, _) => (text::must_end_on_secret(), text::expected_no_end(guess)),
            (Some(_), [None]) => (text::must_end_on_secret(), text::expected_the_end(guess)),
            (Some(hint), _) => (
                text::must_fit(),
                text::expected_hints(guess, &join(possible.iter().flatten(), ", "), hint),
            ),
        };
        proof.push(last);
        let shown = |index: usize| index >= first && proof.contains(&(index - first));
        let evidence = self.run.show(shown);
        Stop::failed(
            requirement,
            evidence,
            Text::join([expected, text::usual_causes()], "\n"),
        )
    }

    /// Whether any reply from exchange `first` on has a number beside its guess and the prompt's.
    /// One reply cannot tell, because a hint may equal its guess.
    fn has_seen_a_hint(&self, first: usize) -> bool {
        let (opening, replies) = self.run.exchanges[first - 1..].split_at(1);
        let prompt = opening[0].output.lines().last().unwrap_or_default();
        self.turns.iter().zip(replies).any(|(turn, reply)| {
            let others = |text| {
                let is_other = |number: &i64| *number != i64::from(turn.guess);
                Vec::from_iter(Words::of(text).numbers().filter(is_other))
            };
            turn.numbers.is_some() && others(&reply.output) != others(prompt)
        })
    }

    fn values(&self, spot: &Spot) -> impl Iterator<Item = (i64, &Turn)> {
        self.turns
            .iter()
            .filter_map(move |turn| Some((turn.hint(spot)??, turn)))
    }

    fn is_echo(&self, spot: &Spot) -> bool {
        self.values(spot)
            .all(|(value, turn)| value == i64::from(turn.guess))
    }

    /// A counter is no hint, and a constant hardly one, least of all an end of the range.
    fn oddness(&self, spot: &Spot) -> (bool, bool, bool) {
        let values: Vec<i64> = self.values(spot).map(|(value, _)| value).collect();
        let steps =
            |step| values.len() > 1 && values.windows(2).all(|pair| pair[1] - pair[0] == step);
        (
            steps(1) || steps(-1),
            values.iter().all(|value| [0, 255].contains(value)),
            steps(0),
        )
    }

    /// The fewest earlier turns that, together with `last`, fit no secret.
    fn shortest_proof(&self, spot: &Spot, last: usize) -> Vec<usize> {
        /// Games are hardly ever longer, and all subsets of so many are quick to try.
        const MOST_TRIED: usize = 16;
        let tried = last.min(MOST_TRIED);
        let broken = |secret| {
            (0..tried)
                .map(|turn| u32::from(!self.turns[turn].fits(spot, secret)) << turn)
                .sum()
        };
        let rivals = Secret::all()
            .into_iter()
            .filter(|&secret| self.turns[last].fits(spot, secret));
        let broken: Vec<u32> = rivals.map(broken).collect();
        let proofs =
            (0..1_u32 << tried).filter(|subset| broken.iter().all(|turns| turns & subset != 0));
        let shortest = proofs.min_by_key(|subset| subset.count_ones());
        (0..last)
            .filter(|&turn| shortest.is_none_or(|subset| turn < tried && subset >> turn & 1 == 1))
            .collect()
    }
}
