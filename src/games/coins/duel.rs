//! `muenzen tisch=NAME`: one side of a game between two people.

use std::task::{Poll, Waker};

use super::pile::{Extras, Pile};
use super::tables::{Chair, Message, Name, Tables};
use super::text;
use crate::dialogue::{Dialogue, Refusal, Screen, Step, Text};

/// A player on the way to a table: to open it if `coins` is given, else to join it.
pub struct Arrival {
    pub tables: Tables,
    pub name: Name,
    pub coins: Option<u32>,
    pub extras: Extras,
}

impl Dialogue for Arrival {
    fn begin(&mut self, out: &mut Screen) -> Result<Step, Refusal> {
        let duel = match self.coins {
            Some(coins) => self.open(coins, out)?,
            None => self.join(out)?,
        };
        Ok(Step::Become(Box::new(duel)))
    }
}

impl Arrival {
    fn open(&self, coins: u32, out: &mut Screen) -> Result<Duel, Refusal> {
        let chair = self.tables.open(&self.name, coins)?;
        out.say(text::waiting_for_opponent(&self.name.typed));
        Ok(self.duel(chair, coins, ToMove::NoOpponent))
    }

    fn join(&self, out: &mut Screen) -> Result<Duel, Refusal> {
        let (chair, coins) = self.tables.join(&self.name)?;
        let duel = self.duel(chair, coins, ToMove::Theirs);
        duel.pile.show(out);
        out.say(text::opponent_begins());
        Ok(duel)
    }

    fn duel(&self, chair: Chair, coins: u32, turn: ToMove) -> Duel {
        let extras = self.extras.clone();
        let pile = Pile { coins, extras };
        Duel { chair, pile, turn }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum ToMove {
    NoOpponent,
    Mine,
    Theirs,
}

struct Duel {
    chair: Chair,
    pile: Pile,
    turn: ToMove,
}

impl Duel {
    fn end(&self, news: Text, out: &mut Screen) -> Step {
        self.pile.announce(news, out);
        Step::Done
    }
}

impl Dialogue for Duel {
    fn prompt(&self) -> Option<Text> {
        (self.turn == ToMove::Mine).then(text::ask_move)
    }

    fn answer(&mut self, line: &str, out: &mut Screen) -> Result<Step, Refusal> {
        match self.turn {
            ToMove::NoOpponent => return Err(Refusal::invalid(text::no_opponent_yet())),
            ToMove::Theirs => return Err(Refusal::invalid(text::not_your_turn())),
            ToMove::Mine => {}
        }
        if let Some(take) = self.pile.play(line, out)? {
            self.chair.send(Message::Took(take));
            if self.pile.coins == 0 {
                return Ok(self.end(text::you_won(), out));
            }
            self.turn = ToMove::Theirs;
            out.say(text::opponents_turn(text::coins(self.pile.coins)));
        }
        Ok(Step::Ask)
    }

    fn poll_news(&mut self, waker: &Waker, out: &mut Screen) -> Option<Step> {
        let Poll::Ready(message) = self.chair.poll(waker) else {
            return None;
        };
        match message {
            None => return Some(self.end(text::opponent_left(), out)),
            Some(Message::Joined) => self.pile.announce(text::opponent_came(), out),
            Some(Message::Took(take)) => {
                self.pile.coins -= take;
                self.pile
                    .announce(text::opponent_takes(text::coins(take)), out);
            }
        }
        if self.pile.coins == 0 {
            return Some(self.end(text::you_lost(), out));
        }
        self.turn = ToMove::Mine;
        self.pile.show(out);
        Some(Step::Ask)
    }

    fn awaits_opponent(&self) -> bool {
        self.turn == ToMove::Theirs
    }
}
