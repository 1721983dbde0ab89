//! The menu's lines, and what `hilfe` prints.

use crate::dialogue::{Text, texts};

pub fn breaker_rules() -> Text {
    Text::join([breaker(), board_keys(), strategy_keys()], "\n")
}

pub fn assistant_rules() -> Text {
    let inputs = [
        on_moves, on_hints, on_guess, on_rate, on_list, on_history, on_delete, on_correct, on_agree,
    ];
    let inputs = Text::join(inputs.map(|input| input()), "\n");
    Text::join(
        [assistant_intro(), inputs, board_keys(), strategy_keys()],
        "\n",
    )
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
    assistant_intro() =>
        "Ich streiche mit, während andere raten. Klassisch: assistent brett=klassisch",
        "I cross out codes while others guess. The classic one: assistant board=classic";
    on_moves() =>
"  CBDA 2 1         ein Zug: 2 kommen vor, 1 stimmt überein (ohne Weiß: CBDA 1)
  CBDA 1s 1w       derselbe Zug in schwarzen und weißen Steckern; auch sw, 1A1B",
"  CBDA 2 1         a move: 2 occur, 1 matches (without white pegs: CBDA 1)
  CBDA 1b 1w       the same move in black and white pegs; also bw and 1A1B";
    on_hints() =>
"  2=C  2!=C  1=AB  an Stelle 2 steht (nicht) C; vorn steht A oder B
  +C  -C  2xC      C kommt vor; nicht; genau zweimal. Auch >=2xC und <=2xC
  ?C?D             ein Muster; ? steht für jede Farbe
  oder Worte       ohne F | nur A und B | Der letzte Buchstabe ist kein A.",
"  2=C  2!=C  1=AB  place 2 holds (does not hold) C; the first is A or B
  +C  -C  2xC      C occurs; does not; exactly twice. Also >=2xC and <=2xC
  ?C?D             a pattern; ? stands for any colour
  or words         no F | only A and B | The last letter is not A.";
    on_guess() =>
        "  raten            ich mache einen Vorschlag und frage nach seiner Antwort",
        "  guess            I make a guess, and ask for its answer";
    on_rate() =>
        "  bewerte CBDA     wie viele Codes dieser Vorschlag je Antwort übrig ließe",
        "  rate CBDA        how many codes this guess would leave with each answer";
    on_list() =>
        "  liste            die ersten möglichen Codes; liste alle zeigt alle",
        "  list             the first possible codes; list all shows them all";
    on_history() =>
        "  verlauf          die bisherigen Einträge mit ihren Nummern",
        "  history          the entries so far, with their numbers";
    on_delete() =>
        "  zurueck          den letzten Eintrag streichen; streiche N für jeden anderen",
        "  undo             drop the last entry; delete N drops any other";
    on_correct() =>
        "  korrigiere N     Zug N neu beantworten",
        "  correct N        answer move N again";
    on_agree() =>
        "  ja, nein         die Lösung annehmen; oder die falschen Einträge suchen",
        "  yes, no          accept the solution; or look for the wrong entries";
    secret() =>
"Ich wähle einen Code, normalerweise 4 Buchstaben von A bis F. Zu jedem
Vorschlag sage ich, wie viele seiner Buchstaben im Code vorhanden sind und wie
viele davon an der richtigen Stelle stehen. Beim Code BEBA ergibt CBDA 2 und 1.
  tipp         wie viele Codes noch passen, und ein guter Vorschlag
  auswertung   nach dem Spiel jeden Zug besprechen; auch als auswertung=ja
  verlauf      die bisherigen Vorschläge mit ihren Hinweisen
  aufgeben     den Code verraten
Die Option code=BEBA legt den Code fest.",
"I think of a code; by default it has 4 letters from A to F. For each guess I
say how many of its letters are present in the code, and how many of those are
in the right place. For the code BEBA, CBDA gets 2 and 1.
  tip      how many codes still fit, and a good guess
  review   go through each move after the game; also as review=yes
  history  the guesses so far, with their hints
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
  breite=N für vorausschau; tiefe=N begrenzt dort und bei optimal die Versuche
  zuege=CBDA,CACF schreibt die ersten Vorschläge vor",
"Options for my guesses:
  strategy=random|first|minimax|parts|expectation|entropy|lookahead|optimal
  width=N for lookahead; depth=N limits the guesses there and for optimal
  moves=CBDA,CACF prescribes the first guesses";
}

