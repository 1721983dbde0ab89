//! What holds for any lines that a player types.

use std::sync::Arc;

use super::decode;
use crate::codec::{Event, typed_line};
use crate::dialogue::{Style, WorkKind};
use crate::games::Shared;
use crate::job::Job;
use crate::lobby::{Catalogue, Conversation, GAMES, Need};
use crate::strings::is_unprintable;

/// A computation that needs more memory than this would take the time that further inputs should get.
const MOST_MEMORY: u64 = 4 << 20;

/// Beside every game as it starts without keys, these reach the other prompts that read input.
const START_LINES: &[&str] = &[
    "muenzen tisch=a anzahl=5",
    "mastermind farben=3 stellen=3 wiederholung=j weiss=j strategie=minimax",
    "assistent farben=4 stellen=3 wiederholung=j weiss=j",
    "assistent symbole=12X4 stellen=3 wiederholung=n weiss=n strategie=optimal",
    "geheimcode farben=14",
    "geheimcode farben=3 stellen=2 auswertung=ja",
    "assistent symbole=rot,rosa,weiß stellen=2 wiederholung=n vorschlaege=frei weiss=j",
    "pruefung donau",
];

/// Any start line, even one that no codec has cleaned, starts or is refused in one line.
pub fn start_line(line: &str) {
    let mut conversation = conversation();
    let opened = conversation.open(line);
    if let Err(refusal) = &opened {
        conversation.screen().say(refusal.line());
    }
    let text = output(&mut conversation);
    assert!(opened.is_ok() || text.lines().count() == 1, "{text}");
}

/// Whatever clues the assistant takes from a line, their history reads back as the same clues.
pub fn clue(line: &str) {
    let line = line.replace(char::is_control, " ");
    for board in ["brett=klassisch", "brett=klassisch symbole=123456"] {
        if let Some(history) = history_after(board, &[&line]) {
            let entries: Vec<&str> = history.lines().collect();
            assert_eq!(history_after(board, &entries).as_ref(), Some(&history));
        }
    }
}

/// The assistant's history after these `lines`, or `None` if one of them enters nothing.
fn history_after(board: &str, lines: &[&str]) -> Option<String> {
    let mut conversation = conversation();
    conversation.open(&format!("assistent {board}")).unwrap();
    reply(&mut conversation)?;
    for line in lines {
        conversation.handle(typed_line(line));
        if !reply(&mut conversation)?.starts_with("Noch möglich") {
            return None;
        }
    }
    conversation.handle(typed_line("verlauf"));
    Some(
        reply(&mut conversation)?
            .strip_suffix("Befehl? ")?
            .to_owned(),
    )
}

/// Any line to a game gets an answer. A refusal is one line, and then the prompt.
pub fn game_input(game: usize, bytes: &[u8]) {
    let listed = GAMES.iter().filter(|game| (game.is_listed)(&shared()));
    let mut start_lines: Vec<&str> = listed.map(|game| game.names[0]).collect();
    start_lines.extend(START_LINES);
    let start_line = start_lines[game % start_lines.len()];
    let mut conversation = conversation();
    conversation.open(&format!("{start_line} seed=1")).unwrap();

    // An exam passes over an empty line, so such a line would get no answer.
    let is_exam = start_line.starts_with("pruefung");
    let (events, _) = decode([bytes]);
    let mut lines = events.into_iter().filter(|event| match event {
        Event::Line(Ok(line)) => !(is_exam && line.trim().is_empty()),
        Event::Line(Err(_)) => true,
        _ => false,
    });
    let mut is_at_a_table = false;
    while let Some(text) = reply(&mut conversation) {
        // Only a player at a table is ever left without a prompt.
        is_at_a_table |=
            text.contains("Warte auf einen Gegner") || text.contains("Waiting for an opponent");
        let ends_in_a_prompt = text.trim_end_matches('\n').ends_with(' ');
        assert!(
            !text.is_empty() && (is_at_a_table || ends_in_a_prompt),
            "{text:?}"
        );
        if text.starts_with("Ungültige Eingabe: ") && !text.contains("Nicht bestanden: ") {
            assert_eq!(text.matches('\n').count(), 1, "{text}");
        }
        let Some(line) = lines.next() else { return };
        conversation.handle(line);
    }
}

/// Does the conversation's work, and returns what it says before it wants the next line.
/// Returns `None` if it ends, or asks for too large a computation.
fn reply(conversation: &mut Conversation) -> Option<String> {
    loop {
        match conversation.take_need() {
            Need::Event => return Some(output(conversation)),
            Need::Work(WorkKind::Computation(cost), work) if cost.memory <= MOST_MEMORY => {
                conversation.resume(work.run(&Job::default()).unwrap());
            }
            _ => {
                output(conversation);
                return None;
            }
        }
    }
}

fn shared() -> Shared {
    Shared {
        tables: Some(Default::default()),
        ..Shared::alone(1 << 16)
    }
}

pub(super) fn conversation() -> Conversation {
    Conversation::new(Arc::new(Catalogue::new(GAMES, shared())), Style::default())
}

/// Takes what the player reads. It must hold nothing that a terminal would obey, and only a prompt may be unterminated.
fn output(conversation: &mut Conversation) -> String {
    let text = conversation.screen().take();
    assert!(
        !text.contains(|c| is_unprintable(c) && c != '\n' && c != '\x07'),
        "{text:?}"
    );
    assert!(text.is_empty() || text.ends_with(['\n', ' ']), "{text:?}");
    text
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::{seeded, soup};
    use super::*;

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn any_clue_is_read_back_or_refused(words in soup(6, &[" ", " ", " ", ""])) {
            clue(&String::from_utf8_lossy(&words));
        }

        #[test]
        fn any_start_line_is_taken_or_refused(game in 0..=GAMES.len() + 1, keys in soup(5, &[" ", "=", "=", ""])) {
            start_line(&format!("{game} {}", String::from_utf8_lossy(&keys)));
        }
    }

    proptest! {
        #![proptest_config(seeded(400))]

        #[test]
        fn any_input_to_a_game_is_answered(game in 0..GAMES.len() + START_LINES.len(), bytes in soup(60, &["\n", "\n", "\n", " ", ""])) {
            game_input(game, &bytes);
        }
    }
}
