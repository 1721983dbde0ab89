//! Works out who has taken the last coin, and whether the game has ended with it.

use super::{MOST, Referee};
use crate::course::check::coins::record::{Happening, LastCoin};
use crate::course::check::talk::Reply;
use crate::games::coins::Side;

impl Referee<'_> {
    /// The game is over although the player has left coins. Works out who took the last one.
    pub(super) fn finish(&mut self, take: Option<i64>, reply: Reply) {
        let of = self.coins;
        let take = take.or((of == 1).then_some(1));
        if let Some(take) = take {
            self.note(Happening::ComputerTook { take, of });
        }
        let (winner, is_sure) = match take.map(|take| of - take) {
            Some(..=0) => (Side::Computer, true),
            // A program may spare the player a last move that is obvious.
            Some(..=MOST) => (Side::Player, true),
            None if of <= MOST => (Side::Computer, false),
            None if of == MOST + 1 => (Side::Player, false),
            left => {
                // A computer that sees its defeat may resign, and an open question may ask for a move.
                let has_resigned = self.winner_in(&reply) == Some(Side::Player);
                let may_go_on = self.run.is_waiting() && !self.run.question.is_choice();
                self.run.transcript.is_doubtful |= has_resigned || may_go_on || !self.is_count_sure;
                let left = left.unwrap_or(of);
                return self.stop(Happening::EndedEarly { left });
            }
        };
        self.end(winner, is_sure, reply);
    }

    /// After the last coin, only the question for another move shows that the game goes on.
    pub(super) fn last_coin_goes_to(&mut self, winner: Side, reply: Reply) {
        let may_ask_something_else = self.entrance.is_ambiguous() && self.wording.has_news(&reply);
        let asks_for_a_move = self.entrance.is_asked_by(&self.run) && !may_ask_something_else;
        if asks_for_a_move && !self.names_a_winner(&reply) {
            self.stop(Happening::WentOn { winner });
        } else {
            self.end(winner, true, reply);
        }
    }

    fn end(&mut self, winner: Side, is_sure: bool, last_words: Reply) {
        // Last words before an error may be the error's.
        let is_sure = is_sure && !self.has_broken_down();
        self.stop(Happening::Ended(LastCoin {
            winner,
            is_sure,
            last_words,
        }));
    }
}
