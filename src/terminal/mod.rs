//! Drives a conversation on standard input and output.

mod keyboard;
mod progress;

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;

pub use progress::with_progress;

use crate::codec::Event;
use crate::dialogue::{Outcome, Screen};
use crate::job::{Cancelled, Job};
use crate::lobby::{Conversation, FinishedWork, Need, PendingWork};
use keyboard::Keyboard;

/// Plays until the conversation or the input ends. An exam returns its outcome.
pub fn play(mut conversation: Conversation) -> io::Result<Option<Outcome>> {
    let mut keyboard = Keyboard::default();
    loop {
        // Without a menu to return to, Ctrl-C ends the process as usual.
        if conversation.has_menu() {
            keyboard.catch_ctrl_c()?;
        }
        show(conversation.screen())?;
        match conversation.take_need() {
            Need::Close(outcome) => return Ok(outcome),
            Need::Work(_, work) => match run_until_ctrl_c(*work, &keyboard) {
                Ok(finished) => conversation.resume(finished),
                // The keyboard's next event is the Ctrl-C that cancelled the work.
                Err(Cancelled) => conversation.handle(keyboard.next_event()?),
            },
            Need::Event => match keyboard.next_event()? {
                // At the menu there is no game to abandon, so Ctrl-C leaves the program.
                Event::Interrupt if keyboard.catches_ctrl_c() && conversation.is_at_the_menu() => {
                    conversation.handle(Event::End);
                }
                Event::End => {
                    // Ctrl-D echoes no line break, and the shell's prompt needs one.
                    if io::stdin().is_terminal() {
                        conversation.screen().leave_prompt();
                    }
                    show(conversation.screen())?;
                    return Ok(None);
                }
                event => conversation.handle(event),
            },
        }
    }
}

fn show(screen: &mut Screen) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(screen.take().as_bytes())?;
    stdout.flush()?;
    // A closed standard error is no reason to end the game.
    let _ = io::stderr().write_all(screen.take_asides().as_bytes());
    Ok(())
}

fn run_until_ctrl_c(work: PendingWork, keyboard: &Keyboard) -> Result<FinishedWork, Cancelled> {
    let checkpoint = || !keyboard.has_pending_ctrl_c();
    with_progress(|job| {
        let interruptible = Job {
            status: Arc::clone(&job.status),
            parallel: job.parallel,
            checkpoint: Some(&checkpoint),
        };
        work.run(&interruptible)
    })
}
