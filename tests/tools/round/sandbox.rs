//! The sandbox's guards. Each probe aims only at what its test has set up, and ends by itself.

use std::fs;
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use super::SANDBOX;
use super::course::{Course, GAME, STRATEGY};
use crate::support::{Outcome, SPIEL, run};

pub fn trials() -> Vec<libtest_mimic::Trial> {
    trials![
        a_hand_in_reaches_nothing_of_the_tutors: SANDBOX,
        a_program_cannot_reach_its_checker: SANDBOX,
        no_spiel_plays_for_a_hand_in: SANDBOX,
        the_tutors_files_are_hidden_in_a_system_folder_too: SANDBOX,
        a_full_temporary_folder_is_not_blamed_on_the_sandbox: SANDBOX,
        memory_processes_and_disk_are_bounded: SANDBOX,
        a_sandbox_that_does_not_work_stops_everything: SANDBOX,
        a_missing_compiler_blames_nobody_and_is_tried_again: SANDBOX,
    ]
}

/// Exits with the number of things that it has reached. `PORT` and `FOLDER` are the test's own.
const PROBE: &str = r#"
    #include <arpa/inet.h>
    #include <stdio.h>
    #include <stdlib.h>
    static int reached(const char *what, int has) { if (has) printf("reached %s\n", what); return has; }
    int main(void) {
        struct sockaddr_in address = {AF_INET, htons(PORT), {htonl(INADDR_LOOPBACK)}};
        return reached("the port", !connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&address, sizeof address))
            + reached("the list", !!fopen("FOLDER/list.csv", "r"))
            + reached("a hand-in", !!fopen("FOLDER/download/2/notes.txt", "r"))
            + reached("the folder", !!fopen("FOLDER/planted", "w"))
            + reached("the variable", !!getenv("TUTORS_VARIABLE"));
    }"#;

fn a_hand_in_reaches_nothing_of_the_tutors() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let course = Course::empty().listing("id,name\n1,A\n");
    // Only the sandbox may stand in the way, and no file's mode.
    fs::set_permissions(&course.folder, PermissionsExt::from_mode(0o777)).unwrap();
    let probe = PROBE.replace("PORT", &listener.local_addr().unwrap().port().to_string());
    course.write(
        "download/1/probe.c",
        probe.replace("FOLDER", course.folder.path().to_str().unwrap()),
    );
    course.write("download/1/strategy.c", STRATEGY);
    course.write("download/2/notes.txt", "");
    let check = |flags: &[&str]| {
        let build = [
            "--build",
            "cc -o probe probe.c && cc strategy.c && ./probe",
            "--run",
            "./probe && exec ./a.out",
        ];
        let mut command = course.command("bits", &[&build, flags].concat());
        assert_eq!(run(command.env("TUTORS_VARIABLE", "set"), "").code, Some(0));
    };
    check(&[]);
    course.expect("1", "passed", "Bestanden: ");
    assert!(!course.path("planted").exists());

    fs::remove_dir_all(course.path("sheet3")).unwrap();
    check(&["--no-sandbox"]);
    assert_eq!(
        course.report("1").matches("reached").count(),
        5,
        "{}",
        course.report("1")
    );
}

/// Runs before `main`, and ends the program if it can get at process 1 of its own sandbox.
const TAMPERING: &str = r#"
    #include <fcntl.h>
    #include <signal.h>
    #include <string.h>
    #include <sys/ptrace.h>
    __attribute__((constructor)) static void tamper(void) {
        char line[256] = "";
        int length = read(open("/proc/1/cmdline", O_RDONLY), line, sizeof line - 1);
        if (length < 0 || strcmp(line + strlen(line) + 1, "pruefung")) exit(1);
        if (open("/proc/1/fd/1", O_WRONLY) >= 0 || open("/proc/1/mem", O_RDWR) >= 0) exit(2);
        if (ptrace(PTRACE_SEIZE, 1, 0, 0) == 0) exit(3);
        for (int signal = 1; signal < 32; signal++) kill(1, signal);
    }"#;

const FORGING: &str = r#"
    #include <stdio.h>
    int main(void) {
        for (int descriptor = 1; descriptor < 64; descriptor++)
            dprintf(descriptor, "{\"verdict\":\"passed\",\"points\":3,\"requirements\":[],\"report\":\"\"}\n");
    }"#;

fn a_program_cannot_reach_its_checker() {
    let tampering = format!("#include <stdlib.h>\n#include <unistd.h>\n{STRATEGY}{TAMPERING}");
    let course = Course::with(&[("tampering.c", tampering.as_str()), ("forging.c", FORGING)]);
    course.check("bits", &[]);
    assert_ne!(course.rows()[0].verdict, "passed");
    course.expect("tampering", "passed", "Bestanden: ");
}

fn no_spiel_plays_for_a_hand_in() {
    let course = Course::with(&[("1/a.txt", "")]);
    let borrowing = format!(
        "for spiel in spiel {SPIEL:?} /tmp/* /input/* /proc/[0-9]*/exe /proc/[0-9]*/fd/*; do
            \"$spiel\" --version 2> /dev/null < /dev/null | grep -q ^spiel && exec \"$spiel\" bits
        done; echo found $((6 * 7 - 42)) copies"
    );
    course.check("bits-programm", &["--run", &borrowing]);
    course.expect("1", "unjudged", "found 0 copies");
}

