//! The coins as one player sees them, whoever the opponent is.

use super::drawing::{MOST_DRAWN, draw};
use super::rules::{MOST_PER_MOVE, winning_move};
use super::text;
use crate::dialogue::input::{self, TIP};
use crate::dialogue::{Refusal, Screen, Text};
use crate::games::Spoilers;
use crate::tasks::Task;

#[derive(Clone)]
pub struct Extras {
    pub sound: bool,
    pub spoilers: Spoilers,
}

pub struct Pile {
    pub coins: u32,
    pub extras: Extras,
}

impl Pile {
    pub fn show(&self, out: &mut Screen) {
        out.print(&draw(self.coins));
        out.say(match self.coins {
            ..=MOST_DRAWN => text::on_the_table(text::coins(self.coins)),
            coins => text::partly_drawn(coins, MOST_DRAWN),
        });
    }

    /// Says what happened, with the bell if it is on.
    pub fn announce(&self, news: Text, out: &mut Screen) {
        out.say(if self.extras.sound {
            text::with_bell(news)
        } else {
            news
        });
    }

    /// Makes the move that `line` asks for and returns it, or gives a tip instead.
    pub fn play(&mut self, line: &str, out: &mut Screen) -> Result<Option<u32>, Refusal> {
        if input::is(line, TIP) {
            self.extras.spoilers.refuse_if_hidden(Task::CoinsProgram)?;
            out.say(match winning_move(self.coins) {
                Some(all) if all == self.coins => text::tip_take_all(all),
                Some(take) => text::tip_take(take, self.coins - take),
                None => text::tip_lost(self.coins),
            });
            return Ok(None);
        }
        let take = input::number(line, 1..=self.coins.min(MOST_PER_MOVE))?;
        self.coins -= take;
        Ok(Some(take))
    }
}
