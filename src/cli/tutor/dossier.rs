//! All that the gradebook knows of one student, in words for their tutor.

use crate::gradebook::{Dossier, Mark, Standing};

pub fn describe(Dossier { card, exams }: &Dossier) -> Vec<String> {
    let mut lines = vec![format!(
        "{} ({}): {} points",
        card.id,
        card.name,
        card.total().unwrap_or_default()
    )];
    lines.extend(card.marks.iter().map(task));
    for (standing, failure) in exams {
        lines.push(exam(standing));
        lines.extend(
            failure
                .iter()
                .flat_map(|report| report.lines())
                .map(|line| format!("  | {line}")),
        );
    }
    lines
}

/// For a student who has been removed: what went, and how to enter it again.
pub fn obituary(Dossier { card, exams }: &Dossier) -> Vec<String> {
    let mut lines = vec![format!(
        "removed {} ({}) and their results",
        card.id, card.name
    )];
    lines.extend(exams.iter().map(|(standing, _)| exam(standing)));
    let id = shell_word(&card.id);
    let again = |mark: &Mark| {
        Some(format!(
            "{}; to enter it again: spield grade {} {} {}",
            task(mark),
            id,
            mark.task.names[0],
            mark.points()?
        ))
    };
    lines.extend(card.marks.iter().filter_map(again));
    lines
}

fn task(mark: &Mark) -> String {
    let source = match mark.grade {
        Some(_) => ", your grade",
        None if mark.is_late() => ", passed late",
        None => "",
    };
    let points = mark
        .points()
        .map_or("-".into(), |points| points.to_string());
    format!(
        "task {}: {points} of {}{source}",
        mark.task.names[0], mark.task.points
    )
}

fn exam(standing: &Standing) -> String {
    let mut line = format!("exam {}: attempts {}", standing.exam, standing.attempts);
    line.extend(
        standing
            .last_attempt
            .map(|time| format!(", the last on {}", time.local())),
    );
    line.extend(
        standing
            .first_pass
            .map(|time| format!(", passed on {}", time.local())),
    );
    line.extend(
        standing
            .best
            .map(|best| format!(", total {}, maximum {}", best.total, best.maximum)),
    );
    line
}

/// Quotes `text` if a shell would not take it as it is.
fn shell_word(text: &str) -> String {
    let is_plain = |character: char| character.is_alphanumeric() || "-_.@/+".contains(character);
    if text.chars().all(is_plain) {
        text.to_owned()
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}
