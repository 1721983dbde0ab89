//! A player's whole conversation: the menu, one game at a time, and the
//! commands that work at every prompt.
//!
//! A *driver* connects a [`Conversation`] to the world. The server and the terminal
//! are two of them. A driver shows what is on the screen, asks the
//! conversation for its [`Need`], meets that need, and starts over.

mod catalogue;
mod headcount;
mod help;
mod points;
mod start_line;
mod status;
mod text;
mod work;

use std::sync::Arc;
use std::task::{Poll, Waker};

pub use catalogue::{Catalogue, GAMES};
pub use headcount::{Attendance, Headcount};
pub use status::Load;
pub use text::prompt as menu_prompt;
pub use work::{FinishedWork, PendingWork};

use crate::codec::{BadLine, Event, LONGEST_LINE};
use crate::dialogue::input::{self, HELP, Word};
use crate::dialogue::{Dialogue, Lang, Outcome, Refusal, Screen, Step, Style, Text, WorkKind};
use crate::games::Game;
use start_line::Selection;

const MENU: Word = &["menue", "menu"];
const QUIT: Word = &["ende", "quit", "exit"];

/// What the conversation needs from its driver.
#[derive(Default)]
pub enum Need {
    /// Wait for something to happen: a line, a signal, or news of an opponent.
    #[default]
    Event,
    /// Run this work, and hand the result to [`Conversation::resume`].
    Work(WorkKind, Box<PendingWork>),
    /// The conversation is over. It has an outcome if it ended with an exam's verdict.
    Close(Option<Outcome>),
}

pub struct Conversation {
    catalogue: Arc<Catalogue>,
    screen: Screen,
    /// This is `None` at the menu, and while the driver holds the game as [`PendingWork`].
    playing: Option<Playing>,
    /// This is `None` until the player has seen the menu. Without a menu to
    /// return to, the conversation ends with its game.
    menu_language: Option<Lang>,
    need: Need,
    /// What `nochmal` starts.
    last_start_line: Option<Box<str>>,
    /// What `auswertung` starts.
    review: Option<(&'static Game, Box<dyn Dialogue>)>,
}

struct Playing {
    game: &'static Game,
    dialogue: Box<dyn Dialogue>,
    /// This counts the player for `status`.
    _attendance: Attendance,
}

impl Conversation {
    pub fn new(catalogue: Arc<Catalogue>, style: Style) -> Self {
        Self {
            catalogue,
            screen: Screen::new(style),
            playing: None,
            menu_language: None,
            need: Need::Event,
            last_start_line: None,
            review: None,
        }
    }

    /// Begins with a start line; `menue` is one too.
    pub fn open(&mut self, start_line: &str) -> Result<(), Refusal> {
        let choice = start_line::choose(start_line, &self.catalogue, &mut self.screen.style)?;
        match choice {
            Selection::Game {
                game,
                dialogue,
                introduction,
            } => {
                if let Some(introduction) = introduction {
                    self.screen.remark(introduction);
                }
                self.review = None;
                self.last_start_line = Some(start_line.into());
                self.start(game, dialogue)?;
            }
            Selection::Again => {
                let last = self.last_start_line.clone();
                self.open(&last.ok_or_else(|| Refusal::invalid(text::nothing_to_repeat()))?)?;
            }
            Selection::Review => {
                let Some((game, review)) = self.review.take() else {
                    return Err(Refusal::invalid(text::nothing_to_review()));
                };
                self.start(game, review)?;
            }
            Selection::Menu => self.show_menu(),
            Selection::Page(page) => {
                self.screen.say(page);
                self.leave_game(None);
            }
        }
        Ok(())
    }

    /// Whether [`Self::open`] would take this line, without starting anything.
    pub fn check(start_line: &str, catalogue: &Catalogue) -> Result<(), Refusal> {
        start_line::choose(start_line, catalogue, &mut Style::default())?;
        Ok(())
    }

    /// Hands the current need out, and leaves [`Need::Event`] in its place.
    pub fn take_need(&mut self) -> Need {
        std::mem::take(&mut self.need)
    }

    pub fn screen(&mut self) -> &mut Screen {
        &mut self.screen
    }

    pub fn has_menu(&self) -> bool {
        self.menu_language.is_some()
    }

    pub fn is_at_the_menu(&self) -> bool {
        self.has_menu() && self.playing.is_none()
    }

    pub fn awaits_opponent(&self) -> bool {
        self.dialogue().is_some_and(Dialogue::awaits_opponent)
    }

    /// Takes what the player did. Ctrl-C also gives up a game whose work is pending.
    pub fn handle(&mut self, event: Event) {
        match event {
            Event::Line(Ok(line)) => self.handle_line(line.trim()),
            Event::Line(Err(fault)) => {
                self.screen.prompt_answered();
                self.refuse(None, &refusal_for(fault));
            }
            Event::Interrupt => self.abandon(text::interrupted()),
            Event::Attention => self.prompt(),
            Event::Stalled => {
                // No new prompt follows the hint, because a program would send its line again.
                if let Some(hint) = self.dialogue().and_then(Dialogue::on_unfinished_line) {
                    self.screen.say(hint);
                }
            }
            Event::End => self.say_goodbye(),
            Event::Browser => self.close_with(text::not_a_web_server()),
        }
    }

