//! `punkte`: a student's own points and deadlines.

use super::candidate::storage_for;
use super::{TOKEN, text};
use crate::dialogue::input::spelling;
use crate::dialogue::{Dialogue, Refusal, Screen, Step, Text};
use crate::games::Game;
use crate::gradebook::{Card, Gradebook, Mark, Points, Token};

pub const POINTS: Game = Game {
    names: &["punkte", "points"],
    summary: text::points_summary,
    rules: text::points_rules,
    subjects: &[],
    keys: &[TOKEN],
    is_listed: |shared| shared.gradebook.is_some(),
    start: |keys, shared| {
        let gradebook = shared
            .gradebook
            .clone()
            .ok_or_else(|| Refusal::invalid(text::no_points_here()))?;
        let token = keys
            .text(TOKEN)
            .ok_or_else(|| Refusal::invalid(text::token_needed()))?;
        Ok(Box::new(Enquiry {
            gradebook,
            token: token.into(),
        }))
    },
};

struct Enquiry {
    gradebook: Gradebook,
    token: Token,
}

impl Dialogue for Enquiry {
    fn begin(&mut self, _: &mut Screen) -> Result<Step, Refusal> {
        let gradebook = self.gradebook.queued();
        Ok(Step::work(
            storage_for(&self.token),
            move |enquiry: &mut Self, _, out| {
                let holder = gradebook.holder(&enquiry.token);
                out.say(
                    match holder.and_then(|id| id.map(|id| gradebook.card(&id)).transpose()) {
                        Ok(Some(card)) => show(&card),
                        Ok(None) => Refusal::invalid(text::token_not_known()).line(),
                        Err(cause) => {
                            tracing::error!("cannot look up a student's points: {cause}");
                            text::unreadable()
                        }
                    },
                );
                Ok(Step::Done)
            },
        ))
    }
}

fn show(card: &Card) -> Text {
    let most = card.marks.iter().map(|mark| mark.task.points).sum();
    let total = text::total_points(number(card.total().unwrap_or_default()), number(most));
    Text::join(card.marks.iter().map(row).chain([total]), "\n")
}

fn row(mark: &Mark) -> Text {
    let state = match (mark.grade, mark.first_pass) {
        (Some(_), _) => text::graded(),
        (None, None) => text::still_open(),
        _ if mark.is_late() => text::passed_late(),
        _ => text::passed_in_time(),
    };
    let points = mark
        .points()
        .map_or_else(|| Text::new(|_| "-".into()), number);
    let line = text::task_points(
        spelling(mark.task.names),
        points,
        number(mark.task.points),
        state,
    );
    Text::join(
        [line].into_iter().chain(
            mark.task
                .deadline
                .map(|deadline| text::deadline(&deadline.local())),
        ),
        "; ",
    )
}

fn number(points: Points) -> Text {
    Text::decimal(&points.to_string())
}
