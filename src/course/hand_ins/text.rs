//! What a student reads about their hand-in, beyond the check's own report.

use std::fmt::Display;

use crate::dialogue::{Text, texts};

texts! {
    language_key() => "sprache=de", "lang=en";
    passed() => "Bestanden.", "Passed.";
    not_met(requirements: &str) =>
        "Nicht erfüllt: {requirements}",
        "Not met: {requirements}";
    not_followed() =>
        "Nicht beurteilt: Die Prüfung konnte der Abgabe nicht folgen. Das ist kein Fehler.",
        "Not judged: the check could not follow the hand-in. That is no fault.";
    checked(name: &str) =>
        "Geprüft wurde {name}.",
        "This is about {name}.";
    several_programs(names: &str) =>
        "Nicht beurteilt: Es ist unklar, welche dieser Dateien gemeint ist: {names}",
        "Not judged: it is unclear which of these files is meant: {names}";
    no_source(names: &str) =>
        "Nicht übersetzt: Die Abgabe enthält kein Programm in C, C++, Java, Python oder Pascal, nur {names}",
        "Not built: the hand-in holds no program in C, C++, Java, Python or Pascal, only {names}";
    does_not_build() =>
        "Nicht übersetzt: Der Compiler meldet einen Fehler.",
        "Not built: the compiler reports an error.";
    build_cut_short(reason: Text) =>
        "Nicht übersetzt: Das Übersetzen wurde abgebrochen, denn es brauchte {reason}.",
        "Not built: the build was cut short, since it took {reason}.";
    check_cut_short(reason: Text) =>
        "Nicht beurteilt: Die Prüfung wurde abgebrochen, denn sie brauchte {reason}.",
        "Not judged: the check was cut short, since it took {reason}.";
    too_much_memory(mebibytes: u64) =>
        "mehr als {mebibytes} MiB Speicher",
        "more than {mebibytes} MiB of memory";
    too_many_processes(most: u64) =>
        "mehr als {most} Prozesse und Threads",
        "more than {most} processes and threads";
    too_much_time(minutes: u64) =>
        "mehr als {minutes} Minuten",
        "more than {minutes} minutes";
    not_carried_out() =>
        "Nicht beurteilt: Die Prüfung ließ sich auf dem Rechner des Tutors nicht durchführen. Das sagt nichts über die Abgabe.",
        "Not judged: the check could not be carried out on the tutor's machine. That says nothing about the hand-in.";

    refused(path: &str, reason: Text) =>
        "Nicht entpackt: {path} {reason}.",
        "Not unpacked: {path} {reason}.";
    damaged(path: &str, cause: impl Display) =>
        "Nicht entpackt: {path} lässt sich nicht lesen ({cause}).",
        "Not unpacked: {path} cannot be read ({cause}).";
    escapes() =>
        "zeigt aus der Abgabe hinaus",
        "points out of the hand-in";
    is_a_link() =>
        "ist ein Link oder sonst keine gewöhnliche Datei",
        "is a link, or otherwise no ordinary file";
    too_deep(most: usize) =>
        "liegt mehr als {most} Ebenen tief",
        "lies more than {most} levels deep";
    too_long() =>
        "hat einen zu langen Namen",
        "has too long a name";
    too_large(mebibytes: u64) =>
        "macht die Abgabe größer als {mebibytes} MiB",
        "makes the hand-in larger than {mebibytes} MiB";
    too_many_files(most: usize) =>
        "bringt die Abgabe auf mehr als {most} Dateien",
        "brings the hand-in to more than {most} files";
    nested_too_often(most: usize) =>
        "ist eine Zip-Datei in {most} anderen",
        "is a zip file within {most} others";

    missing() => "Keine Abgabe.", "No hand-in.";
    of_nobody() =>
        "Die Liste sagt nicht, wessen Abgabe das ist.",
        "The list does not say whose hand-in this is.";
    second_hand_in(id: &str) =>
        "Nicht geprüft, denn {id} hat schon eine andere Abgabe.",
        "Not checked, since {id} already has another hand-in.";
}

/// The start of a text that a student may have made as long as they like.
pub fn shortened(text: &str) -> String {
    const LONGEST: usize = 200;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}
