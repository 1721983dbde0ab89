use super::*;
use crate::invariants::decode;

fn line(text: &str) -> Event {
    Event::Line(Ok(text.to_owned()))
}

fn bad(fault: BadLine) -> Event {
    Event::Line(Err(fault))
}

/// Decodes `bytes` at once and byte by byte.
#[track_caller]
fn assert_decodes(bytes: &[u8], expected: &[Event]) {
    assert_eq!(decode([bytes]), expected);
    assert_eq!(decode(bytes.chunks(1)), expected);
}

#[test]
fn every_line_ending_ends_one_line() {
    assert_decodes(
        b"a\r\nb\nc\r\0d\re\n\nlast",
        &["a", "b", "c", "d", "e", "", "last"].map(line),
    );
}

#[test]
fn a_bare_carriage_return_is_answered_at_once() {
    let decoded = Codec::telnet().decode(&mut BytesMut::from("a\r"));
    assert_eq!(decoded.unwrap(), Some(line("a")));
}

#[test]
fn a_line_takes_its_whole_ending_along() {
    let mut bytes = BytesMut::from("a\r\n");
    assert_eq!(Codec::telnet().decode(&mut bytes).unwrap(), Some(line("a")));
    assert!(bytes.is_empty());
}

#[test]
fn offers_and_requests_are_refused_and_refusals_are_not_answered() {
    assert_decodes(
        b"1\xff\xfb\x1f\xff\xfd\x01\xff\xfc\x03\xff\xfe\x037\n",
        &[
            Event::Negotiation(*b"\xff\xfe\x1f"),
            Event::Negotiation(*b"\xff\xfc\x01"),
            line("17"),
        ],
    );
}

#[test]
fn subnegotiations_are_skipped() {
    assert_decodes(b"1\xff\xfa\x1f\n\xff\xff\xf0x\xff\xf07\n", &[line("17")]);
}

#[test]
fn an_endless_subnegotiation_is_cut_off() {
    let bytes = [b"\xff\xfa", &[b'x'; 1500][..], b"\n17\n"].concat();
    assert_decodes(&bytes, &[bad(BadLine::Undecodable), line("17")]);
}

#[test]
fn signals_discard_the_half_typed_line() {
    assert_decodes(
        b"1\xff\xf42\xff\xed3\xff\xf34\x035\n",
        &[
            Event::Interrupt,
            Event::Attention,
            Event::Attention,
            Event::Interrupt,
            line("5"),
        ],
    );
}

#[test]
fn the_end_of_input_comes_after_the_last_line() {
    assert_decodes(b"1\n\x04", &[line("1"), Event::End]);
    assert_decodes(b"17\xff\xec", &[line("17"), Event::End]);
}

#[test]
fn editing_keys_edit() {
    assert_decodes(
        b"13\x082\r\n\x7fa\xc3\xa4\x7f\nb\xe4\x08\n1\x1b[A\x1b[1;5C\x1bOP2\nx\x15y\xff\xf2\n\x1b[\n",
        &["12", "a", "b", "12", "y", ""].map(line),
    );
}

#[test]
fn code_pages_and_a_byte_order_mark_are_understood() {
    assert_decodes(
        b"\xef\xbb\xbfbits\nm\xfcnzen\nm\x81nzen\n\xe4\xf6\xfc\xdf\n\x84\x94\x81\xe1\n",
        &["bits", "münzen", "münzen", "äöüß", "äöüß"].map(line),
    );
}

#[test]
fn a_bad_line_spoils_only_itself() {
    assert_decodes(
        b"\xc3a\n\xffa\n\xff\xff\n1\x072\n\xc2\x9b2J\nok\n",
        &[
            bad(BadLine::Undecodable),
            bad(BadLine::Undecodable),
            bad(BadLine::Undecodable),
            bad(BadLine::ControlCharacter),
            bad(BadLine::ControlCharacter),
            line("ok"),
        ],
    );
}

#[test]
fn a_line_holds_1024_bytes_and_no_more() {
    let longest = "x".repeat(1024);
    assert_decodes(
        format!("{longest}\r\n{longest}x\r\nok\n").as_bytes(),
        &[line(&longest), bad(BadLine::TooLong), line("ok")],
    );
}

#[test]
fn a_web_request_is_recognised_however_long_it_is() {
    for path in [String::new(), "x".repeat(5000)] {
        let request = format!("POST /{path} HTTP/1.1\r\n");
        assert_eq!(decode([request.as_bytes()])[0], Event::Browser);
    }
    assert_decodes(b"1\nGET /\n", &[line("1"), line("GET /")]);
}
