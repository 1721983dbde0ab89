//! What a student reads about their hand-in, beyond the check's own report.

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
    checked(file: &str) =>
        "Geprüft wurde {file}.",
        "This is about {file}.";
    tried(file: &str) =>
        "So verlief der Versuch mit {file}:",
        "This is how the trial of {file} went:";
    no_attempt(files: &str) =>
        "Nicht beurteilt: Die Prüfung hat keine Lösung dieser Aufgabe erkannt. Offen bleibt: {files}",
        "Not judged: the check has recognised no solution of this task. This is left open: {files}";
    nothing_for_the_task() =>
        "Die Abgabe enthält nichts zu dieser Aufgabe.",
        "The hand-in holds nothing for this task.";
    exam_stands() =>
        "Eine Prüfung, die auf dem Server bestanden wurde, bleibt davon unberührt.",
        "This does not affect an exam that was passed on the server.";
    one_too_many(file: &str) =>
        "{file}: Nicht geprüft, denn die Abgabe enthält zu viele Dateien dieser Art.",
        "{file}: not checked, since the hand-in holds too many files of this kind.";
    no_source(files: &str) =>
        "Nicht übersetzt: Die Abgabe enthält kein Programm in C, C++, Java, Python, Pascal oder Oberon, nur {files}",
        "Not built: the hand-in holds no program in C, C++, Java, Python, Pascal or Oberon, only {files}";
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

    decisions() =>
        "Entscheidung des Tutors; sie gilt vor jedem Befund der automatischen Prüfung:",
        "The tutor's decision, which stands above any finding of the automatic check:";
    points(points: Text) => "Punkte: {points}.", "Points: {points}.";
    findings() =>
        "Befund der automatischen Prüfung. Über die Punkte entscheidet der Tutor.",
        "Findings of the automatic check. The tutor decides on the points.";
    other_files() => "Weitere Dateien", "Other files";

    skipped(path: &str, reason: Text) =>
        "Nicht entpackt: {path} {reason}.",
        "Not unpacked: {path} {reason}.";
    damaged(cause: &str) =>
        "lässt sich nicht lesen ({cause})",
        "cannot be read ({cause})";
    locked() =>
        "ist mit einem Passwort geschützt",
        "is locked with a password";
    empty() => "ist leer", "is empty";
    other_archive(kind: &str) =>
        "ist ein {kind}-Archiv; entpackt werden zip, tar und tar.gz",
        "is an archive in the {kind} format; only zip, tar and tar.gz are unpacked";
    other_compression(method: &str) =>
        "ist mit {method} komprimiert; entpackt wird nur Deflate, das übliche Verfahren",
        "is compressed with {method}; only Deflate, the usual method, is unpacked";
    no_archive() =>
        "ist kein vollständiges zip-, tar- oder tar.gz-Archiv",
        "is no whole zip, tar or tar.gz archive";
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
        "ist ein Archiv in {most} anderen",
        "is an archive within {most} others";

    missing() => "Keine Abgabe.", "No hand-in.";
    of_nobody() =>
        "Die Liste sagt nicht, wessen Abgabe das ist.",
        "The list does not say whose hand-in this is.";
    of_no_team() =>
        "Das ist die gemeinsame Abgabe aller, die in keinem Team sind. Moodle sagt nicht, von wem sie stammt, und nimmt dafür kein Feedback an.",
        "This is the common hand-in of all who are in no team. Moodle does not say who has sent it, and takes no feedback for it.";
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
