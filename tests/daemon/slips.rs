//! A beginner's slips on the command line of `spiel`.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use tempfile::TempDir;

use crate::automata::right_lines;
use crate::programs::assert_refused;
use crate::support::{Outcome, SPIEL, run};

fn students_folder() -> TempDir {
    let folder = TempDir::new().unwrap();
    let automaton = right_lines();
    for (name, content, mode) in [
        ("spielchen", "#!/bin/sh\n", 0o755),
        ("kopie", "#!/bin/sh\n", 0o644),
        ("raten.c", "int main;", 0o644),
        ("raten.py", "print(1)", 0o755),
        ("Raten.class", "", 0o644),
        ("automat.txt", &automaton, 0o644),
        ("mein automat.txt", &automaton, 0o644),
    ] {
        let path = folder.path().join(name);
        fs::write(&path, content).unwrap();
        fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
    }
    folder
}

/// Runs `spiel` with these words, in which `_` stands for a blank.
fn spiel_in(folder: &TempDir, words: &str, token: &str, input: &str) -> Outcome {
    let mut spiel = Command::new(SPIEL);
    spiel.args(words.split(' ').map(|word| word.replace('_', " ")));
    run(spiel.current_dir(folder).env("SPIELD_TOKEN", token), input)
}

#[test]
fn a_slip_gets_the_right_command() {
    let folder = students_folder();
    for (typed, right) in [
        (
            "bits-programm",
            "spiel pruefung bits-programm -- ./programm",
        ),
        (
            "pruefung bits ersatz -- true",
            "spiel pruefung bits-ersatz -- true",
        ),
        (
            "pruefung donau raten.c",
            "spiel pruefung donau --datei automat.txt",
        ),
        (
            "pruefung bits ./spielchen 7",
            "spiel pruefung bits -- ./spielchen 7",
        ),
        (
            "pruefung bits sh -e kopie",
            "spiel pruefung bits -- sh -e kopie",
        ),
        (
            "pruefung bits ./spielchen --server x:1",
            "spiel pruefung bits --server x:1 -- ./spielchen",
        ),
        (
            "pruefung bits -- spielchen",
            "spiel pruefung bits -- ./spielchen",
        ),
        (
            "pruefung bits -- kopie",
            "chmod +x kopie && spiel pruefung bits -- ./kopie",
        ),
        (
            "pruefung bits --datei raten.py",
            "spiel pruefung bits -- python3 raten.py",
        ),
        (
            "pruefung bits -- Raten.class",
            "spiel pruefung bits -- java -cp . Raten",
        ),
        (
            "pruefung bits -- ./raten",
            "cc -o ./raten ./raten.c && spiel pruefung bits -- ./raten",
        ),
        (
            "pruefung muenzen raten.c --vorab a_b",
            "cc -o raten raten.c && spiel pruefung muenzen-programm --vorab 'a b' -- ./raten",
        ),
        (
            "muenzen -- ./spielchen",
            "spiel pruefung muenzen-programm -- ./spielchen",
        ),
        (
            "bits ./spielchen",
            "spiel pruefung bits-programm -- ./spielchen  oder  spiel pruefung bits -- ./spielchen",
        ),
        (
            "pruefung donau automat.txt",
            "spiel pruefung donau --datei automat.txt",
        ),
        (
            "pruefung donau -- mein_automat.txt",
            "spiel pruefung donau --datei 'mein automat.txt'",
        ),
        (
            "pruefung donau -- ./spielchen",
            "spiel pruefung donau --datei automat.txt",
        ),
        (
            "donau --datei automat.txt",
            "spiel pruefung donau --datei automat.txt",
        ),
    ] {
        let outcome = spiel_in(&folder, typed, "", "");
        assert_refused(&outcome, 2, &format!(" So geht es: {right}\n"));
    }
}

#[test]
fn a_slip_is_named_in_the_reports_language() {
    let folder = students_folder();
    for (typed, says) in [
        (
            "pruefung ./spielchen",
            "eine dieser Aufgaben: bits-programm",
        ),
        (
            "pruefung bits -- ./fehlt",
            ": Die Datei ./fehlt gibt es nicht.\n",
        ),
        (
            "pruefung bits lang=en -- ./fehlt",
            ": There is no file ./fehlt.\n",
        ),
        (
            "pruefung donau lang=en --datei x",
            ": There is no file x.\n",
        ),
        (
            "exam danube x lang=en",
            "This is how: spiel exam danube lang=en --file x\n",
        ),
        (
            "pruefung bits -- automat.txt",
            "automat.txt ist kein Programm",
        ),
        ("pruefung schach -- ./spielchen", "bits-ersatz, geheimcode"),
    ] {
        assert_refused(&spiel_in(&folder, typed, "", ""), 2, says);
    }
}

#[test]
fn a_token_without_a_server_is_told_that_nothing_was_recorded() {
    let folder = students_folder();
    let by_hand = right_lines() + "fertig\n";
    for typed in ["pruefung donau --datei automat.txt", "pruefung donau"] {
        let outcome = spiel_in(&folder, typed, "abc", &by_hand);
        assert_eq!(outcome.code, Some(0));
        assert!(
            outcome.err.starts_with("Nicht gespeichert: "),
            "{outcome:?}"
        );
        assert_eq!(spiel_in(&folder, typed, "", &by_hand).err, "");
    }
}