    /// Passes on what another player did, once there is something.
    pub fn poll_news(&mut self, waker: &Waker) -> Poll<()> {
        let Some(playing) = &mut self.playing else {
            return Poll::Pending;
        };
        let Some(step) = playing.dialogue.poll_news(waker, &mut self.screen) else {
            return Poll::Pending;
        };
        self.follow(step);
        Poll::Ready(())
    }

    /// Takes the game back after its work.
    pub fn resume(&mut self, finished: FinishedWork) {
        self.screen.append(finished.screen);
        self.playing = Some(finished.playing);
        self.follow(finished.step);
    }

    /// Ends the game, and tells the player why.
    pub fn abandon(&mut self, reason: Text) {
        self.screen.say(reason);
        self.leave_game(None);
    }

    /// Ends the whole conversation from our side, and tells the player why.
    pub fn close_with(&mut self, reason: Text) {
        self.screen.say(reason);
        self.close(None);
    }

    fn dialogue(&self) -> Option<&dyn Dialogue> {
        let playing = self.playing.as_ref()?;
        Some(playing.dialogue.as_ref())
    }

    fn handle_line(&mut self, line: &str) {
        if line.is_empty() && self.dialogue().is_some_and(Dialogue::skips_empty_lines) {
            return;
        }
        self.screen.prompt_answered();
        if let Err(refusal) = self.dispatch(line) {
            self.refuse(Some(line), &refusal);
        }
    }

    /// Obeys a command that works everywhere, or else passes `line` on to the game or the menu.
    fn dispatch(&mut self, line: &str) -> Result<(), Refusal> {
        let is_move = || self.dialogue().is_some_and(|game| game.is_move(line));
        let is_command = |word| input::is(line, word) && !is_move();
        if is_command(QUIT) {
            self.say_goodbye();
            return Ok(());
        }
        if is_command(MENU) {
            self.show_menu();
            return Ok(());
        }
        let Some(playing) = &mut self.playing else {
            return self.open(line);
        };
        if let Some(help) = help::asked_for(line, playing, &self.catalogue.shared) {
            self.screen.say(help);
            self.prompt();
            return Ok(());
        }
        let step = playing.dialogue.answer(line, &mut self.screen)?;
        self.follow(step);
        Ok(())
    }

    fn refuse(&mut self, line: Option<&str>, refusal: &Refusal) {
        self.screen.say(refusal.line());
        let step = match &mut self.playing {
            Some(playing) => playing.dialogue.after_refusal(line, refusal),
            None => Step::Ask,
        };
        self.follow(step);
    }

    fn prompt(&mut self) {
        let prompt = match self.dialogue() {
            Some(dialogue) => dialogue.prompt(),
            None => Some(text::prompt()),
        };
        if let Some(prompt) = prompt {
            self.screen.prompt(prompt);
        }
    }

    fn start(
        &mut self,
        game: &'static Game,
        mut dialogue: Box<dyn Dialogue>,
    ) -> Result<(), Refusal> {
        let step = dialogue.begin(&mut self.screen)?;
        self.playing = Some(Playing {
            game,
            dialogue,
            _attendance: self.catalogue.count_player_of(game),
        });
        self.follow(step);
        Ok(())
    }

    fn show_menu(&mut self) {
        // A game's own language ends with the game.
        if self.playing.take().is_some()
            && let Some(language) = self.menu_language
        {
            self.screen.style.lang = language;
        }
        self.menu_language = Some(self.screen.style.lang);
        self.screen.style.remarks = true;
        self.screen.say(self.catalogue.menu());
        self.prompt();
    }

    /// Does what the game asks for next.
    fn follow(&mut self, step: Step) {
        let Some(playing) = self.playing.take() else {
            return self.leave_game(None);
        };
        match step {
            Step::Ask => {
                self.playing = Some(playing);
                self.prompt();
            }
            Step::Work(kind) => {
                let pending = PendingWork {
                    playing,
                    screen: Screen::new(self.screen.style),
                };
                self.need = Need::Work(kind, Box::new(pending));
            }
            Step::Become(dialogue) => {
                if let Err(refusal) = self.start(playing.game, dialogue) {
                    self.abandon(refusal.line());
                }
            }
            Step::Done => {
                let review = playing.dialogue.into_review();
                self.review = review.map(|review| (playing.game, review));
                self.leave_game(None);
            }
            Step::Verdict(outcome) => self.leave_game(Some(outcome)),
        }
    }

    /// Returns to the menu's prompt, or closes the conversation if it has no menu.
    fn leave_game(&mut self, outcome: Option<Outcome>) {
        self.playing = None;
        match self.menu_language {
            Some(language) => {
                self.screen.style.lang = language;
                self.prompt();
            }
            None => self.close(outcome),
        }
    }

    fn say_goodbye(&mut self) {
        self.screen.remark(text::goodbye());
        self.close(None);
    }

    fn close(&mut self, outcome: Option<Outcome>) {
        self.playing = None;
        self.need = Need::Close(outcome);
    }
}

fn refusal_for(fault: BadLine) -> Refusal {
    Refusal::invalid(match fault {
        BadLine::TooLong => text::too_long(LONGEST_LINE),
        BadLine::Undecodable => text::undecodable(),
        BadLine::ControlCharacter => text::control_character(),
        BadLine::Edited => text::edited(),
    })
}
