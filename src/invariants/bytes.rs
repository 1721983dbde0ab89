//! What holds for any bytes from a client.

use tokio_util::bytes::BytesMut;
use tokio_util::codec::Decoder;

use crate::codec::{Event, Frame, LONGEST_LINE, LineCodec};
use crate::strings::is_unprintable;

/// Decodes a whole connection. Returns its events, and the bytes of our telnet replies.
pub fn decode<'a>(pieces: impl IntoIterator<Item = &'a [u8]>) -> (Vec<Event>, Vec<u8>) {
    let mut codec = LineCodec::telnet();
    let mut input = BytesMut::new();
    let mut frames = Vec::new();
    for piece in pieces {
        input.extend_from_slice(piece);
        frames.extend(std::iter::from_fn(|| codec.decode(&mut input).unwrap()));
    }
    frames.extend(std::iter::from_fn(|| codec.decode_eof(&mut input).unwrap()));

    let mut events = Vec::new();
    let mut replies = Vec::new();
    for frame in frames {
        match frame {
            Frame::Event(event) => events.push(event),
            Frame::TelnetReply(reply) => replies.extend(reply),
            Frame::Incomplete => {}
        }
    }
    (events, replies)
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
