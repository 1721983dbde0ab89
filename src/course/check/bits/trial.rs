//! A short game of random guesses, played before anything is understood.

use std::io;

use crate::course::check::talk::{Reply, Run, Spot, Table};
use crate::games::bits::Secret;

pub struct Trial<'a> {
    pub run: Run<'a>,
    /// The guesses after which the program asked again.
    pub turns: Vec<Turn>,
}

pub struct Turn {
    pub guess: u8,
    pub reply: Reply,
}

impl<'a> Trial<'a> {
    pub fn play(table: Table<'a>, guesses: &[u8]) -> io::Result<Self> {
        let mut run = table.way.walk(table.program)?;
        let mut turns = Vec::new();
        for &guess in guesses {
            run.say(&guess.to_string());
            table.go_on(&mut run, |_| false);
            if !run.is_waiting() || run.is_mute() {
                break;
            }
            let reply = run.reply();
            turns.push(Turn { guess, reply });
        }
        run.stop();
        Ok(Self { run, turns })
    }

    fn values(&self, spot: &Spot) -> Vec<Option<i64>> {
        self.turns
            .iter()
            .map(|turn| turn.reply.value_at(spot))
            .collect()
    }

    /// The turns whose guess the hints before it had ruled out.
    pub fn sure_misses(&self, hint: &Spot) -> Vec<&Turn> {
        let mut secrets = Secret::all();
        let mut misses = Vec::new();
        for turn in &self.turns {
            if secrets.iter().all(|secret| secret.number != turn.guess) {
                misses.push(turn);
            }
            let ones = turn.reply.value_at(hint);
            secrets.retain(|secret| secret.hint(turn.guess).map(i64::from) == ones);
        }
        misses
    }

    /// Whether the numbers at `spot` are the hints for some secret.
    pub fn fits(&self, spot: &Spot) -> bool {
        let values = self.values(spot);
        let gives_them = |secret: Secret| {
            let hints = self
                .turns
                .iter()
                .map(|turn| secret.hint(turn.guess).map(i64::from));
            hints.eq(values.iter().copied())
        };
        self.turns.len() > 2 && !values.contains(&None) && Secret::all().into_iter().any(gives_them)
    }
}
