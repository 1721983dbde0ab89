//! A player's whole conversation: the menu, one game at a time, and the
//! commands that work at every prompt. The server and the terminal both drive it.

mod catalogue;
mod start_line;
mod text;

use std::sync::Arc;
use std::task::{Poll, Waker};

pub use catalogue::{Catalogue, GAMES};
pub use text::prompt as menu_prompt;

use crate::codec::{BadLine, Event, LONGEST_LINE, Line};
use crate::dialogue::input::{self, Word};
use crate::dialogue::{Dialogue, Kind, Lang, Refusal, Screen, Step, Style, Text, Work};
use crate::games::Game;
use crate::job::{Cancelled, Job};
use start_line::Choice;

const HELP: Word = &["hilfe", "help", "?"];
const MENU: Word = &["menue", "menu"];
const QUIT: Word = &["ende", "quit", "exit"];

/// Whether `line` would be a command at any prompt.
pub fn is_command(line: &str) -> bool {
    [HELP, MENU, QUIT].iter().any(|word| input::is(line, word))
}

/// What the conversation needs from its driver.
#[derive(Default)]
pub enum Need {
    /// Something to happen: a line, a signal, or news of an opponent.
    #[default]
    Event,
    /// Run it, and hand the result to [`Conversation::resume`].
    Errand(Kind, Box<Errand>),
    Close {
        exam_failed: bool,
    },
}

pub struct Conversation {
    catalogue: Arc<Catalogue>,
    screen: Screen,
    /// `None` at the menu, and while the game is away on an [`Errand`].
    playing: Option<Playing>,
    /// The menu's language, once the player has been there. Without a menu to
    /// return to, the conversation ends with its game.
    menu: Option<Lang>,
    need: Need,
}

struct Playing {
    game: &'static Game,
    dialogue: Box<dyn Dialogue>,
}

impl Conversation {
    pub fn new(catalogue: Arc<Catalogue>, style: Style) -> Self {
        Self {
            catalogue,
            screen: Screen::new(style),
            playing: None,
            menu: None,
            need: Need::Event,
        }
    }

    /// Begins with a start line; `menue` is one too.
    pub fn open(&mut self, start_line: &str) -> Result<(), Refusal> {
        let choice = start_line::choose(start_line, &self.catalogue, &mut self.screen.style)?;
        match choice {
            Choice::Game(game, dialogue) => return self.start(game, dialogue),
            Choice::Menu => self.show_menu(),
            Choice::Help(help) => {
                self.screen.say(help);
                self.follow(Step::Done);
            }
        }
        Ok(())
    }

    /// Whether [`Self::open`] would take this line, without starting anything.
    pub fn check(start_line: &str, catalogue: &Catalogue) -> Result<(), Refusal> {
        start_line::choose(start_line, catalogue, &mut Style::default()).map(drop)
    }

    /// Each need is handed out once.
    pub fn take_need(&mut self) -> Need {
        std::mem::take(&mut self.need)
    }

    pub fn screen(&mut self) -> &mut Screen {
        &mut self.screen
    }

    pub fn has_menu(&self) -> bool {
        self.menu.is_some()
    }

    pub fn is_at_the_menu(&self) -> bool {
        self.has_menu() && self.playing.is_none()
    }

    pub fn awaits_opponent(&self) -> bool {
        self.dialogue().is_some_and(Dialogue::awaits_opponent)
    }

    /// Takes what the player did. Ctrl-C also gives up a game that is away on an errand.
    pub fn handle(&mut self, event: Event) {
        match event {
            Event::Line(line) => self.line(line),
            Event::Interrupt => self.abandon(text::interrupted()),
            Event::Attention => self.prompt(),
            // No new prompt follows, or a program would send its line again.
            Event::Stalled => {
                if let Some(hint) = self.dialogue().and_then(Dialogue::on_unfinished_line) {
                    self.screen.say(hint);
                }
            }
            Event::End => self.hang_up(),
            Event::Browser => self.dismiss(text::not_a_web_server()),
        }
    }

    fn line(&mut self, line: Line) {
        let line = line
            .as_deref()
            .map(str::trim)
            .map_err(|&fault| refuse(fault));
        if line == Ok("") && self.dialogue().is_some_and(Dialogue::skips_empty_lines) {
            return;
        }
        self.screen.prompt_answered();
        let typed = line.as_ref().ok().copied();
        if let Err(Refusal(reason)) = line.and_then(|line| self.take(line)) {
            let playing = self.playing.as_mut();
            let step = playing.map_or(Step::Ask, |playing| {
                playing.dialogue.after_refusal(typed, &reason)
            });
            self.screen.say(reason);
            self.follow(step);
        }
    }

