//! What a game is: a state machine that reads lines and writes text.
//!
//! A game has no socket, clock or global random source. Whatever needs the
//! outside world is a [`Step`] that the program around it carries out.

mod dice;
pub mod input;
mod keys;
mod language;
mod refusal;
mod screen;
mod step;
mod text;

use std::task::Waker;

pub use dice::Dice;
pub use keys::{Key, Keys};
pub(crate) use language::texts;
pub use language::{Lang, Localise, Text};
pub use refusal::Refusal;
pub use screen::{Screen, Style};
pub use step::{Outcome, Step, WorkKind, WorkResult};

use crate::job::Job;

/// One game, from its start line to its end. Most need only [`Self::prompt`]
/// and [`Self::answer`]; one that asks nothing needs neither.
pub trait Dialogue: Send {
    /// Says whatever comes before the first prompt.
    fn begin(&mut self, _out: &mut Screen) -> Result<Step, Refusal> {
        Ok(Step::Ask)
    }

    /// The open question, or `None` while there is nothing to ask.
    fn prompt(&self) -> Option<Text> {
        None
    }

    /// Takes the player's trimmed line. A refusal must cost no move.
    fn answer(&mut self, _line: &str, _out: &mut Screen) -> Result<Step, Refusal> {
        Ok(Step::Done)
    }

    /// Does what the last [`Step::Work`] has asked time for, perhaps on another thread.
    fn work(&mut self, _job: &Job, _out: &mut Screen) -> WorkResult {
        Ok(Step::Ask)
    }

    /// Is called after every refused line. A line that was not even text is `None`.
    fn after_refusal(&mut self, _line: Option<&str>, _refusal: &Refusal) -> Step {
        Step::Ask
    }

    /// The few lines of help that matter at the open prompt. Without them, `hilfe` prints the game's rules.
    fn help(&self) -> Option<Text> {
        None
    }

    /// What `hilfe TOPIC` prints, if the game has help of its own for that word.
    fn help_on(&self, _topic: &str) -> Option<Text> {
        None
    }

    /// Whether an empty line is passed over, without a reply or a new prompt.
    fn skips_empty_lines(&self) -> bool {
        false
    }

    /// What to tell a player who has begun a line and does not end it.
    fn on_unfinished_line(&self) -> Option<Text> {
        None
    }

    /// Whether `line` is a move here, even though it reads like a command.
    fn is_move(&self, _line: &str) -> bool {
        false
    }

    /// What `auswertung` starts at the menu, after this game has come to its end.
    /// The player may stay there for long, so it must hold nothing that others need.
    fn into_review(self: Box<Self>) -> Option<Box<dyn Dialogue>> {
        None
    }

    /// Reports what another player did, or arranges for `waker` to be woken
    /// once there is something to report.
    fn poll_news(&mut self, _waker: &Waker, _out: &mut Screen) -> Option<Step> {
        None
    }

    /// Whether it is an opponent's turn, so that silence is not idleness.
    fn awaits_opponent(&self) -> bool {
        false
    }
}

/// The result of reading a game's start line.
pub type Started = Result<Box<dyn Dialogue>, Refusal>;

/// A dialogue that prints one text and ends.
pub struct Report(pub Text);

impl Dialogue for Report {
    fn begin(&mut self, out: &mut Screen) -> Result<Step, Refusal> {
        out.say(self.0.clone());
        Ok(Step::Done)
    }
}
