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
    assert_eq!(decode([bytes]).0, expected);
    assert_eq!(decode(bytes.chunks(1)).0, expected);
}

#[test]
fn every_line_ending_ends_one_line() {
    assert_decodes(
        b"a\r\nb\nc\r\0d\re\n\nlast",
        &["a", "b", "c", "d", "e", "", "last"].map(line),
    );
}

#[test]
fn an_empty_line_is_one_line_with_every_ending() {
    for ending in ["\r\n", "\n", "\r\0", "\r", "\n\r"] {
        let lines = ["a", "", "", "b"];
        let bytes = lines.join(ending) + ending;
        assert_decodes(bytes.as_bytes(), &lines.map(line));
    }
}

/// The frames that `bytes` complete while the input goes on.
fn frames(codec: &mut LineCodec, bytes: &[u8]) -> Vec<Frame> {
    let mut input = BytesMut::from(bytes);
    let frames = std::iter::from_fn(|| codec.decode(&mut input).unwrap());
    frames.filter(|frame| *frame != Frame::Incomplete).collect()
}

#[test]
fn a_bare_carriage_return_is_answered_at_once() {
    let mut codec = LineCodec::telnet();
    assert_eq!(frames(&mut codec, b"a\r"), [Frame::Event(line("a"))]);
}

#[test]
fn a_telnet_signal_comes_after_the_answer_to_its_timing_mark() {
    let mut codec = LineCodec::telnet();
    assert_eq!(frames(&mut codec, b"\xff\xf4\xff\xfd"), []);
    assert_eq!(codec.timeout(), Some(TIMING_MARK_TIMEOUT));
    let answer = Frame::TelnetReply(*b"\xff\xfc\x06");
    let interrupt = Frame::Event(Event::Interrupt);
    assert_eq!(frames(&mut codec, b"\x06"), [answer, interrupt]);
    assert_eq!(codec.timeout(), None);
}

#[test]
fn a_signal_without_a_timing_mark_is_not_lost() {
    let mut codec = LineCodec::telnet();
    let interrupt = [Frame::Event(Event::Interrupt)];
    assert_eq!(frames(&mut codec, b"\x03"), interrupt);
    assert_eq!(frames(&mut codec, b"\xff\xf41"), interrupt);
    assert_eq!(frames(&mut codec, b"\xff\xf4"), []);
    assert_eq!(codec.time_out(), Event::Interrupt);
    assert_eq!(codec.timeout(), None);
}

#[test]
fn puttys_raw_keys_are_signals_but_not_on_standard_input() {
    assert_decodes(
        b"1\x1a2\x1c3\n",
        &[Event::Attention, Event::Attention, line("3")],
    );
    assert_eq!(
        frames(&mut LineCodec::default(), b"1\x1a2\n"),
        [Frame::Event(bad(BadLine::ControlCharacter))]
    );
}

#[test]
fn a_byte_that_telnet_took_for_a_signal_is_put_back() {
    assert_decodes(
        b"M\xc3\xff\xf3NZEN\n\xe2\x80\xff\xf3\xc3\xff\xed\xc3\xff\xf4\n\xe4\xff\xf4",
        &[line("MÜNZEN"), line("“ÚÃ"), Event::Interrupt],
    );
}

#[test]
fn arrow_keys_spoil_a_line_that_they_were_meant_to_correct() {
    assert_decodes(
        b"12\x1b[D3\n1\x1bOD\x15ok\n",
        &[bad(BadLine::Edited), line("ok")],
    );
}

#[test]
fn offers_and_requests_are_refused_and_refusals_are_not_answered() {
    let (events, replies) = decode([&b"1\xff\xfb\x1f\xff\xfd\x01\xff\xfc\x03\xff\xfe\x037\n"[..]]);
    assert_eq!(events, [line("17")]);
    assert_eq!(replies, b"\xff\xfe\x1f\xff\xfc\x01");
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
    assert_decodes(b"1\x047\n", &[bad(BadLine::ControlCharacter)]);
}

#[test]
fn each_unfinished_line_stalls_once() {
    let mut codec = LineCodec::telnet();
    for _ in 0..2 {
        assert_eq!(codec.timeout(), None);
        frames(&mut codec, b"1");
        assert_eq!(codec.timeout(), Some(STALL_TIMEOUT));
        assert_eq!(codec.time_out(), Event::Stalled);
        frames(&mut codec, b"7");
        assert_eq!(codec.timeout(), None);
        frames(&mut codec, b"\n");
    }
}

#[test]
fn editing_keys_edit() {
    assert_decodes(
        b"13\x082\r\n\x7fa\xc3\xa4\x7f\nb\xe4\x08\n\x1b[A\x1b[1;5C\x1bOP12\nx\x15y\xff\xf2\n\x1b[\n",
        &["12", "a", "b", "12", "y", ""].map(line),
    );
    assert_decodes(
        b"13\xff\xf72\nx\xff\xf8y\na\tb\n",
        &["12", "y", "a b"].map(line),
    );
}

#[test]
fn code_pages_and_a_byte_order_mark_are_understood() {
    assert_decodes(
        b"\xef\xbb\xbfbits\nm\xfcnzen\nm\x81nzen\n\xe4\xf6\xfc\xdf\n\x84\x94\x81\xe1\n",
        &["bits", "münzen", "münzen", "äöüß", "äöüß"].map(line),
    );
    assert_decodes(b"\xc4\xd6\xdc\n\x8e\x99\x9a\n", &["ÄÖÜ"; 2].map(line));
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
        assert_eq!(decode([request.as_bytes()]).0[0], Event::Browser);
    }
    assert_decodes(b"1\nGET /\n", &[line("1"), line("GET /")]);
}