    fn dialogue(&self) -> Option<&dyn Dialogue> {
        self.playing
            .as_ref()
            .map(|playing| playing.dialogue.as_ref())
    }

    /// Passes on what another player did, once there is something.
    pub fn poll_news(&mut self, waker: &Waker) -> Poll<()> {
        let playing = self.playing.as_mut();
        let news = playing.and_then(|playing| playing.dialogue.poll_news(waker, &mut self.screen));
        news.map(|step| self.follow(step))
            .map_or(Poll::Pending, Poll::Ready)
    }

    pub fn abandon(&mut self, reason: Text) {
        self.screen.say(reason);
        self.follow(Step::Done);
    }

    /// Ends the conversation from our side.
    pub fn dismiss(&mut self, reason: Text) {
        self.screen.say(reason);
        self.close(false);
    }

    /// Ends the conversation from the player's side: `ende`, or no more input.
    fn hang_up(&mut self) {
        self.screen.remark(text::goodbye());
        self.close(false);
    }

    fn prompt(&mut self) {
        let prompt = match &self.playing {
            Some(playing) => playing.dialogue.prompt(),
            None => Some(text::prompt()),
        };
        if let Some(prompt) = prompt {
            self.screen.prompt(prompt);
        }
    }

    pub fn resume(&mut self, back: Returned) {
        self.screen.append(back.screen);
        self.playing = Some(back.playing);
        self.follow(back.step);
    }

    fn take(&mut self, line: &str) -> Result<(), Refusal> {
        let commanded =
            |word| input::is(line, word) && !self.dialogue().is_some_and(|game| game.is_move(line));
        if commanded(QUIT) {
            self.hang_up();
        } else if commanded(MENU) {
            self.show_menu();
        } else if let (true, Some(playing)) = (commanded(HELP), &self.playing) {
            self.screen.say(start_line::help(playing.game));
            self.prompt();
        } else if let Some(playing) = &mut self.playing {
            let step = playing.dialogue.answer(line, &mut self.screen)?;
            self.follow(step);
        } else {
            self.open(line)?;
        }
        Ok(())
    }

    fn start(
        &mut self,
        game: &'static Game,
        mut dialogue: Box<dyn Dialogue>,
    ) -> Result<(), Refusal> {
        let step = dialogue.begin(&mut self.screen)?;
        self.playing = Some(Playing { game, dialogue });
        self.follow(step);
        Ok(())
    }

    fn show_menu(&mut self) {
        if let (Some(_), Some(lang)) = (self.playing.take(), self.menu) {
            self.screen.style.lang = lang;
        }
        self.menu = Some(self.screen.style.lang);
        self.screen.style.remarks = true;
        self.screen.say(self.catalogue.menu.clone());
        self.follow(Step::Ask);
    }

    fn follow(&mut self, step: Step) {
        match (step, self.playing.take(), self.menu) {
            (Step::Ask, Some(playing), _) => {
                self.playing = Some(playing);
                self.prompt();
            }
            (Step::Work(kind, work), Some(playing), _) => {
                let screen = Screen::new(self.screen.style);
                self.need = Need::Errand(
                    kind,
                    Box::new(Errand {
                        playing,
                        work,
                        screen,
                    }),
                );
            }
            (Step::Become(dialogue), Some(Playing { game, .. }), _) => {
                if let Err(Refusal(reason)) = self.start(game, dialogue) {
                    self.abandon(reason);
                }
            }
            // No game is left, so it is back to the menu, if there is one.
            (_, _, Some(lang)) => {
                self.screen.style.lang = lang;
                self.prompt();
            }
            (ending, _, None) => self.close(matches!(ending, Step::Failed)),
        }
    }

    fn close(&mut self, exam_failed: bool) {
        self.playing = None;
        self.need = Need::Close { exam_failed };
    }
}

fn refuse(fault: BadLine) -> Refusal {
    Refusal::invalid(match fault {
        BadLine::TooLong => text::too_long(LONGEST_LINE),
        BadLine::Undecodable => text::undecodable(),
        BadLine::ControlCharacter => text::control_character(),
        BadLine::Edited => text::edited(),
    })
}

/// A game with the work that it asked for. Together they can move to another thread.
pub struct Errand {
    playing: Playing,
    work: Work,
    screen: Screen,
}

/// A game that is back from its errand, with what it said and what it needs next.
pub struct Returned {
    playing: Playing,
    screen: Screen,
    step: Step,
}

impl Errand {
    pub fn run(self, job: &Job) -> Result<Returned, Cancelled> {
        let Self {
            mut playing,
            work,
            mut screen,
        } = self;
        let step = work(playing.dialogue.as_mut(), job, &mut screen)?;
        Ok(Returned {
            playing,
            screen,
            step,
        })
    }
}
