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
    Text::join([analysis(), board_keys(), strategy_keys()], "\n")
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
Beide Fragen auf einmal beantwortet 1s 1w (schwarz, weiß) oder 1A1B.
verlauf zeigt die bisherigen Züge, zurueck fragt die letzte Antwort neu ab.
Bei einem Widerspruch ist jeder Zug verdächtig, ohne den die anderen
zusammenpassen; tippen Sie seine Nummer, um ihn neu zu beantworten.",
"Think of a code, and I will find it. The states are the colours, written A, B,
C, ...; the elements are the places of the code. For the classic game, answer
6, 4, Y, Y. For each guess I ask how many of its letters occur (black and white
pegs together) and how many are in the right place (black pegs only). Each
letter of your code counts at most once. For the code BEBA, CBDA gets 2 and 1.
1b 1w (black, white) or 1A1B answers both questions at once.
history shows the moves so far, and undo asks for the last answer again.
In a contradiction, each move without which the others agree is suspect; type
its number to answer it again.";
    assistant() =>
"Ich streiche mit, während andere raten. Klassisch: assistent brett=klassisch
  CBDA 2 1         ein Zug: 2 kommen vor, 1 stimmt überein (ohne Weiß: CBDA 1)
  CBDA 1s 1w       derselbe Zug in schwarzen und weißen Steckern; auch 1A1B
  2=C  2!=C  1=AB  an Stelle 2 steht (nicht) C; vorn steht A oder B
  +C  -C  2xC      C kommt vor; nicht; genau zweimal. Auch >=2xC und <=2xC
  oder ein Satz    Der letzte Buchstabe ist kein A. B kommt zweimal vor.
  raten            ich mache einen Vorschlag; bewerte CBDA beurteilt Ihren
  liste, verlauf   die möglichen Codes (liste alle); die bisherigen Einträge
  zurueck          den letzten Eintrag streichen; streiche N für jeden anderen
  korrigiere N     Zug N neu beantworten
  ja, nein         die Lösung annehmen; oder die falschen Einträge suchen",
"I cross out codes while others guess. The classic one: assistant board=classic
  CBDA 2 1         a move: 2 occur, 1 matches (without white pegs: CBDA 1)
  CBDA 1b 1w       the same move in black and white pegs; 1A1B works too
  2=C  2!=C  1=AB  place 2 holds (does not hold) C; the first is A or B
  +C  -C  2xC      C occurs; does not; exactly twice. Also >=2xC and <=2xC
  or a sentence    The last letter is not A. B occurs twice.
  guess            I make a guess; rate CBDA judges yours
  list, history    the possible codes (list all); the entries so far
  undo             drop the last entry; delete N drops any other
  correct N        answer move N again
  yes, no          accept the solution; or look for the wrong entries";
    secret() =>
"Ich wähle einen Code, normalerweise 4 Buchstaben von A bis F. Zu jedem
Vorschlag sage ich, wie viele seiner Buchstaben im Code vorhanden sind und wie
viele davon an der richtigen Stelle stehen. Beim Code BEBA ergibt CBDA 2 und 1.
  tipp         wie viele Codes noch passen, und ein guter Vorschlag
  auswertung   nach dem Spiel jeden Zug besprechen; auch als auswertung=ja
  aufgeben     den Code verraten
Die Option code=BEBA legt den Code fest.",
"I think of a code; by default it has 4 letters from A to F. For each guess I
say how many of its letters are present in the code, and how many of those are
in the right place. For the code BEBA, CBDA gets 2 and 1.
  tip      how many codes still fit, and a good guess
  review   go through each move after the game; also as review=yes
  resign   reveal the code
The option code=BEBA fixes the code.";
    analysis() =>
"Spielt eine Strategie gegen jeden Code eines Bretts und zählt die Versuche, den
richtigen eingeschlossen. Ohne Optionen: minimax, 6 Farben, 4 Stellen.
  strategie=alle vergleicht die Strategien
  zeige=baum|dot|json gibt nur den Entscheidungsbaum aus",
"Plays a strategy against every code of a board and counts the guesses, the right
one included. Without options: minimax, 6 colours, 4 places.
  strategy=all compares the strategies
  show=tree|dot|json prints just the decision tree";
    board_keys() =>
"Optionen für das Brett:
  brett=klassisch|super|bulls  farben=1..26  stellen=1..32  weiss=j|n
  wiederholung=j|n  vorschlaege=frei erlaubt sie nur in den Vorschlägen
  symbole=0123456789 oder symbole=rot,grün,blau ersetzt die Buchstaben",
"Options for the board:
  board=classic|super|bulls  colours=1..26  places=1..32  white=y|n
  repetition=y|n  guesses=any allows it in the guesses alone
  symbols=0123456789 or symbols=red,green,blue replaces the letters";
    strategy_keys() =>
"Optionen für meine Vorschläge:
  strategie=zufall|erster|minimax|teile|erwartung|entropie|vorausschau|optimal
  breite=N für vorausschau; tiefe=N, die Höchstzahl der Versuche, für optimal
  zuege=CBDA,CACF schreibt die ersten Vorschläge vor",
"Options for my guesses:
  strategy=random|first|minimax|parts|expectation|entropy|lookahead|optimal
  width=N for lookahead; depth=N, the most guesses, for optimal
  moves=CBDA,CACF prescribes the first guesses";
}