// What matters at one prompt. The lobby adds a line that says where to read more.
texts! {
    at_board_questions() =>
"Die Zustände sind die Farben A, B, C, ...; die Elemente sind die Stellen.
Die dritte Frage meint: Darf eine Farbe im Code mehrfach vorkommen?
Die vierte meint: Gibt es auch weiße Stecker, nicht nur schwarze?
Für das klassische Spiel lauten die vier Antworten 6, 4, J, J.",
"The states are the colours A, B, C, ...; the elements are the places.
The third question means: may a colour occur more than once in the code?
The fourth means: are there white pegs too, and not only black ones?
For the classic game, the four answers are 6, 4, Y, Y.";
    at_peg_questions() =>
"Erst zählen Sie die Buchstaben meines Vorschlags, die in Ihrem Code vorkommen,
dann die an der richtigen Stelle. Beim Code BEBA ergibt CBDA also 2 und 1.
Beide Fragen auf einmal beantwortet 1s 1w (schwarz, weiß), sw, 1A1B, richtig.
zurueck nimmt die letzte Antwort zurück; verlauf und liste zeigen den Stand.",
"First count the letters of my guess that occur in your code, and then those in
the right place. For the code BEBA, CBDA gets 2 and 1.
1b 1w (black, white), bw, 1A1B or correct answers both questions at once.
undo takes the last answer back; history and list show where we are.";
    at_match_question() =>
"Zählen Sie die Buchstaben meines Vorschlags, die an der richtigen Stelle stehen.
Beim Code BEBA ergibt CBDA also 1. zurueck nimmt die letzte Antwort zurück.",
"Count the letters of my guess that are in the right place. For the code BEBA,
CBDA gets 1. undo takes the last answer back.";
    at_contradiction() =>
"Mindestens eine Antwort war falsch. Verdächtig ist jeder Zug, ohne den die
anderen zusammenpassen. Tippen Sie seine Nummer, um ihn neu zu beantworten.
verlauf zeigt die Züge noch einmal.",
"At least one answer was wrong. Each move without which the others agree is
suspect. Type its number to answer it again.
history shows the moves once more.";
    at_solution() =>
"Nur dieser Code passt zu Ihren Antworten. ja beendet das Spiel. Nach nein frage
ich nach Ihrem Code und zeige, welche Antworten falsch waren.",
"Only this code fits your answers. yes ends the game. After no, I ask for your
code and show which answers were wrong.";
    at_real_code() =>
        "Tippen Sie den wahren Code. Ich zeige dann, welche Angaben falsch waren.",
        "Type the real code. I will then show which entries were wrong.";
    at_command(example: Text) =>
"Ein Zug ist ein Vorschlag mit seiner Antwort: {example}
Ein Hinweis ist eine Formel wie 2=C, +C und ?C?D, oder Worte wie ohne F.
raten, bewerte CODE und liste helfen beim nächsten Vorschlag.
verlauf, zurueck, streiche N und korrigiere N betreffen die Einträge.",
"A move is a guess with its answer: {example}
A hint is a formula such as 2=C, +C and ?C?D, or words such as no F.
guess, rate CODE and list help with the next guess.
history, undo, delete N and correct N deal with the entries.";
    at_guess(codes: Text) =>
"Raten Sie meinen Code; {codes}
vorhanden zählt die Zeichen, die er enthält; an richtiger Stelle die Treffer.
tipp nennt einen guten Vorschlag, und verlauf zeigt die bisherigen.
auswertung bespricht das Spiel am Ende; aufgeben verrät den Code.",
"Guess my code; {codes}
present counts the symbols that it contains; in the right place, the hits.
tip names a good guess, and history shows those so far.
review goes through the game at its end; resign reveals the code.";
}
