//! `punkte`: a student's own points, comments and deadlines.

mod text;

use crate::dialogue::{Dialogue, Keys, Refusal, Screen, Started, Step, Text, WorkResult};
use crate::exam::{TOKEN, storage_for};
use crate::games::{Game, Shared};
use crate::gradebook::{self, Card, Gradebook, Mark, Points, Token};
use crate::job::Job;

pub const GAME: Game = Game {
    names: &["punkte", "points"],
    summary: text::summary,
    rules: |_| text::rules(),
    subjects: Vec::new,
    keys: &[TOKEN],
    is_listed: |_| false,
    start: |_, _| Err(Refusal::invalid(text::no_points_here())),
};

pub fn start_with(gradebook: &Gradebook, keys: &Keys, _: &Shared) -> Started {
    let token = keys.text(TOKEN).map(Token::from);
    Ok(Box::new(Enquiry {
        gradebook: gradebook.clone(),
        asks_for_the_token: token.is_none(),
        token,
    }))
}

struct Enquiry {
    gradebook: Gradebook,
    /// This is `None` until the player has given one.
    token: Option<Token>,
    asks_for_the_token: bool,
}

impl Dialogue for Enquiry {
    fn begin(&mut self, _: &mut Screen) -> Result<Step, Refusal> {
        Ok(self.look_up())
    }

    fn prompt(&self) -> Option<Text> {
        Some(text::ask_token())
    }

    fn answer(&mut self, line: &str, _: &mut Screen) -> Result<Step, Refusal> {
        // A player may type `token=` before it, as on a start line.
        let (_, keys) = Keys::split(line);
        let typed = keys.text(TOKEN).unwrap_or(line);
        if typed.is_empty() {
            return Err(Refusal::invalid(text::token_needed()));
        }
        self.token = Some(typed.into());
        Ok(self.look_up())
    }

    fn work(&mut self, _: &Job, out: &mut Screen) -> WorkResult {
        match self.card() {
            Ok(Some(card)) => show(&card, out),
            Ok(None) => {
                out.say(Refusal::invalid(text::token_not_known()).line());
                if self.asks_for_the_token {
                    return Ok(Step::Ask);
                }
            }
            Err(cause) => {
                tracing::error!("cannot look up a student's points: {cause}");
                out.say(text::unreadable());
            }
        }
        Ok(Step::Done)
    }
}

impl Enquiry {
    /// Asks for the token, or for the work that looks it up.
    fn look_up(&mut self) -> Step {
        let Some(token) = &self.token else {
            return Step::Ask;
        };
        self.gradebook = self.gradebook.queued();
        Step::Work(storage_for(token))
    }

    /// The card of the token's holder, or `None` if nobody holds it.
    fn card(&self) -> Result<Option<Card>, gradebook::Error> {
        let token = self.token.as_ref().expect("the work waits for a token");
        match self.gradebook.holder(token)? {
            Some(id) => self.gradebook.card(&id).map(Some),
            None => Ok(None),
        }
    }
}

fn show(card: &Card, out: &mut Screen) {
    for mark in &card.marks {
        out.say(task_line(mark));
        if let Some(comment) = mark.comment() {
            out.say(text::comment(comment.as_str()));
        }
    }
    let most = card.marks.iter().map(|mark| mark.assignment.points).sum();
    out.say(text::total_points(number(card.total()), number(most)));
}

fn task_line(mark: &Mark) -> Text {
    let state = match (mark.grade(), mark.first_pass) {
        (Some(_), _) => text::graded(),
        (None, None) => text::still_open(),
        (None, Some(_)) if mark.has_passed_late() => text::passed_late(),
        (None, Some(_)) => text::passed_in_time(),
    };
    let points = match mark.points() {
        Some(points) => number(points),
        None => Text::new(|_| "-".into()),
    };
    let task = mark.assignment.task.spelling();
    let line = text::task_points(task, points, number(mark.assignment.points), state);
    let deadline = match mark.deadline() {
        None => return line,
        Some(deadline) if mark.is_extended() => text::extended_deadline(&deadline.local()),
        Some(deadline) => text::deadline(&deadline.local()),
    };
    Text::join([line, deadline], "; ")
}

fn number(points: Points) -> Text {
    Text::decimal(&points.to_string())
}
