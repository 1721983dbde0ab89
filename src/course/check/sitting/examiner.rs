//! Whoever holds an exam: this process, or a daemon.

use std::io;

use super::daemon::Daemon;
use super::said::{Ruling, Said};
use crate::codec::typed_line;
use crate::dialogue::Refusal;
use crate::job::Job;
use crate::lobby::{Conversation, Need};

pub enum Examiner {
    Here(Box<Conversation>),
    Daemon(Daemon),
}

impl Examiner {
    pub fn here(
        mut conversation: Box<Conversation>,
        start_line: &str,
    ) -> Result<(Self, Said), Refusal> {
        conversation.open(start_line)?;
        let said = settle(&mut conversation);
        Ok((Self::Here(conversation), said))
    }

    pub fn tell(&mut self, line: &str) -> io::Result<Said> {
        match self {
            Self::Here(conversation) => {
                conversation.handle(typed_line(line));
                Ok(settle(conversation))
            }
            Self::Daemon(daemon) => daemon.tell(line),
        }
    }
}

/// Runs the conversation's work until it wants a line or is over.
fn settle(conversation: &mut Conversation) -> Said {
    let mut earlier_lines = String::new();
    loop {
        let lines = conversation.screen().take();
        match conversation.take_need() {
            Need::Work(_, work) => {
                earlier_lines.push_str(&lines);
                let worked = work.run(&Job::default());
                conversation.resume(worked.expect("nobody else holds this job"));
            }
            Need::Event => return Said::Question(earlier_lines + &lines),
            // An exam's last piece of work writes its verdict, and nothing else.
            Need::Close(Some(outcome)) => {
                return Said::Verdict(Ruling {
                    outcome,
                    report: lines,
                    is_saved: false,
                });
            }
            Need::Close(None) => return Said::Nothing(earlier_lines + &lines),
        }
    }
}
