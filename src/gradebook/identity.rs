//! When two ids or two names mean the same student.

use crate::strings::fold;

/// An id without what a spreadsheet or a careless person changes: leading zeros and case.
pub fn loose_id(id: &str) -> String {
    id.trim_start_matches('0').to_lowercase()
}

/// Whether two names are the same words, as "Eins, Konto" and "Konto Eins" are.
pub fn same_name(a: &str, b: &str) -> bool {
    sorted_words(a) == sorted_words(b)
}

fn sorted_words(name: &str) -> Vec<String> {
    let mut words: Vec<String> = name
        .split([' ', ','])
        .filter(|word| !word.is_empty())
        .map(fold)
        .collect();
    words.sort();
    words
}
