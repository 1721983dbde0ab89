//! Reads what a program says before the player's first move.

use super::Referee;
use crate::course::check::coins::opening::{MORE_COINS, pile_of};
use crate::course::check::coins::record::Happening;
use crate::course::check::coins::wording::Told;
use crate::course::check::program::ProgramState;
use crate::course::check::talk::Reply;
use crate::dialogue::Dice;
use crate::games::coins::Side;

impl Referee<'_> {
    /// Whether the program has asked again, ended, or put its own number in the place of this `pile`.
    pub(super) fn has_declined(&self, pile: u32, usual_opening: &Reply) -> bool {
        let usual = pile_of(self.entrance.way).unwrap_or(pile);
        if pile == usual || matches!(self.run.state(), ProgramState::Crashed(_)) {
            return false;
        }
        let opening = Reply::of(&self.run.output_since(0));
        let Told { take, rest } = self.wording.read_opening(&self.run, self.entered);
        let as_entered = [i64::from(pile), i64::from(pile) - take.unwrap_or(0)];
        let shows_another = rest.is_some_and(|rest| !as_entered.contains(&rest));
        if self.is_over() {
            // The computer may have taken all of very few coins.
            return take.is_none() || shows_another || !self.names_a_winner(&opening);
        }
        let has_complained = self.wording.has_news(&opening);
        // A number next to one that was accepted is replaced only with a word of warning.
        if (usual..=usual + MORE_COINS).contains(&pile) {
            let asks_for_a_move = self.wording.is_a_moves_prompt(&self.run.question);
            return !asks_for_a_move || has_complained && shows_another;
        }
        let is_cut_short = opening.sentences.len() < usual_opening.sentences.len();
        shows_another || has_complained || is_cut_short
    }

    /// Reads the opening, and returns who has begun.
    pub(super) fn begin(&mut self, chosen: Option<Side>, dice: &mut Dice) -> Side {
        let Told { take, rest } = self.wording.read_opening(&self.run, self.entered);
        let reply = self.run.reply();
        // A take of 0 is a move only if the computer had to make one.
        let take = take.or(self
            .wording
            .read(&reply)
            .take
            .filter(|_| chosen == Some(Side::Computer)));
        self.note_names(&reply);
        self.latest_take = self.wording.read(&reply).take;
        self.is_count_sure = rest.is_some() || self.wording.rests.is_empty();
        let hidden_pile = self.wording.fixed_pile.filter(|_| rest.is_none());
        match (self.entered.or(hidden_pile), rest) {
            _ if self.has_broken_down() => self.stop(Happening::BrokeDown(None)),
            (Some(pile), Some(rest)) if rest != pile && rest != pile - take.unwrap_or(0) => {
                let expected = pile - take.unwrap_or(0);
                self.note(Happening::OtherPile { expected });
                self.begin_with_shown(rest, take);
            }
            (Some(pile), _) => {
                self.coins = pile;
                match take {
                    Some(_) if self.is_over() => self.finish(take, reply),
                    Some(take) => self.computer_takes(take, reply),
                    None => {}
                }
            }
            (None, Some(rest)) => self.begin_with_shown(rest, take),
            // The first move is made blindly, and the reply to it shows the coins.
            (None, None) => self.coins = 20 + dice.below(4) as i64,
        }
        if take.is_some() {
            Side::Computer
        } else {
            Side::Player
        }
    }

    /// The coins that are shown may be those from before the computer's first `take`.
    fn begin_with_shown(&mut self, rest: i64, take: Option<i64>) {
        self.coins = rest;
        self.entered = None;
        self.is_count_sure = take.is_none();
    }
}
