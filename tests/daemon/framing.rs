//! What real clients send, byte by byte.

use crate::support::{Client, Daemon, GUESS, MENU, status_of};

const HINT: &str = "Hinweis fuer 17: 1\r\nBitte eine Zahl (0-255) raten: ";

fn at_the_first_guess() -> (Daemon, Client) {
    let daemon = Daemon::direct("bits zahl=199 op=und");
    let mut client = daemon.connect();
    client.expect(GUESS);
    (daemon, client)
}

#[test]
fn every_clients_way_of_typing_17_is_answered_at_once() {
    let (_daemon, mut client) = at_the_first_guess();
    for typed in [
        &b"\xef\xbb\xbf17\r\n"[..],
        b"17\n",
        b"17\r",
        b"\x0017\r",
        b"\n13\x087\r\0",
        b"\x1b[A17\n",
        b"1\xff\xfa\x1f\0P\xff\xf07\n",
    ] {
        typed.chunks(1).for_each(|key| client.send(key));
        client.expect(HINT);
    }
    assert_eq!(
        client.ask("199", "\n"),
        "199 wurde nach 8 Versuchen erraten\r\n"
    );
}

#[test]
fn plinks_options_are_refused_and_its_end_of_input_ends() {
    let (_daemon, mut client) = at_the_first_guess();
    client.send(b"\xff\xfb\x1f\xff\xfd\x01\xff\xfc\x03\xff\xfe\x0317\xff\xec");
    client.expect(b"\xff\xfe\x1f\xff\xfc\x01");
    assert_eq!(client.rest(), HINT);
}

#[test]
fn ctrl_c_gets_its_timing_mark_before_any_text() {
    let daemon = Daemon::start(&[]);
    let mut client = daemon.play("bits");
    client.expect(GUESS);
    client.send(b"12\xff\xf4\xff\xfd\x06");
    client.expect(b"\xff\xfc\x06\r\nAbgebrochen.\r\nAuswahl? ");
}

#[test]
fn puttys_raw_keys_work_like_telnets_commands() {
    let (_daemon, mut client) = at_the_first_guess();
    for key in [b"1\x1a", b"1\x1c"] {
        client.send(key);
        client.expect(format!("\r\n{GUESS}"));
    }
    client.send(b"\x03");
    assert_eq!(client.rest(), "\r\nAbgebrochen.\r\n");
}

#[test]
fn ctrl_c_closes_a_direct_port() {
    let (_daemon, mut client) = at_the_first_guess();
    client.send(b"\xff\xf4\xff\xfd\x06");
    client.expect(b"\xff\xfc\x06");
    assert_eq!(client.rest(), "\r\nAbgebrochen.\r\n");
}

#[test]
fn ctrl_z_and_ctrl_backslash_prompt_again() {
    let (_daemon, mut client) = at_the_first_guess();
    for signal in [b"\xff\xed\xff\xfd\x06", b"\xff\xf3\xff\xfd\x06"] {
        client.send(signal);
        client.expect([b"\xff\xfc\x06\r\n", GUESS.as_bytes()].concat());
    }
}

#[test]
fn ctrl_d_is_ende() {
    let daemon = Daemon::start(&[]);
    let mut client = daemon.connect();
    client.until(MENU);
    client.send(b"\x04");
    assert_eq!(client.rest(), "\r\nAuf Wiedersehen!\r\n");
}

#[test]
fn a_synch_leaves_no_stray_byte() {
    let (daemon, mut client) = at_the_first_guess();
    // A read stops short at the urgent byte, and no further packet announces the rest.
    daemon.while_stopped(|| {
        client.socket.send_out_of_band(b"1\xff").unwrap();
        client.send(b"\xf27\r\n");
    });
    client.expect(HINT);
}

#[test]
fn a_games_name_is_understood_in_old_code_pages() {
    let daemon = Daemon::start(&[]);
    for name in [b"m\xfcnzen\n", b"m\x81nzen\n"] {
        let mut client = daemon.connect();
        client.until(MENU);
        client.send(name);
        client.expect("Wieviele Münzen liegen auf dem Tisch? ");
    }
}

#[test]
fn bad_input_gets_one_line_costs_no_move_and_grows_no_buffer() {
    let (daemon, mut client) = at_the_first_guess();
    let memory = || status_of(daemon.id(), "VmHWM");
    let before = memory();
    for bad in [
        &b"zwei"[..],
        b"256",
        b"",
        b"\xc3a",
        b"\x1b]0;x\x07",
        &[b'9'; 500],
        &vec![b'1'; 10_000_000],
    ] {
        client.send([bad, b"\r\n"].concat());
        let reply = client.until("\r\n");
        assert!(
            reply.starts_with("Ungültige Eingabe: ")
                && !reply.trim_end().contains(char::is_control),
            "{reply:?}"
        );
        client.expect(GUESS);
    }
    assert!(memory() - before < 5000, "half of the long line was kept");
    assert_eq!(
        client.ask("199", "\n"),
        "199 wurde nach 1 Versuchen erraten\r\n"
    );
}

#[test]
fn every_line_before_a_half_close_is_answered() {
    let daemon = Daemon::start(&[]);
    let mut client = daemon.play("analyse\nbits zahl=199 op=und");
    client.send("17\n".repeat(300) + "199");
    let text = client.finish();
    assert!(text.contains("Summe: 5801") && text.contains("199 wurde nach 301 Versuchen"));
}

#[test]
fn the_last_line_survives_unread_input() {
    let (_daemon, mut client) = at_the_first_guess();
    client.send("199\n".repeat(50_000));
    assert_eq!(client.finish(), "199 wurde nach 1 Versuchen erraten\r\n");
}

#[test]
fn a_web_page_cannot_play() {
    for path in [String::new(), "x".repeat(3000)] {
        let (_daemon, mut client) = at_the_first_guess();
        client.send(format!(
            "POST /{path} HTTP/1.1\r\nHost: localhost\r\n\r\n17\r\n"
        ));
        assert_eq!(
            client.rest(),
            "\r\nDies ist kein Webserver. Bitte verbinden Sie sich mit telnet oder nc.\r\n"
        );
    }
}

#[test]
fn the_tests_client_outlasts_a_read_that_brings_no_text() {
    // Each datagram is one read.
    let (ours, theirs) = std::os::unix::net::UnixDatagram::pair().unwrap();
    let mut client = Client::over(ours.into());
    client.hide_progress = true;
    for text in ["Ich rechne ... 1 %\n", "Summe"] {
        theirs.send(text.as_bytes()).unwrap();
    }
    assert_eq!(client.until("Summe"), "Summe");
}
