//! A player's whole conversation: the menu, one game at a time, and the
//! commands that work at every prompt. The server and the terminal both drive it.

mod catalogue;
mod menu;
mod text;

use std::sync::Arc;
use std::task::{Poll, Waker};

pub use catalogue::{Entry, Services};

use crate::codec::{BadLine, LONGEST_LINE, Line};
use crate::dialogue::input::{self, Word};
use crate::dialogue::{Cancelled, Dialogue, Effort, Job, Lang, Refusal, Screen, Step, Style, Text};
use menu::Choice;

const HELP: Word = &["hilfe", "help", "?"];
const MENU: Word = &["menue", "menu"];
const QUIT: Word = &["ende", "quit"];

/// What the conversation needs from its driver.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    Line,
    /// Run [`Conversation::take_task`] and hand in its result.
    Work(Effort),
    Close {
        exam_failed: bool,
    },
}

pub struct Conversation {
    services: Arc<Services>,
    screen: Screen,
    /// `None` at the menu, and while the game is away as a [`Task`].
    game: Option<Game>,
    /// The menu's language, once the player has been there. Without a menu to
    /// return to, the conversation ends with its game.
    menu: Option<Lang>,
    need: Need,
}

struct Game {
    entry: &'static Entry,
    dialogue: Box<dyn Dialogue>,
}

impl Conversation {
    pub fn new(services: Arc<Services>, style: Style) -> Self {
        Self {
            services,
            screen: Screen::new(style),
            game: None,
            menu: None,
            need: Need::Line,
        }
    }

    /// Begins with a start line; `menue` is one too.
    pub fn open(&mut self, start_line: &str) -> Result<(), Refusal> {
        let choice = menu::choose(start_line, &self.services, &mut self.screen.style)?;
        match choice {
            Choice::Game(entry, dialogue) => return self.start(Game { entry, dialogue }),
            Choice::Menu => self.show_menu(),
            Choice::Help(help) => {
                self.screen.say(help);
                self.follow(Step::Done);
            }
        }
        Ok(())
    }

    /// Whether [`Self::open`] would take this line, without starting anything.
    pub fn check(start_line: &str, services: &Services, mut style: Style) -> Result<(), Refusal> {
        menu::choose(start_line, services, &mut style).map(drop)
    }

    pub fn need(&self) -> Need {
        self.need
    }

    pub fn screen(&mut self) -> &mut Screen {
        &mut self.screen
    }

    pub fn awaits_opponent(&self) -> bool {
        let game = self.game.as_ref();
        game.is_some_and(|game| game.dialogue.awaits_opponent())
    }

    pub fn is_batch(&self) -> bool {
        self.game
            .as_ref()
            .is_some_and(|game| game.dialogue.is_batch())
    }

    pub fn line(&mut self, line: Line) {
        self.screen.prompt_answered();
        let taken = line.map_err(refuse).and_then(|line| self.take(line.trim()));
        if let Err(Refusal(reason)) = taken {
            self.screen.say(reason);
            let step = match &mut self.game {
                Some(game) => game.dialogue.after_refusal(&mut self.screen),
                None => Step::Ask,
            };
            self.follow(step);
        }
    }

    /// Passes on what another player did, once there is something.
    pub fn poll_news(&mut self, waker: &Waker) -> Poll<()> {
        let game = self.game.as_mut();
        let news = game.and_then(|game| game.dialogue.poll_news(waker, &mut self.screen));
        news.map(|step| self.follow(step))
            .map_or(Poll::Pending, Poll::Ready)
    }

    /// Gives up the game and any work of it, as Ctrl-C asks.
    pub fn interrupt(&mut self) {
        self.abandon(text::interrupted());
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
    pub fn hang_up(&mut self) {
        self.screen.remark(text::goodbye());
        self.close(false);
    }

    pub fn prompt(&mut self) {
        let prompt = match &self.game {
            Some(game) => game.dialogue.prompt(),
            None => Some(text::prompt()),
        };
        if let Some(prompt) = prompt {
            self.screen.prompt(prompt);
        }
    }

    /// Hands out the game that needs work, so that it can move to another thread.
    pub fn take_task(&mut self) -> Task {
        Task {
            game: self.game.take().expect("only a game asks for work"),
            screen: Screen::new(self.screen.style),
        }
    }

    pub fn finish(&mut self, Finished(task, step): Finished) {
        self.screen.append(task.screen);
        self.game = Some(task.game);
        self.follow(step);
    }

    fn take(&mut self, line: &str) -> Result<(), Refusal> {
        let game = self.game.as_mut();
        let is_move = || {
            game.as_ref()
                .is_some_and(|game| game.dialogue.is_move(line))
        };
        let commanded = |word| input::is(line, word) && !is_move();
        if commanded(QUIT) {
            self.hang_up();
        } else if commanded(MENU) {
            self.show_menu();
        } else if let (true, Some(game)) = (commanded(HELP), &game) {
            self.screen.say(game.entry.help());
            self.prompt();
        } else if let Some(game) = game {
            let step = game.dialogue.answer(line, &mut self.screen)?;
            self.follow(step);
        } else {
            self.open(line)?;
        }
        Ok(())
    }

    fn start(&mut self, mut game: Game) -> Result<(), Refusal> {
        let step = game.dialogue.begin(&mut self.screen)?;
        self.game = Some(game);
        self.follow(step);
        Ok(())
    }

    fn show_menu(&mut self) {
        if let (Some(_), Some(lang)) = (self.game.take(), self.menu) {
            self.screen.style.lang = lang;
        }
        self.menu = Some(self.screen.style.lang);
        self.screen.style.remarks = true;
        self.screen.say(self.services.menu().clone());
        self.follow(Step::Ask);
    }

    /// Carries out steps until the driver or the player is needed.
    fn follow(&mut self, mut step: Step) {
        loop {
            step = match (step, &mut self.game) {
                (Step::Work(Effort::Trivial), Some(game)) => game
                    .dialogue
                    .work(&Job::default(), &mut self.screen)
                    .expect("nobody else holds this job to cancel it"),
                (Step::Work(effort), _) => return self.need = Need::Work(effort),
                (Step::Become(dialogue), Some(game)) => {
                    game.dialogue = dialogue;
                    let begun = game.dialogue.begin(&mut self.screen);
                    begun.unwrap_or_else(|Refusal(reason)| {
                        self.screen.say(reason);
                        Step::Done
                    })
                }
                (Step::Ask, game) => {
                    if let (None, Some(lang)) = (game, self.menu) {
                        self.screen.style.lang = lang;
                    }
                    self.need = Need::Line;
                    return self.prompt();
                }
                (ending, _) => {
                    if self.menu.is_none() {
                        return self.close(matches!(ending, Step::Failed));
                    }
                    self.game = None;
                    Step::Ask
                }
            }
        }
    }

    fn close(&mut self, exam_failed: bool) {
        self.game = None;
        self.need = Need::Close { exam_failed };
    }
}

fn refuse(fault: BadLine) -> Refusal {
    Refusal::invalid(match fault {
        BadLine::TooLong => text::too_long(LONGEST_LINE),
        BadLine::Undecodable => text::undecodable(),
        BadLine::ControlCharacter => text::control_character(),
    })
}

/// A game on its way to do long work.
pub struct Task {
    game: Game,
    screen: Screen,
}

pub struct Finished(Task, Step);

impl Task {
    pub fn run(mut self, job: &Job) -> Result<Finished, Cancelled> {
        let step = self.game.dialogue.work(job, &mut self.screen)?;
        Ok(Finished(self, step))
    }
}
