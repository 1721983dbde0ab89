//! For any lines that a player types.

use std::sync::Arc;

use super::decode;
use crate::check::exam::{Examiner, Said};
use crate::codec::Event;
use crate::dialogue::input::is_unprintable;
use crate::dialogue::{Style, WorkKind};
use crate::games::Shared;
use crate::job::Job;
use crate::lobby::{Catalogue, Conversation, GAMES, Need};

/// Larger computations would take the time that more inputs should get.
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
    let refused = conversation
        .open(line)
        .map_err(|refusal| conversation.screen().say(refusal.line()))
        .is_err();
    let text = output(&mut conversation);
    assert!(!refused || text.lines().count() == 1, "{text}");
}

/// Any line is a clue that the history writes so that it reads the same, or is refused in one line.
pub fn clue(line: &str) {
    let entered = |line: &str| {
        let start_line = "assistent brett=klassisch zeilen=ja";
        let (mut assistant, _) = Examiner::here(Box::new(conversation()), start_line).unwrap();
        let mut tell = |line| match assistant.tell(line) {
            Ok(Said::Question(lines)) => lines,
            _ => String::new(),
        };
        tell(line)
            .starts_with("Noch möglich")
            .then(|| tell("verlauf"))
    };
    if let Some(history) = entered(&line.replace(char::is_control, " ")) {
        assert_eq!(entered(history.lines().next().unwrap()), Some(history));
    }
}

/// Any line to a game gets an answer. A refusal is one line, and then the prompt.
pub fn game_input(game: usize, bytes: &[u8]) {
    let mut conversation = conversation();
    let plain = GAMES
        .iter()
        .filter(|game| (game.is_listed)(&shared()))
        .map(|game| game.names[0]);
    let start_line = plain
        .chain(START_LINES.iter().copied())
        .cycle()
        .nth(game)
        .unwrap();
    conversation.open(&format!("{start_line} seed=1")).unwrap();
    let mut lines = decode([bytes]).0
        .into_iter()
        .filter(|event| {
 // An exam passes over an empty line.
 matches!(event, Event::Line(line) if !start_line.starts_with("pruefung") || line.as_ref().map_or(true, |line| !line.trim().is_empty())) });
    let mut at_a_table = false;
    loop {
        match conversation.take_need() {
            Need::Work(WorkKind::Computation(cost), work) if cost.memory <= MOST_MEMORY => {
                conversation.resume(work.run(&Job::default()).unwrap());
                continue;
            }
            Need::Event => {}
            _ => return drop(output(&mut conversation)),
        }
        let text = output(&mut conversation);
        // Only a player at a table is ever left without a prompt.
        at_a_table |=
            text.contains("Warte auf einen Gegner") || text.contains("Waiting for an opponent");
        assert!(
            !text.is_empty() && (at_a_table || text.trim_end_matches('\n').ends_with(' ')),
            "{text:?}"
        );
        if text.starts_with("Ungültige Eingabe: ") && !text.contains("Nicht bestanden: ") {
            assert_eq!(text.matches('\n').count(), 1, "{text}");
        }
        let Some(line) = lines.next() else { return };
        conversation.handle(line);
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

/// What the player reads: nothing for a terminal to obey, and only a prompt unterminated.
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
