use crate::dialogue::texts;

texts! {
    full() =>
        "Der Server ist voll. Bitte versuchen Sie es später noch einmal.",
        "The server is full. Please try again later.";
    displaced() =>
        "Keine Eingabe seit 10 s oder mehr, Server voll: Ihr Platz wurde neu vergeben.",
        "No input for 10 s or more, and the server is full: your seat went to another.";
    idle(seconds: u64) =>
        "Keine Eingabe seit {seconds} s: Die Verbindung wird getrennt.",
        "No input for {seconds} s: closing the connection.";
    shutting_down() =>
        "Der Server wird beendet. Bitte verbinden Sie sich später neu.",
        "The server is shutting down. Please reconnect later.";
    queued() =>
        "Ich warte auf einen freien Rechenplatz ...",
        "Waiting for a free worker ...";
    progress(percent: u64) =>
        "Ich rechne ... {percent} %",
        "Working ... {percent} %";
    time_limit(seconds: u64) =>
        "Abgebrochen: Hier dauert eine Rechnung höchstens {seconds} s; in spiel auch länger.",
        "Interrupted: a computation may take at most {seconds} s here; in spiel, any time.";
    internal_error() =>
        "Interner Fehler: Die Verbindung wird getrennt.",
        "Internal error: closing the connection.";
}
