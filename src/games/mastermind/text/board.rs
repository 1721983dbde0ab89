//! Setting up a board, and refusing one.

use crate::dialogue::{Text, texts};

texts! {
    ask_colours() =>
        "Anzahl mögliche Zustände pro Element? ",
        "Number of possible states per element? ";
    ask_places() =>
        "Anzahl Elemente? ",
        "Number of elements? ";
    ask_repeats() =>
        "Kann ein Elementzustand mehrfach auftreten? (J/N) ",
        "Can a state occur more than once? (Y/N) ";
    ask_whites() =>
        "Wird auch die Anzahl der in der Lösung vorkommenden Elemente angegeben? (J/N) ",
        "Will you also say how many elements occur in the solution? (Y/N) ";
    symbols() =>
        "erlaubt sind 1 bis 26 verschiedene Buchstaben (A-Z) und Ziffern.",
        "expected 1 to 26 different letters (A-Z) and digits.";
    colours_and_symbols(colours: u8, symbols: u8) =>
        "farben={colours} passt nicht zu {symbols} Symbolen; symbole= allein genügt.",
        "colours={colours} does not fit {symbols} symbols; symbols= alone is enough.";
    impossible_board(colours: u8, places: u8) =>
        "aus {colours} Farben lassen sich {places} Stellen nur mit Wiederholung füllen; ohne sie sind höchstens {colours} Stellen erlaubt.",
        "{colours} colours can fill {places} places only with repetition; without it, at most {colours} places are allowed.";
    any_codes(places: u8, symbols: &str) =>
        "erlaubt sind genau {places} Zeichen aus {symbols}.",
        "expected exactly {places} symbols out of {symbols}.";
    codes_without_repeats(places: u8, symbols: &str) =>
        "erlaubt sind genau {places} verschiedene Zeichen aus {symbols}.",
        "expected exactly {places} different symbols out of {symbols}.";
    bad_move(typed: &str, codes: Text) =>
        "{typed} in zuege= passt nicht zu diesem Brett; {codes}",
        "{typed} in moves= does not fit this board; {codes}";
    too_many_moves(most: usize) =>
        "zuege= darf höchstens {most} Züge nennen.",
        "moves= may name at most {most} moves.";
    too_large(colours: u8, places: u8) =>
        "Zu groß: Mit {colours} Farben gehen auf einem solchen Brett höchstens {places} Stellen.",
        "Too large: with {colours} colours, such a board may have at most {places} places.";
    too_large_to_export(most: u64) =>
        "Zu groß: Der Server zeigt Bäume bis {most} Codes; spiel kennt diese Grenze nicht.",
        "Too large: the server shows trees of up to {most} codes; spiel has no such limit.";
    width_needs_lookahead() =>
        "breite= geht nur mit strategie=vorausschau.",
        "width= works only with strategy=lookahead.";
    depth_needs_optimal() =>
        "tiefe= geht nur mit strategie=optimal.",
        "depth= works only with strategy=optimal.";
    one_tree_only() =>
        "zeige= geht nur mit einer einzelnen Strategie.",
        "show= works only with a single strategy.";
    strategy_would_not_finish(strategy: Text, others: Text) =>
        "Zu groß: strategie={strategy} wird auf diesem Brett nicht fertig; möglich sind {others}.",
        "Too large: strategy={strategy} would not finish on this board; these would: {others}.";
    too_large_to_analyse(codes: Text, most: u64) =>
        "Zu groß: Dieses Brett hat {codes} Codes, und analyse schafft mit strategie=erster höchstens {most}.",
        "Too large: this board has {codes} codes, and analyse manages at most {most}, with strategy=first.";
}
