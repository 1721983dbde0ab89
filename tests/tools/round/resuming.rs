//! Running the same command again: after Ctrl-C, and after the tutor has edited the grades.

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::process::CommandExt;
use std::process::Stdio;

use nix::sys::signal::{Signal, killpg};
use nix::unistd::Pid;

use super::SANDBOX;
use super::course::{Course, STRATEGY};
use crate::support::run;

pub fn trials() -> Vec<libtest_mimic::Trial> {
    trials![
        after_ctrl_c_the_same_command_goes_on: SANDBOX,
        edited_grades_are_never_overwritten: SANDBOX,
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
    // Beside the task's name, only the finished hand-in is remembered.
    assert_eq!(
        fs::read_dir(course.path("sheet3/progress"))
            .unwrap()
            .count(),
        2
    );

    fs::rename(
        course.path("download/slow/delay"),
        course.path("download/slow/none"),
    )
    .unwrap();
    assert!(course.check("bits", &flags).err.contains("Checking 1 of 2"));
    course.expect("quick", "passed", "Bestanden: ");
    course.expect("slow", "passed", "Bestanden: ");
}

fn edited_grades_are_never_overwritten() {
    let course = Course::empty();
    course.write("download/1.pdf", "");
    course.check("bits", &[]);
    course.write("download/2.pdf", "2");
    course.check("bits", &[]);
    assert_eq!(course.rows().len(), 2);

    let fresh = course.read("sheet3/grades.csv");
    let edited = fresh.replace("unbuilt,", "unbuilt,2");
    for (kept, written) in [
        ("grades.csv", "grades-2.csv"),
        ("grades-2.csv", "grades-3.csv"),
    ] {
        course.write(&format!("sheet3/{kept}"), &edited);
        let summary = course.check("bits", &[]).out;
        assert!(summary.contains("grades.csv has been edited") && summary.contains(written));
        assert_eq!(course.read(&format!("sheet3/{kept}")), edited);
        assert_eq!(course.read(&format!("sheet3/{written}")), fresh);
    }
}
