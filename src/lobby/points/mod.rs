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
    let Some(token) = keys.text(TOKEN) else {
        return Err(Refusal::invalid(text::token_needed()));
    };
    Ok(Box::new(Enquiry {
        gradebook: gradebook.clone(),
        token: token.into(),
    }))
}

struct Enquiry {
    gradebook: Gradebook,
    token: Token,
}

impl Dialogue for Enquiry {
    fn begin(&mut self, _: &mut Screen) -> Result<Step, Refusal> {
        self.gradebook = self.gradebook.queued();
        Ok(Step::Work(storage_for(&self.token)))
    }

    fn work(&mut self, _: &Job, out: &mut Screen) -> WorkResult {
        match self.card() {
            Ok(Some(card)) => show(&card, out),
            Ok(None) => out.say(Refusal::invalid(text::token_not_known()).line()),
            Err(cause) => {
                tracing::error!("cannot look up a student's points: {cause}");
                out.say(text::unreadable());
            }
        }
        Ok(Step::Done)
    }
}

impl Enquiry {
    /// The card of the token's holder, or `None` if nobody holds it.
    fn card(&self) -> Result<Option<Card>, gradebook::Error> {
        match self.gradebook.holder(&self.token)? {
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
