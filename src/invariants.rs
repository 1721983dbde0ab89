//! What must hold for any input at all. The property tests below and the
//! targets in `fuzz/` run the same checks; a release build has none of this.

use std::sync::Arc;

use bytes::BytesMut;
use tokio_util::codec::Decoder;

use crate::codec::{Codec, Event, LONGEST_LINE};
use crate::dialogue::input::is_unprintable;
use crate::dialogue::{Effort, MemoryBudget, Style};
use crate::games::coins::Tables;
use crate::gradebook::roster;
use crate::lobby::{Conversation, Need, Services};

/// Between them, these reach every prompt that reads input.
const GAMES: [&str; 11] = [
    "bits seed=1",
    "bitknacker",
    "donau",
    "muenzen",
    "muenzen tisch=a anzahl=5",
    "mastermind seed=1",
    "mastermind farben=3 stellen=3 wiederholung=j weiss=j strategie=minimax",
    "assistent farben=4 stellen=3 wiederholung=j weiss=j seed=1",
    "assistent symbole=12X4 stellen=3 wiederholung=n weiss=n strategie=optimal",
    "geheimcode farben=14 seed=1",
    "pruefung bits seed=1",
];

pub(crate) fn decode<'a>(pieces: impl IntoIterator<Item = &'a [u8]>) -> Vec<Event> {
    let (mut codec, mut unread, mut events) = (Codec::telnet(), BytesMut::new(), Vec::new());
    for piece in pieces {
        unread.extend_from_slice(piece);
        events.extend(std::iter::from_fn(|| codec.decode(&mut unread).unwrap()));
        assert!(unread.is_empty(), "the codec leaves nothing to pile up");
    }
    events.extend(codec.decode_eof(&mut unread).unwrap());
    events
}

/// The codec yields the same, and only clean lines, however its input is split.
pub fn codec(bytes: &[u8], piece: usize) {
    let events = decode([bytes]);
    assert_eq!(events, decode(bytes.chunks(piece.max(1))));
    for event in events {
        if let Event::Line(Ok(line)) = event {
            assert!(line.chars().count() <= LONGEST_LINE && !line.contains(is_unprintable));
        }
    }
}

/// Any start line, even one that no codec has cleaned, starts or is refused in one line.
pub fn start_line(line: &str) {
    let mut conversation = conversation();
    let refused = conversation
        .open(line)
        .map_err(|refusal| conversation.screen().say(refusal.0))
        .is_err();
    let text = output(&mut conversation);
    assert!(!refused || text.lines().count() == 1, "{text}");
}

/// Any input to a game gets an answer. A refusal is one line, and then a prompt.
pub fn game_input(game: usize, bytes: &[u8]) {
    let mut conversation = conversation();
    conversation.open(GAMES[game % GAMES.len()]).unwrap();
    let mut lines = decode([bytes]).into_iter();
    loop {
        let text = output(&mut conversation);
        if text.starts_with("Ungültige Eingabe: ") && !text.contains("Nicht bestanden: ") {
            assert_eq!(text.matches('\n').count(), 1, "{text}");
        }
        match conversation.need() {
            Need::Work(Effort::Light) => {
                let finished = conversation.take_task().run(&Default::default());
                conversation.finish(finished.unwrap());
            }
            Need::Line => match lines.next() {
                Some(Event::Line(line)) => conversation.line(line),
                _ => return,
            },
            _ => return,
        }
    }
}

/// A class list yields clean, distinct students, or one line that says why not.
pub fn class_list(bytes: &[u8]) {
    match roster::read(bytes) {
        Err(error) => assert!(!error.to_string().contains(is_unprintable)),
        Ok(students) => {
            assert!(students.is_sorted_by(|a, b| a.line < b.line));
            for roster::Student { id, name, .. } in students {
                assert!(
                    !id.is_empty() && !name.is_empty() && !(id + &name).contains(is_unprintable)
                );
            }
        }
    }
}

fn conversation() -> Conversation {
    let mut services = Services::new(MemoryBudget::new(1 << 16, 1 << 16));
    services.tables = Some(Tables::default());
    Conversation::new(Arc::new(services), Style::default())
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

/// The same `cases` on every run, so that a failure can be repeated.
#[cfg(test)]
pub(crate) fn seeded(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(2323),
        failure_persistence: None,
        ..Default::default()
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::sample::select;

    use super::*;

    /// Mostly words of the fuzzers' dictionary, since random bytes alone get nowhere.
    fn soup(most: usize, glue: &'static [&'static str]) -> impl Strategy<Value = Vec<u8>> {
        let dictionary = include_str!("../.fuzz/words.dict").lines();
        let words: Vec<&str> = dictionary
            .filter_map(|line| line.strip_prefix('"')?.strip_suffix('"'))
            .collect();
        let word = prop_oneof![
            12 => select(words).prop_map(Vec::from),
            6 => "[0-4]|[A-D]{3}".prop_map(Vec::from),
            1 => "\\PC{0,3}".prop_map(Vec::from),
            1 => vec(any::<u8>(), 0..3),
        ];
        let glued = (word, select(glue)).prop_map(|(word, glue)| [word, glue.into()].concat());
        vec(glued, 0..most).prop_map(|words| words.concat())
    }

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn the_codec_does_not_care_how_input_is_split(
            bytes in vec(prop_oneof![any::<u8>(), 236_u8.., select(&b"\xff\xff\r\n\0\x1b[\x08a"[..])], 0..200),
            piece in 1..9_usize,
        ) {
            codec(&bytes, piece);
        }

        #[test]
        fn any_start_line_is_taken_or_refused(game in 0..12, keys in soup(5, &[" ", "=", "=", ""])) {
            start_line(&format!("{game} {}", String::from_utf8_lossy(&keys)));
        }

        #[test]
        fn any_class_list_is_read_or_refused(header in select(&["", "id,name\n", "Vorname;Name;ID\n"][..]), rows in soup(9, &[",", ";", "\n", "\""])) {
            class_list(&[header.as_bytes(), &rows].concat());
        }
    }

    proptest! {
        #![proptest_config(seeded(400))]

        #[test]
        fn any_input_to_a_game_is_answered(game in 0..GAMES.len(), bytes in soup(60, &["\n", "\n", "\n", " ", ""])) {
            game_input(game, &bytes);
        }
    }
}
