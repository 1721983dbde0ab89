//! Keeps a spreadsheet program from running a person's text as a formula.
//!
//! The guard is an apostrophe before text that starts like a formula. A program that expects
//! another separator than the file has would start a new cell in the middle of the text, so
//! what follows a comma or a semicolon is guarded too.

const SEPARATORS: [char; 2] = [',', ';'];
/// A formula starts with one of these.
const SIGNS: [char; 4] = ['=', '+', '-', '@'];
/// Apostrophes are passed over too, so that a text's own is never taken for the guard.
const PASSED_OVER: [char; 3] = [' ', '"', '\''];

/// Guards `text` for a file with either separator.
pub fn guard(text: &str) -> String {
    guard_pieces(text, |character| SEPARATORS.contains(&character))
}

/// Guards `text` for a file with a known `separator`. The cell's quotes take care of that
/// one, so a student who reads the text sees fewer apostrophes.
pub fn guard_in_file(text: &str, separator: char) -> String {
    guard_pieces(text, |character| {
        SEPARATORS.contains(&character) && character != separator
    })
}

/// The text that [`guard`] was given.
pub fn unguard(guarded: &str) -> String {
    let pieces = guarded.split_inclusive(SEPARATORS);
    let unguarded = pieces.map(|piece| match piece.strip_prefix('\'') {
        Some(rest) if starts_like_a_formula(rest) => rest,
        _ => piece,
    });
    unguarded.collect()
}

/// Whether `next` would start a formula if it came behind `text`.
pub fn would_start(text: &str, next: char) -> bool {
    let before = text.trim_end_matches(PASSED_OVER);
    SIGNS.contains(&next) && (before.is_empty() || before.ends_with(SEPARATORS))
}

fn guard_pieces(text: &str, may_end_a_cell: impl Fn(char) -> bool) -> String {
    let mut guarded = String::new();
    for piece in text.split_inclusive(may_end_a_cell) {
        if starts_like_a_formula(piece) {
            guarded.push('\'');
        }
        guarded.push_str(piece);
    }
    guarded
}

fn starts_like_a_formula(piece: &str) -> bool {
    piece.trim_start_matches(PASSED_OVER).starts_with(SIGNS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_cell_starts_like_a_formula_whichever_separator_is_assumed() {
        assert_eq!(guard("=1+1"), "'=1+1");
        assert_eq!(guard("@a;-2,+3"), "'@a;'-2,'+3");
        assert_eq!(guard("Konto-Eins, Test"), "Konto-Eins, Test");
        assert_eq!(guard_in_file("@a;-2,+3", ','), "'@a;'-2,+3");
    }

    proptest::proptest! {
        #[test]
        fn the_guard_can_be_undone(text in "[a=@,;'\" -]{0,9}") {
            proptest::prop_assert_eq!(unguard(&guard(&text)), text);
        }
    }
}
