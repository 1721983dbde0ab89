//! Works out what the computer has taken, from the take that it tells or the coins that it shows.

use super::{MOST, Referee};
use crate::course::check::coins::record::Happening;
use crate::course::check::coins::wording::Told;
use crate::course::check::talk::Reply;
use crate::games::coins::Side;

impl Referee<'_> {
    pub(super) fn follow_the_computer(&mut self, told: Told, reply: Reply) {
        // A rest that has not fallen may be the one after the player's move.
        let shown_take = told
            .rest
            .map(|rest| self.coins - rest)
            .filter(|&take| take != 0);
        let has_passed =
            told.rest.is_some() && (self.coins > MOST + 1 || !self.wording.has_news(&reply));
        match (told.take, shown_take) {
            (Some(take), Some(shown)) if take != shown => {
                let (of, expected) = (self.coins, self.coins - take);
                self.note(Happening::ComputerTook { take, of });
                self.note(Happening::Miscounted { expected });
                self.coins -= shown;
            }
            (Some(take), _) | (None, Some(take)) => self.computer_takes(take, reply),
            (None, None) => match self.wording.likely_take(&reply, self.coins) {
                Some(take) => {
                    self.run.transcript.is_doubtful = true;
                    self.computer_takes(take, reply);
                }
                None if has_passed => self.computer_takes(0, reply),
                None => self.stop(Happening::Unread),
            },
        }
    }

    /// Reads the first reply that shows the coins. They may not be those that were entered.
    pub(super) fn take_up_the_count(&mut self, told: Told, reply: Reply) {
        let Some(rest) = told.rest else {
            return self.follow_the_computer(told, reply);
        };
        self.is_count_sure = true;
        let shown_take = self.coins - rest;
        let is_as_entered = told
            .take
            .map_or((0..=MOST + 1).contains(&shown_take), |take| {
                take == shown_take
            });
        if self.entered.is_some() && is_as_entered {
            return self.follow_the_computer(told, reply);
        } else if self.entered.is_some() {
            // So few coins may have gone in a first move that we could not read.
            self.run.transcript.is_doubtful |= (1..=2 * MOST).contains(&shown_take);
            let expected = self.coins - told.take.unwrap_or(1);
            self.note(Happening::OtherPile { expected });
        }
        self.coins = rest;
    }

    pub(super) fn computer_takes(&mut self, take: i64, reply: Reply) {
        let of = self.coins;
        self.note(Happening::ComputerTook { take, of });
        self.coins -= take;
        if self.coins == 0 {
            self.last_coin_goes_to(Side::Computer, reply);
        }
    }
}
