use crate::dialogue::{Text, texts};

texts! {
    menu(rows: Text) =>
"Willkommen bei spield!

{rows}

Tippen Sie einen Namen oder eine Nummer. Im Spiel erklärt hilfe die Regeln,
menue führt hierher zurück, und mit ende ist Schluss.
For English, type: english
",
"Welcome to spield!

{rows}

Type a name or a number. In a game, help explains the rules, menu leads back
here, and quit leaves.
Für Deutsch tippen Sie: deutsch
";
    row(number: usize, name: Text, summary: Text) =>
        "{number:>3}  {name:<11} {summary}",
        "{number:>3}  {name:<11} {summary}";
    prompt() =>
        "Auswahl? ",
        "Choice? ";
    help(commands: Text) =>
"Ein Spiel beginnt mit seinem Namen oder seiner Nummer. Dahinter dürfen
Optionen stehen, zum Beispiel: muenzen anzahl=10 beginn=computer

{commands}

Optionen für jedes Spiel:
  sprache=de|en       die Sprache dieses Spiels
  seed=N              dasselbe Spiel noch einmal
  zeichensatz=ascii   für Terminals, die keine Umlaute zeigen
  zeilen=ja           auch Fragen enden mit einem Zeilenumbruch",
"A game starts with its name or its number. Options may follow,
for example: coins count=10 first=computer

{commands}

Options for every game:
  lang=de|en          the language of this game
  seed=N              the same game again
  charset=ascii       for terminals without UTF-8
  lines=yes           prompts end in a line break too";
    commands() =>
"  hilfe SPIEL         die Regeln und Optionen eines Spiels
  menue               die Liste der Spiele; bricht ein laufendes Spiel ab
  nochmal             das letzte Spiel neu starten, mit denselben Optionen
  ende                Schluss
  english, deutsch    die Sprache wechseln",
"  help GAME           a game's rules and options
  menu                the list of games; abandons a game in progress
  again               start the last game anew, with the same options
  quit                leave
  english, deutsch    switch the language";
    status_command() =>
        "  status              was der Server gerade zu tun hat",
        "  status              what the server is busy with";
    game_help(rules: Text) =>
        "{rules}\nÜberall gelten: hilfe, menue, ende.",
        "{rules}\nThese work everywhere: help, menu, quit.";
    brief_help(help: Text, game: Text) =>
        "{help}\nAlles Weitere: hilfe {game}. Überall gelten: hilfe, menue, ende.",
        "{help}\nAll the rest: help {game}. These work everywhere: help, menu, quit.";
    introduction(game: Text, subject: Text, summary: Text) =>
        "Dies ist {game} {subject}, gedacht für Ihr Programm; menue führt zurück.\n{summary}",
        "This is {game} {subject}, meant for your program; menu leads back.\n{summary}";
    no_game() =>
        "erlaubt ist ein Spiel wie bits oder seine Nummer.",
        "expected a game such as bits, or its number.";
    unknown_game(name: &str) =>
        "unbekanntes Spiel {name}; menue zeigt alle.",
        "unknown game {name}; menu lists them all.";
    switched_off(name: Text) =>
        "{name} ist hier abgeschaltet; menue zeigt den Rest.",
        "{name} is switched off here; menu lists the rest.";
    stray_word(word: &str) =>
        "{word} ist keine Option der Form name=wert.",
        "{word} is not an option of the form name=value.";
    takes_no_keys(command: Text) =>
        "{command} steht allein, ohne Optionen.",
        "{command} stands alone, without options.";
    nothing_to_repeat() =>
        "Sie haben noch nichts gespielt; menue zeigt die Spiele.",
        "you have played nothing yet; menu lists the games.";
    nothing_to_review() =>
        "auswertung gibt es nach einem beendeten Spiel geheimcode.",
        "review works after a finished game of secretcode.";
    too_long(bytes: usize) =>
        "eine Zeile darf höchstens {bytes} Bytes lang sein.",
        "a line may hold at most {bytes} bytes.";
    undecodable() =>
        "erlaubt ist UTF-8; Umlaute gehen auch als ae, oe, ue.",
        "expected text in UTF-8.";
    control_character() =>
        "erlaubt ist Text ohne Steuerzeichen.",
        "expected text without control characters.";
    edited() =>
        "Pfeiltasten wirken hier nicht; bitte neu tippen.",
        "arrow keys do not work here; please type the line again.";
    interrupted() =>
        "Abgebrochen.",
        "Interrupted.";
    not_a_web_server() =>
        "Dies ist kein Webserver. Bitte verbinden Sie sich mit telnet oder nc.",
        "This is not a web server. Please connect with telnet or nc.";
    goodbye() =>
        "Auf Wiedersehen!",
        "Goodbye!";
}

// `status`
texts! {
    status_needs_a_daemon() =>
        "status gibt es nur auf dem Server spield.",
        "only the server, spield, has a status.";
    version(number: &str) =>
        "Version: spield {number}",
        "Version: spield {number}";
    uptime(time: Text) =>
        "Laufzeit: {time}",
        "Uptime: {time}";
    players(count: usize) =>
        "Spieler: {count}",
        "Players: {count}";
    players_of(game: Text, count: usize) =>
        "  {game}: {count}",
        "  {game}: {count}";
    exams(count: usize) =>
        "Prüfungen: {count}",
        "Exams: {count}";
    computations(running: usize, waiting: usize) =>
        "Rechnungen: {running} laufend, {waiting} wartend",
        "Computations: {running} running, {waiting} waiting";
    job_memory(usage: Text) =>
        "Speicher für Rechnungen: {usage}",
        "Memory for computations: {usage}";
    table_memory(usage: Text) =>
        "Speicher für Streichtabellen: {usage}",
        "Memory for strike tables: {usage}";
    mebibytes_of(reserved: u64, total: u64) =>
        "{reserved} von {total} MiB",
        "{reserved} of {total} MiB";
    hidden_solutions(tasks: Text) =>
        "Verborgene Lösungen: {tasks}",
        "Hidden solutions: {tasks}";
}
