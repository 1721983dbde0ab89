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
        "1 bis 26 verschiedene Zeichen oder Namen.",
        "1 to 26 different characters or names.";
    colours_and_symbols(colours: u8, symbols: u8) =>
        "farben={colours} passt nicht zu {symbols} Symbolen.",
        "colours={colours} does not fit {symbols} symbols.";
    impossible_board(colours: u8, places: u8) =>
        "{places} Stellen aus {colours} Farben gehen nur mit Wiederholung.",
        "{places} places from {colours} colours work only with repetition.";
    any_codes(places: u8, symbols: &str) =>
        "erlaubt sind genau {places} Zeichen aus {symbols}.",
        "expected exactly {places} symbols out of {symbols}.";
    codes_without_repeats(places: u8, symbols: &str) =>
        "genau {places} verschiedene Zeichen aus {symbols}.",
        "exactly {places} different symbols out of {symbols}.";
    named_codes(places: u8, colours: Text) =>
        "erlaubt sind genau {places} {colours}.",
        "expected exactly {places} {colours}.";
    colours_plain() =>
        "Farben",
        "colours";
    colours_different() =>
        "verschiedene Farben",
        "different colours";
    unknown_name(name: &str, names: &str) =>
        "{name} ist keine der Farben {names}.",
        "{name} is none of the colours {names}.";
    names_need_symbols(name: &str) =>
        "{name} ist ein Farbname; dafür starten Sie das Spiel etwa mit symbole=rot,grün,blau.",
        "{name} is a colour's name; for names, start the game with, say, symbols=red,green,blue.";
    ambiguous_name(name: &str, names: &str) =>
        "{name} passt zu mehreren Farben: {names}.",
        "{name} fits several colours: {names}.";
    bad_move(typed: &str, codes: Text) =>
        "zuege={typed}: {codes}",
        "moves={typed}: {codes}";
    too_many_moves(most: usize) =>
        "zuege= darf höchstens {most} Züge nennen.",
        "moves= may name at most {most} moves.";
    too_large(colours: u8, places: u8) =>
        "Zu groß: Mit {colours} Farben gehen hier höchstens {places} Stellen.",
        "Too large: with {colours} colours, such a board may have at most {places} places.";
    too_large_to_export(most: u64) =>
        "Zu groß: Der Server zeigt Bäume bis {most} Codes; spiel auch größere.",
        "Too large: the server shows trees of up to {most} codes; spiel, larger ones.";
    width_needs_lookahead() =>
        "breite= geht nur mit strategie=vorausschau.",
        "width= works only with strategy=lookahead.";
    depth_needs_a_search() =>
        "tiefe= geht nur mit strategie=optimal oder vorausschau.",
        "depth= works only with strategy=optimal or lookahead.";
    optimal_may_take_long() =>
        "optimal kann auf diesem Brett Stunden rechnen; Strg-C bricht ab.\nSchnell und fast so gut ist strategie=vorausschau.",
        "On this board, optimal may compute for hours; Ctrl-C stops it.\nFast and nearly as good is strategy=lookahead.";
    tree_too_long() =>
        "Zu groß: Mit diesen Zügen und Namen zeigt nur spiel den Baum.",
        "Too large: with these moves and names, only spiel shows the tree.";
    one_tree_only() =>
        "zeige= geht nur mit einer einzelnen Strategie.",
        "show= works only with a single strategy.";
    strategy_would_not_finish(strategy: Text, others: Text) =>
        "Zu groß: Statt {strategy} gehen hier {others}.",
        "Too large: instead of {strategy}, try {others}.";
    too_large_to_analyse(codes: Text, most: u64) =>
        "Zu groß: Dieses Brett hat {codes} Codes; analyse schafft {most}.",
        "Too large: this board has {codes} codes; analyse manages {most}.";
}
