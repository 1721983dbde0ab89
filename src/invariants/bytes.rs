//! For any bytes from a client.

use crate::codec::{Codec, Event, LONGEST_LINE};
use crate::dialogue::input::is_unprintable;

/// The events of a whole connection, without the end that follows them, and the replies to it.
pub fn decode<'a>(pieces: impl IntoIterator<Item = &'a [u8]>) -> (Vec<Event>, Vec<u8>) {
    let mut codec = Codec::telnet();
    let pieces = pieces.into_iter().filter(|piece| !piece.is_empty());
    let replies = pieces.flat_map(|piece| codec.decode(piece)).collect();
    codec.decode(&[]);
    assert_eq!(codec.events.pop_back(), Some(Event::End));
    (codec.events.into(), replies)
}

/// The codec yields the same, and only clean lines, however its input is split.
pub fn codec(bytes: &[u8], piece: usize) {
    let whole = decode([bytes]);
    assert_eq!(whole, decode(bytes.chunks(piece.max(1))));
    for event in whole.0 {
        if let Event::Line(Ok(line)) = event {
            assert!(line.chars().count() <= LONGEST_LINE && !line.contains(is_unprintable));
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::{collection::vec, sample::select};

    proptest! {
        #![proptest_config(super::super::seeded(2000))]

        #[test]
        fn the_codec_does_not_care_how_input_is_split(
            bytes in vec(prop_oneof![any::<u8>(), 236_u8.., select(&b"\xff\xff\r\n\0\x1b[\x08a"[..])], 0..200),
            piece in 1..9_usize,
        ) {
            super::codec(&bytes, piece);
        }
    }
}
