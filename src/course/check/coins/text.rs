use crate::dialogue::{Text, texts};
use crate::games::coins::Side;

pub fn expected_winner(side: Side) -> Text {
    match side {
        Side::Player => expected_player_wins(),
        Side::Computer => expected_computer_wins(),
    }
}

pub fn names_the_only_winner(side: Side) -> Text {
    match side {
        Side::Player => names_the_player(),
        Side::Computer => names_the_computer(),
    }
}

pub fn expected_first(side: Side) -> Text {
    match side {
        Side::Player => expected_player_first(),
        Side::Computer => expected_computer_first(),
    }
}

pub fn expected_same_first(side: Side) -> Text {
    Text::join([expected_first(side), as_in_another_game()], "\n")
}

// The requirements
texts! {
    must_take_the_pile() =>
        "Feature 1: Es wird mit der eingegebenen Anzahl Münzen gespielt.",
        "Feature 1: the game is played with the number of coins entered.";
    must_ask_who_begins() =>
        "Feature 2: Man kann wählen, wer beginnt.",
        "Feature 2: one can choose who begins.";
    must_refuse() =>
        "Feature 3: Ungültige Eingaben werden abgelehnt, und nur diese.",
        "Feature 3: invalid input is refused, and only that.";
    must_move_legally() =>
        "Der Computer muss 1 bis 3 der vorhandenen Münzen nehmen.",
        "The computer must take 1 to 3 of the coins that are there.";
    must_name_the_winner() =>
        "Gewinnen muss, wer die letzte Münze nimmt.",
        "Whoever takes the last coin must win.";
    refuses_as_far_as_seen() =>
        "Feature 3: Ungültige Eingaben werden abgelehnt; nie blieben weniger als 3 Münzen.",
        "Feature 3: invalid input is refused; never were fewer than 3 coins left.";
    names_the_player() =>
        "Der Sieg des Spielers wird gemeldet; der Computer nahm nie die letzte Münze.",
        "The player's win is announced; the computer never took the last coin.";
    names_the_computer() =>
        "Der Sieg des Computers wird gemeldet; der Spieler kam nie an die letzte Münze.",
        "The computer's win is announced; the player never got the last coin.";
    passed(games: usize) =>
        "In {games} Spielen hielt sich das Programm an alle Regeln.",
        "in {games} games the program kept all the rules.";
}

// What a right program would have done
texts! {
    expected_pile_question() =>
        "vor dem Spiel eine Frage wie: Wieviele Münzen liegen auf dem Tisch?",
        "before the game, a question such as: How many coins are on the table?";
    expected_coins(coins: i64) =>
        "Auf dem Tisch liegen jetzt {coins}.",
        "there are now {coins} on the table.";
    expected_a_choice() =>
"eine Frage wie: Wer beginnt, Spieler oder Computer? (S/C)
Hier beginnt immer derselbe, was man auch eingibt.",
"a question such as: Who begins, player or computer? (P/C)
Here the same side always begins, whatever one enters.";
    expected_no_lot() =>
"eine Frage wie: Wer beginnt, Spieler oder Computer? (S/C)
Hier beginnt nach denselben Eingaben mal der eine und mal der andere.",
"a question such as: Who begins, player or computer? (P/C)
Here, after the same input, now one side begins and now the other.";
    expected_player_first() =>
        "Der Spieler zieht zuerst.",
        "the player moves first.";
    expected_computer_first() =>
        "Der Computer zieht zuerst.",
        "the computer moves first.";
    as_in_another_game() =>
        "So war es nach denselben Antworten in einem anderen Spiel.",
        "That is what happened after the same answers in another game.";
    expected_refusal(line: &str, coins: i64) =>
        "{line} wird abgelehnt, es bleiben {coins}, und die Frage kommt noch einmal.",
        "{line} is refused, {coins} remain, and the question is asked again.";
    expected_question_again() =>
        "Die Eingabe wird abgelehnt, und die Frage kommt noch einmal.",
        "the input is refused, and the question is asked again.";
    cause_unread_letter() =>
"Das Programm läuft hier endlos. Wahrscheinliche Ursache: scanf(\"%d\") oder cin
lässt den Buchstaben ungelesen liegen, und stößt immer wieder auf ihn.",
"The program runs for ever here. Likely cause: scanf(\"%d\") or cin leaves the
letter unread, and meets it again and again.";
    expected_acceptance(take: &str, coins: i64) =>
        "{take} von {coins} zu nehmen ist erlaubt; dann kommt etwa: Ich nehme 2 Münzen.",
        "taking {take} of {coins} is allowed; then comes, say: I take 2 coins.";
    expected_legal_move(coins: i64, most: i64, take: i64) =>
        "Von {coins} nimmt der Computer 1 bis {most}, nicht {take}.",
        "of {coins}, the computer takes 1 to {most}, not {take}.";
    expected_play_to_go_on(coins: i64) =>
        "Das Spiel geht weiter, denn auf dem Tisch liegen noch {coins}.",
        "the game goes on, because there are still {coins} on the table.";
    expected_player_wins() =>
        "Sie haben gewonnen! Denn die letzte Münze geht an den Spieler.",
        "You have won! For the last coin goes to the player.";
    expected_computer_wins() =>
        "Ich habe gewonnen! Denn die letzte Münze geht an den Computer.",
        "I have won! For the last coin goes to the computer.";
}

// Where the check got lost
texts! {
    pile_not_asked() =>
        "Die Prüfung findet keine Frage nach der Anzahl der Münzen.",
        "the check finds no question for the number of coins.";
    choice_not_found() =>
        "Die Prüfung findet keine Antwort, nach der der andere beginnt.",
        "the check finds no answer after which the other side begins.";
    move_not_found() =>
        "Die Prüfung erkennt den Zug des Computers nicht (etwa: Ich nehme 2 Münzen).",
        "the check cannot find the computer's move (as in: I take 2 coins).";
    winner_not_found() =>
        "Die Prüfung erkennt nicht, wer gewonnen hat (etwa: Ich habe gewonnen!).",
        "the check cannot tell who has won (as in: I have won!).";
    quits_on_a_number(line: &str) =>
        "Auf den ungültigen Zug {line} endet das Spiel, statt noch einmal zu fragen.",
        "on the invalid move {line} the game ends, instead of asking again.";
}

// Remarks
texts! {
    plays_weakly() =>
        "Der Computer verschenkt sichere Siege; das Blatt erlaubt das.",
        "the computer gives sure wins away; the sheet allows that.";
    quits_on_a_letter() =>
        "Auf die Eingabe x endet das Programm; besser fragt es noch einmal.",
        "on the input x the program ends; it had better ask again.";
}
