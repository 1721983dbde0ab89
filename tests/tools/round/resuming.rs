//! Running the same command again, after Ctrl-C or an accident.

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::process::CommandExt;
use std::process::Stdio;

use nix::sys::signal::{Signal, killpg};
use nix::unistd::Pid;

use super::SANDBOX;
use super::course::{Course, STRATEGY, stubborn};
use crate::support::run;

pub fn trials() -> Vec<libtest_mimic::Trial> {
    trials![
        after_ctrl_c_the_same_command_goes_on: SANDBOX,
        the_result_of_a_killed_program_is_not_remembered: SANDBOX,
    ]
}

fn after_ctrl_c_the_same_command_goes_on() {
    let course = Course::empty();
    course.write("download/quick/a.c", STRATEGY);
    course.write("download/slow/a.c", STRATEGY);
    course.write("download/slow/delay", "");
    let flags = ["--build", "if [ -f delay ]; then sleep 80; fi; cc a.c"];
    let mut command = course.command("bits", &flags);
    let mut spiel = command
        .process_group(0)
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut progress = BufReader::new(spiel.stderr.take().unwrap())
        .lines()
        .map(Result::unwrap);
    assert!(progress.any(|line| line.contains("1/2 passed")));

    let second = run(&mut course.command("bits", &flags), "");
    assert!(second.err.contains("another run is writing"), "{second:?}");

    killpg(Pid::from_raw(spiel.id() as i32), Signal::SIGINT).unwrap();
    assert!(progress.any(|line| line.contains("the same command goes on")));
    assert_eq!(spiel.wait().unwrap().code(), Some(130));
    assert!(!course.path("sheet3/grades.csv").exists());

    fs::rename(
        course.path("download/slow/delay"),
        course.path("download/slow/none"),
    )
    .unwrap();
    assert!(course.check("bits", &flags).err.contains("Checking 1 of 2"));
    course.expect("quick", "passed", "Bestanden: ");
    course.expect("slow", "passed", "Bestanden: ");
}

fn the_result_of_a_killed_program_is_not_remembered() {
    // The strategy is killed after its first games, as a machine without memory would do it.
    let killing = r#"static int games; if (++games == 5) raise(SIGKILL); memset("#;
    let killed = format!(
        "#include <signal.h>\n{}",
        STRATEGY.replace("memset(", killing)
    );
    let course = Course::with(&[("killed.c", killed), ("stubborn.c", stubborn(1))]);
    course.check("bits", &[]);
    assert_eq!(
        course.table(),
        [
            "killed bits unjudged killed.c",
            "stubborn bits failed 0 stubborn.c"
        ]
    );
    assert!(course.check("bits", &[]).err.contains("Checking 1 of 2"));
}