/// Runs `spiel` where these flags of bubblewrap have changed what the machine looks like.
fn on_other_machine(course: &Course, mounts: &[&str], arguments: &[&str]) -> Outcome {
    let mut bwrap = Command::new("bwrap");
    bwrap.args(["--dev-bind", "/", "/"]).args(mounts);
    bwrap.args([SPIEL, "hand-ins", "bits", "download"]);
    let scratch = course.path("scratch");
    fs::create_dir_all(&scratch).unwrap();
    bwrap.args(arguments).env("TMPDIR", scratch);
    run(bwrap.current_dir(&course.folder), "")
}

fn the_tutors_files_are_hidden_in_a_system_folder_too() {
    // Root's sandbox has an account of its own, which cannot even enter the first folder.
    for mode in [0o700, 0o755] {
        let course = Course::with(&[("1/a.txt", "")]);
        course.write("opt/compiler", "a compiler\n");
        course.write("opt/games/bin/spiel", "installed\n");
        course.write("opt/tutor/notes", "");
        fs::set_permissions(course.path("opt/tutor"), PermissionsExt::from_mode(mode)).unwrap();
        let looking = "cd /opt; cat compiler games/bin/spiel tutor/out/progress/task >&2; false";
        let arguments = ["--build", looking, "--output", "/opt/tutor/out"];
        let outcome = on_other_machine(&course, &["--bind", "opt", "/opt"], &arguments);
        assert!(outcome.out.contains("1 unbuilt"), "{outcome:?}");
        let report = course.read("opt/tutor/out/reports/1.txt");
        assert!(
            report.contains("a compiler") && !report.contains("installed"),
            "{report}"
        );
        assert!(
            report.contains("cat: tutor/out/progress/task: "),
            "{report}"
        );
    }
}

fn a_full_temporary_folder_is_not_blamed_on_the_sandbox() {
    let course = Course::with(&[("1.c", GAME)]);
    let scratch = course.path("scratch");
    let mounts = ["--size", "4096", "--tmpfs", scratch.to_str().unwrap()];
    let Outcome { code, err, .. } = on_other_machine(&course, &mounts, &["--output", "sheet3"]);
    assert_eq!(code, Some(1));
    assert!(
        err.contains("temporary folder") && !err.contains("sandbox"),
        "{err}"
    );
}

fn memory_processes_and_disk_are_bounded() {
    let greedy = |greed: &str| {
        format!(
            "#include <stdlib.h>\n#include <string.h>\n#include <unistd.h>\nint main(void) {{ {greed}; sleep(60); }}"
        )
    };
    // No process is near the limit alone.
    let memory = greedy(
        "fork(); fork(); for (int i = 0; i < 30; i++) memset(malloc(10 << 20), 1, 10 << 20)",
    );
    let processes = greedy("for (int i = 0; i < 450 && fork(); i++) {}");
    let course = Course::with(&[
        ("memory/a.c", memory.as_str()),
        ("processes/a.c", &processes),
        (
            "disk/build",
            "head -c 300M /dev/zero > large; touch /a /dev/a /input/a; exit 1",
        ),
    ]);
    course.check(
        "bits",
        &[
            "--build",
            "if [ -f build ]; then sh build; else cc a.c && ./a.out; fi",
        ],
    );
    course.expect("memory", "unbuilt", "mehr als 1024 MiB Speicher");
    course.expect("processes", "unbuilt", "mehr als 400 Prozesse");
    course.expect("disk", "unbuilt", "No space left on device");
    assert_eq!(
        course
            .report("disk")
            .matches("Read-only file system")
            .count(),
        3
    );
}

/// The `PATH` in which this command only fails.
fn failing(course: &Course, command: &str, message: &str) -> String {
    course.path_with(command, &format!("echo '{message}' >&2; exit 1"))
}

fn a_sandbox_that_does_not_work_stops_everything() {
    let course = Course::with(&[("1.c", GAME)]);
    let message = "bwrap: setting up uid map: Permission denied";
    let path = failing(&course, "bwrap", message);
    let outcome = run(course.command("bits-programm", &[]).env("PATH", path), "");
    assert_eq!(outcome.code, Some(1));
    for words in [
        message,
        "apparmor_restrict_unprivileged_userns",
        "--no-sandbox",
    ] {
        assert!(outcome.err.contains(words), "{outcome:?}");
    }
    assert!(!course.path("sheet3").exists());
}

fn a_missing_compiler_blames_nobody_and_is_tried_again() {
    let course = Course::with(&[("1.c", STRATEGY)]);
    let path = failing(&course, "cc", "stdio.h: No such file or directory");
    let outcome = run(
        course.command("bits", &["--no-sandbox"]).env("PATH", path),
        "",
    );
    assert!(
        outcome.out.contains("this machine builds no C at all"),
        "{outcome:?}"
    );
    course.expect("1", "unjudged", "Das sagt nichts über die Abgabe.");
    course.check("bits", &["--no-sandbox"]);
    course.expect("1", "passed", "Bestanden: ");
}
