//! The menu's lines, and what `hilfe` prints.

use crate::dialogue::{Text, texts};

pub fn breaker_rules() -> Text {
    Text::join([breaker(), board_keys(), strategy_keys()], "\n")
}

pub fn assistant_rules() -> Text {
    Text::join([assistant(), board_keys(), strategy_keys()], "\n")
}

pub fn secret_rules() -> Text {
    Text::join([secret(), board_keys()], "\n")
}

pub fn analysis_rules() -> Text {
    Text::join([analysis(), board_keys()], "\n")
}

texts! {
    breaker_summary() =>
        "Ich knacke Ihren Code; klassisch: 6 Zustände, 4 Elemente",
        "I break your code; the classic one: 6 states, 4 elements";
    assistant_summary() =>
        "Mastermind-Helfer für ein Quiz, das andere spielen",
        "A Mastermind helper for a quiz that others play";
    secret_summary() =>
        "Knacken Sie meinen Code: vier Buchstaben von A bis F",
        "Break my code: four letters from A to F";
    analysis_summary() =>
        "Wie gut ist eine Mastermind-Strategie?",
        "How good is a Mastermind strategy?";
    breaker() =>
"Denken Sie sich einen Code aus, und ich finde ihn. Die Zustände sind die
Farben A, B, C, ...; die Elemente sind die Stellen des Codes. Klassisch
lauten die vier Antworten 6, 4, J, J. Zu jedem Vorschlag frage ich, wie viele
seiner Buchstaben vorkommen (schwarze und weiße Stecker zusammen) und wie viele
an der richtigen Stelle stehen (nur die schwarzen). Jeder Buchstabe Ihres Codes
zählt höchstens einmal. Beim Code BEBA ergibt CBDA also 2 und 1.
verlauf zeigt die bisherigen Züge, zurueck fragt die letzte Antwort neu ab.
Bei einem Widerspruch ist jeder Zug verdächtig, ohne den die anderen
zusammenpassen; tippen Sie seine Nummer, um ihn neu zu beantworten.",
"Think of a code, and I will find it. The states are the colours, written A, B,
C, ...; the elements are the places of the code. For the classic game, answer
6, 4, Y, Y. For each guess I ask how many of its letters occur (black and white
pegs together) and how many are in the right place (black pegs only). Each
letter of your code counts at most once. For the code BEBA, CBDA gets 2 and 1.
history shows the moves so far, and undo asks for the last answer again.
In a contradiction, each move without which the others agree is suspect; type
its number to answer it again.";
    assistant() =>
"Ich streiche mit, während andere raten. Die Farben heißen A, B, C, ...;
klassisch lauten die vier Antworten zum Brett 6, 4, J, J.
  CBDA 2 1         ein Zug: 2 kommen vor, 1 stimmt überein (ohne Weiß: CBDA 1)
  CBDA 1s 1w       derselbe Zug in schwarzen und weißen Steckern
  2=C   2!=C       an Stelle 2 steht (nicht) C: Der zweite Buchstabe lautet C.
  +C   -C   2xC    C kommt vor; kommt nicht vor; kommt genau zweimal vor
  raten            ich mache einen Vorschlag
  liste, verlauf   die möglichen Codes; die bisherigen Einträge
  zurueck          den letzten Eintrag streichen; streiche N für jeden anderen
  korrigiere N     Zug N neu beantworten
  ja, nein         die Lösung annehmen; oder die falschen Einträge suchen",
"I cross out codes while others guess. The colours are A, B, C, ...; for the
classic board, answer 6, 4, Y, Y.
  CBDA 2 1         a move: 2 occur, 1 matches (without white pegs: CBDA 1)
  CBDA 1b 1w       the same move in black and white pegs
  2=C   2!=C       place 2 holds (does not hold) C: The second letter is C.
  +C   -C   2xC    C occurs; does not occur; occurs exactly twice
  guess            I make a guess
  list, history    the possible codes; the entries so far
  undo             drop the last entry; delete N drops any other
  correct N        answer move N again
  yes, no          accept the solution; or look for the wrong entries";
    secret() =>
"Ich wähle einen Code, standardmäßig 4 Buchstaben von A bis F. Zu jedem
Vorschlag sage ich, wie viele seiner Buchstaben im Code vorhanden sind und wie
viele davon an der richtigen Stelle stehen. Beim Code BEBA ergibt CBDA 2 und 1.
aufgeben verrät den Code. Der Schlüssel code=BEBA legt ihn fest.",
"I think of a code; by default it has 4 letters from A to F. For each guess I
say how many of its letters are present in the code, and how many of those are
in the right place. For the code BEBA, CBDA gets 2 and 1.
resign reveals the code. The key code=BEBA fixes it.";
    analysis() =>
"Spielt eine Strategie gegen jeden Code eines Bretts und zählt die Versuche, den
richtigen eingeschlossen. Standard: minimax, 6 Farben, 4 Stellen.
  strategie=zufall|erster|minimax|teile|erwartung|entropie|optimal",
"Plays a strategy against every code of a board and counts the guesses, the right
one included. The default: minimax, 6 colours, 4 places.
  strategy=random|first|minimax|parts|expectation|entropy|optimal";
    board_keys() =>
"Schlüssel für das Brett:
  farben=1..26  stellen=1..32  wiederholung=j|n  weiss=j|n
  symbole=0123456789 ersetzt die Buchstaben",
"Keys for the board:
  colours=1..26  places=1..32  repetition=y|n  white=y|n
  symbols=0123456789 replaces the letters";
    strategy_keys() =>
"Schlüssel für meine Vorschläge:
  strategie=zufall|erster|minimax|teile|erwartung|entropie|optimal
  zuege=CBDA,CACF schreibt die ersten vor",
"Keys for my guesses:
  strategy=random|first|minimax|parts|expectation|entropy|optimal
  moves=CBDA,CACF prescribes the first ones";
}
