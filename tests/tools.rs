//! Tests that need other programs. Where one is missing, its test is ignored;
//! with `SPIELD_REQUIRE_TOOLS` set, as in CI, it fails instead.

mod support;

use std::net::TcpListener;
use std::os::unix::net::UnixDatagram;
use std::process::Command;
use std::{env, fs};

use libtest_mimic::{Arguments, Trial};
use support::{Client, Daemon, GUESS, MENU, Outcome, PATIENCE, SPIEL, SPIELD, run, spiel};
use tempfile::TempDir;

/// Shell commands that succeed if a tool is there.
const TELNET: &str = "command -v expect && command -v telnet";
const EXPECT: &str = "command -v expect";
/// `-N` is OpenBSD's.
const NC: &str = "nc -h 2>&1 | grep -w -e -N";
const PLINK: &str = "command -v plink";
const CC: &str = "command -v cc";
const PYTHON: &str = "command -v python3";
const DOT: &str = "command -v dot";
const SYSTEMD: &str =
    "command -v systemd-socket-activate && systemd-analyze --help | grep -e --offline";

fn main() {
    macro_rules! trials {
        ($($test:ident: $probe:expr),* $(,)?) => { vec![$(trial(stringify!($test), $test, $probe)),*] };
    }
    let trials = trials![
        telnet_plays_and_its_keys_work: TELNET,
        the_expect_example_wins: TELNET,
        spiel_shows_a_bar_and_stops_on_ctrl_c: EXPECT,
        nc_gets_every_answer: NC,
        plink_plays_in_both_its_modes: PLINK,
        the_c_starter_fails_until_it_has_a_strategy: CC,
        the_python_starter_fails_until_it_has_a_strategy: PYTHON,
        graphviz_reads_the_automaton: DOT,
        socket_activation_names_ports_and_is_notified: SYSTEMD,
        the_units_are_valid_and_sandboxed: SYSTEMD,
    ];
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

fn trial(name: &str, test: fn(), probe: &str) -> Trial {
    let missing = run(Command::new("sh").args(["-c", probe]), "").code != Some(0);
    let trial = Trial::test(name, move || {
        test();
        Ok(())
    });
    trial.with_ignored_flag(missing && env::var_os("SPIELD_REQUIRE_TOOLS").is_none())
}

/// Runs a client whose last two arguments are the daemon's host and port.
fn against(daemon: &Daemon, command: &[&str], input: &str) -> Outcome {
    let port = daemon.address(0).port().to_string();
    run(
        Command::new(command[0])
            .args(&command[1..])
            .args(["127.0.0.1", &port]),
        input,
    )
}

#[track_caller]
fn assert_says(outcome: &Outcome, code: i32, text: &str) {
    assert!(
        outcome.code == Some(code) && outcome.out.contains(text),
        "{outcome:?}"
    );
}

fn telnet_plays_and_its_keys_work() {
    assert_says(
        &against(
            &Daemon::start(&[]),
            &["expect", "tests/tools/telnet.exp"],
            "",
        ),
        0,
        "Wiedersehen",
    );
}

fn the_expect_example_wins() {
    assert_says(
        &against(&Daemon::start(&[]), &["expect", "examples/bits.exp"], ""),
        0,
        "Versuchen erraten",
    );
}

fn spiel_shows_a_bar_and_stops_on_ctrl_c() {
    assert_says(
        &run(
            Command::new("expect")
                .args(["tests/tools/progress.exp", SPIEL])
                .env("TERM", "xterm"),
            "",
        ),
        0,
        " % ",
    );
}

const GAME: &str = "bits zahl=199 op=und\n17\n199";
const PLAYED: &str =
    "Hinweis fuer 17: 1\r\nBitte eine Zahl (0-255) raten: 199 wurde nach 2 Versuchen erraten\r\n";

fn nc_gets_every_answer() {
    assert_says(
        &against(&Daemon::start(&[]), &["nc", "-N"], GAME),
        0,
        PLAYED,
    );
}

fn plink_plays_in_both_its_modes() {
    let daemon = Daemon::start(&[]);
    let port = daemon.address(0).port().to_string();
    for mode in ["-telnet", "-raw"] {
        let outcome = run(
            Command::new("plink").args([mode, "-batch", "-P", &port, "127.0.0.1"]),
            GAME,
        );
        assert!(
            outcome.out.contains(PLAYED) && !outcome.out.contains("Ungültig"),
            "{outcome:?}"
        );
    }
}

/// Runs a starter as it is, and then with the function that docs/students.md arrives at.
fn check_starter(file: &str, fence: &str, function: [&str; 2], command: fn(&str) -> Vec<String>) {
    let starter = fs::read_to_string(format!("examples/{file}")).unwrap();
    let guide = fs::read_to_string("docs/students.md").unwrap();
    let strategy = guide
        .split_once(fence)
        .unwrap()
        .1
        .split_once("```")
        .unwrap()
        .0;
    let (before, rest) = starter.split_once(function[0]).unwrap();
    let finished = [before, strategy, rest.split_once(function[1]).unwrap().1].concat();
    let (daemon, folder) = (Daemon::start(&["--lang", "en"]), TempDir::new().unwrap());
    let path = folder.path().join(file);
    for (source, code, verdict) in [
        (&starter, 1, "Nicht bestanden: "),
        (&finished, 0, "Bestanden: 768 Spiele, Summe 4941"),
    ] {
        fs::write(&path, source).unwrap();
        let command = command(path.to_str().unwrap());
        assert_says(
            &against(
                &daemon,
                &Vec::from_iter(command.iter().map(String::as_str)),
                "",
            ),
            code,
            verdict,
        );
    }
}

fn the_c_starter_fails_until_it_has_a_strategy() {
    check_starter(
        "client.c",
        "```c\n",
        ["static int next_guess", "\n}\n"],
        |source| {
            let program = format!("{source}.out");
            let built = run(
                Command::new("cc").args([
                    "-std=c11", "-Wall", "-Wextra", "-Werror", "-o", &program, source,
                ]),
                "",
            );
            assert_says(&built, 0, "");
            vec![program]
        },
    );
}

fn the_python_starter_fails_until_it_has_a_strategy() {
    check_starter(
        "client.py",
        "```python\n",
        ["def next_guess", "\n\n\n"],
        |source| vec!["python3".into(), source.into()],
    );
}

fn graphviz_reads_the_automaton() {
    let layout = run(
        Command::new("dot").arg("-Tplain"),
        spiel("donau zeige=dot", "").out,
    )
    .out;
    assert_eq!(
        (
            layout.matches("\nnode ").count(),
            layout.matches("\nedge ").count()
        ),
        (16, 20)
    );
}

fn socket_activation_names_ports_and_is_notified() {
    // systemd-socket-activate takes no port 0, so find two free ones first.
    let ports = [(); 2]
        .map(|()| TcpListener::bind("127.0.0.1:0").unwrap())
        .map(|free| free.local_addr().unwrap());
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("notify");
    let notifications = UnixDatagram::bind(&path).unwrap();
    notifications.set_read_timeout(Some(PATIENCE)).unwrap();
    let mut daemon = Daemon::spawn(Command::new("systemd-socket-activate").args([
        &format!("--listen={}", ports[0]),
        &format!("--listen={}", ports[1]),
        "--fdname=spield.socket:bits zahl=7",
        &format!("--setenv=NOTIFY_SOCKET={}", path.display()),
        SPIELD,
    ]));
    daemon.await_log(&format!("Listening on {}", ports[1]));
    Client::connect(ports[0]).until(MENU);
    assert_eq!(
        Client::connect(ports[1]).ask("7", "\n"),
        format!("{GUESS}7 wurde nach 1 Versuchen erraten\r\n")
    );
    assert_eq!(daemon.stop(nix::sys::signal::Signal::SIGTERM), Some(0));
    for expected in ["READY=1\n", "STOPPING=1\n"] {
        let mut message = [0; 64];
        let length = notifications.recv(&mut message).unwrap();
        assert_eq!(&message[..length], expected.as_bytes());
    }
    assert_eq!(daemon.log().matches("listening on").count(), 2);
}

fn the_units_are_valid_and_sandboxed() {
    let folder = TempDir::new().unwrap();
    let units = ["spield.service", "spield.socket"].map(|name| {
        let unit = fs::read_to_string(format!("systemd/{name}")).unwrap();
        fs::write(
            folder.path().join(name),
            unit.replace("/usr/bin/spield", SPIELD),
        )
        .unwrap();
        folder.path().join(name)
    });
    let verified = run(
        Command::new("systemd-analyze")
            .args(["verify", "--man=no"])
            .args(&units),
        "",
    );
    assert_eq!((verified.code, verified.err.as_str()), (Some(0), ""));
    // The threshold is in tenths.
    let rated = run(
        Command::new("systemd-analyze")
            .args(["security", "--offline=true", "--threshold=6"])
            .arg(&units[0]),
        "",
    );
    assert_says(&rated, 0, "Overall exposure level");
}
