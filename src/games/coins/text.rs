use crate::dialogue::{Text, texts};

pub fn coins(count: u32) -> Text {
    if count == 1 {
        one_coin()
    } else {
        many_coins(count)
    }
}

// The game
texts! {
    summary() =>
        "Wer die letzte Münze nimmt, gewinnt; auch zu zweit",
        "Take the last coin to win; also for two players";
    rules() =>
"Auf dem Tisch liegen Münzen. Abwechselnd nimmt jeder 1, 2 oder 3 davon. Wer die
letzte nimmt, gewinnt.",
"Coins lie on the table. In turn, each side takes 1, 2 or 3 of them. Whoever
takes the last one wins.";
    help_on_the_tip() =>
        "tipp erklärt den besten Zug.",
        "tip explains the best move.";
    options() =>
"Optionen: anzahl=1..1000000000 und beginn=spieler|computer ersparen die
Fragen; ton=ja lässt das Terminal bei Zügen und am Ende klingeln.
Zu zweit, über den Server:
  muenzen tisch=NAME anzahl=N   einen Tisch öffnen und warten; Sie beginnen
  muenzen tisch=NAME            sich an einen wartenden Tisch setzen
  tische                        die wartenden Tische zeigen",
"Options: count=1..1000000000 and first=player|computer skip the questions;
sound=yes rings the terminal's bell for moves and for the end.
For two players, through the server:
  coins table=NAME count=N   open a table and wait; you begin
  coins table=NAME           sit down at a waiting table
  tables                     list the waiting tables";
    one_coin() =>
        "1 Münze",
        "1 coin";
    many_coins(count: u32) =>
        "{count} Münzen",
        "{count} coins";
    ask_count() =>
        "Wieviele Münzen liegen auf dem Tisch? ",
        "How many coins are on the table? ";
    ask_first() =>
        "Wer beginnt, Spieler oder Computer? (S/C) ",
        "Who begins, player or computer? (P/C) ";
    sides() =>
        "erlaubt ist S (Spieler) oder C (Computer).",
        "expected P (player) or C (computer).";
    ask_move() =>
        "Wieviele Münzen nehmen Sie? ",
        "How many coins do you take? ";
    on_the_table(coins: Text) =>
        "Auf dem Tisch: {coins}",
        "On the table: {coins}";
    partly_drawn(coins: u32, drawn: u32) =>
        "Auf dem Tisch: {coins} Münzen ({drawn} davon im Bild)",
        "On the table: {coins} coins ({drawn} of them in the picture)";
    i_take(coins: Text) =>
        "Ich nehme {coins}.",
        "I take {coins}.";
    i_won() =>
        "Ich habe gewonnen!",
        "I have won!";
    you_won() =>
        "Sie haben gewonnen!",
        "You have won!";
    with_bell(news: Text) =>
        "{news}\x07",
        "{news}\x07";
    tip_take_all(coins: u32) =>
        "Tipp: Nehmen Sie {coins}, denn wer die letzte Münze nimmt, gewinnt.",
        "Tip: take {coins}, because whoever takes the last coin wins.";
    tip_take(take: u32, left: u32) =>
"Tipp: Nehmen Sie {take}. Dann bleiben {left}, ein Vielfaches von 4.
Ergänzen Sie danach jeden Zug des Gegners zu 4, so bekommen Sie die letzte.",
"Tip: take {take}. That leaves {left}, a multiple of 4.
Then top each of your opponent's moves up to 4, and the last coin is yours.";
    tip_lost(coins: u32) =>
"Tipp: {coins} ist ein Vielfaches von 4. Ergänzt der Gegner jeden Ihrer Züge
zu 4, verlieren Sie. Nehmen Sie 1 und hoffen Sie auf einen Fehler.",
"Tip: {coins} is a multiple of 4. If your opponent tops each of your moves
up to 4, you lose. Take 1 and hope for a mistake.";
}

// Tables
texts! {
    tables_summary() =>
        "Wer wartet auf einen Gegner für das Münzspiel?",
        "Who is waiting for an opponent in the coin game?";
    tables_rules() =>
        "Zeigt die Tische, an denen jemand auf einen Gegner wartet. Mehr: hilfe muenzen",
        "Lists the tables where someone waits for an opponent. More: help coins";
    tables_need_the_daemon() =>
        "Tische gibt es nur auf dem Server spield, den Sie mit telnet erreichen.",
        "Tables need the daemon: start spield and connect with telnet.";
    no_tables() =>
        "Kein Tisch wartet. So öffnen Sie einen: muenzen tisch=NAME anzahl=21",
        "No table is waiting. To open one: coins table=NAME count=21";
    tables() =>
        "Diese Tische warten; so setzen Sie sich dazu: muenzen tisch=NAME",
        "These tables are waiting; to sit down: coins table=NAME";
    table_row(name: &str, coins: Text) =>
        "  {name:<20} {coins}",
        "  {name:<20} {coins}";
    more_tables(count: usize) =>
        "  ... und {count} weitere",
        "  ... and {count} more";
    table_names(longest: usize) =>
        "1 bis {longest} Buchstaben, Ziffern und - _ .",
        "1 to {longest} letters, digits and - _ .";
    opener_begins() =>
        "am Tisch beginnt, wer ihn öffnet; also kein beginn=.",
        "whoever opens a table begins, so leave out first=.";
    name_taken(name: &str) =>
        "{name} ist schon vergeben; ohne anzahl= spielen Sie mit.",
        "{name} is taken; leave out count= to sit down there.";
    too_many_tables(most: usize) =>
        "Alle {most} Tische sind belegt. Bitte versuchen Sie es später noch einmal.",
        "All {most} tables are in use. Please try again later.";
    unknown_table(name: &str) =>
        "es gibt keinen Tisch {name}; anzahl=N öffnet ihn.",
        "there is no table {name}; count=N opens it.";
    table_full(name: &str) =>
        "am Tisch {name} spielen schon zwei; siehe tische.",
        "two are already playing at table {name}; see tables.";
    waiting_for_opponent(name: &str) =>
        "Warte auf einen Gegner. Zum Mitspielen tippt man: muenzen tisch={name}",
        "Waiting for an opponent. To join, one types: coins table={name}";
    opponent_came() =>
        "Ihr Gegner ist da. Sie beginnen.",
        "Your opponent is here. You begin.";
    opponent_begins() =>
        "Ihr Gegner beginnt.",
        "Your opponent begins.";
    opponents_turn(coins: Text) =>
        "Noch {coins}. Ihr Gegner ist am Zug.",
        "{coins} left. It is your opponent's turn.";
    opponent_takes(coins: Text) =>
        "Ihr Gegner nimmt {coins}.",
        "Your opponent takes {coins}.";
    opponent_left() =>
        "Ihr Gegner hat den Tisch verlassen.",
        "Your opponent has left the table.";
    you_lost() =>
        "Sie haben verloren.",
        "You have lost.";
    no_opponent_yet() =>
        "noch ist kein Gegner da; es gehen hilfe, menue, ende.",
        "there is no opponent yet; help, menu and quit work.";
    not_your_turn() =>
        "Ihr Gegner ist am Zug; es gehen hilfe, menue, ende.",
        "it is your opponent's turn; help, menu and quit work.";
}
