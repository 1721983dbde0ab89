use crate::dialogue::{Text, texts};

// Slips on the command line
texts! {
    right_command(slips: Text, command: Text) =>
        "{slips} So geht es: {command}",
        "{slips} This is how: {command}";
    either(first: Text, second: Text) =>
        "{first}  oder  {second}",
        "{first}  or  {second}";
    file_flag() =>
        "--datei",
        "--file";
    any_file() =>
        "automat.txt",
        "automaton.txt";
    any_program() =>
        "./programm",
        "./program";
    exam_word_missing() =>
        "Eine Prüfung beginnt mit pruefung.",
        "A check begins with pruefung.";
    other_task_name(task: Text) =>
        "Die Aufgabe heißt {task}.",
        "The task is called {task}.";
    which_task(tasks: Text) =>
        "Hinter pruefung steht eine dieser Aufgaben: {tasks}.",
        "One of these tasks stands behind pruefung: {tasks}.";
    program_missing() =>
        "Das Programm fehlt.",
        "The program is missing.";
    dashes_missing() =>
        "Das Programm steht hinter --.",
        "The program stands behind --.";
    file_flag_missing() =>
        "Der Automat steht in einer Datei hinter --datei.",
        "The automaton is a file behind --file.";
    no_such_file(path: &str) =>
        "Die Datei {path} gibt es nicht.",
        "There is no file {path}.";
    source_file(path: &str) =>
        "{path} lässt sich nicht direkt starten.",
        "{path} cannot be started as it is.";
    not_executable(path: &str) =>
        "{path} ist nicht als ausführbar markiert.",
        "{path} is not marked as executable.";
    not_a_program(path: &str) =>
        "{path} ist kein Programm; ein Quelltext wird erst übersetzt.",
        "{path} is not a program; a source file is compiled first.";
    folder_missing() =>
        "Vor einem Programm in diesem Ordner steht ./ als Pfad.",
        "A program in this folder needs ./ before its name.";
}

// Flags that do not go with the task
texts! {
    flags_need_an_exam() =>
        "--server, --datei, --vorab und --json gehören zu pruefung; siehe --help.",
        "--server, --file, --first and --json go with pruefung; see --help.";
    cannot_be_recorded(exams: Text) =>
        "Eintragen lassen sich nur {exams}; der Server startet kein Programm.",
        "Only {exams} can be recorded; a daemon runs no student's program.";
    first_lines_need_a_program() =>
        "--vorab braucht ein Programm hinter --.",
        "--first needs a program behind --.";
    json_needs_work() =>
        "--json braucht ein Programm hinter --, oder --datei.",
        "--json needs a program behind --, or --file.";
}

// A token without a server
texts! {
    server_missing() =>
        "Nicht gespeichert: SPIELD_TOKEN wirkt nur zusammen mit --server HOST:PORT.",
        "Not saved: SPIELD_TOKEN takes effect only with --server HOST:PORT.";
    handed_in_instead() =>
        "Nicht gespeichert: Dieses Programm geben Sie bei Ihrem Tutor ab.",
        "Not saved: you hand this program in to your tutor.";
}
