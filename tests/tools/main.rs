//! Tests that need other programs. Where one is missing, its test is ignored;
//! with `SPIELD_REQUIRE_TOOLS` set, as in CI, it fails instead.

#[path = "../support/mod.rs"]
mod support;

/// Lists tests, each with a shell command that succeeds if its tools are there.
macro_rules! trials {
    ($($test:ident: $probe:expr),* $(,)?) => {
        vec![$($crate::trial(stringify!($test), $test, $probe)),*]
    };
}

mod checks;
mod round;

use std::net::TcpListener;
use std::os::unix::net::UnixDatagram;
use std::process::Command;
use std::{env, fs, thread};

use checks::compile;
use checks::strategies::{C_PLACEHOLDER, PYTHON_PLACEHOLDER, solved};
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
const RLWRAP: &str = "command -v rlwrap && command -v expect && command -v telnet && command -v nc";
const JAVA: &str = "command -v javac";
const PASCAL: &str = "command -v fpc";
const NODE: &str = "command -v node";
const SHELL: &str = "true";
const DOT: &str = "command -v dot";
const SYSTEMD: &str =
    "command -v systemd-socket-activate && systemd-analyze --help | grep -e --offline";

fn main() {
    let mut trials = trials![
        telnet_plays_and_its_keys_work: TELNET,
        the_expect_example_wins: TELNET,
        spiel_shows_a_bar_and_stops_on_ctrl_c: EXPECT,
        ctrl_c_in_spiels_menu_goes_back_one_step: EXPECT,
        rlwrap_edits_lines_for_spiel_nc_and_telnet: RLWRAP,
        nc_gets_every_answer: NC,
        plink_plays_in_both_its_modes: PLINK,
        the_c_client_fails_until_it_has_a_strategy: CC,
        the_python_client_fails_until_it_has_a_strategy: PYTHON,
        graphviz_reads_the_automaton_and_a_tree: DOT,
        socket_activation_names_ports_and_is_notified: SYSTEMD,
        the_units_are_valid_and_sandboxed: SYSTEMD,
    ];
    trials.extend(checks::trials());
    trials.extend(round::trials());
    let mut arguments = Arguments::from_args();
    // Many of these tests only wait, so more of them run at a time than there are cores.
    let cores = thread::available_parallelism().map_or(1, usize::from);
    arguments.test_threads.get_or_insert(2 * cores);
    libtest_mimic::run(&arguments, trials).exit();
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
        &against(
            &Daemon::start(&[]),
            &["expect", "docs/solutions/bits.exp"],
            "",
        ),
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

fn ctrl_c_in_spiels_menu_goes_back_one_step() {
    let mut expect = Command::new("expect");
    assert_says(
        &run(
            expect
                .args(["tests/tools/menu.exp", SPIEL])
                .env("TERM", "xterm"),
            "",
        ),
        0,
        "Wiedersehen",
    );
}

fn rlwrap_edits_lines_for_spiel_nc_and_telnet() {
    let daemon = Daemon::start(&[]);
    let port = daemon.address(0).port().to_string();
    for client in [
        &[SPIEL, "menue"][..],
        &["nc", "127.0.0.1", &port],
        &["telnet", "127.0.0.1", &port],
    ] {
        let mut expect = Command::new("expect");
        assert_says(
            &run(
                expect
                    .arg("tests/tools/rlwrap.exp")
                    .args(client)
                    .env("TERM", "xterm"),
                "",
            ),
            0,
            "Hinweis fuer 17",
        );
    }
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

/// Runs a client with a socket of its own as it is, and then with the tutors' solution.
fn check_client(
    file: &str,
    fence: &str,
    placeholder: [&str; 2],
    command: fn(&str, &TempDir) -> Vec<String>,
) {
    let (daemon, folder) = (Daemon::start(&["--lang", "en"]), TempDir::new().unwrap());
    for (source, code, verdict) in [
        (format!("examples/{file}"), 1, "Nicht bestanden: "),
        (
            solved(file, fence, placeholder, &folder),
            0,
            "Bestanden: 768 Spiele, Summe 4941",
        ),
    ] {
        let command = command(&source, &folder);
        let command = Vec::from_iter(command.iter().map(String::as_str));
        assert_says(&against(&daemon, &command, ""), code, verdict);
    }
}

fn the_c_client_fails_until_it_has_a_strategy() {
    check_client("client.c", "```c\n", C_PLACEHOLDER, |source, folder| {
        vec![compile(source, folder)]
    });
}

fn the_python_client_fails_until_it_has_a_strategy() {
    check_client(
        "client.py",
        "```python\n",
        PYTHON_PLACEHOLDER,
        |source, _| vec!["python3".into(), source.into()],
    );
}

fn graphviz_reads_the_automaton_and_a_tree() {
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
    let tree = run(
        Command::new("dot").arg("-Tplain"),
        spiel("analyse farben=2 stellen=2 zeige=dot", "").out,
    )
    .out;
    assert_eq!(
        (
            tree.matches("\nnode ").count(),
            tree.matches("\nedge ").count()
        ),
        (4, 3)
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
    let mut messages = std::iter::repeat_with(|| {
        let mut message = [0; 256];
        let length = notifications.recv(&mut message).unwrap();
        String::from_utf8_lossy(&message[..length]).into_owned()
    });
    assert_eq!(messages.next().unwrap(), "READY=1\n");
    let mut candidate = Client::connect(ports[0]);
    candidate.ask("pruefung", GUESS);
    messages.find(|message| message == "STATUS=players: 1, exams: 1, computations: 0\n");
    assert_eq!(daemon.stop(nix::sys::signal::Signal::SIGTERM), Some(0));
    messages.find(|message| message == "STOPPING=1\n");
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
